"""What lines and circles share as families: the data that they need, and the search over pairs of points."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

import numpy as np

from boostviz import limits
from boostviz.engine.focus import Focus
from boostviz.engine.learners.family import Chosen, Family, NewSearch, Pair, Terms, heaviest_classes
from boostviz.engine.learners.question import LEAF
from boostviz.engine.learners.shapes.pairs import Pairs
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.engine.rounds import WeakLearner
from boostviz.errors import InputError
from boostviz.task import Task

_LARGEST_VALUE = 1e100  # whose square is still a number


class Shapes(Family):
    question: ClassVar[type[Shape]]
    has_pairs = True
    picking: ClassVar[str]  # how the user makes one

    def prepare(self, terms: Terms, task: Task) -> NewSearch:
        self._check(terms)
        return partial(_PairSearch, self, terms, Pairs(self.question, terms.columns, task))

    def objection(self, categorical: np.ndarray) -> str | None:
        """Why data with these features cannot be used, if it cannot."""
        need = f"{self.title.capitalize()} need exactly two numeric features"
        if len(categorical) != 2:
            return f"{need}, and this data has {len(categorical):,}. Use stumps, or data with two."
        return f"{need}, and this data has categories. Use stumps." if categorical.any() else None

    def _check(self, terms: Terms) -> None:
        if objection := self.objection(terms.categorical):
            raise InputError(objection)
        limits.enforce(terms.columns.shape[1], limits.SHAPE_ROWS, f"training rows for {self.title}")
        if (np.abs(terms.columns) > _LARGEST_VALUE).any():
            raise InputError(f"{self.title.capitalize()} need values within ±{_LARGEST_VALUE:g}.")

    def is_sound(self, questions: np.ndarray, categorical: np.ndarray) -> bool:
        forks = questions[questions["feature"] != LEAF]
        in_a_plane = self.objection(categorical) is None and not forks["feature"].any()
        return in_a_plane and is_drawable(defining_points(forks))


def defining_points(questions: np.ndarray) -> np.ndarray:
    """Of a list of records, as (first, second) × (x, y) × shapes."""
    return np.array([[questions["x1"], questions["y1"]], [questions["x2"], questions["y2"]]])


def is_drawable(points: np.ndarray) -> bool:
    """Whether each shape has two different points, of a size that can be computed with."""
    return bool((np.abs(points) <= _LARGEST_VALUE).all() and (points[0] != points[1]).any(axis=0).all())


class _PairSearch:
    def __init__(
        self, family: Shapes, terms: Terms, pairs: Pairs, _focus: Focus, chosen: Mapping[int, Chosen]
    ) -> None:
        self._family = family
        self._terms = terms
        self._pairs = pairs
        self._chosen = chosen

    def _best(self, focus: Focus) -> Pair:
        losses = self._pairs.losses(focus.masses(), self._terms.criterion)
        first_tied = int(np.argmax(losses <= losses.min() + focus.tolerance * focus.total))
        index, way = divmod(first_tied, losses.shape[1])
        return self._pairs.pair(index, (1, -1)[way])

    def fit(self, focus: Focus, round: int) -> WeakLearner:
        by_hand = round in self._chosen
        pair = self._chosen[round] if by_hand else self._best(focus)
        assert isinstance(pair, Pair)
        questions = self._family.question.of(pair).as_tree()
        leaves = np.array([1, 2])
        leaf_of_row = self._family.route(questions, self._terms.columns)
        tally = focus.tally(leaf_of_row, leaves)
        if focus.classes == 2 and (by_hand or self._terms.criterion == "error"):
            votes = [int(pair.sign < 0), int(pair.sign > 0)]
        else:
            votes = heaviest_classes(tally, focus.tolerance)
        return WeakLearner(questions, leaves, leaf_of_row, tally, votes, by_hand)
