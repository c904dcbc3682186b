"""A yes-or-no question about a row. Every learner is a small tree of them, and often just one."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Any, Protocol

import numpy as np

LEAF = -1  # the feature of a node that asks nothing
_STORED_AS = {int: np.int32, bool: np.bool_, float: np.float64}


class Words(Protocol):
    """What the data calls things, which the engine does not know."""

    def name(self, feature: int) -> str: ...

    def value(self, feature: int, value: float) -> str:
        """A category's name, or a number with enough digits to part the rows as it does."""

    def categories(self, feature: int) -> int: ...

    def has_missing(self, feature: int) -> bool: ...

    def point(self, x: float, y: float) -> str:
        """The name of the training row at a place in the plane."""


@dataclass(frozen=True)
class Question(ABC):
    """Its fields are ints, floats and bools. They are all that a model keeps of it."""

    feature: int  # the one that it asks about, or the first of several

    @property
    def features(self) -> tuple[int, ...]:
        return (self.feature,)

    @property
    def is_constant(self) -> bool:
        """Whether every possible row answers yes."""
        return False

    @abstractmethod
    def answers(self, columns: np.ndarray) -> np.ndarray:
        """True or False for each row of features × rows."""

    @abstractmethod
    def text(self, words: Words, yes: bool) -> str:
        """What holds for the rows that give one answer, such as “x > 2.5”."""

    def edges(self, feature: int) -> list[float] | None:
        """Its outline along one of its features: the values just above which the answer can change.

        None if the outline is not parallel to the axes, and must be found pixel by pixel.
        """
        return None

    def report(self, words: Words) -> dict[str, Any]:
        """For JSON."""
        return asdict(self) | {"feature": words.name(self.feature)}


@cache
def record_of(kind: type[Question]) -> np.dtype:
    return np.dtype([(field.name, _STORED_AS[field.type]) for field in fields(kind)], align=True)  # type: ignore[index]


def no_questions(kind: type[Question], shape: tuple[int, ...]) -> np.ndarray:
    records = np.zeros(shape, record_of(kind))
    records["feature"] = LEAF
    return records
