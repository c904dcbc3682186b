"""The compiled passes over rows, private to the engine.

Import them inside functions: numba must stay off the start-up path.
"""
