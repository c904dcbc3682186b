"""Circles with one training point as their centre and another on their edge."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.learners.shapes.family import Shapes
from boostviz.engine.learners.shapes.shape import ON_OUTLINE, Shape


@dataclass(frozen=True)
class InCircle(Shape):
    kind = "circle"
    naming = "the circle around {} through {}"
    sides = ("outside", "in")
    brief_sides = ("outside", "inside")

    @staticmethod
    def holds(to_second: np.ndarray, to_row: np.ndarray) -> np.ndarray:
        """The row is no further from the centre than the second point is."""
        radius_squared = to_second[0] ** 2 + to_second[1] ** 2
        return to_row[0] ** 2 + to_row[1] ** 2 <= radius_squared * (1 + ON_OUTLINE)


class Circles(Shapes):
    learner = "circle"
    noun = "circle"
    title = "circles"
    question = InCircle
    picking = "click a point for the centre, then one for the edge."
