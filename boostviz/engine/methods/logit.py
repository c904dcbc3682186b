"""LogitBoost (Friedman, Hastie and Tibshirani, 2000): a Newton step on the logistic loss.

Its weight and response are functions of the odds against the row's own class, exp(−2·y·F).
"""

import math

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.methods.rated import ConfidenceRated, Leaf
from boostviz.engine.rounds import Step, WeakLearner

_LARGEST_RESPONSE, _LIGHTEST = 4.0, 1e-15
_LARGEST_EXPONENT = 300  # from which the rounds of one batch cannot reach infinity


def odds_against(support: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(-2 * support, -_LARGEST_EXPONENT, _LARGEST_EXPONENT))


def weight(odds: np.ndarray) -> np.ndarray:
    """w = p·(1 − p)."""
    p = 1 / (1 + odds)
    return np.maximum(odds * p * p, _LIGHTEST)


def response(odds: np.ndarray) -> np.ndarray:
    """y·z = 1/p, where p is the probability of the row's own class."""
    return np.minimum(1 + odds, _LARGEST_RESPONSE)


class _KeepingOdds(Focus):
    """A step multiplies the odds, which spares an exp per row. The pass compiles the two functions above."""

    def _begin(self, support: np.ndarray) -> None:
        from boostviz.engine.kernels.logit import weigh_odds

        self._weigh_odds = weigh_odds
        self._odds = odds_against(support)
        self.weights, self.pulls = np.empty((2, len(support)))
        self._weigh(self.labels, np.empty(0, np.int64), np.empty(0))

    def _weigh(self, leaf_of_row: np.ndarray, leaves: np.ndarray, factors: np.ndarray) -> None:
        start = self.weights[:0] if self.start is None else self.start
        totals = self.team.run(
            4, self._weigh_odds, leaf_of_row, self.labels, leaves, factors,
            self._by_node, self._odds, start, self.weights, self.pulls,
        )  # fmt: skip
        self.total = sum(totals)

    def update(self, learner: WeakLearner, step: Step) -> float:
        factors = np.array([math.exp(-2 * gain) for gain in self.method.gains(step)])
        self._weigh(learner.leaf_of_row, learner.leaves, factors)
        return math.nan


class Logit(ConfidenceRated):
    algorithm = "logit"
    title = "LogitBoost"
    largest_response = _LARGEST_RESPONSE
    focus = _KeepingOdds

    def loss(self, support: np.ndarray) -> np.ndarray:
        return np.logaddexp(0, -2 * support)

    def log_weights(self, support: np.ndarray) -> np.ndarray:
        return np.log(weight(odds_against(support)))

    def responses(self, support: np.ndarray) -> np.ndarray:
        return response(odds_against(support))

    def value(self, leaf: Leaf, rows: float) -> float:
        return leaf.response / (leaf.plus + leaf.minus) / 2
