"""Gradient boosting's passes. The losses' own formulas are compiled into them."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba.extending import overload

from boostviz._jit.arrays import Bytes, Floats, Ints
from boostviz._jit.compiling import finite_helper, kernel
from boostviz.engine import losses
from boostviz.engine.kernels.instructions import larger
from boostviz.engine.kernels.leaves import add_by_leaf, rows_at

_BLOCK = 1024  # rows, which stay in the fastest cache from one loop to the next
_LN_2 = math.log(2)
_LARGEST = float(losses.LARGEST_EXPONENT)
_TERMS = tuple(1 / math.factorial(k) for k in reversed(range(14)))


class Pulled(NamedTuple):
    """An array that is not needed is empty."""

    y: Floats
    start: Floats
    scores: Floats
    support: Floats
    sign: Bytes  # of the residual
    pull: Floats  # w·|r|, over the unit
    curvature: Floats  # w·L″


@overload(losses.exp, jit_options={"forceinline": True, "fastmath": {"contract"}, "_nrt": False})
def _vectorised_exp(exponent: Any) -> Callable[[Any], Any]:
    """The system's exp is a call, which keeps a loop from using vector instructions."""

    def exp(exponent: Any) -> Any:
        x = -larger(-larger(exponent, -_LARGEST), -_LARGEST)
        twos = np.floor(x * (1 / _LN_2) + 0.5)
        rest = x - twos * _LN_2
        square = rest * rest
        even = odd = 0.0  # Two chains of multiplications are half as long as one.
        for k in range(len(_TERMS) // 2):
            odd = odd * square + _TERMS[2 * k]
            even = even * square + _TERMS[2 * k + 1]
        series = even + odd * rest
        return series * np.int64((np.int64(np.int32(twos)) + 1023) << 52).view(np.float64)

    return exp


def _pulling(loss: losses.Loss) -> Any:
    slope_at, curvature_at = finite_helper(loss.slope_at), finite_helper(loss.curvature)
    for_numbers, is_bent = loss.for_numbers, loss.is_curved and not loss.is_quadratic

    @finite_helper
    def pull(rows: Pulled, at: int, end: int, delta: float, per_unit: float) -> None:
        y, scores, sign, pulls = rows.y[at:end], rows.scores[at:end], rows.sign[at:end], rows.pull[at:end]
        curvatures = rows.curvature[at:end]
        for i in range(len(y)):
            u = y[i] - scores[i] if for_numbers else y[i] * scores[i]
            slope = slope_at(u, delta)
            sign[i] = (slope if for_numbers else -y[i] * slope) > 0
            pulls[i] = abs(slope) * per_unit
            if is_bent:
                curvatures[i] = curvature_at(u)

    return pull


_SQUARED, _ABSOLUTE, _HUBER, _LOGISTIC, _EXPONENTIAL = map(_pulling, losses.LOSSES.values())


@finite_helper
def _scale(values: np.ndarray, start: np.ndarray) -> None:
    for i in range(min(len(values), len(start))):
        values[i] *= start[i]


@finite_helper
def _totals(pull: np.ndarray, weight: np.ndarray, floor: float) -> tuple[float, float]:
    whole = most = 0.0
    if len(weight) == 0:
        for i in range(len(pull)):
            most += pull[i] * pull[i]
        return float(len(pull)), most / (1 + floor)
    for i in range(len(pull)):
        whole += weight[i]
        most += pull[i] * pull[i] / (weight[i] + floor)
    return whole, most


@kernel
def move_scores(_part: int, first: int, end: int, rows: Pulled, node: Bytes, by_node: Floats) -> None:
    """Add each node's value to its rows' scores, and keep their residuals y − F if there is room for them."""
    for at in range(first, end, _BLOCK):
        block = slice(at, min(at + _BLOCK, end))
        y, scores, support = rows.y[block], rows.scores[block], rows.support[block]
        add_by_leaf(node[block], by_node, scores)
        for i in range(len(support)):
            support[i] = y[i] - scores[i]


@kernel
def find_pulls(
    _part: int, first: int, end: int, rows: Pulled, node: Bytes, by_node: Floats,
    loss: int, delta: float, per_unit: float, by_curvature: bool, floor: float,
) -> tuple[float, float]:  # fmt: skip
    """Move the scores first, if there are values `by_node`. `loss` is a position in LOSSES.

    Returns the sum of the search's weights, and what giving each row a leaf of its own would gain, where
    `floor` is a row's share of λ.
    """
    whole = most = 0.0
    for at in range(first, end, _BLOCK):
        until = min(at + _BLOCK, end)
        if len(by_node):
            add_by_leaf(node[at:until], by_node, rows.scores[at:until])
        if loss == 0:
            _SQUARED(rows, at, until, delta, per_unit)
        elif loss == 1:
            _ABSOLUTE(rows, at, until, delta, per_unit)
        elif loss == 2:
            _HUBER(rows, at, until, delta, per_unit)
        elif loss == 3:
            _LOGISTIC(rows, at, until, delta, per_unit)
        else:
            _EXPONENTIAL(rows, at, until, delta, per_unit)
        start, pull, curvature = rows.start[at:until], rows.pull[at:until], rows.curvature[at:until]
        _scale(pull, start)
        _scale(curvature, start)
        weight, gain = _totals(pull, curvature if by_curvature else start, floor)
        whole += weight
        most += gain
    return whole, most


@kernel
def group_by_leaf(node: Bytes, leaves: Ints, values: Floats, grouped: Floats, ends: Ints) -> None:
    """Put the values leaf after leaf. `ends` has room for each node, and gets where each leaf's end."""
    filled = 0
    for leaf in leaves:
        ends[leaf] = filled
        filled += rows_at(node, leaf)
    if len(leaves) == 2:  # Two places in registers are quicker than a list of them.
        lower, one = np.uint8(leaves[0]), np.uint64(1)
        below, above = np.uint64(0), np.uint64(ends[leaves[1]])
        for i in range(len(node)):
            is_below = np.uint64(node[i] == lower)
            grouped[above ^ ((above ^ below) * is_below)] = values[i]
            below += is_below
            above += one - is_below
        ends[leaves[0]], ends[leaves[1]] = below, above
        return
    for i in range(len(node)):
        grouped[np.uint64(ends[node[i]])] = values[i]
        ends[node[i]] += 1
