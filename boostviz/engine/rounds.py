"""What the parts of the loop hand to each other in one round."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Tally(NamedTuple):
    """The rows of a learner, summed by leaf and then by true class."""

    weights: list[list[float]]  # Σ w
    pulls: list[list[float]]  # Σ w·y·z, where z is what the row asks its leaf to say
    total: float  # Σ w over all rows
    curvatures: Sequence[list[float]] = ()  # Σ w·L″, under a loss that has one


class WeakLearner(NamedTuple):
    """A learner that has been fitted but not yet weighed. Its arrays last until the next is fitted."""

    questions: np.ndarray  # a record per node
    leaves: np.ndarray  # the nodes at which rows can end, rising
    leaf_of_row: np.ndarray
    tally: Tally
    votes: list[int]  # h(x): the class that each leaf says
    chosen: bool  # by the user, and so kept however poor it is

    def right_and_wrong(self, votes: list[int]) -> tuple[float, float]:
        """The weight of the rows that these votes get right, and of those that they miss."""
        right = wrong = 0.0
        for leaf, by_class in enumerate(self.tally.weights):
            for k, weight in enumerate(by_class):
                if k == votes[leaf]:
                    right += weight
                else:
                    wrong += weight  # Not total − right, in which a light row would be lost.
        return right, wrong


class Step(NamedTuple):
    """What a method makes of a weak learner."""

    votes: list[int]  # per leaf: the class that it favours
    values: list[float]  # per leaf: what it adds to the score
    error: float  # ε
    alpha: float  # α, or where leaves have their own values, the largest of those
    helps: bool  # whether it beats chance
    perfect: bool  # whether there is nothing left to learn
