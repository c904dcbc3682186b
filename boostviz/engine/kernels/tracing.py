"""Follow single rows through every learner."""

import numpy as np

from boostviz.engine.kernels.scoring import route
from boostviz.engine.layout import Trees
from boostviz.jit import kernel


@kernel
def trace(columns: np.ndarray, categorical: np.ndarray, trees: Trees, leaf: np.ndarray) -> None:
    """Fill `leaf`, which is rounds × boosters × rows."""
    for t in range(leaf.shape[0]):
        for b in range(leaf.shape[1]):
            feature, threshold, missing_above = trees.feature[t, b], trees.threshold[t, b], trees.missing_above[t, b]
            route(columns, categorical, feature, threshold, missing_above, np.int64(0), leaf[t, b])
