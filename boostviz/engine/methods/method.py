"""What a boosting method states: its loss, its weights and its step.

All three are functions of a row's support y·F: how strongly the vote so far favours its true class.
Where the labels are numbers, the residual y − F takes its place.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.rounding import WEIGHT_FLOOR
from boostviz.engine.rounds import Step, WeakLearner
from boostviz.engine.target import Target


@dataclass(frozen=True)
class Method(ABC):
    """With more than two classes it runs one booster per class against the rest, unless it is `joint`."""

    classes: int  # 0 where the labels are numbers
    rate: float  # ν, the learning rate
    reverses: bool = False  # whether a learner that is worse than chance serves too, with a negative α

    algorithm: ClassVar[str]  # the two settings that choose it
    multiclass: ClassVar[str] = "ovr"
    title: ClassVar[str]
    criteria: ClassVar[tuple[str, ...]] = ("gini",)  # that may choose its learners
    casts_votes: ClassVar[bool] = False  # whether all leaves count alike, with one α
    joint: ClassVar[bool] = False  # whether one booster scores all classes, each leaf the class it votes for
    has_z: ClassVar[bool] = False  # whether a round only multiplies the weights and divides them by Z
    has_half: ClassVar[bool] = False  # whether its α has a ½ that some courses leave out
    fits_residuals: ClassVar[bool] = False  # whether it follows a loss's gradient from a first score F₀
    losses: ClassVar[tuple[str, ...]] = ()  # to choose from
    has_l2: ClassVar[bool] = False
    largest_response: ClassVar[float] = 1.0
    focus: ClassVar[type[Focus]] = Focus

    @abstractmethod
    def loss(self, support: np.ndarray) -> np.ndarray:
        """What the rounds bring down, per row."""

    @abstractmethod
    def log_weights(self, support: np.ndarray) -> np.ndarray:
        """The logarithm of each row's weight, before they are scaled to sum to 1."""

    @abstractmethod
    def step(self, learner: WeakLearner, focus: Focus, earlier: float) -> Step:
        """`earlier` is the sum of the earlier rounds' |α|."""

    def first_scores(self, target: Target) -> np.ndarray:
        """F₀ of each output."""
        return np.zeros(self.outputs)

    def responses(self, support: np.ndarray) -> np.ndarray | None:
        """y·z, if learners are fitted to a response z and not to y. It stays within `largest_response`."""
        return None

    def exact_factors(self, error: Fraction) -> tuple[Fraction, Fraction] | None:
        """What a round with this ε multiplies the missed rows' weights by, and the others', if rational."""
        return None

    def weights(self, support: np.ndarray, start: np.ndarray | None) -> np.ndarray:
        weights = self.log_weights(support)
        if start is not None:
            weights = weights + np.log(start, out=np.full(len(start), -np.inf), where=start > 0)
        weights = weights - weights.max()
        np.maximum(weights, np.log(WEIGHT_FLOOR), out=weights)
        np.exp(weights, out=weights)
        if start is not None:
            weights[start == 0] = 0
        weights *= 1 / weights.sum()
        return weights

    @property
    def outputs(self) -> int:
        """The scores of a row: one for numbers or two classes, else one per class."""
        return self.classes if self.classes > 2 else 1

    @property
    def boosters(self) -> int:
        return 1 if self.joint else self.outputs

    @property
    def sides(self) -> int:
        """The classes that one booster tells apart."""
        return self.classes if self.joint else 2

    def targets(self, labels: np.ndarray, booster: int) -> np.ndarray:
        """The labels as one booster sees them: against the rest, 1 for its class and 0 for the others."""
        return (labels == booster).view(np.uint8) if self.boosters > 1 else labels

    def own_scores(self, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
        """The score that a booster gives each row."""
        return scores[booster]

    def support(self, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
        y = self.targets(labels, booster).view(np.int8) * 2 - 1
        return y * scores[booster]

    def gains(self, step: Step) -> list[float]:
        """What a step adds to a row's support, for each leaf and in it each class: y·f(x)."""
        return [y * value for value in step.values for y in (-1.0, 1.0)]

    def leads(self, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
        """How far each row is on its right side. Over Σ|α|, that is its margin."""
        return self.support(scores, labels, booster)

    @property
    def odds_per_score(self) -> float:
        """A score is half the log-odds: P = 1/(1 + exp(−2F))."""
        return 2.0

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Classes × rows."""
        log_odds = self.odds_per_score * scores
        if self.classes == 2:
            return np.exp(-np.logaddexp(0, np.vstack([log_odds, -log_odds])))
        return softmax(-np.logaddexp(0, -log_odds))


def softmax(logarithms: np.ndarray) -> np.ndarray:
    relative = np.exp(logarithms - logarithms.max(axis=0))
    return relative / relative.sum(axis=0)
