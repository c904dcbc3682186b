"""Gradient boosting's passes: put residuals into the form that the search sums, and move the scores."""

import math

from boostviz._jit.arrays import Bytes, Floats
from boostviz._jit.compiling import finite_helper, kernel
from boostviz.engine.kernels.instructions import larger


@finite_helper
def _spread(
    residual: Floats, curvature: Floats, start: Floats, l2: float, sign: Bytes, weight: Floats, pull: Floats
) -> tuple[float, float]:
    count = len(residual)
    whole, largest = 0.0, 1e-300
    for i in range(count):
        w = start[i] if len(start) else 1.0
        sign[i] = residual[i] > 0
        pull[i] = w * abs(residual[i])
        weight[i] = w * curvature[i] if len(curvature) else w
        whole += weight[i]
        largest = larger(largest, pull[i])
    penalty, per_weight, per_pull = l2 / whole, 1 / whole, 1 / largest
    floor = larger(penalty / count, 1e-100)
    most = 0.0  # No cut gains more than giving each row a leaf of its own, with its share of λ.
    for i in range(count):
        weight[i] *= per_weight
        pull[i] *= per_pull
        most += pull[i] * pull[i] / (weight[i] + floor)
    root = math.sqrt(larger(most, 1e-100))
    per_pull = 1 / root
    for i in range(count):
        pull[i] *= per_pull
    return largest * root, whole


@kernel
def spread(
    residual: Floats, curvature: Floats, start: Floats, l2: float, sign: Bytes, weight: Floats, pull: Floats
) -> tuple[float, float]:
    """Returns the w·r that a pull of 1 stands for, and the sum that the weights were divided by.

    `curvature` and `start` may be empty.
    """
    return _spread(residual, curvature, start, l2, sign, weight, pull)


@kernel
def add_by_leaf(node: Bytes, by_node: Floats, scores: Floats) -> None:
    for i in range(len(scores)):
        scores[i] += by_node[node[i]]
