"""LogitBoost's own formulas, compiled into one pass."""

from boostviz._jit.arrays import Floats
from boostviz._jit.compiling import finite_helper, kernel
from boostviz.engine.methods import logit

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
def weigh_odds(odds: Floats, start: Floats, weights: Floats, pulls: Floats) -> float:
    """Returns the sum of the weights. `start` may be empty."""
    return _weigh(odds, start, weights, pulls)
