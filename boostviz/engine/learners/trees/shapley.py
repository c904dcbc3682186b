"""Each feature's contribution to a row's scores under a sum of trees, with the training rows as cover."""

from weakref import WeakKeyDictionary

import numpy as np

from boostviz.engine.kernels.layout import for_kernels
from boostviz.engine.learners.distribution import Population
from boostviz.engine.learners.forest import Forest
from boostviz.engine.learners.question import LEAF
from boostviz.task import Task

_ANSWERS_A_CALL = 20_000_000
_known_covers: WeakKeyDictionary[Population, dict[bytes, np.ndarray]] = WeakKeyDictionary()


def _covers(trees: np.ndarray, population: Population) -> np.ndarray:
    """Trees × nodes: the share of the training rows that reach each. A tree's are counted only once."""
    from boostviz.engine.kernels.shapley import find_cover

    known = _known_covers.setdefault(population, {})
    covers = np.zeros(trees.shape)
    leaf_of_row = np.empty(len(population.shares), np.uint8)
    for t, tree in enumerate(trees):
        key = tree.tobytes()
        if key not in known:
            find_cover(for_kernels(population.columns), population.shares, tree, leaf_of_row, covers[t])
            known[key] = covers[t]
        covers[t] = known[key]
    return covers


def _by_output(forest: Forest) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A tree for each score that a learner adds to: that output, the cuts, and what the leaves add to it."""
    if not forest.joint:
        rounds, outputs = np.nonzero(forest.values.any(axis=2))
        return outputs, forest.questions[rounds, outputs], forest.values[rounds, outputs]
    votes, values = forest.votes[:, 0], forest.values[:, 0]
    rounds, leaves = np.nonzero(values)
    rounds, outputs = np.unique([rounds, votes[rounds, leaves]], axis=1)
    return outputs, forest.questions[rounds, 0], values[rounds] * (votes[rounds] == outputs[:, None])


def dependence(forest: Forest, features: int) -> np.ndarray:
    """Outputs × features: whether a tree that adds to the score asks about the feature."""
    outputs, trees, _ = _by_output(forest)
    asking, forks = np.nonzero(trees["feature"] != LEAF)
    depends = np.zeros((forest.outputs, features), bool)
    depends[outputs[asking], trees["feature"][asking, forks]] = True
    return depends


def contribution_lines(
    forest: Forest, population: Population, columns: np.ndarray, wanted: np.ndarray, task: Task
) -> np.ndarray:
    """The contributions to the rows in `columns`, a line for each true cell of `wanted`, in order.

    `wanted` is outputs × features, and includes the forest's `dependence`.
    """
    from boostviz.engine.kernels.shapley import add_contributions

    outputs, trees, values = _by_output(forest)
    rows = columns.shape[1]
    forks = trees.shape[1] // 2
    line_of = np.cumsum(wanted).reshape(wanted.shape) - 1
    line_of_node = line_of[outputs[:, None], trees["feature"]]
    lines = np.zeros((np.count_nonzero(wanted), rows))
    memory = (
        np.empty(rows, np.uint8),
        np.empty(rows, np.uint16),
        np.empty(1 << forks, np.int64),
        np.empty((1 << forks, forks)),
        np.empty((3, forks)),
    )
    step = _ANSWERS_A_CALL // (len(population.shares) * forks) + 1
    for first in range(0, len(trees), step):
        task.check()
        part = slice(first, first + step)
        covers = _covers(trees[part], population)
        add_contributions(
            for_kernels(columns), trees[part], values[part], covers, line_of_node[part], lines, *memory
        )
    return lines


def tree_contributions(
    forest: Forest, population: Population, task: Task, columns: np.ndarray | None = None
) -> tuple[list[int], np.ndarray]:
    """The features that a single score depends on, and a line each for some rows, or the training rows."""
    if columns is None:
        columns = population.counted_columns
    depends = dependence(forest, len(columns))
    return np.flatnonzero(depends).tolist(), contribution_lines(forest, population, columns, depends, task)
