"""What a file says about its own table. It outranks every guess."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np


class Kind(Enum):
    NUMBER = auto()
    CATEGORY = auto()
    TEXT = auto()
    DATE = auto()


class Use(Enum):
    FEATURE = auto()
    LABEL = auto()
    WEIGHT = auto()
    REMARK = auto()  # Orange's “meta”: about the row, but not to be learnt from
    IGNORED = auto()


@dataclass(frozen=True)
class Attribute:
    """None stands for what the file does not say."""

    name: str
    kind: Kind | None = None
    use: Use | None = None
    values: tuple[str, ...] = ()  # of a category, where they are listed

    def lists(self, text: str) -> bool:
        """A listed “NA” or “none” is a value like any other, but “?” is always a gap."""
        return text.strip() != "?" and text.strip() in self.values

    @property
    def case_matters(self) -> bool:
        return len({value.casefold() for value in self.values}) < len(set(self.values))


@dataclass(frozen=True, eq=False)
class Delimited:
    """Rows that are text in the source, for the reader of cells."""

    separator: str
    first_line: int


@dataclass(frozen=True, eq=False)
class Stored:
    """Rows that are already in memory: an array of numbers or of words for each attribute."""

    columns: list[np.ndarray]
    lines: np.ndarray

    def rows(self) -> Iterator[list[str]]:
        return map(list, zip(*map(cell_texts, self.columns), strict=True))


@dataclass(frozen=True, eq=False)
class Declaration:
    attributes: tuple[Attribute, ...]
    body: Delimited | Stored
    notes: tuple[str, ...] = ()
    omits_zeros: bool = False  # so a feature that is 0 in every row may have no column


def cell_texts(column: np.ndarray) -> Iterator[str]:
    if column.dtype.kind in "UO":
        return map(str, column)
    return ("" if text == "nan" else text.removesuffix(".0") for text in map(str, column))
