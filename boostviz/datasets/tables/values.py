"""A column's cells as numbers or as levels, with a refusal or a note for those in doubt."""

from dataclasses import dataclass

import numpy as np

from boostviz.datasets.label_kind import LabelKind
from boostviz.datasets.tables.cells import tidy
from boostviz.datasets.tables.column_facts import distinct_count
from boostviz.datasets.tables.levels import Levels, equal_fractions, levels
from boostviz.datasets.tables.table import Column, Table
from boostviz.errors import InputError


@dataclass(frozen=True)
class Reading:
    """How to take cells that are in doubt."""

    strays_missing: bool = False  # words in a column of numbers count as missing
    match_case: bool = False  # "Aa" and "aa" are different classes or categories
    labels: LabelKind = LabelKind.UNSAID


def check_percent(table: Table, column: Column, name: str, unit: str) -> None:
    """`name` and `unit` are those of the column in the training data."""
    if column.unit != unit and "%" in (column.unit, unit) and np.nan_to_num(column.numbers).any():
        raise InputError(f"“{name}” has a % sign in only one of the training data and “{table.name}”.")


def column_numbers(table: Table, column: Column, reading: Reading, notes: list[str]) -> np.ndarray:
    if column.strays and column.codes is not None:
        rows = np.flatnonzero(np.isin(column.codes, column.strays))
        line, word = table.lines[rows[0]], tidy(column.words[column.codes[rows[0]]])[:60]
        more = f" ({len(rows) - 1:,} more like it)" if len(rows) > 1 else ""
        found = f"Line {line}: “{word}” in column “{column.name}” is not a number{more}."
        if (
            not reading.strays_missing
            and rows[0] == 0
            and all(each.codes is not None and each.codes[0] >= 0 for each in table.columns)
        ):
            raise InputError(
                f"{found} If a title or units stand above the data, remove or skip the extra line "
                "(--skip on the command line)."
            )
        if not column.number_count and len(column.strays) > 3:
            raise InputError(
                f"Column “{column.name}” should hold numbers, but has none: line {line} has “{word}”."
            )
        if not reading.strays_missing:
            raise InputError(
                f"{found} Correct it, or count stray words as missing (--strays-missing on the command line)."
            )
        notes.append(f"{found} Counted as missing.")
    return column.numbers


def column_levels(column: Column, limit: int, what: str, reading: Reading, notes: list[str]) -> Levels:
    # The quick count spares a long wait, but takes numbers that share a float for one.
    if (
        distinct_count(column, limit) > limit
        or len((found := levels(column, reading.match_case)).names) > limit
    ):
        raise InputError(
            f"Column “{column.name}” has more than {limit:,} different values, too many for {what}."
        )
    if twins := equal_fractions(found.names):
        notes.append(
            f"In “{column.name}”, “{twins[0]}” and “{twins[1]}” are equal as numbers, but are counted apart."
        )
    if found.merged:
        merges = "; ".join(f"“{spelling}” as “{name}”" for spelling, name in found.merged[:4])
        notes.append(f"In “{column.name}”, counted {merges}{' and more' * (len(found.merged) > 4)}.")
    return found
