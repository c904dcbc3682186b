"""The three tabs."""
