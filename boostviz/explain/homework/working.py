"""What following a student takes of any exercise: the numbers in hand, and the steps that change them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

import numpy as np


@dataclass(frozen=True, eq=False, kw_only=True)
class InHand(ABC):
    """The numbers that a student may have in hand at one moment."""

    exact: bool = True  # nothing was rounded, and no number was taken from the student
    places: int | None = None  # to which every number is rounded, written down or not
    rounds_products: bool = False  # whether that includes the products within a step
    is_coarse: bool = False  # a number was seen to be rounded to one decimal, so others may be
    slipped: bool = False

    @property
    @abstractmethod
    def fingerprint(self) -> Hashable:
        """The same for two that would go on alike."""

    @property
    @abstractmethod
    def is_dead_end(self) -> bool: ...

    @property
    def is_usual(self) -> bool:
        """Whether the numbers are in the form that most courses keep them in."""
        return True


W = TypeVar("W", bound=InHand)


class Step(ABC, Generic[W]):
    quantity: str
    other_slip: Enum  # when none of `slips` fits

    @abstractmethod
    def values(self, working: W) -> np.ndarray:
        """One for each of the step's cells."""

    @abstractmethod
    def put(self, working: W, values: np.ndarray) -> W: ...

    @abstractmethod
    def ways(self, before: W) -> Iterator[W]:
        """Every right way to take the step, the plainest first."""

    def written_ways(self, before: W, places: int | None) -> Iterator[W]:
        """With those that are only worth trying on numbers that were written down, to so many places."""
        return self.ways(before)

    @abstractmethod
    def slips(self, before: W, places: int | None) -> Iterator[tuple[Enum, W]]:
        """The likeliest first."""

    def rounded(self, working: W, places: int) -> W:
        """What a student who rounds may have in hand after the step."""
        return self.put(working, self.values(working).round(places))
