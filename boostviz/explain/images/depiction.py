"""How one kind of image feature is drawn.

A place is (down, across) in fractions of the picture's sides, from −½ to ½ with 0 in the middle.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

_TURN = np.linspace(0, 2 * np.pi, 28, endpoint=False)
CIRCLE = np.column_stack([np.sin(_TURN), np.cos(_TURN)])


@dataclass(frozen=True, eq=False)
class Mark:
    """One feature, as polygons of places."""

    outlines: tuple[np.ndarray, ...]  # around what it reads
    sides: tuple[np.ndarray, np.ndarray] | None = None  # a two-tone stroke: its bright half and its dark half
    is_soft: bool = False  # whether what it reads fades away, with no hard border


@dataclass(frozen=True, eq=False)
class Field:
    """Amounts for a class (above 0) and against it, all over a picture."""

    amounts: np.ndarray  # one for each pixel, or for each stroke
    strokes: np.ndarray | None = None  # strokes × 2 ends × place
    absent: np.ndarray | None = None  # for each stroke, whether it counts by not being there


def two_tone(ends: np.ndarray, to_bright: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The bands on either side of a line."""
    return np.vstack([ends, ends[::-1] + to_bright]), np.vstack([ends, ends[::-1] - to_bright])


@dataclass(frozen=True)
class Depiction(ABC):
    """Where `image` is None, the drawing is to lie on the mean of some `aligned` images."""

    shape: tuple[int, int]

    question: ClassVar[str]  # what a cut asks, beside its mark
    quantity: ClassVar[str]  # what a feature's value measures
    subject: ClassVar[str]  # of "… speaks for a class"

    def aligned(self, images: np.ndarray) -> np.ndarray:
        """So that each feature reads the same place in all of them."""
        return images

    def sought(self, feature: int) -> str | None:
        """The feature in plain words, if its name is not plain enough for a sentence."""
        return None

    @abstractmethod
    def mark(self, feature: int, image: np.ndarray | None = None) -> Mark: ...

    @abstractmethod
    def evidence(self, per_feature: np.ndarray, image: np.ndarray | None = None) -> Field:
        """Each feature's amount, put where it reads. The total stays the same."""

    def preference(self, per_feature: np.ndarray) -> Field:
        """What a class likes to see, given how much it likes a high value of each feature."""
        return self.evidence(per_feature)

    def corners(self, top: int, left: int, height: int, width: int) -> np.ndarray:
        """Of a box of pixels, clockwise from its top left."""
        bottom, right = top + height, left + width
        return np.array([(top, left), (top, right), (bottom, right), (bottom, left)]) / self.shape - 0.5
