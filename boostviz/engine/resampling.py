"""Boosting by resampling: each learner is fitted to n rows drawn by weight, and judged on all rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.learners.family import Chosen, Family, NoCandidates, Terms
from boostviz.engine.rounds import WeakLearner
from boostviz.engine.target import Target
from boostviz.task import Task

MOST_ATTEMPTS = 25
# A typed 0.3 must reach three weights of 0.1, however their sum was rounded.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class TypedDraws:
    """A round's draws as the user gave them: the one or the other."""

    rows: tuple[int, ...] = ()  # positions among the training rows
    numbers: tuple[float, ...] = ()  # from 0 to 1, to look up in the cumulative weights

    def suit(self, target: Target) -> bool:
        """Whether they are one draw for each row that has weight, and draw only such rows."""
        present = drawable_rows(target)
        if self.numbers:
            in_range = all(0 <= number <= 1 for number in self.numbers)
            return in_range and len(self.numbers) == len(present) and not self.rows
        return len(self.rows) == len(present) and set(self.rows) <= set(present.tolist())


@dataclass(frozen=True, eq=False)
class Draw:
    """The table that one learner is fitted to."""

    rows: np.ndarray  # positions among the training rows, in the order drawn
    numbers: np.ndarray | None  # those that picked the rows; None if rows were typed
    attempt: int  # from 1
    population: int  # how many training rows there are

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each training row was drawn."""
        return np.bincount(self.rows, minlength=self.population)


def drawable_rows(target: Target) -> np.ndarray:
    return np.arange(len(target.labels))[target.present]


def look_up(numbers: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each number, the first row whose cumulative weight reaches it."""
    cumulative = np.cumsum(weights)
    return np.searchsorted(cumulative / cumulative[-1], numbers - _ROUNDING)


@dataclass(frozen=True, eq=False)
class Resampling:
    """One booster's search. It hands the drawn table to the family's own search, as if it were the data."""

    family: Family
    terms: Terms
    target: Target
    seed: tuple[int, int]  # the user's, and the booster
    typed: Mapping[int, TypedDraws]  # by round
    chosen: Mapping[int, Chosen]

    def fit(self, focus: Focus, round: int) -> WeakLearner:
        if round in self.chosen:
            return self.family.prepare(self.terms, Task())(focus, self.chosen).fit(focus, round)
        return self.draw(focus, round)[1]

    def draw(self, focus: Focus, round: int) -> tuple[Draw, WeakLearner]:
        """Random draws are repeated until their learner beats chance. Typed ones stand, however poor."""
        if typed := self.typed.get(round):
            if typed.rows:
                draw = Draw(np.array(typed.rows), None, 1, len(self.target.labels))
            else:
                draw = self._looked_up(np.array(typed.numbers), focus, 1)
            return draw, self._fit_to(draw, focus, round)._replace(chosen=True)
        # A stream for each booster and round, so that neither threads nor batches change what is drawn.
        random = np.random.RandomState([*self.seed, round])
        for attempt in range(1, MOST_ATTEMPTS + 1):
            draw = self._looked_up(random.random_sample(len(focus.weights)), focus, attempt)
            try:
                learner = self._fit_to(draw, focus, round)
            except NoCandidates:  # One point drawn again and again makes no line.
                if attempt == MOST_ATTEMPTS:
                    raise
                continue
            if focus.method.step(learner, focus, 0.0).helps:
                break
        return draw, learner

    def _looked_up(self, numbers: np.ndarray, focus: Focus, attempt: int) -> Draw:
        rows = drawable_rows(self.target)[look_up(numbers, focus.weights)]
        return Draw(rows, numbers, attempt, len(self.target.labels))

    def _fit_to(self, draw: Draw, focus: Focus, round: int) -> WeakLearner:
        counts = draw.counts[self.target.present]
        drawn = np.flatnonzero(counts)
        table = focus.of_rows(drawn, counts[drawn] / counts.sum())
        # The rows of a drawn table all weigh the same, so there is none to trim.
        terms = replace(self.terms, columns=self.terms.columns.take(drawn, axis=1), trim=0.0)
        learner = self.family.prepare(terms, Task())(table, {}).fit(table, round)
        leaf_of_row = self.family.route(learner.questions, self.terms.columns)
        return learner._replace(leaf_of_row=leaf_of_row, tally=focus.tally(leaf_of_row, learner.leaves))
