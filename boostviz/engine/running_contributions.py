"""The training rows' contributions under trees at any round, where a step costs only that round's trees."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.importance import as_shares
from boostviz.engine.learners.distribution import Population
from boostviz.engine.learners.trees.shapley import contribution_lines, dependence
from boostviz.engine.model import Model
from boostviz.task import Task

MOST_ROWS = 50_000
_FEWEST_ROWS = 1000
_MOST_VALUES = 10_000_000


@dataclass(frozen=True, eq=False)
class _Sums:
    """Never changed, since a worker and the window may both be reading them."""

    round: int
    lines: np.ndarray  # a line for each score and feature that it depends on in the end
    depends: np.ndarray  # outputs × features, so far


class RunningContributions:
    """Of all training rows, or past what is quick to hold, of a seeded sample. Each row's own are exact."""

    def __init__(self, model: Model, population: Population) -> None:
        self._forest = model.forest
        self._population = population
        self._wanted = dependence(model.forest, len(population.columns))
        lines = int(np.count_nonzero(self._wanted))
        most = min(max(_MOST_VALUES // max(lines, 1), _FEWEST_ROWS), MOST_ROWS)
        self.is_sampled = len(population.shares) > most
        if self.is_sampled:
            rows = np.random.default_rng(0).choice(len(population.shares), most, p=population.shares)
            self.columns = population.columns.take(rows, axis=1)
            self.shares = np.full(most, 1 / most)
        else:
            self.columns = population.counted_columns
            self.shares = population.shares
        self._last = _Sums(0, np.zeros((lines, len(self.shares))), np.zeros_like(self._wanted))

    def _between(self, first: int, end: int) -> np.ndarray:
        forest = self._forest.rounds(slice(first, end))
        return contribution_lines(forest, self._population, self.columns, self._wanted, Task())

    def _at(self, round: int) -> _Sums:
        last = self._last
        if round == last.round:
            return last
        if round > last.round:
            lines = self._between(last.round, round)
            lines += last.lines
        elif last.round - round < round:
            lines = last.lines - self._between(round, last.round)
        else:
            lines = self._between(0, round)
        depends = dependence(self._forest.rounds(slice(round)), len(self.columns))
        lines[~depends[self._wanted]] = 0  # Taking rounds away leaves a rounding error.
        self._last = sums = _Sums(round, lines, depends)
        return sums

    def of_output(self, round: int, output: int) -> dict[int, np.ndarray]:
        """Each feature that one score depends on, with its contribution to each row of `columns`."""
        sums = self._at(round)
        pairs = np.argwhere(self._wanted).tolist()
        return {
            f: line
            for (k, f), line in zip(pairs, sums.lines, strict=True)
            if k == output and sums.depends[k, f]
        }

    def importance(self, round: int, output: int | None = None) -> np.ndarray:
        """For one score, or summed over all."""
        sizes = np.zeros(self._wanted.shape)
        sizes[self._wanted] = [np.abs(line) @ self.shares for line in self._at(round).lines]
        return as_shares(sizes.sum(axis=0) if output is None else sizes[output])
