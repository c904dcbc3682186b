"""Weigh the evidence that a column is the label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boostviz.datasets.label_kind import FEW_CLASSES
from boostviz.datasets.tables import headings
from boostviz.datasets.tables.bookkeeping import is_likely_flag
from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.column_facts import HEAD, distinct_count, gap_count, has_fractions, value_keys
from boostviz.datasets.tables.one_hot import Group
from boostviz.datasets.tables.table import Column

_LIKELY_CLASSES = 60
_WIDE = 30  # columns
_CLEAR_LEAD = 3
_UNFIT = -100.0


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column, or one-hot columns merged into one. Each property is a piece of evidence."""

    group: Group
    column: Column
    is_worded: bool
    is_first: bool
    is_last: bool
    table_width: int
    beside_x: bool  # whether the table has a column “x”
    is_one_of_several_groups: bool

    @cached_property
    def count(self) -> int:
        return distinct_count(self.column, _LIKELY_CLASSES)

    @cached_property
    def holds_amounts(self) -> bool:
        if self.is_worded:
            return False
        named_so = self.count > FEW_CLASSES and headings.names_amount(self.column.written)
        return named_so or self.count > _LIKELY_CLASSES or has_fractions(self.column)

    def is_headed_as_label(self) -> bool:
        return headings.says_label(self.column.written)

    def is_headed_y(self) -> bool:
        return name_key(self.column.written) == "y"

    def has_likely_heading(self) -> bool:
        may_be_coordinate = self.beside_x and self.count > 3 and not self.is_last
        return headings.hints_at_label(self.column.written) or (self.is_headed_y() and not may_be_coordinate)

    def is_headed_as_amount(self) -> bool:
        return headings.names_amount(self.column.written) and (self.is_last or self.count > FEW_CLASSES)

    def is_named(self) -> bool:
        """Whether the heading alone makes a case."""
        return self.is_headed_as_label() or (self.has_likely_heading() and not self.holds_amounts)

    def has_rare_values(self) -> bool:
        return self.count > max(len(self.column.numbers) / 2, 2)

    def has_many_numbers(self) -> bool:
        return self.count > FEW_CLASSES and not self.is_worded

    def is_whole_measurement(self) -> bool:
        """Many classes count up from 0 or 1 and are about equally common. Ages and pulses do not."""
        if not self.has_many_numbers():
            return False
        numbers = self.column.numbers
        values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
        counts_up = values[0] in (0, 1) and (np.diff(values) == 1).all()
        return not (counts_up and 1 < counts.min() >= counts.max() / 4)

    def has_gaps(self) -> bool:
        return gap_count(self.column) > 0.05 * len(self.column.numbers)

    def is_like_a_pixel(self) -> bool:
        """An unremarkable number amid very many, or a nearly blank one at their edge."""
        if self.table_width < _WIDE or self.is_worded or len(self.group) > 1 or self.is_named():
            return False
        if not (self.is_first or self.is_last):
            return True
        keys = value_keys(self.column, slice(None, None, len(self.column.numbers) // HEAD + 1))
        return self.count > 2 and bool(np.bincount(keys).max() > 0.8 * len(keys))


Evidence = tuple[tuple[float, Callable[[Candidate], bool]], ...]

_FOR_CLASSES: Evidence = (
    (+4, Candidate.has_likely_heading),
    (+3, lambda each: each.is_last),
    (+1.5, lambda each: each.is_worded),
    (+1, lambda each: each.is_first),
    (+1, lambda each: each.count == 2),
    (-0.5, lambda each: is_likely_flag(each.column)),
    (-1, Candidate.has_gaps),
    (-1, Candidate.is_whole_measurement),
    (-2, Candidate.has_many_numbers),
    (-3, Candidate.has_rare_values),
    (-3, lambda each: headings.names_trait(each.column.written)),
    (-3, lambda each: each.is_one_of_several_groups),  # as when all categories were made into dummies
    (-4, Candidate.is_like_a_pixel),
)
# On the same scale, but only the first that applies counts. Any plausible classes beat a plain last column.
_FOR_AMOUNTS: Evidence = (
    (+5.75, lambda each: each.is_headed_as_amount() and each.is_first),
    (+4, lambda each: each.is_headed_as_amount() and each.is_last),
    (+3, Candidate.is_headed_as_amount),
    (+1.75, lambda each: each.is_headed_y() and (each.is_last or (each.is_first and not each.beside_x))),
    (-1.5, lambda each: each.is_last),
    (-4, lambda each: each.is_first),
)
_HEADED_AS_LABEL = 20
_HEADED_AS_LABEL_BUT_CONSTANT = 0.75  # It loses to any real classes, and else is refused as a single class.


def merit(candidate: Candidate) -> float:
    if candidate.count < 2:
        if candidate.table_width == 2 and candidate.group[0] > 0:  # The other would have no feature left.
            return _HEADED_AS_LABEL
        return _HEADED_AS_LABEL_BUT_CONSTANT if candidate.is_named() else 2 * _UNFIT
    if candidate.is_headed_as_label():
        return _HEADED_AS_LABEL
    if candidate.holds_amounts:
        return next((weight for weight, holds in _FOR_AMOUNTS if holds(candidate)), _UNFIT)
    if candidate.count > _LIKELY_CLASSES:
        return _UNFIT
    return sum(weight for weight, holds in _FOR_CLASSES if holds(candidate))


def ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best first, and of equals the one further right."""
    return sorted(candidates, key=lambda each: (merit(each), each.group[-1]), reverse=True)


def is_in_doubt(best: Candidate, runner_up: Candidate) -> bool:
    if runner_up.count < 2:
        return False
    if best.is_named():
        return runner_up.is_named() and not (best.is_last and best.is_headed_as_label())
    return merit(best) - merit(runner_up) <= _CLEAR_LEAD
