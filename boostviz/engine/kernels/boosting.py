"""The boosting loop. Every algorithm, learner and multi-class scheme runs through it."""

import numpy as np

from boostviz.engine.kernels.algorithms import fit_leaves, logit_masses
from boostviz.engine.kernels.growth import grow, rows_at
from boostviz.engine.kernels.histogram import add_rows
from boostviz.engine.kernels.scoring import route
from boostviz.engine.layout import (
    CANCELLED,
    CHANCE,
    LEAF,
    LOGIT,
    RUNNING,
    WEIGHT_FLOOR,
    Index,
    Recipe,
    Rows,
    Scratch,
    Trees,
)
from boostviz.jit import finite_helper, helper, kernel

# Past this the histogram is summed afresh, which keeps its errors far below the tolerance for ties.
_MOST_MAGNIFIED = 16.0


@finite_helper
def _sum_leaves(
    node: np.ndarray, label: np.ndarray, weight: np.ndarray, feature: np.ndarray, sums: np.ndarray
) -> None:
    nodes, classes = sums.shape
    for m in range(nodes):
        for k in range(classes):
            sums[m, k] = 0.0
    if classes > 2:
        for i in range(len(weight)):
            sums[node[i], label[i]] += weight[i]
        return
    # With two classes a vectorised pass for each pair of sibling leaves is faster than one scalar pass.
    for m in range(1 if node[0] else -1, nodes if node[0] else 0, 2):
        if m > 0 and (feature[m // 2] == LEAF or min(feature[m], feature[m + 1]) > LEAF):
            continue
        a = b = c = d = 0.0
        for i in range(len(weight)):
            # Tests against constants would become a jump table, which cannot be vectorised.
            at, positive = np.int64(node[i]), weight[i] if label[i] else 0.0
            negative = weight[i] - positive
            a += negative if at == m else 0.0
            b += positive if at == m else 0.0
            c += negative if at == m + 1 else 0.0
            d += positive if at == m + 1 else 0.0
        sums[m, 0], sums[m, 1], sums[m + 1, 0], sums[m + 1, 1] = a, b, c, d


@helper
def _reweight(node: np.ndarray, label: np.ndarray, factor: np.ndarray, weight: np.ndarray) -> None:
    """Multiply each weight by its leaf's factor for its class."""
    if factor.shape == (3, 2) and node[0]:  # A two-class stump: selecting beats looking up.
        a, b, c, d = factor[1, 0], factor[1, 1], factor[2, 0], factor[2, 1]
        for i in range(len(weight)):
            scaled = weight[i] * ((d if label[i] else c) if node[i] == 2 else (b if label[i] else a))
            weight[i] = scaled if scaled > WEIGHT_FLOOR else WEIGHT_FLOOR
        return
    for i in range(len(weight)):
        weight[i] = max(weight[i] * factor[node[i], label[i]], WEIGHT_FLOOR)


@helper
def _fullest_leaf(node: np.ndarray, feature: np.ndarray) -> int:
    fullest = most = 0
    for m in range(len(feature)):
        count = rows_at(node, m) if feature[m] == LEAF else 0
        if count > most:
            fullest, most = m, count
    return fullest


@helper
def _magnify(magnified: np.ndarray, factors: np.ndarray) -> float:
    """Track, per class, the most that updates have enlarged an earlier rounding error. Returns the worst."""
    worst = 0.0
    for k in range(len(factors)):
        magnified[k] = max(magnified[k], 1.0) * factors[k]
        worst = max(worst, magnified[k])
    return worst


@kernel
def boost(
    columns: np.ndarray,
    categorical: np.ndarray,
    index: Index,
    rows: Rows,
    recipe: Recipe,
    trees: Trees,
    numbers: np.ndarray,
    given: np.ndarray,
    booster: int,
    earlier: float,
    histograms: np.ndarray,
    leaf_space: np.ndarray,
    scratch: Scratch,
    cancel: np.ndarray,
) -> tuple[int, int]:
    """Fill one booster's learners and their (ε, α, Z) for each round in `trees`.

    Returns the rounds that were kept and the booster's state. A round that is `given` has its cut set.
    """
    own, counter, factor, magnified = leaf_space[0], leaf_space[1], leaf_space[2], leaf_space[3, 0]
    root_is_current = np.bool_(False)  # For a plain False, numba would compile `grow` a second time.
    for t in range(len(given)):
        if cancel[0]:
            return t, CANCELLED
        feature, threshold = trees.feature[t, booster], trees.threshold[t, booster]
        missing_above, vote = trees.missing_above[t, booster], trees.vote[t, booster]
        mass = logit_masses(rows.odds, rows.weight, rows.counter) if recipe.algorithm == LOGIT else 1.0

        if not given[t]:
            grow(
                columns, categorical, index, rows, recipe, mass, root_is_current, histograms, scratch,
                feature, threshold, missing_above,
            )  # fmt: skip
        if given[t] or recipe.trim > 0:
            route(columns, categorical, feature, threshold, missing_above, np.int64(0), rows.node)

        _sum_leaves(rows.node, rows.label, rows.weight, feature, own)
        _sum_leaves(rows.node, rows.label, rows.counter, feature, counter)
        state, error, alpha, normaliser = fit_leaves(
            recipe, own, counter, feature, given[t] != 0, earlier, vote, trees.value[t, booster], factor
        )
        if state == CHANCE:
            return t, state
        numbers[t, booster, 0], numbers[t, booster, 1], numbers[t, booster, 2] = error, alpha, normaliser
        earlier += abs(alpha)
        if state != RUNNING:
            return t + 1, state

        if recipe.algorithm != LOGIT:
            for m in range(factor.shape[0]):
                for k in range(factor.shape[1]):
                    factor[m, k] /= normaliser
        # A leaf scales each class as a whole, so the next histogram needs only the rows outside one leaf.
        root_is_current = (recipe.algorithm != LOGIT) & (recipe.trim == 0) & (given[t] == 0)
        if root_is_current:
            leaf = _fullest_leaf(rows.node, feature)
            root_is_current = _magnify(magnified, factor[leaf]) < _MOST_MAGNIFIED
            if root_is_current:
                add_rows(histograms[0], index.bins, index.start, rows, leaf, factor)
        for k in range(0 if root_is_current else len(magnified)):
            magnified[k] = 1.0
        _reweight(rows.node, rows.label, factor, rows.odds if recipe.algorithm == LOGIT else rows.weight)
    return len(given), RUNNING
