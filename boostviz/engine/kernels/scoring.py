"""Send rows through learners and add up their scores. Training, prediction and drawing all end here."""

import numpy as np

from boostviz.engine.layout import LEAF, SCORE_TIE, Trees
from boostviz.jit import helper, kernel

# Rows taken through all rounds together, few enough to stay in the fastest cache.
BLOCK = 1024


@helper
def descend(
    values: np.ndarray, categorical: bool, threshold: float, missing_above: bool, at: int, node: np.ndarray
) -> None:
    """Move the rows that sit at node `at` to one of its children. This is the one test of a cut."""
    here, below = np.uint8(at), np.uint8(2 * at + 1)
    asks_equal = categorical & (threshold > -np.inf)  # Of a category too, −∞ asks whether it is present.
    for i in range(len(node)):
        x = values[i]
        if asks_equal:
            passes = (x == threshold) | ((x != x) & missing_above)
        else:
            passes = not x <= threshold if missing_above else x > threshold  # NaN fails any comparison.
        child = np.uint8(below + passes)
        node[i] = child if node[i] == here else node[i]


@helper
def route(
    columns: np.ndarray,
    categorical: np.ndarray,
    feature: np.ndarray,
    threshold: np.ndarray,
    missing_above: np.ndarray,
    first: int,
    node: np.ndarray,
) -> None:
    """The leaf of one tree for each of the rows from `first` on."""
    for i in range(len(node)):
        node[i] = 0
    for m in range(len(feature) // 2):
        f = feature[m]
        if f != LEAF:
            descend(columns[f, first:], categorical[f] != 0, threshold[m], missing_above[m] != 0, m, node)


@kernel
def find_leaves(
    columns: np.ndarray,
    categorical: np.ndarray,
    feature: np.ndarray,
    threshold: np.ndarray,
    missing_above: np.ndarray,
    node: np.ndarray,
) -> None:
    route(columns, categorical, feature, threshold, missing_above, np.int64(0), node)


@helper
def _count_mistakes(
    scores: np.ndarray, label: np.ndarray, first: int, best: np.ndarray, winner: np.ndarray, wrong: np.ndarray
) -> None:
    if scores.shape[0] == 1:
        score = scores[0, first:]
        claimed = hits = positives = np.int64(0)
        for i in range(len(label)):
            claim, positive = np.int64(score[i] > SCORE_TIE), np.int64(label[i])
            claimed, hits, positives = claimed + claim, hits + (claim & positive), positives + positive
        wrong[0] += claimed - hits
        wrong[1] += positives - hits
        return
    for i in range(len(label)):
        best[i] = -np.inf
    for k in range(scores.shape[0]):
        score = scores[k, first:]
        for i in range(len(label)):
            winner[i] = np.uint8(k) if score[i] > best[i] else winner[i]
            best[i] = score[i] + SCORE_TIE if score[i] > best[i] else best[i]
    for i in range(len(label)):
        if winner[i] != label[i]:
            wrong[label[i]] += 1


@kernel
def add_rounds(
    columns: np.ndarray,
    categorical: np.ndarray,
    trees: Trees,
    by_vote: bool,
    first_row: int,
    end_row: int,
    scores: np.ndarray,
    label: np.ndarray,
    mistakes: np.ndarray,
    node_space: np.ndarray,
    score_space: np.ndarray,
) -> None:
    """Add every round in `trees` to the scores, counting each round's mistakes per class.

    Only rows that have a label are counted. With `by_vote` a leaf adds to the score of the class it
    votes for (SAMME); otherwise to its booster's.
    """
    rounds, boosters, nodes = trees.feature.shape
    for first in range(first_row, end_row, BLOCK):
        node = node_space[: min(BLOCK, end_row - first)]
        for t in range(rounds):
            for b in range(boosters):
                feature = trees.feature[t, b]
                route(
                    columns,
                    categorical,
                    feature,
                    trees.threshold[t, b],
                    trees.missing_above[t, b],
                    first,
                    node,
                )
                for m in range(nodes):
                    value = trees.value[t, b, m]
                    if value != 0:
                        score = scores[trees.vote[t, b, m] if by_vote else b, first:]
                        leaf = np.uint8(m)
                        for i in range(len(node)):
                            score[i] += value if node[i] == leaf else 0.0
            if first < len(label):
                _count_mistakes(
                    scores, label[first : first + len(node)], first, score_space, node, mistakes[t]
                )
