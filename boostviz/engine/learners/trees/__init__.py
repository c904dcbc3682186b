"""Stumps and small trees of cuts, with an exact search that reads few rows."""
