"""The losses that gradient boosting brings down.

Each is a function of one number per row, u: for classes the support y·F, and for numbers the residual y − F.
`weights` are the rows' starting weights, or None if they are all alike.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

_HUBER_SHARE = 0.9  # of the rows, whose residuals count as small
_LARGEST_EXPONENT = 300


def quantile(values: np.ndarray, share: float, weights: np.ndarray | None) -> float:
    """The lowest value with at least this share of the weight at or below it."""
    # Rounding in a sum of weights must not move the answer on to the next value.
    return float(np.quantile(values, share * (1 - 1e-12), weights=weights, method="inverted_cdf"))


def median(values: np.ndarray, weights: np.ndarray | None) -> float:
    """Halfway between the two middle values, where there are two."""
    return quantile(values, 0.5, weights) / 2 - quantile(-values, 0.5, weights) / 2


class Loss(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    for_numbers: ClassVar[bool]
    is_curved: ClassVar[bool] = True  # whether it has a second derivative to divide by
    is_quadratic: ClassVar[bool] = False  # whether that is 1 everywhere
    odds_per_score: ClassVar[float] = 1.0  # for classes: the log-odds that a score of 1 stands for

    @abstractmethod
    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """L(u)."""

    @abstractmethod
    def slope(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """L′(u)."""

    def curvature(self, u: np.ndarray) -> np.ndarray:
        """L″(u)."""
        return np.ones(len(u))

    def best_constant(self, y: np.ndarray, weights: np.ndarray | None) -> float:
        """F₀, the score with the least loss. Classes are 0 and 1 here."""
        mean = float(np.average(y, weights=weights))
        if self.for_numbers:
            return mean
        share = min(max(mean, 1e-15), 1 - 1e-15)  # Against the rest, a class may have no training row.
        return float(np.log(share / (1 - share))) / self.odds_per_score

    def best_steps(self, u: np.ndarray, weights: np.ndarray | None, leaves: list[np.ndarray]) -> list[float]:
        """Of a loss that is not curved: what the rows of each leaf should add to their scores."""
        raise NotImplementedError


class Squared(Loss):
    name, title, for_numbers = "squared", "squared loss", True
    is_quadratic = True

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return u**2 / 2

    def slope(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return u


class Absolute(Loss):
    name, title, for_numbers = "absolute", "absolute loss", True
    is_curved = False

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.abs(u)

    def slope(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """At the corner any slope from −1 to 1 would do. scikit-learn takes 1."""
        return np.where(u >= 0, 1.0, -1.0)

    def best_constant(self, y: np.ndarray, weights: np.ndarray | None) -> float:
        return median(y, weights)

    def best_steps(self, u: np.ndarray, weights: np.ndarray | None, leaves: list[np.ndarray]) -> list[float]:
        return [self.middle(u[rows], None if weights is None else weights[rows]) for rows in leaves]

    def middle(self, values: np.ndarray, weights: np.ndarray | None) -> float:
        """A leaf's median. Of two middle values, scikit-learn takes the lower."""
        return quantile(values, 0.5, weights)


class Huber(Absolute):
    """Squared up to δ and absolute beyond it. δ follows the residuals in each round (Friedman, 2001)."""

    name, title = "huber", "Huber loss"

    def delta(self, u: np.ndarray, weights: np.ndarray | None) -> float:
        return quantile(np.abs(u), _HUBER_SHARE, weights)

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        clipped = self.slope(u, weights)
        return clipped * (u - clipped / 2)

    def slope(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        delta = self.delta(u, weights)
        return np.clip(u, -delta, delta)

    def best_steps(self, u: np.ndarray, weights: np.ndarray | None, leaves: list[np.ndarray]) -> list[float]:
        """The median, and from there one step towards the least loss."""
        delta = self.delta(u, weights)
        steps = []
        for rows, middle in zip(leaves, super().best_steps(u, weights, leaves), strict=True):
            rest = np.clip(u[rows] - middle, -delta, delta)
            steps.append(middle + float(np.average(rest, weights=None if weights is None else weights[rows])))
        return steps


def _exp(exponent: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(exponent, -_LARGEST_EXPONENT, _LARGEST_EXPONENT))


class Logistic(Loss):
    """A score is the log-odds."""

    name, title, for_numbers = "logistic", "logistic loss", False

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.logaddexp(0, -u)

    def slope(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return -1 / (1 + _exp(u))

    def curvature(self, u: np.ndarray) -> np.ndarray:
        odds = _exp(-np.abs(u))
        return odds / (1 + odds) ** 2


class Exponential(Loss):
    """AdaBoost's. A score is half the log-odds."""

    name, title, for_numbers = "exponential", "exponential loss", False
    odds_per_score = 2.0

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return _exp(-u)

    def slope(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return -_exp(-u)

    def curvature(self, u: np.ndarray) -> np.ndarray:
        return _exp(-u)


# For each kind of target, the first is the default.
LOSSES: dict[str, Loss] = {
    loss.name: loss for loss in (Squared(), Absolute(), Huber(), Logistic(), Exponential())
}
