"""Boosting on arrays. No Qt, no files, no names of features or classes."""
