"""The arithmetic of a round, on whatever numbers a student has in hand."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boostviz.engine.losses import Absolute, Huber, median
from boostviz.engine.methods.gradient import Gradient
from boostviz.explain.homework.working import InHand

NOISE = 1e-9


def as_at_school(values: np.ndarray, places: int) -> np.ndarray:
    """Rounded, with a last digit of 5 going away from 0."""
    return (values + np.sign(values) * NOISE).round(places)


@dataclass(frozen=True, eq=False)
class Working(InHand):
    scores: np.ndarray  # F
    earlier_scores: np.ndarray  # before the newest stump was added
    support: np.ndarray  # y − F or y·F, going into the round
    earlier_support: np.ndarray  # going into the round before
    residuals: np.ndarray
    above: np.ndarray  # the rows on that side of the cut
    leaves: np.ndarray  # below and above, before the learning rate
    total: float = 0.0

    @cached_property
    def fingerprint(self) -> Hashable:
        numbers = np.concatenate([self.scores, self.support, self.residuals, self.leaves]).round(10)
        return numbers.tobytes(), self.above.tobytes()

    @property
    def is_dead_end(self) -> bool:
        return not np.isfinite(
            self.scores @ self.scores + self.residuals @ self.residuals + self.leaves.sum()
        )

    def product(self, values: np.ndarray) -> np.ndarray:
        """As this student would note them on the way."""
        return as_at_school(values, self.places) if self.places and self.rounds_products else values


class _MidpointAbsolute(Absolute):
    def middle(self, values: np.ndarray, weights: np.ndarray | None) -> float:
        return median(values, weights)


class _MidpointHuber(Huber, _MidpointAbsolute):
    pass


@dataclass(frozen=True, eq=False)
class Sums:
    method: Gradient
    y: np.ndarray  # numbers, or ±1
    weights: np.ndarray  # to start with, as given
    sign_of_zero: float = 1.0

    @property
    def takes_signs(self) -> bool:
        return not self.method.objective.is_curved and not isinstance(self.method.objective, Huber)

    @property
    def is_squared(self) -> bool:
        return self.method.objective.is_curved and not self.method.classes

    def with_midpoint_medians(self) -> "Sums":
        objective = _MidpointAbsolute() if self.takes_signs else _MidpointHuber()
        return replace(self, method=replace(self.method, objective=objective))

    def without_lambda(self) -> "Sums":
        return replace(self, method=replace(self.method, l2=0.0))

    def beginning(self, start: float) -> Working:
        scores = np.full(len(self.y), start)
        support = self.support(scores)
        everywhere = np.ones(len(scores), bool)
        return Working(scores, scores, support, support, self.residuals(support), everywhere, np.zeros(2))

    def support(self, scores: np.ndarray) -> np.ndarray:
        return self.method.support_of(self.y, scores)

    def residuals(self, support: np.ndarray) -> np.ndarray:
        residuals = self.method.residuals_of(self.y, support, self.weights)
        if self.takes_signs:  # On paper a difference is 0 where floats leave a trace.
            return np.where(np.abs(support) < NOISE, self.sign_of_zero, residuals)
        return residuals

    def looking_at(self, working: Working, support: np.ndarray) -> Working:
        return replace(working, support=support, residuals=self.residuals(support))

    def supports(self, working: Working) -> list[np.ndarray]:
        """After a round. Some take y − F afresh, and some take the step off their last residuals."""
        afresh = self.support(working.scores)
        if self.method.classes or working.exact:
            return [afresh]
        return [afresh, working.support - (working.scores - working.earlier_scores)]

    def without_rate(self, working: Working) -> Working:
        """As if the newest stump had been added whole."""
        return replace(working, scores=working.earlier_scores + working.leaves[working.above.astype(int)])

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return 1 / (1 + np.exp(-self.method.odds_per_score * scores))

    def scores_of(self, probabilities: np.ndarray) -> np.ndarray:
        within = np.clip(probabilities, NOISE, 1 - NOISE)
        return np.log(within / (1 - within)) / self.method.odds_per_score

    def curvatures(self, working: Working) -> np.ndarray:
        return working.product(self.method.objective.curvature(working.support))

    def gains(self, working: Working, above: np.ndarray) -> np.ndarray:
        """Σ G²/(H + λ) of each cut, as a share of what a leaf for every row would get."""
        pulls = self.weights * working.residuals
        masses = self.weights * self.curvatures(working) if self.method.weighs_by_curvature else self.weights
        pull, mass = above @ pulls, above @ masses
        l2 = self.method.l2
        rest = masses.sum() - mass
        rest = np.where(rest > NOISE * masses.sum(), rest + l2, 0)  # An empty side may keep a trace.
        gains = _ratio(pull**2, mass + l2) + _ratio((pulls.sum() - pull) ** 2, rest)
        return gains / (_ratio(pulls**2, masses).sum() or 1)

    def sides(self, working: Working) -> list[np.ndarray]:
        """The rows below and above. Without a cut, both leaves are the one that holds all rows."""
        present = self.weights > 0
        sides = (~working.above & present, working.above & present)
        return [np.flatnonzero(side if side.any() else present) for side in sides]

    def side_sums(self, working: Working, values: np.ndarray) -> np.ndarray:
        return np.array([self.weights[rows] @ values[rows] for rows in self.sides(working)])

    def side_means(self, working: Working, values: np.ndarray) -> np.ndarray:
        return self.side_sums(working, values) / self.side_sums(working, np.ones(len(values)))

    def side_medians(self, working: Working, values: np.ndarray) -> np.ndarray:
        return np.array([median(values[rows], self.weights[rows]) for rows in self.sides(working)])

    def newton_steps(self, working: Working, curvatures: np.ndarray) -> np.ndarray:
        pulls = self.side_sums(working, working.residuals)
        return _ratio(pulls, self.side_sums(working, curvatures) + self.method.l2)

    def leaves(self, working: Working) -> np.ndarray:
        objective = self.method.objective
        if objective.is_curved:
            return self.newton_steps(working, self.curvatures(working))
        support = working.support
        delta = objective.delta(support, self.weights)
        sides = self.sides(working)
        return np.array([objective.best_step(support[rows], self.weights[rows], delta) for rows in sides])


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """An empty leaf has no value and no gain."""
    return np.divide(above, below, out=np.zeros(np.shape(above)), where=below > 0)
