"""Each feature's contribution to each training row's score under a sum of trees."""

import numpy as np

from boostviz.engine.learners.distribution import Population
from boostviz.engine.learners.forest import Forest
from boostviz.task import Task

_ANSWERS_A_CALL = 20_000_000


def tree_contributions(forest: Forest, population: Population, task: Task) -> tuple[list[int], np.ndarray]:
    """The features that a single score depends on, and their contributions, a line each."""
    from boostviz.engine.kernels.shapley import add_contributions

    columns, rows = population.columns, len(population.shares)
    used = forest.used_features()
    line_of = np.searchsorted(used, np.arange(len(columns)))
    contributions = np.zeros((len(used), rows))
    nodes = forest.values.shape[2]
    forks = nodes // 2
    memory = (
        np.empty(rows, np.uint8),
        np.empty(rows, np.uint16),
        np.zeros(1 << forks),
        np.zeros((1 << forks, forks)),
        np.empty(nodes),
        np.empty((3, forks)),
    )
    step = _ANSWERS_A_CALL // (rows * forks) + 1
    for first in range(0, len(forest.values), step):
        task.check()
        cuts, values = (
            part[first : first + step].reshape(-1, nodes) for part in (forest.questions, forest.values)
        )
        add_contributions(columns, population.shares, cuts, values, line_of, contributions, *memory)
    return used, contributions
