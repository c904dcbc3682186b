"""One round of gradient boosting in sums that can be checked by hand: its leaves, and how well they fit."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boostviz.engine.learners.learner import Learner
from boostviz.engine.losses import Absolute, Huber, quantile
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.run import Run
from boostviz.explain.amounts import Unit
from boostviz.explain.frame import Frame, per_frame


class Sums(NamedTuple):
    """Over the rows of a leaf, with their starting weights as given."""

    weight: float
    residual: float  # Σ w·r, which is −G
    curvature: float  # H


@dataclass(frozen=True, eq=False)
class Standing:
    """The rows that training sees, copies included, after some rounds."""

    run: Run
    method: Gradient
    round: int
    booster: int

    @cached_property
    def weights(self) -> np.ndarray | None:
        target = self.run.train.target
        return None if target.weights is None else target.weights[target.present]

    @cached_property
    def support(self) -> np.ndarray:
        return self.run.support(self.round, self.booster)[self.run.train.target.present]

    @cached_property
    def residuals(self) -> np.ndarray:
        rows = self.run.train
        y = self.method.signed(rows.labels, self.booster)[rows.target.present]
        return self.method.residuals_of(y, self.support, self.weights)

    @cached_property
    def delta(self) -> float:
        assert isinstance(self.method.objective, Huber)
        return self.method.objective.delta(self.support, self.weights)

    @cached_property
    def mean_loss(self) -> float:
        losses = self.method.objective.value(self.support, self.weights)
        return float(np.average(losses, weights=self.weights))

    def median(self, rows: np.ndarray) -> float:
        """Of these rows' y − F."""
        return quantile(self.support[rows], 0.5, None if self.weights is None else self.weights[rows])

    def leaf_of_row(self, learner: Learner) -> np.ndarray:
        return learner.route(self.run.train.columns)[self.run.train.target.present]

    def _by_node(self, leaf_of_row: np.ndarray, values: np.ndarray) -> np.ndarray:
        weighted = values if self.weights is None else self.weights * values
        return np.bincount(leaf_of_row, weighted, max(self.run.model.family.nodes, 3))

    def sums(self, leaf_of_row: np.ndarray) -> list[Sums]:
        """By node. They are 0 where no row ends."""
        parts = np.ones(len(leaf_of_row)), self.residuals, self.method.objective.curvature(self.support)
        by_node = np.column_stack([self._by_node(leaf_of_row, part) for part in parts])
        return [Sums(*node) for node in by_node.tolist()]

    def squares(self, leaf_of_row: np.ndarray) -> float:
        """Of the residuals about their leaves' means."""
        means = np.array([leaf.residual / (leaf.weight or 1) for leaf in self.sums(leaf_of_row)])
        return float(self._by_node(leaf_of_row, (self.residuals - means[leaf_of_row]) ** 2).sum())

    def similarity(self, leaf: Sums) -> float:
        """G²/(H + λ)."""
        return leaf.residual**2 / (leaf.curvature + self.method.l2 or 1)

    def gain(self, leaf_of_row: np.ndarray) -> float:
        leaves = self.sums(leaf_of_row)
        return sum(map(self.similarity, leaves)) - self.similarity(together(leaves))


def together(leaves: list[Sums]) -> Sums:
    return Sums(*map(sum, zip(*leaves, strict=True)))


def residual_unit(frame: Frame) -> Unit:
    """Under absolute loss a residual is only a sign."""
    assert isinstance(frame.method, Gradient)
    return Unit() if type(frame.method.objective) is Absolute else frame.unit


def _standing(frame: Frame, round: int) -> Standing:
    assert frame.run
    assert isinstance(frame.method, Gradient)
    return Standing(frame.run, frame.method, round, frame.booster)


@per_frame
def before(frame: Frame) -> Standing:
    """What this round's learner is fitted to."""
    return _standing(frame, max(frame.round - 1, 0))


@per_frame
def after(frame: Frame) -> Standing:
    return _standing(frame, frame.round)
