"""“Check my work”: read what a student has typed, and mark it."""
