"""The rows as gradient boosting sees them between rounds: which way each pulls its score, and how hard."""

import math
from typing import TYPE_CHECKING

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.rounding import tie_tolerance
from boostviz.engine.rounds import Step, Tally, WeakLearner
from boostviz.engine.target import Target

if TYPE_CHECKING:
    from boostviz.engine.methods.gradient import Gradient

_ROUNDING = 1e-13  # of the largest label: a step this small only chases rounding errors


class Residuals(Focus):
    """The search is given each row's sign as its label, the size of its w·r as its pull, and a weight.

    It rates a side of a cut by (Σ w·r)² / (Σ weight + λ). With the starting weights and λ = 0, that is least
    squares. All is scaled so that the weights sum to 1 and no cut gains more than 1.
    """

    method: "Gradient"

    def __init__(
        self, method: "Gradient", target: Target, booster: int, scores: np.ndarray, nodes: int
    ) -> None:
        from boostviz.engine.kernels import gradients, leaves

        self.method = method
        self._kernels = leaves
        self._passes = gradients
        self.start = None if target.shares is None else target.shares[target.present]
        self.size = target.size
        # The rows' labels: numbers, or ±1.
        self._y = method.signed(target.labels, booster)[target.present]
        self._scores = scores[booster, target.present].copy()
        count = len(self._y)
        self.classes = 2
        self.tolerance = tie_tolerance(count)
        self.negligible = _ROUNDING * float(np.abs(self._y).max())
        # λ is on the scale of the weights as they were given, and the shares sum to 1.
        self.l2 = method.l2 if target.weights is None else method.l2 / float(target.weights.sum())
        self.labels = np.empty(count, np.uint8)
        self.weights = np.empty(count)
        self.pulls = np.empty(count)
        self.total = 1.0
        self.factors = np.empty((0, 2))
        self._sums = np.empty((nodes, 2))
        self._look()

    def _look(self) -> None:
        method = self.method
        self.support = method.support_of(self._y, self._scores)
        residuals = method.residuals_of(self._y, self.support, self.start)
        curvature = (
            method.objective.curvature(self.support) if method.weighs_by_curvature else self.support[:0]
        )
        start = self.support[:0] if self.start is None else self.start
        self.unit, self._whole = self._passes.spread(
            residuals, curvature, start, self.l2, self.labels, self.weights, self.pulls
        )
        self.penalty = self.l2 / self._whole
        self.gain_unit = self.unit**2 / self._whole  # the G²/(H + λ) that a gain of 1 stands for

    def tally(self, leaf_of_row: np.ndarray, leaves: np.ndarray) -> Tally:
        """The pulls of each leaf, downwards and upwards."""
        total = self._kernels.sum_by_leaf(leaf_of_row, self.labels, self.pulls, leaves, self._sums)
        pulls = self._sums[: len(leaves)].tolist()
        return Tally(pulls, pulls, total)

    def curvatures(self, learner: WeakLearner) -> list[float]:
        """H of each leaf: Σ w·L″."""
        if self.method.weighs_by_curvature or self.method.objective.is_quadratic:
            each, unit = self.weights, self._whole
        else:
            each, unit = self.method.objective.curvature(self.support), 1.0
            if self.start is not None:
                each *= self.start
        self._kernels.sum_by_leaf(learner.leaf_of_row, self.labels, each, learner.leaves, self._sums)
        return [unit * (down + up) for down, up in self._sums[: len(learner.leaves)].tolist()]

    def _move(self, scores: np.ndarray, learner: WeakLearner, values: list[float]) -> None:
        by_node = np.zeros(len(self._sums))
        by_node[learner.leaves] = values
        self._passes.add_by_leaf(learner.leaf_of_row, by_node, scores)

    def is_met_by(self, learner: WeakLearner, values: list[float]) -> bool:
        """Whether these leaves bring every score to its number."""
        # In nearly every round the first row settles it.
        first = values[learner.leaves.tolist().index(learner.leaf_of_row[0])]
        if abs(self.support[0] - first) > 2 * self.negligible:
            return False
        scores = self._scores.copy()
        self._move(scores, learner, values)
        return bool(np.abs(self._y - scores).max() <= self.negligible)

    def update(self, learner: WeakLearner, step: Step) -> float:
        self._move(self._scores, learner, step.values)
        self._look()
        return math.nan

    def masses(self) -> np.ndarray:
        """The downward pulls, the upward pulls and the weights."""
        upward = self.pulls * self.labels
        return np.array([self.pulls - upward, upward, self.weights])
