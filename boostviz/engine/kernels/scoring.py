"""Send rows through learners and add up their scores. Training, prediction and drawing all end here."""

from typing import Any

import numpy as np

from boostviz._jit.arrays import (
    Bytes,
    Bytes3,
    Floats,
    Floats2,
    Floats3,
)
from boostviz._jit.compiling import finite_helper, helper, kernel
from boostviz.engine.kernels.instructions import WIDE, descend_wide
from boostviz.engine.kernels.layout import Columns, Tree, Trees3
from boostviz.engine.kernels.leaves import add_by_leaf
from boostviz.engine.learners.question import LEAF
from boostviz.engine.rounding import SCORE_TIE

# Rows taken through all rounds together, few enough to stay in the fastest cache.
BLOCK = 1024


@helper
def descend(values: np.ndarray, cut: Any, at: int, node: np.ndarray) -> None:
    """Move the rows that sit at node `at` to one of its children."""
    here, below = np.uint8(at), np.uint8(2 * at + 1)
    threshold, missing_above = cut.threshold, cut.missing_above
    asks_equal = cut.categorical & (threshold > -np.inf)  # Of a category too, −∞ asks whether it is present.
    for i in range(len(node)):
        x = values[i]
        if asks_equal:
            passes = (x == threshold) | ((x != x) & missing_above)
        else:
            passes = not x <= threshold if missing_above else x > threshold  # NaN fails any comparison.
        child = np.uint8(below + passes)
        node[i] = child if node[i] == here else node[i]


@helper
def ask(columns: Columns, first: int, cut: Any, at: int, node: np.ndarray) -> None:
    """`descend` for the rows from `first` on. This is the one test of a cut."""
    if len(columns.bytes):
        descend(columns.bytes[cut.feature, first:], cut, at, node)
        return
    values = columns.floats[cut.feature, first:]
    wide = 0 if cut.categorical else len(node) // WIDE * WIDE
    value_at, node_at = np.int64(values.ctypes.data), np.int64(node.ctypes.data)
    threshold, missing_above = cut.threshold, cut.missing_above
    if missing_above:  # Tested here, it stays out of the loop.
        for i in range(0, wide, WIDE):
            descend_wide(value_at + 8 * i, node_at + i, threshold, True, np.uint8(at))
    else:
        for i in range(0, wide, WIDE):
            descend_wide(value_at + 8 * i, node_at + i, threshold, False, np.uint8(at))
    descend(values[wide:], cut, at, node[wide:])


@helper
def route(columns: Columns, tree: np.ndarray, first: int, node: np.ndarray) -> None:
    """The leaf of one tree for each of the rows from `first` on."""
    for i in range(len(node)):
        node[i] = 0
    for m in range(len(tree) // 2):
        cut = tree[m]
        if cut.feature != LEAF:
            ask(columns, first, cut, m, node)


@kernel
def find_leaves(columns: Columns, tree: Tree, node: Bytes) -> None:
    route(columns, tree, np.int64(0), node)


@helper
def _count_mistakes(
    scores: np.ndarray,
    label: np.ndarray,
    share: np.ndarray,
    first: int,
    best: np.ndarray,
    winner: np.ndarray,
    wrong: np.ndarray,
) -> None:
    if (scores.shape[0] == 1) & (len(share) == 0):
        score = scores[0, first:]
        claimed = hits = positives = np.int64(0)
        for i in range(len(label)):
            claim, positive = np.int64(score[i] > SCORE_TIE), np.int64(label[i])
            claimed, hits, positives = claimed + claim, hits + (claim & positive), positives + positive
        wrong[0] += claimed - hits
        wrong[1] += positives - hits
        return
    single = np.int64(scores.shape[0] == 1)  # Then the score is the second class's, and the first has 0.
    for i in range(len(label)):
        best[i], winner[i] = SCORE_TIE if single else -np.inf, 0
    for k in range(scores.shape[0]):
        score = scores[k, first:]
        for i in range(len(label)):
            winner[i] = np.uint8(k + single) if score[i] > best[i] else winner[i]
            best[i] = score[i] + SCORE_TIE if score[i] > best[i] else best[i]
    for i in range(len(label)):
        if winner[i] != label[i]:
            wrong[label[i]] += share[first + i] if len(share) else 1.0


@finite_helper
def _squared_error(score: np.ndarray, number: np.ndarray, share: np.ndarray, count: int) -> float:
    summed = 0.0
    for i in range(count):
        summed += (number[i] - score[i]) * (number[i] - score[i]) * (share[i] if len(share) else 1.0)
    return summed


@kernel
def add_rounds(
    columns: Columns,
    trees: Trees3,
    votes: Bytes3,
    values: Floats3,
    first_row: int,
    end_row: int,
    scores: Floats2,
    label: Bytes,
    number: Floats,
    share: Floats,
    mistakes: Floats2,
    node_space: Bytes,
    score_space: Floats,
) -> None:
    """Add every round in `trees` to the scores, summing each round's mistakes per class.

    Only rows that have a label or a number are counted, each with its share if there are shares. With more
    scores than boosters, a leaf adds to the score of the class that it votes for; otherwise to its booster's.
    """
    rounds, boosters, nodes = trees.shape
    by_vote = len(scores) > boosters
    for first in range(first_row, end_row, BLOCK):
        node = node_space[: min(BLOCK, end_row - first)]
        for t in range(rounds):
            for b in range(boosters):
                route(columns, trees[t, b], first, node)
                if not by_vote:
                    add_by_leaf(node, values[t, b], scores[b, first:])
                for m in range(nodes if by_vote else 0):
                    value = values[t, b, m]
                    if value != 0:
                        score = scores[votes[t, b, m], first:]
                        leaf = np.uint8(m)
                        for i in range(len(node)):
                            score[i] += value if node[i] == leaf else 0.0
            if first < len(label):
                counted = label[first : first + len(node)]
                _count_mistakes(scores, counted, share, first, score_space, node, mistakes[t])
            if first < len(number):
                mistakes[t, 0] += _squared_error(scores[0, first:], number[first:], share[first:], len(node))
