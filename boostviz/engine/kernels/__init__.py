"""The compiled loops. Import them inside functions: numba must stay off the start-up path."""
