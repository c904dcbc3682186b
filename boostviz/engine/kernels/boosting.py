"""The boosting loop. Every algorithm, learner and multi-class scheme runs through it."""

import numpy as np

from boostviz.engine.kernels.algorithms import fit_leaves, logit_masses
from boostviz.engine.kernels.growth import grow
from boostviz.engine.kernels.histogram import add_rows
from boostviz.engine.kernels.scoring import route
from boostviz.engine.layout import (
    CANCELLED,
    CHANCE,
    DISCRETE,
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
            cell, w = np.uint8(2 * node[i] + label[i] - 2 * m), weight[i]
            a += w if cell == 0 else 0.0
            b += w if cell == 1 else 0.0
            c += w if cell == 2 else 0.0
            d += w if cell == 3 else 0.0
        sums[m, 0], sums[m, 1], sums[m + 1, 0], sums[m + 1, 1] = a, b, c, d


@helper
def _reweight(
    node: np.ndarray, label: np.ndarray, factor: np.ndarray, weight: np.ndarray, vote: np.ndarray
) -> None:
    """Multiply each weight by its leaf's factor for its class, and leave in `node` whether the row
    was missed.
    """
    if factor.shape == (3, 2) and node[0]:  # A two-class stump: selecting beats looking up.
        a, b, c, d, vote_below, vote_above = (
            factor[1, 0],
            factor[1, 1],
            factor[2, 0],
            factor[2, 1],
            vote[1],
            vote[2],
        )
        for i in range(len(weight)):
            above, y = node[i] == 2, label[i]
            scaled = weight[i] * ((d if y else c) if above else (b if y else a))
            weight[i] = scaled if scaled > WEIGHT_FLOOR else WEIGHT_FLOOR
            node[i] = (vote_above if above else vote_below) != y
        return
    for i in range(len(weight)):
        weight[i] = max(weight[i] * factor[node[i], label[i]], WEIGHT_FLOOR)
        node[i] = vote[node[i]] != label[i]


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
    own, counter, factor = leaf_space[0], leaf_space[1], leaf_space[2]
    root_is_current = False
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
        tracked = rows.odds if recipe.algorithm == LOGIT else rows.weight
        leaf = rows.node[0]
        _reweight(rows.node, rows.label, factor, tracked, vote)

        # A discrete vote scales all correct rows alike, so the histogram needs only the missed ones.
        root_is_current = recipe.algorithm == DISCRETE and recipe.trim == 0 and not given[t]
        if root_is_current:
            if_right, if_wrong = factor[leaf, vote[leaf]], factor[leaf, int(vote[leaf] == 0)]
            add_rows(
                histograms[0], if_right, index.bins, index.start, rows, np.int64(1), 1 - if_right / if_wrong
            )
    return len(given), RUNNING
