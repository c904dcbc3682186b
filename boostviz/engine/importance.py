"""How the features move the scores.

A row's score is the training rows' mean score plus one contribution per feature. A feature's importance is
the mean size of its contributions, so learners that cancel each other count for nothing.
"""

import numpy as np

from boostviz.engine.learners.distribution import Population
from boostviz.engine.learners.family import Family
from boostviz.engine.learners.grid import Line
from boostviz.engine.learners.question import LEAF
from boostviz.engine.learners.trees.families import Trees
from boostviz.engine.learners.trees.shapley import tree_contributions
from boostviz.engine.model import Model
from boostviz.engine.rounding import SCORE_TIE
from boostviz.task import Task


def as_shares(sizes: np.ndarray) -> np.ndarray:
    sizes = np.where(sizes < SCORE_TIE, 0, sizes)
    return sizes / (sizes.sum() or 1)


def importance(
    model: Model, population: Population, task: Task | None = None, output: int | None = None
) -> np.ndarray:
    """Each feature's share, of one score or summed over all. All are 0 if no feature tells the rows apart."""
    forest = model.forest if output is None else model.forest.of_output(output)
    return as_shares(model.family.importance(forest, population, task or Task()))


def centred_along(
    model: Model, population: Population, anchor: np.ndarray, feature: int, values: np.ndarray
) -> np.ndarray:
    """The scores at some values of a feature, less their mean over the training rows' values.

    For an additive family that is the feature's contribution; for others it is a slice through the anchor.
    """
    typical, shares = population.along(feature).cells(model.edges(feature))
    scores = model.family.along(model.forest, anchor, Line(feature, np.append(values, typical)))
    return scores[:, : len(values)] - (scores[:, len(values) :] @ shares)[:, None]


def has_contributions(family: Family) -> bool:
    return family.additive or isinstance(family, Trees)


def contributions_of_rows(
    model: Model, population: Population, columns: np.ndarray, output: int
) -> np.ndarray:
    """Features × rows: the contributions to one of the scores."""
    found = np.zeros(columns.shape)
    if model.family.additive:
        for f in model.used_features():
            found[f] = centred_along(model, population, columns[:, 0], f, columns[f])[output]
    else:
        used, lines = tree_contributions(model.forest.of_output(output), population, Task(), columns)
        found[used] = lines
    return found


def contributions(model: Model, population: Population, row: np.ndarray, output: int = 0) -> np.ndarray:
    """Per feature, of any one row."""
    return contributions_of_rows(model, population, np.array(row, float).reshape(-1, 1), output)[:, 0]


def _node_values(model: Model, k: int) -> tuple[int, np.ndarray, np.ndarray]:
    """Class k's booster, and as rounds × nodes its features and each node's say on k.

    A fork says its sides' mean.
    """
    forest, booster = model.forest, k if model.boosters > 1 else 0
    feature, value = forest.features[:, booster], forest.values[:, booster].copy()
    if forest.joint:
        value *= forest.votes[:, 0] == k
    elif model.boosters == 1 and k == 0:
        value = -value
    for m in reversed(range(feature.shape[1] // 2)):
        mean = (value[:, 2 * m + 1] + value[:, 2 * m + 2]) / 2
        value[:, m] = np.where(feature[:, m] == LEAF, value[:, m], mean)
    return booster, feature, value


def slopes(model: Model, k: int) -> np.ndarray:
    """Per feature, how much the answer yes speaks for class k (above 0) or against it."""
    _, feature, value = _node_values(model, k)
    forks = feature[:, : feature.shape[1] // 2]
    step = (value[:, 2::2] - value[:, 1::2]) / 2
    return np.bincount(forks[forks != LEAF], step[forks != LEAF], len(model.categorical))


def moves(model: Model, row: np.ndarray, k: int) -> np.ndarray:
    """Per feature, how far one row's answers about it moved class k's score."""
    booster, feature, value = _node_values(model, k)
    node = model.family.trace(model.forest, row)[:, booster].astype(int)
    moved = np.zeros(len(model.categorical))
    while (rounds := np.flatnonzero(node)).size:
        child = node[rounds]
        parent = node[rounds] = (child - 1) // 2
        moved += np.bincount(
            feature[rounds, parent], value[rounds, child] - value[rounds, parent], len(moved)
        )
    return moved
