"""Lines through two training points. Left is as seen from the first point, facing the second."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.learners.shapes.family import Shapes
from boostviz.engine.learners.shapes.shape import ON_OUTLINE, Shape


@dataclass(frozen=True)
class LeftOfLine(Shape):
    kind = "line"
    naming = "the line from {} to {}"
    sides = ("right of", "on or left of")
    brief_sides = ("right of", "left of")

    @staticmethod
    def holds(to_second: np.ndarray, to_row: np.ndarray) -> np.ndarray:
        """The cross product is at least 0."""
        leftwards = to_second[0] * to_row[1]
        rightwards = to_second[1] * to_row[0]
        return leftwards >= rightwards - ON_OUTLINE * np.abs(rightwards)


class Lines(Shapes):
    learner = "line"
    noun = "line"
    title = "lines"
    question = LeftOfLine
    picking = "click two points for a line through them."
