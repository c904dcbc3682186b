"""Real AdaBoost (Schapire and Singer, 1999): each leaf adds the value that leaves it the least loss."""

import math

from boostviz.engine.methods.exponential import Exponential
from boostviz.engine.methods.rated import ConfidenceRated, Leaf


class Real(Exponential, ConfidenceRated):
    algorithm = "real"
    title = "Real AdaBoost"

    def value(self, leaf: Leaf, rows: float) -> float:
        smoothing = 1 / (2 * rows)  # so that a leaf of one class stays finite
        return math.log((leaf.plus + smoothing) / (leaf.minus + smoothing)) / 2
