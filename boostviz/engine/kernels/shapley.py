"""Share a tree's say on each row among its features: the Shapley values, with the rows as cover (TreeSHAP).

Rows that give the same answers at all forks get the same shares, so each set of answers is worked out once.
"""

import numpy as np

from boostviz._jit.arrays import Bytes, Floats, Floats2, Ints, Ints2, Shorts
from boostviz._jit.compiling import helper, kernel
from boostviz.engine.kernels.layout import Columns, Tree, Trees2
from boostviz.engine.kernels.scoring import ask, route
from boostviz.engine.learners.question import LEAF


@helper
def _share_leaf(
    leaf: int,
    value: float,
    answers: int,
    tree: np.ndarray,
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
            if tree[int(fork[other])].feature == tree[parent].feature:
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


@kernel
def find_cover(columns: Columns, counts: Floats, tree: Tree, leaf_of_row: Bytes, cover: Floats) -> None:
    """Add to `cover` what the rows that reach each node count for."""
    route(columns, tree, np.int64(0), leaf_of_row)
    for i in range(len(leaf_of_row)):
        cover[leaf_of_row[i]] += counts[i]
    for child in range(len(cover) - 1, 0, -1):
        cover[(child - 1) >> 1] += cover[child]


@kernel
def add_contributions(
    columns: Columns,
    trees: Trees2,
    values: Floats2,
    covers: Floats2,
    line_of_node: Ints2,
    contributions: Floats2,
    side: Bytes,
    answers: Shorts,
    shared_for: Ints,
    shares: Floats2,
    path: Floats2,
) -> None:
    """Add some trees to `contributions`, where fork m of tree t has the line `line_of_node[t, m]`.

    The arrays after `contributions` are working memory.
    """
    forks = shares.shape[1]
    for i in range(len(shared_for)):
        shared_for[i] = -1  # the tree for which a set of answers' shares were last worked out
    for t in range(len(trees)):
        tree, value = trees[t], values[t]
        for i in range(len(answers)):
            answers[i] = 0
        for m in range(forks):
            f = tree[m].feature
            if f != LEAF:
                for i in range(len(side)):
                    side[i] = 0
                ask(columns, np.int64(0), tree[m], np.int64(0), side)
                for i in range(len(side)):
                    answers[i] |= (side[i] - 1) << m
        for i in range(len(answers)):
            given = answers[i]
            if shared_for[given] != t:
                shared_for[given] = t
                for m in range(forks):
                    shares[given, m] = 0.0
                for leaf in range(len(value)):
                    if value[leaf]:
                        _share_leaf(leaf, value[leaf], given, tree, covers[t], path, shares[given])
        for m in range(forks):
            if tree[m].feature != LEAF:
                line = contributions[line_of_node[t, m]]
                for i in range(len(answers)):
                    line[i] += shares[answers[i], m]
