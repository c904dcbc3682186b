"""Passes over the rows by the leaf that each has reached: sum their weights, and scale them."""

import numpy as np

from boostviz._jit.arrays import (
    Bytes,
    Floats,
    Floats3,
    Floats4,
    Ints,
)
from boostviz._jit.compiling import finite_helper, helper, kernel
from boostviz.engine.rounding import WEIGHT_FLOOR

TABLES = 4


@helper
def rows_at(where: np.ndarray, node: int) -> int:
    count = np.int32(0)
    for i in range(len(where)):
        count = np.int32(count + (where[i] == np.uint8(node)))
    return int(count)


@helper
def add_by_leaf(node: np.ndarray, by_node: np.ndarray, scores: np.ndarray) -> None:
    if len(by_node) == 3:  # For a stump, selecting beats looking up.
        root, below, above = by_node[0], by_node[1], by_node[2]
        for i in range(len(node)):
            at = np.int64(node[i])
            scores[i] += above if at == 2 else below if at == 1 else root
    else:
        for i in range(len(node)):
            scores[i] += by_node[node[i]]


@finite_helper
def _sum_two_leaves(
    node: np.ndarray, label: np.ndarray, weight: np.ndarray, first: int, second: int
) -> tuple[float, float, float, float]:
    a = b = c = d = 0.0
    for i in range(len(weight)):
        at = np.int64(node[i])
        positive = weight[i] if label[i] else 0.0
        negative = weight[i] - positive
        a += negative if at == first else 0.0
        b += positive if at == first else 0.0
        c += negative if at == second else 0.0
        d += positive if at == second else 0.0
    return a, b, c, d


@helper
def _sum(
    node: np.ndarray, label: np.ndarray, weight: np.ndarray, leaves: np.ndarray, sums: np.ndarray
) -> float:
    """Into `sums[0]`. The other tables are working memory."""
    tables, nodes, classes = sums.shape
    if (classes == 2) & (len(leaves) <= 4):  # Then a vectorised pass for every two leaves is faster.
        for j in range(0, len(leaves), 2):
            second = leaves[j + 1] if j + 1 < len(leaves) else -1
            sums[0, j, 0], sums[0, j, 1], sums[0, j + 1, 0], sums[0, j + 1, 1] = _sum_two_leaves(
                node, label, weight, leaves[j], second
            )
    else:
        for table in range(tables):
            for m in range(nodes):
                for k in range(classes):
                    sums[table, m, k] = 0.0
        # Rows take the tables in turn, so that a sum need not wait for the one before it.
        for i in range(np.uint64(0), np.uint64(len(weight))):
            sums[i % np.uint64(TABLES), node[i], label[i]] += weight[i]
        for j in range(len(leaves)):
            for k in range(classes):
                summed = 0.0
                for table in range(tables):
                    summed += sums[table, leaves[j], k]
                sums[0, j, k] = summed
    total = 0.0
    for j in range(len(leaves)):
        for k in range(classes):
            total += sums[0, j, k]
    return total


@kernel
def sum_by_leaf(
    part: int,
    first: int,
    end: int,
    node: Bytes,
    label: Bytes,
    weight: Floats,
    other: Floats,
    leaves: Ints,
    sums: Floats4,
) -> float:
    """Fill a line of `sums[part, 0]`, which is nodes × classes, for each leaf in turn. Returns their total.

    `sums[part, TABLES]` is for the `other` values, if there are any.
    """
    if len(other):
        _sum(node[first:end], label[first:end], other[first:end], leaves, sums[part, TABLES:])
    return _sum(node[first:end], label[first:end], weight[first:end], leaves, sums[part, :TABLES])


@helper
def scale(
    node: np.ndarray,
    label: np.ndarray,
    leaves: np.ndarray,
    factors: np.ndarray,
    divisor: float,
    by_node: np.ndarray,
    weight: np.ndarray,
) -> None:
    """Multiply each weight by its leaf's factor for its class, over the divisor. `by_node` keeps those."""
    nodes, classes = by_node.shape
    for j in range(len(leaves)):
        for k in range(classes):
            by_node[leaves[j], k] = factors[j * classes + k] / divisor
    if (nodes == 3) & (classes == 2) & (len(leaves) == 2):  # A two-class stump: selecting beats looking up.
        a, b, c, d = by_node[1, 0], by_node[1, 1], by_node[2, 0], by_node[2, 1]
        for i in range(len(weight)):
            scaled = weight[i] * ((d if label[i] else c) if node[i] == 2 else (b if label[i] else a))
            weight[i] = scaled if scaled > WEIGHT_FLOOR else WEIGHT_FLOOR
        return
    for i in range(len(weight)):
        weight[i] = max(weight[i] * by_node[node[i], label[i]], WEIGHT_FLOOR)


@kernel
def scale_by_leaf(
    part: int,
    first: int,
    end: int,
    node: Bytes,
    label: Bytes,
    leaves: Ints,
    factors: Floats,
    divisor: float,
    by_node: Floats3,
    weight: Floats,
) -> None:
    scale(node[first:end], label[first:end], leaves, factors, divisor, by_node[part], weight[first:end])
