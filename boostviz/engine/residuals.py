"""The rows as gradient boosting sees them between rounds: which way each pulls its score, and how hard."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.losses import LOSSES
from boostviz.engine.rounds import Step, Tally, WeakLearner
from boostviz.engine.target import Target

if TYPE_CHECKING:
    from boostviz.engine.methods.gradient import Gradient

_ROUNDING = 1e-13  # of the largest label: a step this small only chases rounding errors
_PLAIN_RESIDUAL = 1e-4  # of the largest label
_SMALLEST = 1e-300
_FEW_ROWS = 2000


class Residuals(Focus):
    """The search is given each row's sign as its label, the size of its w·r as its pull, and a weight.

    It rates a side of a cut by (Σ w·r)² / (Σ weight + λ). With the starting weights and λ = 0, that is least
    squares. Pulls are counted in a `unit` of about their size, so that their squares cannot overflow.
    """

    method: "Gradient"

    def _labels(self, target: Target, booster: int) -> np.ndarray:
        return np.empty(len(target.labels[target.present]), np.uint8)

    def _start_from(self, target: Target, booster: int, scores: np.ndarray) -> None:
        from boostviz.engine.kernels import gradients

        method, loss = self.method, self.method.objective
        count = len(self.labels)
        none = np.empty(0)
        self._passes = gradients
        self._loss = list(LOSSES).index(loss.name)
        self.pulls = np.empty(count)
        self._rows = rows = gradients.Pulled(
            y=np.require(method.signed(target.labels, booster)[target.present], float, ["C", "W"]),
            start=none if self.start is None else self.start,
            scores=scores[booster, target.present].copy(),
            support=none if loss.is_curved else np.empty(count),
            sign=self.labels,
            pull=self.pulls,
            curvature=np.empty(count) if loss.is_curved and not loss.is_quadratic else none,
        )
        self._by_curvature = method.weighs_by_curvature and not loss.is_quadratic
        self.weights = (
            rows.curvature if self._by_curvature else rows.start if len(rows.start) else np.ones(count)
        )
        self.is_even = self.start is None and not self._by_curvature
        self._curvatures = rows.curvature if len(rows.curvature) else self.weights if loss.is_curved else none
        self._largest = float(max(rows.y.max(), -rows.y.min()))
        self.negligible = _ROUNDING * self._largest
        is_like_labels = loss.for_numbers and (loss.is_curved or loss.has_delta)
        self.unit = max(self._largest, _SMALLEST) if is_like_labels else 1.0
        # λ is on the scale of the weights as they were given, and the shares sum to 1.
        self.penalty = method.l2 if target.weights is None else method.l2 / float(target.weights.sum())
        self._move_scores: Callable[..., Any] = gradients.move_scores
        self._find_pulls: Callable[..., Any] = gradients.find_pulls
        self._look(np.zeros(count, np.uint8), np.zeros(3))
        self._move_scores = gradients.move_scores.unchecked
        self._find_pulls = gradients.find_pulls.unchecked

    @property
    def most_gain(self) -> float:
        return self._most_gain

    def _look(self, leaf_of_row: np.ndarray, by_node: np.ndarray) -> None:
        """Add each leaf's value to its rows' scores, and find the new pulls."""
        rows = self._rows
        if len(rows.support):
            self.team.run(2, self._move_scores, rows, leaf_of_row, by_node)
            by_node = by_node[:0]
        self._delta = self.method.objective.delta(rows.support, self.start)
        floor = max(self.penalty / len(self.labels), _SMALLEST)
        totals = self.team.run(
            6 if len(rows.curvature) else 3, self._find_pulls,
            rows, leaf_of_row, by_node, self._loss, self._delta, 1 / self.unit, self._by_curvature, floor,
        )  # fmt: skip
        wholes, gains = zip(*totals, strict=True)
        self.total = sum(wholes)
        self._most_gain = max(sum(gains), _SMALLEST)

    def tally(self, leaf_of_row: np.ndarray, leaves: np.ndarray) -> Tally:
        """The pulls of each leaf, downwards and upwards; and under a curved loss, its H = Σ w·L″."""
        pulls, curvatures, total = self._sum_by_leaf(leaf_of_row, leaves, self.pulls, self._curvatures)
        return Tally(pulls, pulls, total, curvatures)

    def best_steps(self, learner: WeakLearner) -> list[float]:
        """Under a loss that is not curved: the best value of each leaf."""
        residuals = self._by_leaf(learner, self._rows.support)
        weights = [None] * len(residuals) if self.start is None else self._by_leaf(learner, self.start)
        best = self.method.objective.best_step
        return [best(u, w, self._delta) if len(u) else 0.0 for u, w in zip(residuals, weights, strict=True)]

    def _by_leaf(self, learner: WeakLearner, values: np.ndarray) -> list[np.ndarray]:
        grouped, ends = np.empty(len(values)), np.empty(self._by_node.shape[1], np.int64)
        self._passes.group_by_leaf(learner.leaf_of_row, learner.leaves, values, grouped, ends)
        return [grouped[first:end] for first, end in pairwise([0, *ends[learner.leaves].tolist()])]

    def _of_nodes(self, learner: WeakLearner, values: list[float]) -> np.ndarray:
        by_node = np.zeros(self._by_node.shape[1])
        for leaf, value in zip(
            learner.leaves.tolist(), values, strict=True
        ):  # Quicker than numpy, for so few.
            by_node[leaf] = value
        return by_node

    def is_met_by(self, learner: WeakLearner, values: list[float]) -> bool:
        """Whether these leaves bring every score to its number."""
        y, scores = self._rows.y, self._rows.scores
        # In nearly every round the first row settles it.
        first = values[learner.leaves.tolist().index(learner.leaf_of_row[0])]
        if abs(y[0] - scores[0] - first) > 2 * self.negligible:
            return False
        after = scores + self._of_nodes(learner, values)[learner.leaf_of_row]
        return bool(np.abs(y - after).max() <= self.negligible)

    def update(self, learner: WeakLearner, step: Step) -> float:
        by_node = self._of_nodes(learner, step.values)
        self._look(learner.leaf_of_row, by_node)
        # Under squared loss a leaf shifts all its residuals alike, unless they are so small beside their
        # labels that rounding shows. Small data gains nothing from knowing it.
        is_shift = self.method.objective.is_quadratic and len(self.labels) > _FEW_ROWS
        if is_shift and self._most_gain > self.total * _PLAIN_RESIDUAL**2:
            self._by_node[:] = -by_node[:, None] / self.unit
            self.changes = self._by_node
        elif len(self.changes):
            self.changes = self._by_node[:0]
        return math.nan

    def masses(self) -> np.ndarray:
        """The downward pulls, the upward pulls, and weights that sum to 1. No cut gains more than 1."""
        pulls = self.pulls / (math.sqrt(self._most_gain) * math.sqrt(self.total))
        upward = pulls * self.labels
        return np.array([pulls - upward, upward, self.weights / self.total])
