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

    def _by_node(self, leaf_of_row: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
        """Weighted sums of the values, or without any the weights."""
        weighted = self.weights
        if values is not None:
            weighted = values if weighted is None else weighted * values
        return np.bincount(leaf_of_row, weighted, max(self.run.model.family.nodes, 3)).astype(float)

    def sums(self, leaf_of_row: np.ndarray) -> list[Sums]:
        """By node. They are 0 where no row ends."""
        leaf_of_row = leaf_of_row.astype(np.intp)  # or bincount would, each time
        weights = self._by_node(leaf_of_row)
        loss = self.method.objective
        curvatures = (
            weights if loss.is_quadratic else self._by_node(leaf_of_row, loss.curvature(self.support))
        )
        by_node = np.column_stack([weights, self._by_node(leaf_of_row, self.residuals), curvatures])
        return [Sums(*node) for node in by_node.tolist()]

    def _squared_length(self, values: np.ndarray) -> float:
        return float(np.einsum("i,i", values, values if self.weights is None else self.weights * values))

    def squares(self, leaf_of_row: np.ndarray) -> float:
        """Of the residuals about their leaves' means."""
        leaf_of_row = leaf_of_row.astype(np.intp)
        weights = self._by_node(leaf_of_row)
        means = self._by_node(leaf_of_row, self.residuals) / np.where(weights, weights, 1)
        return self._squared_length(self.residuals - means[leaf_of_row])

    @property
    def uncut_squares(self) -> float:
        """Of the residuals about their mean."""
        return self._squared_length(self.residuals - np.average(self.residuals, weights=self.weights))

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
