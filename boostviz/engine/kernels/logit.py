"""LogitBoost's own formulas, compiled into one pass."""

from boostviz._jit.arrays import Bytes, Floats, Floats3, Ints
from boostviz._jit.compiling import finite_helper, kernel
from boostviz.engine.kernels.leaves import scale
from boostviz.engine.methods import logit

_BLOCK = 2048  # rows, whose odds stay in the fastest cache from the first pass to the second
_weight, _response = finite_helper(logit.weight), finite_helper(logit.response)


@finite_helper
def _weigh(odds: Floats, start: Floats, weights: Floats, pulls: Floats) -> float:
    total = 0.0
    for i in range(len(odds)):
        w = _weight(odds[i])
        if len(start):
            w *= start[i]
        weights[i], pulls[i] = w, w * _response(odds[i])
        total += w
    return total


@kernel
def weigh_odds(
    part: int, first: int, end: int, node: Bytes, label: Bytes, leaves: Ints, factors: Floats,
    by_node: Floats3, odds: Floats, start: Floats, weights: Floats, pulls: Floats,
) -> float:  # fmt: skip
    """Scale the odds by leaf, if there are leaves. Returns the new weights' sum. `start` may be empty."""
    total = 0.0
    for at in range(first, end, _BLOCK):
        rows = slice(at, min(at + _BLOCK, end))
        if len(leaves):
            scale(node[rows], label[rows], leaves, factors, 1.0, by_node[part], odds[rows])
        total += _weigh(odds[rows], start[rows], weights[rows], pulls[rows])
    return total
