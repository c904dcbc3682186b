"""The loss that every kind of AdaBoost brings down: exp(−y·F). A row's weight is its loss."""

import math
from itertools import chain
from operator import mul
from typing import TypeVar

import numpy as np

from boostviz.engine.focus import Focus
from boostviz.engine.methods.method import Method
from boostviz.engine.rounds import Step, WeakLearner

Support = TypeVar("Support", float, np.ndarray)
_LARGEST_EXPONENT = 600.0


def log_loss(support: Support) -> Support:
    return -support


def factor(gain: float) -> float:
    """exp(−y·f(x)), for a learner that adds y·f(x) to a row's support."""
    exponent = log_loss(gain)
    return math.exp(exponent if exponent < _LARGEST_EXPONENT else _LARGEST_EXPONENT)


class Rescaling(Focus):
    """exp turns a sum into a product, so a round multiplies each weight by the loss of its own step."""

    def update(self, learner: WeakLearner, step: Step) -> float:
        """w ← w · exp(−y·f(x)) / Z, where Z makes the new weights sum to 1."""
        factors = [factor(gain) for gain in self.method.gains(step)]
        z = sum(map(mul, chain(*learner.tally.weights), factors)) / learner.tally.total
        self.changes = self._by_node
        self.team.run(
            1, self._kernels.scale_by_leaf, learner.leaf_of_row,
            self.labels, learner.leaves, np.array(factors), z, self._by_node, self.weights,
        )  # fmt: skip
        return z


class Exponential(Method):
    has_z = True
    focus = Rescaling

    def loss(self, support: np.ndarray) -> np.ndarray:
        return np.exp(log_loss(support))

    def log_weights(self, support: np.ndarray) -> np.ndarray:
        return log_loss(support)
