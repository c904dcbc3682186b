"""The question that lines and circles share: is a row on the side that two points mark out?"""

from abc import abstractmethod
from dataclasses import astuple, dataclass
from typing import Any, ClassVar

import numpy as np

from boostviz.engine.learners.family import Pair
from boostviz.engine.learners.question import Question, Words, no_questions

# Decimals that lie on an outline on paper miss it by their rounding. This share of a miss is still on it.
ON_OUTLINE = 1e-10


@dataclass(frozen=True)
class Shape(Question):
    """A row on the outline answers yes, as both points do. One that lacks a value answers no."""

    x1: float
    y1: float
    x2: float
    y2: float

    kind: ClassVar[str]
    naming: ClassVar[str]  # with a place for each point's name
    sides: ClassVar[tuple[str, str]]  # no, yes
    brief_sides: ClassVar[tuple[str, str]]

    @classmethod
    def of(cls, pair: Pair) -> "Shape":
        return cls(0, *pair.first, *pair.second)

    @staticmethod
    @abstractmethod
    def holds(to_second: np.ndarray, to_row: np.ndarray) -> np.ndarray:
        """The one test, for any number of shapes and rows. Each is (x, y), measured from the first point."""

    @property
    def features(self) -> tuple[int, ...]:
        return (0, 1)

    @property
    def points(self) -> np.ndarray:
        """As features × rows."""
        return np.array([[self.x1, self.x2], [self.y1, self.y2]])

    def as_tree(self) -> np.ndarray:
        questions = no_questions(type(self), (3,))
        questions[0] = astuple(self)
        return questions

    def answers(self, columns: np.ndarray) -> np.ndarray:
        first, second = self.points.T[:, :, None]
        with np.errstate(over="ignore", invalid="ignore"):
            return self.holds(second - first, columns - first)

    def name(self, words: Words) -> str:
        return self.naming.format(words.point(self.x1, self.y1), words.point(self.x2, self.y2))

    def brief(self, words: Words) -> str:
        """Its name where there is little room."""
        return f"{words.point(self.x1, self.y1)}→{words.point(self.x2, self.y2)}"

    def text(self, words: Words, yes: bool) -> str:
        place = f"{self.sides[yes]} {self.name(words)}"
        if not yes and any(map(words.has_missing, self.features)):
            return f"{place} or missing"
        return place

    def report(self, words: Words) -> dict[str, Any]:
        points = self.points.T.tolist()
        return {
            "shape": self.kind,
            "features": [words.name(feature) for feature in self.features],
            "points": points,
            "names": [words.point(x, y) for x, y in points],
        }
