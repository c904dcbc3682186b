"""A family of weak learners: how one is found, and how many of them score rows.

The methods that have a body work for any kind of question. A family overrides them only to be faster.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.learners.distribution import Population
from boostviz.engine.learners.forest import Forest
from boostviz.engine.learners.grid import Grid, Line, WholeGrid, every_cell, probes
from boostviz.engine.learners.question import LEAF, Question
from boostviz.engine.rounds import Tally, WeakLearner
from boostviz.engine.target import Target
from boostviz.errors import InputError
from boostviz.task import Task


@dataclass(frozen=True)
class Stump:
    """A cut chosen by hand. `sign` is the vote above it, where the method does not fit one."""

    feature: int
    threshold: float
    sign: int = 1
    missing_above: bool = False


@dataclass(frozen=True)
class Pair:
    """The two points of a line or a circle. `sign` is the vote on the left or inside, if none is fitted."""

    first: tuple[float, float]
    second: tuple[float, float]
    sign: int = 1


Chosen = Stump | Pair  # a learner of the user's own


@dataclass(frozen=True, eq=False)
class Terms:
    """What a search is given for a whole run."""

    columns: np.ndarray  # features × rows
    categorical: np.ndarray  # uint8 per feature
    criterion: str
    thresholds: str
    trim: float


class NoCandidates(InputError):
    """The rows are too few or too alike to make any learner of the family."""


class Search(Protocol):
    """One booster's search. It may keep what it learns of the weights from round to round."""

    def fit(self, focus: Focus, round: int) -> WeakLearner: ...


NewSearch = Callable[[Focus, Mapping[int, Chosen]], Search]  # given the user's own learners, by round


def heaviest_classes(tally: Tally, tolerance: float) -> list[int]:
    """Each leaf's vote: the first of the classes that weigh most in it."""
    votes = []
    for weights in tally.weights:
        best = 0
        for k in range(1, len(weights)):
            if weights[k] > weights[best] * (1 + tolerance):
                best = k
        votes.append(best)
    return votes


def side_loss(masses: np.ndarray, criterion: str) -> np.ndarray:
    """Of one side of each candidate, from candidates × classes."""
    whole = masses.sum(axis=1)
    if criterion == "error":
        return whole - masses.max(axis=1)
    return whole - (masses**2).sum(axis=1) / np.where(whole > 0, whole, 1)


class Family(ABC):
    learner: ClassVar[str]  # the two settings that choose it
    depth = 1
    question: ClassVar[type[Question]]
    noun: ClassVar[str]  # one learner, in a sentence
    title: str  # the family, in a list of settings
    usual_criterion: ClassVar[str] = "error"
    additive: ClassVar[bool] = False  # whether each learner asks about a single feature
    has_candidates: ClassVar[bool] = False  # whether they are `Stump`s that can be listed and chosen by hand
    has_pairs: ClassVar[bool] = False  # whether each is made of a `Pair` of points in the plane
    is_pool: ClassVar[bool] = False  # whether the data lists its learners, and has no features or classes

    @property
    def nodes(self) -> int:
        return 2 ** (self.depth + 1) - 1

    @property
    def is_grown(self) -> bool:
        """Whether a learner is built of several questions, each chosen in its turn."""
        return self.depth > 1

    @abstractmethod
    def prepare(self, terms: Terms, task: Task) -> NewSearch:
        """Do the work that all rounds and boosters share."""

    def asked(self, record: np.void) -> Question:
        return self.question(*record.item())

    def route(self, questions: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The leaf of one learner at which each row ends."""
        node = np.zeros(columns.shape[1], np.uint8)
        for m in np.flatnonzero(questions["feature"] != LEAF).tolist():
            here = node == m
            node[here] = 2 * m + 1 + self.asked(questions[m]).answers(columns)[here]
        return node

    def add_scores(
        self, forest: Forest, columns: np.ndarray, scores: np.ndarray, target: Target | None = None
    ) -> np.ndarray:
        """Add every round to `scores`. Returns a target's mistakes after each, as rounds × classes."""
        mistakes = np.zeros((len(forest.values), len(target.class_sizes) if target else 0))
        every_row = np.arange(columns.shape[1])
        for t, boosters in enumerate(forest.questions):
            for b, questions in enumerate(boosters):
                leaf = self.route(questions, columns)
                scores[forest.votes[t, b, leaf] if forest.joint else b, every_row] += forest.values[
                    t, b, leaf
                ]
            if target:
                mistakes[t] = target.mistakes(scores)
        return mistakes

    def scores(self, forest: Forest, columns: np.ndarray) -> np.ndarray:
        """Outputs × rows."""
        scores = np.zeros((forest.outputs, columns.shape[1]))
        self.add_scores(forest, columns, scores)
        return scores

    def trace(self, forest: Forest, row: np.ndarray) -> np.ndarray:
        """One row's leaf in every learner, as rounds × boosters."""
        learners = forest.questions.reshape(-1, self.nodes)
        leaves = [self.route(questions, row[:, None])[0] for questions in learners]
        return np.array(leaves, np.uint8).reshape(forest.questions.shape[:2])

    def edges(self, questions: np.ndarray, feature: int) -> np.ndarray | None:
        """Those of all these questions along a feature, rising; None if any has a slanted outline there."""
        found: list[float] = []
        for question in map(self.asked, questions[questions["feature"] != LEAF]):
            edges = question.edges(feature) if feature in question.features else []
            if edges is None:
                return None
            found += edges
        return np.unique(found)

    def grid(self, forest: Forest, anchor: np.ndarray, across: Line, up: Line) -> Grid:
        scores = self.scores(forest, every_cell(anchor, across, up))
        return WholeGrid(scores.reshape(forest.outputs, len(up.values), len(across.values)))

    def along(self, forest: Forest, anchor: np.ndarray, line: Line) -> np.ndarray:
        """The scores along one feature through the anchor, up to a constant each."""
        return self.scores(forest, probes(anchor, line))

    def importance(self, forest: Forest, population: Population, task: Task) -> np.ndarray:
        """Each feature's mean absolute contribution. A learner's say is shared evenly among its features."""
        columns, shares = population.columns, population.shares
        sizes = np.zeros(len(columns))
        for output in range(forest.outputs):
            own = forest.of_output(output)
            contributions: dict[int, np.ndarray] = {}
            for questions, values in zip(own.questions[:, 0], own.values[:, 0], strict=True):
                task.check()
                said = values[self.route(questions, columns)[: len(shares)]]
                features = {
                    f for fork in questions[questions["feature"] != LEAF] for f in self.asked(fork).features
                }
                for f in features:
                    contributions[f] = contributions.get(f, 0) + (said - said @ shares) / len(features)
            for f, contribution in contributions.items():
                sizes[f] += np.abs(contribution) @ shares
        return sizes

    def importance_work(self, learners: int, features: int, rows: int) -> float:
        """About how many nanoseconds `importance` takes."""
        return learners * (20 * rows + 50_000)

    def is_sound(self, questions: np.ndarray, categorical: np.ndarray) -> bool:
        """Whether questions from a file can be asked of data with these features."""
        forks = questions[questions["feature"] != LEAF]
        return all(0 <= f < len(categorical) for fork in forks for f in self.asked(fork).features)
