"""Recognise the label in another coding, which as a feature would give the answer away."""

import numpy as np

from boostviz import limits
from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.column_facts import BEYOND_CHANCE, HEAD, distinct_count, value_keys
from boostviz.datasets.tables.headings import are_akin, hints_at_label, says_label
from boostviz.datasets.tables.table import Column

_FEWEST_ROWS_FOR_THREE_CLASSES = 20
_FIRST_LOOK = 100


class LabelPattern:
    """How the label groups the rows."""

    def __init__(self, label: Column) -> None:
        self._label = label
        self._rows = len(label.numbers)
        self._count = distinct_count(label, limits.CLASSES)
        # Any two measurements pair off one to one, since their values do not repeat.
        self._has_classes = self._count <= min(limits.CLASSES, self._rows / 2)
        # Rows are often sorted by class, so the quick looks spread over all of them.
        self._looks = [slice(None, None, max(self._rows // size, 1)) for size in (_FIRST_LOOK, HEAD)]
        self._first_keys = value_keys(label, self._looks[0])

    def is_repeated_by(self, column: Column) -> bool:
        if self._count < 2:
            return False
        if not self._has_classes:
            return self._has_same_amounts(column)
        if len(column.words) > 4 * self._count or not _pair_off(
            self._first_keys, value_keys(column, self._looks[0])
        ):
            return False
        return all(
            _pair_off(value_keys(self._label, rows), value_keys(column, rows))
            for rows in (self._looks[1], slice(None))
        )

    def _has_same_amounts(self, column: Column) -> bool:
        """The same numbers; or, under a heading such as “log_price”, numbers in the same order."""
        label = self._label
        if are_akin(column.written, label.written):
            return bool(np.array_equal(value_keys(label), value_keys(column)))
        return column.number_count > 0 and all(
            np.array_equal(label.numbers[rows], column.numbers[rows], equal_nan=True)
            for rows in (self._looks[0], slice(None))
        )

    def rules_out_chance(self, column: Column) -> bool:
        """Whether a column that repeats the label is a copy, and not a feature that happens to fit."""
        heading = column.written
        is_named = says_label(heading) or are_akin(heading, self._label.written)
        is_second_label = says_label(self._label.written) and (
            hints_at_label(heading) or name_key(heading) == "y"
        )
        fewest = _FEWEST_ROWS_FOR_THREE_CLASSES if self._count > 2 else BEYOND_CHANCE
        return is_named or (is_second_label and self._count > 2) or self._rows >= fewest


def _pair_off(ours: np.ndarray, theirs: np.ndarray) -> bool:
    """Whether each value of the one always comes with the same value of the other, and the reverse."""
    for keys, values in ((ours, theirs), (theirs, ours)):
        partner = np.zeros(keys.max() + 1, values.dtype)
        partner[keys] = values
        if (partner[keys] != values).any():
            return False
    return True
