"""Repeated rows, which flatter a model that is trained on one and judged on its twin."""

import numpy as np

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that multiplying loses nothing
_LEAST_DISTINCT = 0.5  # of the rows
_LARGEST_GROUP = 0.1  # of a fold


def row_hashes(columns: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Equal for rows with the same features and label."""
    hashes = np.zeros(len(labels), np.uint64)
    for column in (*columns, labels):
        hashes ^= (column + 0.0).view(np.uint64)  # The sum is a float, and never -0.
        hashes ^= hashes >> np.uint64(32)  # Whole numbers differ only in their high bits.
        hashes *= _MIXER
    return hashes


def originals(columns: np.ndarray, labels: np.ndarray, rows: np.ndarray, folds: int) -> np.ndarray:
    """For each of the rows, the first with the same features and label.

    Where repeats are the rule, as with a few categories, new rows will repeat old ones too.
    They are no copies then, and each row is its own original.
    """
    hashes = row_hashes(columns, labels)[rows]
    _, firsts, groups, sizes = np.unique(hashes, return_index=True, return_inverse=True, return_counts=True)
    if len(firsts) < _LEAST_DISTINCT * len(rows) or sizes.max() > _LARGEST_GROUP * len(rows) / folds:
        return rows
    return rows[firsts[groups]]
