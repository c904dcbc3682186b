"""Rate a rising sequence of cuts, and bound every cut that could lie between two of them."""

import numpy as np

from boostviz.engine.layout import MAJORITY, OPPOSED
from boostviz.jit import finite_helper, kernel


@finite_helper
def rate_cuts(
    criterion: int, left: np.ndarray, total: np.ndarray, cuts: int, tolerance: float, rating: np.ndarray
) -> None:
    """From each class's mass below each cut, fill `rating[0]` with gains and `rating[1]` with bounds.

    A gain is a constant minus the error or impurity, so higher is better. Between cuts j and j + 1
    each class's mass below can only move from one value to the next, in some order. Bound j takes the
    most favourable order.
    """
    gain, bound, first, second = rating[0], rating[1], rating[2], rating[3]
    if criterion == OPPOSED:
        negative, positive = left[0], left[1]
        middle = (total[1] - total[0]) / 2
        for j in range(cuts):
            gain[j] = abs(positive[j] - negative[j] - middle)
        for j in range(cuts - 1):
            bound[j] = max(positive[j + 1] - negative[j] - middle, middle - positive[j] + negative[j + 1])
        return

    if criterion == MAJORITY:
        for j in range(cuts):
            first[j] = second[j] = 0.0
        for k in range(len(total)):
            below, whole = left[k], total[k]
            for j in range(cuts):
                first[j] = max(first[j], below[j])
                second[j] = max(second[j], whole - below[j])
        for j in range(cuts):
            gain[j] = first[j] + second[j]
        for j in range(cuts - 1):
            bound[j] = first[j + 1] + second[j]
        return

    # Gini falls by Σₖ (belowₖ − shareₖ·below)² · all / (below · above). Two classes have equal terms.
    terms, times = (1, 2.0) if len(total) == 2 else (len(total), 1.0)
    whole = total[0] + total[1]
    for j in range(cuts):
        first[j] = left[0, j] + left[1, j]
    for k in range(2, len(total)):
        whole += total[k]
        for j in range(cuts):
            first[j] += left[k, j]
    whole = max(whole, tolerance)
    for k in range(terms):
        below, share = left[k], total[k] / whole
        for j in range(cuts):
            excess = below[j] - share * first[j]
            gain[j] = excess * excess + (gain[j] if k else 0.0)
        for j in range(cuts - 1):
            excess = below[j] - share * first[j]
            own = below[j + 1] - below[j]
            most = max(excess + (1 - share) * own, share * (first[j + 1] - first[j] - own) - excess)
            bound[j] = most * most + (bound[j] if k else 0.0)
    for j in range(cuts):
        second[j] = times * whole / max(first[j] * (whole - first[j]), tolerance * whole)
        gain[j] *= second[j]
    for j in range(cuts - 1):
        # Near either end the formula's bound is useless, but a light side cannot gain much.
        lighter = min(first[j + 1], whole - first[j])
        limit = 4 * lighter if 2 * lighter < whole else whole
        bound[j] = min(bound[j] * max(second[j], second[j + 1]), limit)


@kernel
def rate_all(
    criterion: int, left: np.ndarray, total: np.ndarray, tolerance: float, rating: np.ndarray
) -> None:
    rate_cuts(criterion, left, total, left.shape[1], tolerance, rating)
