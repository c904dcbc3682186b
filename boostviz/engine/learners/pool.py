"""A pool of named classifiers, of which nothing is known but the points that each one misses.

AdaBoost only ever needs y·h(x), which is +1 where a classifier is right and −1 where it is wrong. So there
is one column per classifier, with 1 where it misses, and the two "classes" are the two outcomes. Every point
wants RIGHT, and its score is y·F. A tied vote is not above 0, and so counts as WRONG.
"""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.learners.family import Family, NewSearch, Stump, Terms
from boostviz.engine.learners.question import Question, Words, no_questions
from boostviz.engine.rounds import WeakLearner
from boostviz.task import Task

WRONG, RIGHT = range(2)
_LEAVES = np.array([1, 2])  # of the points that it does not miss, and of those that it does


@dataclass(frozen=True)
class Misses(Question):
    """Does this classifier miss the point?"""

    def answers(self, columns: np.ndarray) -> np.ndarray:
        return columns[self.feature] > 0

    def text(self, words: Words, yes: bool) -> str:
        return f"{words.name(self.feature)} is {'wrong' if yes else 'right'}"


def own_choice(classifier: int) -> Stump:
    """A classifier is the cut of its own column that says WRONG above ½."""
    return Stump(classifier, 0.5, sign=-1)


def best_classifiers(errors: np.ndarray, furthest: bool, tolerance: float) -> list[int]:
    """Those that tie for the least ε, or for the ε furthest from ½."""
    merits = np.abs(0.5 - errors) if furthest else 0.5 - errors
    return np.flatnonzero(merits >= merits.max() - tolerance).tolist()


class Pool(Family):
    learner = "pool"
    question = Misses
    noun = "classifier"
    title = "a pool of classifiers"
    is_pool = True

    def prepare(self, terms: Terms, task: Task) -> NewSearch:
        return lambda _focus, chosen: _Picking(
            self,
            terms.columns,
            {round: own.feature for round, own in chosen.items() if isinstance(own, Stump)},
        )


@dataclass(frozen=True, eq=False)
class _Picking:
    family: Pool
    misses: np.ndarray  # classifiers × points
    chosen: dict[int, int]  # the user's own classifiers, by round

    def fit(self, focus: Focus, round: int) -> WeakLearner:
        errors = self.misses @ focus.weights / focus.weights.sum()
        best = best_classifiers(errors, focus.method.reverses, focus.tolerance)[0]  # the first listed
        questions = no_questions(Misses, (self.family.nodes,))
        questions["feature"][0] = self.chosen.get(round, best)
        leaf_of_row = self.family.route(questions, self.misses)
        tally = focus.tally(leaf_of_row, _LEAVES)
        return WeakLearner(questions, _LEAVES, leaf_of_row, tally, [RIGHT, WRONG], round in self.chosen)
