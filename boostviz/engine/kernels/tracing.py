"""Follow single rows through every learner."""

import numpy as np

from boostviz.engine.kernels.scoring import descend, route
from boostviz.engine.layout import LEAF, Trees
from boostviz.jit import kernel


@kernel
def trace(columns: np.ndarray, categorical: np.ndarray, trees: Trees, leaf: np.ndarray) -> None:
    """Fill `leaf`, which is rounds × boosters × rows."""
    for t in range(leaf.shape[0]):
        for b in range(leaf.shape[1]):
            feature, threshold, missing_above = (
                trees.feature[t, b],
                trees.threshold[t, b],
                trees.missing_above[t, b],
            )
            route(columns, categorical, feature, threshold, missing_above, np.int64(0), leaf[t, b])


@kernel
def reach(columns: np.ndarray, categorical: np.ndarray, trees: Trees, free: int, inside: np.ndarray) -> None:
    """Mark the nodes that each row can reach if the feature `free` may have any value.

    `inside` is rounds × boosters × nodes × rows.
    """
    for t in range(inside.shape[0]):
        for b in range(inside.shape[1]):
            for i in range(inside.shape[3]):
                inside[t, b, 0, i] = 1
            for m in range(inside.shape[2] // 2):
                f = trees.feature[t, b, m]
                if f == LEAF:
                    continue
                here, below, above = inside[t, b, m], inside[t, b, 2 * m + 1], inside[t, b, 2 * m + 2]
                threshold, missing_above = trees.threshold[t, b, m], trees.missing_above[t, b, m] != 0
                descend(columns[f], categorical[f] != 0, threshold, missing_above, np.int64(0), above)
                for i in range(len(here)):
                    side = above[i]
                    below[i] = here[i] & ((side == 1) | (f == free))
                    above[i] = here[i] & ((side == 2) | (f == free))
