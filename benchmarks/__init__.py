"""Timings beside other libraries and of the real window. docs/performance.md has the figures."""
