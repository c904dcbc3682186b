"""What the user is working on, and the file that keeps it."""
