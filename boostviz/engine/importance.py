"""How much each feature moves the scores of the training rows.

A row's score is the mean score plus one contribution per feature. A feature's importance is the mean size
of its contributions, so stumps that cancel each other count for nothing.
"""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.layout import LEAF, SCORE_TIE, Trees
from boostviz.engine.model import Model
from boostviz.task import Task

_VALUES_A_CALL = 20_000_000


@dataclass(frozen=True, eq=False)
class Distribution:
    """One feature over the training rows."""

    values: np.ndarray  # those that are present, rising
    rows: int

    @classmethod
    def of(cls, column: np.ndarray) -> "Distribution":
        rising = np.sort(column)
        return cls(rising[: np.searchsorted(rising, np.nan)], len(column))

    def cells(self, thresholds: np.ndarray, categorical: bool) -> tuple[np.ndarray, np.ndarray]:
        """One value for each group of rows that these cuts cannot tell apart, and the groups' shares."""
        ends = [np.searchsorted(self.values, thresholds, "right"), np.array([0, len(self.values)])]
        if categorical:
            ends.append(np.searchsorted(self.values, thresholds, "left"))
        bounds = np.unique(np.concatenate(ends))
        return np.append(self.values[bounds[:-1]], np.nan), np.diff(bounds, append=self.rows) / self.rows


def feature_stumps(model: Model, feature: int) -> Model:
    """The stumps that ask about a feature, as a model of that one column."""
    asks = model.trees.feature[:, :, 0] == feature
    rounds = np.flatnonzero(asks.any(axis=1))
    trees = Trees(*(part[rounds] for part in model.trees))
    trees.value[~asks[rounds]] = 0
    trees.feature[:, :, 0] = np.where(asks[rounds], 0, LEAF)
    categorical = model.categorical[feature : feature + 1]
    return Model(model.settings, model.classes, categorical, trees, model.numbers[rounds], model.lengths)


def stump_importance(model: Model, feature: int, distribution: Distribution) -> float:
    """For stumps, a contribution is the sum of that feature's stumps less its mean."""
    own = feature_stumps(model, feature)
    values, shares = distribution.cells(own.trees.threshold[own.trees.feature == 0], own.categorical[0])
    sums = own.scores(values[None, :])
    return float((np.abs(sums - (sums @ shares)[:, None]) @ shares).sum())


def tree_contributions(
    model: Model, output: int, columns: np.ndarray, rows: int, task: Task
) -> tuple[np.ndarray, np.ndarray]:
    """The features that one score depends on, and their contributions to the first rows, a line each."""
    from boostviz.engine.kernels.shapley import add_contributions

    trees = Trees(*(part[:, 0 if model.samme else output] for part in model.trees))
    if model.samme:
        trees = trees._replace(value=trees.value * (trees.vote == output))
    trees = Trees(*(part[trees.value.any(axis=1)] for part in trees))
    used = np.unique(trees.feature[trees.feature != LEAF])
    line_of = np.searchsorted(used, np.arange(len(columns)))
    contributions = np.zeros((len(used), rows))
    nodes = trees.feature.shape[1]
    forks = nodes // 2
    memory = (
        np.empty(rows, np.uint8),
        np.empty(rows, np.uint16),
        np.zeros(1 << forks),
        np.empty((1 << forks, forks)),
        np.empty(nodes),
        np.empty((3, model.settings.depth)),
    )
    counts, step = np.ones(rows), _VALUES_A_CALL // (rows * forks) + 1
    for first in range(0, len(trees.feature), step):
        task.check()
        some = Trees(*(part[first : first + step] for part in trees))
        add_contributions(columns, model.categorical, counts, some, line_of, contributions, *memory)
    return used, contributions


class Importance:
    """Of any model on the same training rows, which are the first `rows` of `columns`."""

    def __init__(self, columns: np.ndarray, rows: int) -> None:
        self._columns, self._rows = columns, rows
        self._distributions: dict[int, Distribution] = {}

    def distribution(self, feature: int) -> Distribution:
        if feature not in self._distributions:
            self._distributions[feature] = Distribution.of(self._columns[feature, : self._rows])
        return self._distributions[feature]

    def shares(self, model: Model, task: Task | None = None) -> np.ndarray:
        """Per feature, summed over the scores. All are 0 if no feature tells the rows apart."""
        task, sizes = task or Task(), np.zeros(len(self._columns))
        if model.settings.depth == 1:
            for f in np.unique(model.trees.feature[model.trees.feature != LEAF]).tolist():
                task.check()
                sizes[f] = stump_importance(model, f, self.distribution(f))
        else:
            for output in range(model.outputs):
                used, contributions = tree_contributions(model, output, self._columns, self._rows, task)
                sizes[used] += np.abs(contributions, out=contributions).mean(axis=1)
        sizes[sizes < SCORE_TIE] = 0
        return sizes / (sizes.sum() or 1)
