"""Follow single rows through every learner."""

import numpy as np

from boostviz._jit.arrays import (
    Bytes3,
    Bytes4,
    Floats2,
)
from boostviz._jit.compiling import kernel
from boostviz.engine.kernels.layout import Columns, Trees3
from boostviz.engine.kernels.scoring import descend, route
from boostviz.engine.learners.question import LEAF


@kernel
def trace(columns: Columns, trees: Trees3, leaf: Bytes3) -> None:
    """Fill `leaf`, which is rounds × boosters × rows."""
    for t in range(leaf.shape[0]):
        for b in range(leaf.shape[1]):
            route(columns, trees[t, b], np.int64(0), leaf[t, b])


@kernel
def reach(columns: Floats2, trees: Trees3, free: int, inside: Bytes4) -> None:
    """Mark the nodes that each row can reach if the feature `free` may have any value.

    `inside` is rounds × boosters × nodes × rows.
    """
    for t in range(inside.shape[0]):
        for b in range(inside.shape[1]):
            for i in range(inside.shape[3]):
                inside[t, b, 0, i] = 1
            for m in range(inside.shape[2] // 2):
                f = trees[t, b, m].feature
                if f == LEAF:
                    continue
                here, below, above = inside[t, b, m], inside[t, b, 2 * m + 1], inside[t, b, 2 * m + 2]
                descend(columns[f], trees[t, b, m], np.int64(0), above)
                for i in range(len(here)):
                    side = above[i]
                    below[i] = here[i] & ((side == 1) | (f == free))
                    above[i] = here[i] & ((side == 2) | (f == free))
