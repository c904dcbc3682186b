"""Gradient boosting (Friedman, 2001): fit a learner to the residuals, and give each leaf its best value.

A residual is the negative gradient of the loss, r = −∂L/∂F. Under squared loss that is y − F.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.losses import LOSSES, Loss
from boostviz.engine.methods.method import Method
from boostviz.engine.residuals import Residuals
from boostviz.engine.rounds import Step, WeakLearner
from boostviz.engine.target import Target

_FLAT = 1e-150  # a curvature that is not worth dividing by


@dataclass(frozen=True)
class Gradient(Method):
    objective: Loss = LOSSES["squared"]
    starts_at_zero: bool = False
    l2: float = 0.0  # λ

    algorithm = "gradient"
    title = "Gradient boosting"
    fits_residuals = True
    losses = tuple(LOSSES)
    focus = Residuals
    weighs_by_curvature: ClassVar[bool] = False  # in the search for a learner

    def first_scores(self, target: Target) -> np.ndarray:
        if self.starts_at_zero:
            return super().first_scores(target)
        each = (self.targets(target.labels, booster) for booster in range(self.boosters))
        return np.array([self.objective.best_constant(y, target.shares) for y in each])

    def residuals_of(self, y: np.ndarray, support: np.ndarray, start: np.ndarray | None) -> np.ndarray:
        """By the chain rule: the support is y·F for classes, and y − F for numbers."""
        slope = self.objective.slope(support, start)
        return -y * slope if self.classes else slope

    def step(self, learner: WeakLearner, focus: Focus, earlier: float) -> Step:
        assert isinstance(focus, Residuals)
        values = [self.rate * best for best in self._best_values(learner, focus)]
        votes = [int(value > 0) for value in values]
        largest = max(map(abs, values))
        # ε is the share of the pull that the leaves go against, as in AdaBoost.
        _, against = learner.right_and_wrong(votes)
        error = against / (learner.tally.total or 1)
        perfect = not self.classes and focus.is_met_by(learner, values)
        return Step(votes, values, error, largest, largest > focus.negligible, perfect)

    def _best_values(self, learner: WeakLearner, focus: Residuals) -> list[float]:
        if not self.objective.is_curved:
            return focus.best_steps(learner)
        # One Newton step, Σ w·r / (Σ w·L″ + λ). Under squared loss that is the mean residual, and exact.
        pulls = [focus.unit * (up - down) for down, up in learner.tally.pulls]
        curvatures = [down + up + focus.penalty for down, up in learner.tally.curvatures]
        return [pull / h if h > _FLAT else 0.0 for pull, h in zip(pulls, curvatures, strict=True)]

    def signed(self, labels: np.ndarray, booster: int) -> np.ndarray:
        """y: the numbers themselves, or ±1."""
        return self.targets(labels, booster) * 2.0 - 1 if self.classes else labels

    def support_of(self, y: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return y * scores if self.classes else y - scores

    def support(self, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
        return self.support_of(self.signed(labels, booster), scores[booster])

    def residuals(self, scores: np.ndarray, target: Target, booster: int) -> np.ndarray:
        y = self.signed(target.labels, booster)
        return self.residuals_of(y, self.support_of(y, scores[booster]), target.shares)

    def loss(self, support: np.ndarray) -> np.ndarray:
        return self.objective.value(support)

    def log_weights(self, support: np.ndarray) -> np.ndarray:
        return np.log(np.maximum(np.abs(self.objective.slope(support)), _FLAT))

    def weights(self, support: np.ndarray, start: np.ndarray | None) -> np.ndarray:
        """A row's share of all the pull, w·|r|. Under exponential loss these are AdaBoost's weights."""
        sizes = np.maximum(np.abs(self.objective.slope(support, start)), _FLAT)
        if start is not None:
            sizes *= start
        return sizes / sizes.sum()

    @property
    def odds_per_score(self) -> float:
        return self.objective.odds_per_score
