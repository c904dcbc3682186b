"""Families that ask one question, and find it by trying each of a list on every row."""

from abc import abstractmethod
from dataclasses import astuple

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.learners.family import Family, NewSearch, Terms, heaviest_classes, side_loss
from boostviz.engine.learners.question import Question, no_questions
from boostviz.engine.rounds import WeakLearner
from boostviz.task import Task


class Listed(Family):
    @abstractmethod
    def candidates(self, columns: np.ndarray) -> list[Question]:
        """In the order in which they win ties."""

    def prepare(self, terms: Terms, task: Task) -> NewSearch:
        search = _TryingAll(self, terms)
        return lambda _focus, _chosen: search


class _TryingAll:
    def __init__(self, family: Listed, terms: Terms) -> None:
        self._family, self._terms = family, terms
        self._candidates = family.candidates(terms.columns)
        answers = [question.answers(terms.columns) for question in self._candidates]
        # Asking nothing comes first, so that a candidate must do better than the constant learner.
        self._answers = np.array([np.zeros(terms.columns.shape[1]), *answers], float)

    def fit(self, focus: Focus, round: int) -> WeakLearner:
        masses = focus.masses().T
        yes = self._answers @ masses
        criterion = self._terms.criterion
        losses = side_loss(yes, criterion) + side_loss(masses.sum(axis=0) - yes, criterion)
        best = int(np.argmax(losses <= losses.min() + focus.tolerance * focus.total))
        questions = no_questions(self._family.question, (self._family.nodes,))
        if best:
            questions[0] = astuple(self._candidates[best - 1])
        leaves = np.array([1, 2] if best else [0])
        leaf_of_row = self._family.route(questions, self._terms.columns)
        tally = focus.tally(leaf_of_row, leaves)
        return WeakLearner(
            questions, leaves, leaf_of_row, tally, heaviest_classes(tally, focus.tolerance), False
        )
