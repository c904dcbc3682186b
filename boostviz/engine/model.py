"""A trained ensemble: its learners, and what they say about any row."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from boostviz import limits
from boostviz.engine.learners.family import Family
from boostviz.engine.learners.forest import Forest
from boostviz.engine.learners.grid import Grid, Line, RaisedGrid
from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.question import no_questions
from boostviz.engine.methods.method import Method
from boostviz.engine.rounds import Step, WeakLearner
from boostviz.engine.settings import Settings


@dataclass(frozen=True, eq=False)
class Model:
    """Scores are arrays of outputs × rows: one output for two classes, else one per class."""

    settings: Settings
    method: Method
    family: Family
    categorical: np.ndarray  # per feature
    forest: Forest  # for the engine alone; others ask for a `learner`
    error: np.ndarray  # rounds × boosters: ε
    alpha: np.ndarray
    z: np.ndarray  # NaN if the method has none
    lengths: np.ndarray  # per booster: its learners, which end early if it stops early
    start: np.ndarray  # per output: F₀, the score before any round

    @classmethod
    def blank(cls, settings: Settings, classes: int, categorical: np.ndarray, rounds: int) -> "Model":
        """Room for some rounds, and no learner yet."""
        method, family = settings.method(classes), settings.family
        limits.enforce(rounds * method.boosters, limits.LEARNERS, "learners (rounds × classes)")
        shape = rounds, method.boosters, family.nodes
        forest = Forest(
            no_questions(family.question, shape), np.zeros(shape, np.uint8), np.zeros(shape), method.outputs
        )
        error, alpha, z = np.zeros((3, *shape[:2]))
        lengths = np.zeros(method.boosters, int)
        return cls(
            settings, method, family, categorical, forest, error, alpha, z, lengths, np.zeros(method.outputs)
        )

    @property
    def classes(self) -> int:
        return self.method.classes

    @property
    def rounds(self) -> int:
        return len(self.error)

    @property
    def boosters(self) -> int:
        return self.method.boosters

    @property
    def outputs(self) -> int:
        return self.method.outputs

    @cached_property
    def total_alpha(self) -> np.ndarray:
        """Σ|α| of each booster after each round from 0, with |F₀|: the largest score that it can give."""
        return np.cumsum(np.abs(np.vstack([self.start[: self.boosters], self.alpha])), axis=0)

    def window(self, first: int, end: int) -> "Model":
        """The ensemble of the rounds after `first`, up to and with `end`."""
        rounds = slice(first, end)
        return replace(
            self,
            forest=self.forest.rounds(rounds),
            error=self.error[rounds],
            alpha=self.alpha[rounds],
            z=self.z[rounds],
            lengths=np.minimum(np.maximum(self.lengths - first, 0), end - first),
        )

    def learner(self, round: int, booster: int = 0) -> Learner | None:
        """The learner of a round, counted from 1, or None if the booster has none there."""
        if not 1 <= round <= self.lengths[booster]:
            return None
        at, forest = (round - 1, booster), self.forest
        numbers = float(self.error[at]), float(self.alpha[at]), float(self.z[at])
        return Learner(
            self.family, forest.questions[at], forest.votes[at], forest.values[at], *numbers, round=round
        )

    def used_features(self) -> list[int]:
        return self.forest.used_features()

    def first_features(self, booster: int) -> np.ndarray:
        """Per round, the feature that the learner asks about first, or −1."""
        return self.forest.features[:, booster, 0]

    def scores(self, columns: np.ndarray) -> np.ndarray:
        scores = self.start[:, None].repeat(columns.shape[1], axis=1)
        self.add_to(scores, columns)
        return scores

    def add_to(self, scores: np.ndarray, columns: np.ndarray) -> None:
        """What the learners say, without F₀."""
        self.family.add_scores(self.forest, columns, scores)

    def says(self, row: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For one row: what each round adds to each output, and each round's vote per booster."""
        leaf = self.family.trace(self.forest, row)[:, :, None]
        values = np.take_along_axis(self.forest.values, leaf, 2)[:, :, 0]
        votes = np.take_along_axis(self.forest.votes, leaf, 2)[:, :, 0]
        return (values * (votes == np.arange(self.classes)) if self.forest.joint else values), votes

    def edges(self, feature: int) -> np.ndarray | None:
        """The values of a feature just above which a score can change; None if it can change anywhere."""
        return self.family.edges(self.forest.questions, feature)

    def grid(self, anchor: np.ndarray, across: Line, up: Line) -> Grid:
        grid = self.family.grid(self.forest, anchor, across, up)
        return RaisedGrid(grid, self.start) if self.start.any() else grid

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Classes × rows."""
        return self.method.probabilities(scores)


class Ensemble:
    """One booster's learners as the loop adds them. They go into the model's arrays a batch at a time."""

    def __init__(self) -> None:
        self.rounds = 0
        self.total_alpha = 0.0
        self._batch: list[tuple[bytes, list[int], Step, float]] = []

    def add(self, learner: WeakLearner, step: Step, z: float) -> None:
        self._batch.append((learner.questions.tobytes(), learner.leaves.tolist(), step, z))
        self.rounds += 1
        self.total_alpha += abs(step.alpha)

    def write_into(self, model: Model, booster: int) -> None:
        if not self._batch:
            return
        questions, leaves, steps, zs = zip(*self._batch, strict=True)
        self._batch = []
        forest, first = model.forest, self.rounds - len(steps)
        own = slice(first, self.rounds), booster
        forest.questions[own] = np.frombuffer(b"".join(questions), forest.questions.dtype).reshape(
            len(steps), -1
        )
        rounds = np.arange(first, self.rounds).repeat(list(map(len, leaves)))
        at = rounds, booster, list(chain(*leaves))
        forest.votes[at] = list(chain(*(step.votes for step in steps)))
        forest.values[at] = list(chain(*(step.values for step in steps)))
        model.error[own] = [step.error for step in steps]
        model.alpha[own] = [step.alpha for step in steps]
        model.z[own] = zs
