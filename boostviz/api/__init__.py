"""The Python interface: rows and labels in, every round's numbers out. docs/api.md describes it."""
