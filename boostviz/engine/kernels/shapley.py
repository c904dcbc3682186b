"""Share a tree's say on each row among its features: the Shapley values, with the rows as cover (TreeSHAP).

Rows that give the same answers at all forks get the same shares, so each set of answers is worked out once.
"""

import numpy as np

from boostviz.engine.kernels.scoring import descend
from boostviz.engine.layout import LEAF, Trees
from boostviz.jit import helper, kernel


@helper
def _share_leaf(
    leaf: int,
    value: float,
    answers: int,
    feature: np.ndarray,
    cover: np.ndarray,
    path: np.ndarray,
    shares: np.ndarray,
) -> None:
    """Add one leaf's part to `shares`, under one fork for each feature on the way to it."""
    # Per feature: a fork that asks about it, and the chance of passing its forks if it is unknown or known.
    fork, unknown, known = path[0], path[1], path[2]
    players, child = 0, leaf
    while child:
        parent = (child - 1) >> 1
        j = players
        for other in range(players):
            if feature[int(fork[other])] == feature[parent]:
                j = other
        if j == players:
            fork[j], unknown[j], known[j] = parent, 1.0, 1.0
            players += 1
        unknown[j] *= cover[child] / cover[parent] if cover[parent] else 0.5
        known[j] *= (answers >> parent & 1) == child - 2 * parent - 1
        child = parent
    for i in range(players):
        for coalition in range(1 << players):
            if coalition >> i & 1:
                continue
            # In the Shapley weight |S|! (d − 1 − |S|)! / d!, each other player brings one factor.
            gain, inside, outside = value * (known[i] - unknown[i]) / players, 0, 0
            for j in range(players):
                if coalition >> j & 1:
                    inside += 1
                    gain *= known[j] * inside / (inside + outside)
                elif j != i:
                    outside += 1
                    gain *= unknown[j] * outside / (inside + outside)
            shares[int(fork[i])] += gain


@helper
def _cover_path(feature: np.ndarray, answers: int, count: float, cover: np.ndarray) -> None:
    node = 0
    for _ in range(len(feature)):
        cover[node] += count
        if feature[node] == LEAF:
            return
        node = 2 * node + 1 + (answers >> node & 1)


@kernel
def add_contributions(
    columns: np.ndarray,
    categorical: np.ndarray,
    counts: np.ndarray,
    trees: Trees,
    line_of: np.ndarray,
    contributions: np.ndarray,
    side: np.ndarray,
    answers: np.ndarray,
    seen: np.ndarray,
    shares: np.ndarray,
    cover: np.ndarray,
    path: np.ndarray,
) -> None:
    """Add one booster's trees to `contributions`, where feature f has the line `line_of[f]`.

    `counts` says what each row counts for. The arrays after `contributions` are working memory.
    """
    forks = shares.shape[1]
    for t in range(len(trees.feature)):
        feature, value = trees.feature[t], trees.value[t]
        for i in range(len(answers)):
            answers[i] = 0
        for m in range(forks):
            f = feature[m]
            if f != LEAF:
                for i in range(len(side)):
                    side[i] = 0
                missing_above = trees.missing_above[t, m] != 0
                descend(
                    columns[f], categorical[f] != 0, trees.threshold[t, m], missing_above, np.int64(0), side
                )
                for i in range(len(side)):
                    answers[i] |= (side[i] - 1) << m
        for i in range(len(answers)):
            seen[answers[i]] += counts[i]
        for m in range(len(cover)):
            cover[m] = 0.0
        for given in range(len(seen)):
            if seen[given]:
                _cover_path(feature, given, seen[given], cover)
        for given in range(len(seen)):
            if seen[given]:
                seen[given] = 0.0
                for m in range(forks):
                    shares[given, m] = 0.0
                for leaf in range(len(value)):
                    if value[leaf]:
                        _share_leaf(leaf, value[leaf], given, feature, cover, path, shares[given])
        for m in range(forks):
            if feature[m] != LEAF:
                line = contributions[line_of[feature[m]]]
                for i in range(len(answers)):
                    line[i] += shares[answers[i], m]
