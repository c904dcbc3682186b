"""Bring the root's histogram up to date after a round, without reading the rows of the fullest leaf.

The histogram is changed as if every row were in that leaf, and then corrected for the rows that are not.
"""

import numpy as np

from boostviz._jit.compiling import helper
from boostviz.engine.kernels.histogram import add_weights
from boostviz.engine.kernels.layout import DOWN, UP, WEIGHT, Index, Rows, Sums
from boostviz.engine.kernels.leaves import rows_at

# Past this the histogram is summed afresh, which keeps its errors far below the tolerance for ties.
_MOST_MAGNIFIED = 16.0
_MOST_SLACK = 0.5


@helper
def _rescale(
    histogram: np.ndarray, factors: np.ndarray, leaves: np.ndarray, fullest: int, sums: Sums
) -> bool:
    """A leaf scales each class's weights as a whole. That scales the rounding errors too."""
    for k in range(factors.shape[1]):
        keep = factors[fullest, k]
        sums.drift[k] = max(sums.drift[k], 1.0) * keep
        if not sums.drift[k] < _MOST_MAGNIFIED:
            return False
        for leaf in leaves:
            sums.corrections[leaf, k] = 1 - keep / factors[leaf, k]
        for s in range(histogram.shape[1]):
            histogram[k, s] *= keep
    return True


@helper
def _all_pulls(histogram: np.ndarray, index: Index) -> float:
    pull = 0.0
    for s in range(index.start[1]):
        pull += histogram[DOWN, s] + histogram[UP, s]
    return pull


@helper
def _shift(histogram: np.ndarray, shifts: np.ndarray, leaves: np.ndarray, fullest: int, sums: Sums) -> int:
    """A stump's leaf shifts its pulls alike. Returns the line for the other leaf's correction.

    A shift is added to the pulls of its own direction, and never cancels others. Their difference stays
    right, but the bounds inside the bins grow slack, and the rounding of pulls that are gone remains.
    """
    shift = shifts[fullest, 0]
    correction = shifts[leaves[0] + leaves[-1] - fullest, 0] - shift
    line, weight = histogram[UP if shift > 0 else DOWN], histogram[WEIGHT]
    for s in range(len(line)):
        line[s] += abs(shift) * weight[s]
    for leaf in leaves:
        sums.corrections[leaf, 0] = abs(correction)
    return UP if correction > 0 else DOWN


@helper
def update(
    histogram: np.ndarray,
    index: Index,
    rows: Rows,
    first: int,
    end: int,
    changes: np.ndarray,
    leaves: np.ndarray,
    sums: Sums,
) -> bool:
    """`changes` is what the `leaves` did to these rows. False if the histogram must be summed afresh."""
    fullest, most = leaves[0], 0
    for leaf in leaves:
        count = rows_at(rows.node[first:end], leaf)
        if count > most:
            fullest, most = leaf, count
    if rows.pull.size:
        if len(changes) > 3:  # Under a tree, slack would pass on to its nodes.
            return False
        sums.drift[0] = sums.drift[0] or _all_pulls(histogram, index)
        direction = _shift(histogram, changes, leaves, fullest, sums)
        add_weights(
            histogram[direction:], index, rows, rows.zeros, first, end, fullest, sums.corrections, sums
        )
        return _all_pulls(histogram, index) <= (1 + _MOST_SLACK) * sums.drift[0]
    if not _rescale(histogram, changes, leaves, fullest, sums):
        return False
    add_weights(histogram, index, rows, rows.label, first, end, fullest, sums.corrections, sums)
    return True
