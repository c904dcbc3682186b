"""Rate a rising sequence of cuts, and bound every cut that could lie between two of them."""

import numpy as np

from boostviz._jit.arrays import (
    Floats,
    Floats2,
)
from boostviz._jit.compiling import finite_helper, kernel
from boostviz.engine.kernels.instructions import larger
from boostviz.engine.kernels.layout import DOWN, MAJORITY, NEWTON, OPPOSED, UP, WEIGHT


@finite_helper
def _term(own: float, rest: float, share: float) -> float:
    """One class's part in the fall of Gini impurity, from its mass and the other classes' below the cut."""
    excess = (1 - share) * own - share * rest
    return excess * excess


@finite_helper
def _spread(below: float, whole: float, tolerance: float) -> float:
    return whole / larger(below * (whole - below), tolerance * whole)


@finite_helper
def _light_limit(before: float, after: float, whole: float) -> float:
    """Near either end the formula's bound is useless, but a light side cannot gain much."""
    lighter = min(after, whole - before)
    return 4 * lighter if 2 * lighter < whole else whole


@finite_helper
def _rate_pulls(
    left: np.ndarray,
    total: np.ndarray,
    cuts: int,
    bounds: int,
    tolerance: float,
    penalty: float,
    rating: np.ndarray,
) -> None:
    """The gain is convex in G and H, so between two cuts it is highest at a corner of their ranges."""
    gain, bound, per_below, per_above = rating[0], rating[1], rating[2], rating[3]
    down, up, weight = left[DOWN], left[UP], left[WEIGHT]
    pull, whole = total[UP] - total[DOWN], total[WEIGHT]
    unsplit = pull * pull / larger(whole + penalty, tolerance)
    for j in range(cuts):
        per_below[j] = 1 / larger(weight[j] + penalty, tolerance)
        per_above[j] = 1 / larger(whole - weight[j] + penalty, tolerance)
        below = up[j] - down[j]
        gain[j] = below * below * per_below[j] + (pull - below) * (pull - below) * per_above[j] - unsplit
    for j in range(bounds):
        least, most = up[j] - down[j + 1], up[j + 1] - down[j]
        a, b, c, d = (
            least * least,
            (pull - least) * (pull - least),
            most * most,
            (pull - most) * (pull - most),
        )
        before = larger(a * per_below[j] + b * per_above[j], c * per_below[j] + d * per_above[j])
        after = larger(
            a * per_below[j + 1] + b * per_above[j + 1], c * per_below[j + 1] + d * per_above[j + 1]
        )
        bound[j] = larger(before, after) - unsplit


@finite_helper
def rate_cuts(
    criterion: int,
    left: np.ndarray,
    total: np.ndarray,
    cuts: int,
    bounds: int,
    tolerance: float,
    penalty: float,
    rating: np.ndarray,
) -> None:
    """From each class's mass below each cut, fill `rating[0]` with gains, and `rating[1]` with some bounds.

    A gain is a constant minus the error or impurity, so higher is better. Between cuts j and j + 1
    each class's mass below can only move from one value to the next, in some order. Bound j takes the
    most favourable order.
    """
    gain, bound, first, second = rating[0], rating[1], rating[2], rating[3]
    if criterion == NEWTON:
        _rate_pulls(left, total, cuts, bounds, tolerance, penalty, rating)
        return

    if criterion == OPPOSED:
        negative, positive = left[0], left[1]
        middle = (total[1] - total[0]) / 2
        for j in range(cuts):
            gain[j] = abs(positive[j] - negative[j] - middle)
        for j in range(bounds):
            bound[j] = max(positive[j + 1] - negative[j] - middle, middle - positive[j] + negative[j + 1])
        return

    if criterion == MAJORITY:
        for j in range(cuts):
            first[j] = second[j] = 0.0
        for k in range(len(total)):
            below, whole = left[k], total[k]
            for j in range(cuts):
                first[j] = larger(first[j], below[j])
                second[j] = larger(second[j], whole - below[j])
        for j in range(cuts):
            gain[j] = first[j] + second[j]
        for j in range(bounds):
            bound[j] = first[j + 1] + second[j]
        return

    # Gini falls by Σₖ (belowₖ − shareₖ·below)² · all / (below · above).
    whole = 0.0
    for k in range(len(total)):
        whole += total[k]
    whole = larger(whole, tolerance)
    if len(total) == 2:  # The two terms are equal, and need no sums in memory.
        own, rest, share = left[0], left[1], total[0] / whole
        for j in range(cuts):
            second[j] = 2 * _spread(own[j] + rest[j], whole, tolerance)
            gain[j] = _term(own[j], rest[j], share) * second[j]
        for j in range(bounds):
            most = larger(_term(own[j + 1], rest[j], share), _term(own[j], rest[j + 1], share))
            limit = _light_limit(own[j] + rest[j], own[j + 1] + rest[j + 1], whole)
            bound[j] = min(most * larger(second[j], second[j + 1]), limit)
        return

    for j in range(cuts):
        first[j] = gain[j] = bound[j] = 0.0
    for k in range(len(total)):
        for j in range(cuts):
            first[j] += left[k, j]
    for k in range(len(total)):
        own, share = left[k], total[k] / whole
        for j in range(cuts):
            gain[j] += _term(own[j], first[j] - own[j], share)
        for j in range(bounds):
            rest_before, rest_after = first[j] - own[j], first[j + 1] - own[j + 1]
            bound[j] += larger(_term(own[j + 1], rest_before, share), _term(own[j], rest_after, share))
    for j in range(cuts):
        second[j] = _spread(first[j], whole, tolerance)
        gain[j] *= second[j]
    for j in range(bounds):
        limit = _light_limit(first[j], first[j + 1], whole)
        bound[j] = min(bound[j] * larger(second[j], second[j + 1]), limit)


@kernel
def rate_all(
    criterion: int, left: Floats2, total: Floats, tolerance: float, penalty: float, rating: Floats2
) -> None:
    rate_cuts(criterion, left, total, left.shape[1], np.int64(0), tolerance, penalty, rating)
