"""Boosting on arrays. No Qt, no files, no names of features or classes. Start reading at boosting.py."""
