"""SAMME (Zhu, Zou, Rosset and Hastie, 2009): Discrete AdaBoost for K classes, with a single booster."""

import math

import numpy as np

from boostviz.engine.methods.discrete import Discrete
from boostviz.engine.methods.method import softmax
from boostviz.engine.rounds import Step


class Samme(Discrete):
    multiclass = "samme"
    title = "SAMME"
    joint = True
    has_half = False

    def alpha(self, odds: float) -> float:
        """α = ln((1 − ε)/ε) + ln(K − 1), which is above 0 for any learner that beats a guess among K."""
        return math.log(odds * (self.classes - 1))

    def values(self, votes: list[int], alpha: float) -> list[float]:
        """Each leaf adds α to the class that it votes for."""
        return [alpha] * len(votes)

    def own_scores(self, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
        return scores[labels, np.arange(len(labels))]

    def support(self, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
        """Minus the votes for other classes, so that each miss multiplies a weight by exp(α)."""
        return self.own_scores(scores, labels, booster) - scores.sum(axis=0)

    def gains(self, step: Step) -> list[float]:
        return [0.0 if k == vote else -step.alpha for vote in step.votes for k in range(self.classes)]

    def leads(self, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
        """Of the row's own class over its best rival."""
        rivals = np.where(np.arange(self.classes)[:, None] == labels, -np.inf, scores)
        return self.own_scores(scores, labels, booster) - rivals.max(axis=0)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores)
