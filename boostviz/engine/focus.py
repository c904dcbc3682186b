"""The rows as one booster sees them between rounds: how much each weighs, and what it asks for."""

import copy
import math
from typing import TYPE_CHECKING

import numpy as np

from boostviz.engine.rounding import tie_tolerance
from boostviz.engine.rounds import Step, Tally, WeakLearner
from boostviz.engine.target import Target
from boostviz.engine.team import Team

if TYPE_CHECKING:
    from boostviz.engine.methods.method import Method


class Focus:
    """This one works the weights out from the scores in every round, which suits any method.

    A method can bring a subclass that gets the same weights faster.
    """

    penalty = 0.0  # λ, for a search that has one
    is_even = False  # whether every weight is 1 in every round

    def __init__(
        self,
        method: "Method",
        target: Target,
        booster: int,
        scores: np.ndarray,
        nodes: int,
        team: Team | None = None,
    ) -> None:
        from boostviz.engine.kernels import leaves

        self.method = method
        self._kernels = leaves
        self.labels = self._labels(target, booster)
        self.team = team or Team(len(self.labels))
        self.classes = method.sides
        self.size = target.size
        self.tolerance = tie_tolerance(len(self.labels))
        self.start = None if target.shares is None else target.shares[target.present]
        self.weights = np.empty(0)
        self.pulls = np.empty(0)  # w·y·z; empty where z is y, and so they would repeat the weights
        self.total = 1.0
        # Parts × nodes × classes: what the last round multiplied the weights by, or with pulls, what
        # it added to them for each unit of weight. Empty if it did more than that.
        self.changes = np.empty((0, nodes, self.classes))
        self._by_node = np.ones((len(self.team.parts), nodes, self.classes))
        self._sums = np.zeros((len(self.team.parts), 2 * leaves.TABLES, nodes, self.classes))
        self._summed = self._sums[:, :: leaves.TABLES]  # parts × (values, others) × leaves × classes
        self._start_from(target, booster, scores)

    @property
    def most_gain(self) -> float:
        """No cut gains more, so this is the scale on which two of them tie."""
        return self.total

    def _labels(self, target: Target, booster: int) -> np.ndarray:
        return self.method.targets(target.labels[target.present], booster)

    def _start_from(self, target: Target, booster: int, scores: np.ndarray) -> None:
        self._begin(self.method.support(scores, target.labels, booster)[target.present])

    def _begin(self, support: np.ndarray) -> None:
        self._support = support
        self.weights = self.method.weights(support, self.start)
        responses = self.method.responses(support)
        if responses is not None:
            self.pulls = self.weights * responses

    def update(self, learner: WeakLearner, step: Step) -> float:
        """Go on to the next round's weights. Returns Z, or NaN if the method has none."""
        gains = np.zeros_like(self._by_node[0])
        gains[learner.leaves] = np.reshape(self.method.gains(step), (-1, self.classes))
        self._begin(self._support + gains[learner.leaf_of_row, self.labels])
        return math.nan

    def tally(self, leaf_of_row: np.ndarray, leaves: np.ndarray) -> Tally:
        return Tally(*self._sum_by_leaf(leaf_of_row, leaves, self.weights, self.pulls))

    def _sum_by_leaf(
        self, leaf_of_row: np.ndarray, leaves: np.ndarray, values: np.ndarray, others: np.ndarray
    ) -> tuple[list[list[float]], list[list[float]], float]:
        """The values by leaf and class; the others, or with none the values again; and the values' total."""
        work = len(leaves) / 2 * (2 if len(others) else 1)
        totals = self.team.run(
            work, self._kernels.sum_by_leaf, leaf_of_row, self.labels, values, others, leaves, self._sums
        )
        summed = self._summed[0] if len(totals) == 1 else self._summed.sum(axis=0)
        of_values, of_others = summed[:, : len(leaves)].tolist()
        return of_values, of_others if len(others) else of_values, sum(totals)

    def of_rows(self, rows: np.ndarray, weights: np.ndarray) -> "Focus":
        """Some of the rows under other weights that sum to 1, for one search. It cannot be updated."""
        part = copy.copy(self)
        part.labels = self.labels[rows]
        part.team = Team(len(rows))
        part.weights = weights
        part.is_even = False
        part.total = 1.0
        part.start = None
        if len(self.pulls):
            part.pulls = weights * self.pulls[rows] / self.weights[rows]
        return part

    def masses(self) -> np.ndarray:
        return class_masses(self.method, self.labels, self.weights, self.pulls)


def class_masses(method: "Method", labels: np.ndarray, weights: np.ndarray, pulls: np.ndarray) -> np.ndarray:
    """Classes × rows: what each row counts for as each class, in the search for a learner.

    A row with a response z splits its weight as w·(1 ± z/largest)/2. Least squares on z then picks the
    learner that Gini picks on the two classes, so one search serves every method.
    """
    own = np.arange(method.sides)[:, None] == labels
    if not len(pulls):
        return own * weights
    lean = pulls / method.largest_response
    return (weights + np.where(own, lean, -lean)) / 2
