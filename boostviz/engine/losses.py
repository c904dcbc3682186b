"""The losses that gradient boosting brings down.

Each is a function of one number per row, u: for classes the support y·F, and for numbers the residual y − F.
`weights` are the rows' starting weights, or None if they are all alike. The static methods are also compiled,
for one u at a time, so they keep to arithmetic.
"""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

_HUBER_SHARE = 0.9  # of the rows, whose residuals count as small
LARGEST_EXPONENT = 300


def quantile(values: np.ndarray, share: float, weights: np.ndarray | None) -> float:
    """The lowest value with at least this share of the weight at or below it."""
    share *= 1 - 1e-12  # Rounding in a sum of weights must not move the answer on to the next value.
    if weights is not None:
        return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))
    position = max(math.ceil(share * len(values)) - 1, 0)
    return float(np.partition(values, position)[position])  # np.quantile takes several times as long.


def median(values: np.ndarray, weights: np.ndarray | None) -> float:
    """Halfway between the two middle values, where there are two."""
    return quantile(values, 0.5, weights) / 2 - quantile(-values, 0.5, weights) / 2


class Loss(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    for_numbers: ClassVar[bool]
    is_curved: ClassVar[bool] = True  # whether it has a second derivative to divide by
    is_quadratic: ClassVar[bool] = False  # whether that is 1 everywhere
    has_delta: ClassVar[bool] = False
    odds_per_score: ClassVar[float] = 1.0  # for classes: the log-odds that a score of 1 stands for

    @abstractmethod
    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """L(u)."""

    @staticmethod
    @abstractmethod
    def slope_at(u: np.ndarray, delta: float) -> np.ndarray:
        """L′(u)."""

    @staticmethod
    def curvature(u: np.ndarray) -> np.ndarray:
        """L″(u)."""
        return 0 * u + 1.0

    def delta(self, u: np.ndarray, weights: np.ndarray | None) -> float:
        """Where the loss stops being curved, if that follows the residuals."""
        return math.inf

    def slope(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return self.slope_at(u, self.delta(u, weights))

    def best_constant(self, y: np.ndarray, weights: np.ndarray | None) -> float:
        """F₀, the score with the least loss. Classes are 0 and 1 here."""
        mean = float(np.average(y, weights=weights))
        if self.for_numbers:
            return mean
        share = min(max(mean, 1e-15), 1 - 1e-15)  # Against the rest, a class may have no training row.
        return float(np.log(share / (1 - share))) / self.odds_per_score

    def best_step(self, u: np.ndarray, weights: np.ndarray | None, delta: float) -> float:
        """Of a loss that is not curved: what the rows of one leaf should add to their scores."""
        raise NotImplementedError


class Squared(Loss):
    name, title, for_numbers = "squared", "squared loss", True
    is_quadratic = True

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return u**2 / 2

    @staticmethod
    def slope_at(u: np.ndarray, delta: float) -> np.ndarray:
        return u


class Absolute(Loss):
    name, title, for_numbers = "absolute", "absolute loss", True
    is_curved = False

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.abs(u)

    @staticmethod
    def slope_at(u: np.ndarray, delta: float) -> np.ndarray:
        """At the corner any slope from −1 to 1 would do. scikit-learn takes 1."""
        return 2.0 * (u >= 0) - 1

    def best_constant(self, y: np.ndarray, weights: np.ndarray | None) -> float:
        return median(y, weights)

    def best_step(self, u: np.ndarray, weights: np.ndarray | None, delta: float) -> float:
        return self.middle(u, weights)

    def middle(self, values: np.ndarray, weights: np.ndarray | None) -> float:
        """A leaf's median. Of two middle values, scikit-learn takes the lower."""
        return quantile(values, 0.5, weights)


class Huber(Absolute):
    """Squared up to δ and absolute beyond it. δ follows the residuals in each round (Friedman, 2001)."""

    name, title = "huber", "Huber loss"
    has_delta = True

    def delta(self, u: np.ndarray, weights: np.ndarray | None) -> float:
        return quantile(np.abs(u), _HUBER_SHARE, weights)

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        clipped = self.slope(u, weights)
        return clipped * (u - clipped / 2)

    @staticmethod
    def slope_at(u: np.ndarray, delta: float) -> np.ndarray:
        return np.minimum(np.maximum(u, -delta), delta)

    def best_step(self, u: np.ndarray, weights: np.ndarray | None, delta: float) -> float:
        """The median, and from there one step towards the least loss."""
        middle = self.middle(u, weights)
        rest = u - middle
        np.minimum(np.maximum(rest, -delta, out=rest), delta, out=rest)
        return middle + float(rest.sum() / len(u) if weights is None else np.average(rest, weights=weights))


def exp(exponent: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT))


class Logistic(Loss):
    """A score is the log-odds."""

    name, title, for_numbers = "logistic", "logistic loss", False

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.logaddexp(0, -u)

    @staticmethod
    def slope_at(u: np.ndarray, delta: float) -> np.ndarray:
        return -(1 / (1 + exp(u)))

    @staticmethod
    def curvature(u: np.ndarray) -> np.ndarray:
        odds = exp(u)
        against = 1 / (1 + odds)
        return odds * against * against


class Exponential(Loss):
    """AdaBoost's. A score is half the log-odds."""

    name, title, for_numbers = "exponential", "exponential loss", False
    odds_per_score = 2.0

    def value(self, u: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return exp(-u)

    @staticmethod
    def slope_at(u: np.ndarray, delta: float) -> np.ndarray:
        return -exp(-u)

    @staticmethod
    def curvature(u: np.ndarray) -> np.ndarray:
        return exp(-u)


# For each kind of target, the first is the default.
LOSSES: dict[str, Loss] = {
    loss.name: loss for loss in (Squared(), Absolute(), Huber(), Logistic(), Exponential())
}
