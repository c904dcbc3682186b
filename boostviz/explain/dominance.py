"""Candidates that can never have the least error, whatever the weights."""

import numpy as np


def dominated(misses: np.ndarray) -> np.ndarray:
    """For candidates × points: which candidates miss all that some other one misses, and more."""
    sets, set_of = np.unique(misses.astype(bool), axis=0, return_inverse=True)
    missed = sets.astype(np.float32)
    # Entry (a, b) counts the points that b misses and a does not. Among distinct sets, none means a ⊃ b.
    contains = (1 - missed) @ missed.T == 0
    np.fill_diagonal(contains, False)
    return contains.any(axis=1)[set_of]
