"""What is to be learned: each row's class or number, what it counts for, and how error is measured."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boostviz.engine.rounding import SCORE_TIE


@dataclass(frozen=True, eq=False)
class Target(ABC):
    labels: np.ndarray
    classes: int
    weights: np.ndarray | None = None  # to start with, on any scale; None makes all rows alike
    copies: int = 0  # the last rows, which are derived from the others and count in no error

    @property
    def counted(self) -> int:
        return len(self.labels) - self.copies

    @cached_property
    def shares(self) -> np.ndarray | None:
        """The starting weights, scaled to sum to 1."""
        if self.weights is None:
            return None
        relative = self.weights / self.weights.max()  # Their sum could overflow.
        return relative / relative.sum()

    @cached_property
    def present(self) -> np.ndarray | slice:
        """The rows that training sees. One of weight 0 is as good as absent."""
        return slice(None) if self.shares is None or self.shares.all() else np.flatnonzero(self.shares)

    @cached_property
    def size(self) -> float:
        """How many rows the data stands for. Whole-number weights stand for repeated rows."""
        if self.weights is None or (self.weights % 1).any() or self.weights.max() > 2**53:
            return len(self.labels[self.present])
        return float(self.weights.sum())

    def balanced(self) -> "Target":
        """With the same total weight, shared equally by the classes that have any."""
        given = np.ones(len(self.labels)) if self.weights is None else self.weights
        totals = np.bincount(self.labels, given, self.classes)
        # One division a row keeps small tables' weights the nearest floats to their fractions.
        parts = np.where(totals, totals * np.count_nonzero(totals), 1)[self.labels]
        mantissas, exponents = np.frexp(parts)  # A very light class would overflow the quotient.
        return replace(self, weights=np.ldexp(given, -exponents) * (totals.sum() / mantissas))

    @property
    @abstractmethod
    def class_sizes(self) -> np.ndarray:
        """What each class counts for in an error: its rows, or their starting weight."""

    @abstractmethod
    def mistakes(self, scores: np.ndarray) -> np.ndarray:
        """Per class. Their sum over that of the sizes is the error."""

    @abstractmethod
    def mistakes_of_constant(self, scores: np.ndarray) -> np.ndarray:
        """Per class, if every row has these scores."""

    @abstractmethod
    def predict(self, scores: np.ndarray) -> np.ndarray:
        """The labels that these scores stand for."""


class Classes(Target):
    """The labels are uint8, from 0. The error is the share of rows that are wrong."""

    @cached_property
    def class_sizes(self) -> np.ndarray:
        shares = None if self.shares is None else self.shares[: self.counted]
        return np.bincount(self.labels[: self.counted], shares, self.classes).astype(float)

    def mistakes(self, scores: np.ndarray) -> np.ndarray:
        labels = self.labels[: self.counted]
        wrong = winners(scores[:, : self.counted]) != labels
        return np.bincount(
            labels, wrong if self.shares is None else wrong * self.shares[: self.counted], self.classes
        )

    def mistakes_of_constant(self, scores: np.ndarray) -> np.ndarray:
        return np.where(np.arange(self.classes) == winners(scores[:, None]), 0.0, self.class_sizes)

    def predict(self, scores: np.ndarray) -> np.ndarray:
        return winners(scores)


class Numbers(Target):
    """The labels are floats, in no classes. The error is the mean squared error, summed as one part."""

    @cached_property
    def class_sizes(self) -> np.ndarray:
        return np.array([len(self.labels) if self.shares is None else 1.0], float)

    def mistakes(self, scores: np.ndarray) -> np.ndarray:
        squares = (self.labels - scores[0]) ** 2
        return np.array([squares.sum() if self.shares is None else (squares * self.shares).sum()])

    def mistakes_of_constant(self, scores: np.ndarray) -> np.ndarray:
        return self.mistakes(scores[:, None])

    def predict(self, scores: np.ndarray) -> np.ndarray:
        return scores[0]


def target_of(labels: np.ndarray, classes: int, weights: np.ndarray | None = None, copies: int = 0) -> Target:
    """Numbers are in no classes."""
    return (Classes if classes else Numbers)(labels, classes, weights, copies)


def says_yes(scores: np.ndarray) -> np.ndarray:
    """Where a booster's score is above 0 by more than rounding."""
    return scores > SCORE_TIE


def winners(scores: np.ndarray) -> np.ndarray:
    """The predicted class of each row: the positive one where F > 0, else the first highest score."""
    if len(scores) == 1:
        return says_yes(scores[0]).view(np.uint8)
    return (scores >= scores.max(axis=0) - SCORE_TIE).argmax(axis=0).astype(np.uint8)
