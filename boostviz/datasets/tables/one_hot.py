"""Columns of which exactly one is set in each row, read as a single column of classes."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from boostviz import limits
from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.column_facts import BEYOND_CHANCE, HEAD, truths
from boostviz.datasets.tables.headings import hints_at_label, says_label
from boostviz.datasets.tables.table import Column, Table

Group = tuple[int, ...]  # the positions of columns that act as one
_JOINTS = "_ .=:-"
# Three or more columns seldom fit together by chance, so they need fewer rows than two do.
_FEWEST_ROWS_FOR_THREE = 12


def _stem(headings: Sequence[str]) -> str:
    """The “species_” of “species_setosa” and “species_virginica”, or the “y” of “y0” and “y1”."""
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*headings, strict=False))
    common = "".join(letters[0] for letters in shared)
    if joined := re.match(rf".+[{_JOINTS}]", common):
        return joined[0] if all(heading != joined[0] for heading in headings) else ""
    stem = common.rstrip("0123456789")
    return stem if all(heading[len(stem) :].isdecimal() for heading in headings) else ""


def are_one_hot(columns: Sequence[Column]) -> bool:
    total = np.zeros(len(columns[0].numbers), np.int32)
    for column in columns:
        if (answers := truths(column)) is None:
            return False
        total += answers
    return bool((total == 1).all())


def _is_beyond_chance(columns: Sequence[Column]) -> bool:
    stem = _stem([column.written for column in columns])
    name = stem.rstrip(_JOINTS)
    if name.lower() == "y" or says_label(name) or hints_at_label(name) or (name != stem and len(name) > 1):
        return True
    return len(columns[0].numbers) >= (BEYOND_CHANCE if len(columns) == 2 else _FEWEST_ROWS_FOR_THREE)


def _run_ending_at(last: int, heads: dict[int, np.ndarray]) -> Iterator[Group]:
    """The runs of neighbours that are one-hot in the first rows. Later rows may need the longer ones."""
    taken = heads[last].copy()
    for first in range(last - 1, last - limits.CLASSES, -1):
        if first not in heads or (taken & heads[first]).any():
            return
        taken |= heads[first]
        if taken.all():
            yield tuple(range(first, last + 1))


def one_hot_groups(table: Table, among: Sequence[int]) -> list[Group]:
    heads = {}
    for c in among:
        answers = truths(table.columns[c])
        # With no heading to tell, a column that is never set is a blank pixel sooner than an absent class.
        if answers is not None and not answers.all() and (answers.any() or _shares_stem(table, c)):
            heads[c] = answers[:HEAD].copy()
    groups: list[Group] = []
    for last in sorted(heads, reverse=True):
        if groups and last >= groups[-1][0]:
            continue
        for run in _run_ending_at(last, heads):
            columns = [table.columns[c] for c in run]
            if _is_beyond_chance(columns) and are_one_hot(columns):
                groups.append(run)
                break
    return groups[::-1]


def _shares_stem(table: Table, c: int) -> bool:
    neighbours = table.columns[max(c - 1, 0) : c] + table.columns[c + 1 : c + 2]
    stems = (_stem([table.columns[c].written, other.written]) for other in neighbours)
    return any(stem != stem.rstrip(_JOINTS) for stem in stems)


def merged(columns: Sequence[Column]) -> Column:
    """One-hot columns as one, whose classes come from their headings, or else count from 0."""
    if len(columns) == 1:
        return columns[0]
    stem = _stem([column.written for column in columns])
    heading = stem.rstrip(_JOINTS)
    classes = tuple(column.written[len(stem) :] or str(k) for k, column in enumerate(columns))
    codes = np.zeros(len(columns[0].numbers), np.int32)
    for k, column in enumerate(columns):
        codes[truths(column)] = k
    name = heading or _span(columns)
    numbers = np.full(len(codes), np.nan)
    return Column(name, heading, numbers, codes, classes, "", lambda: (classes[k] for k in codes), ".")


def column_of(table: Table, group: Group) -> Column:
    return merged([table.columns[c] for c in group])


def one_hot_like(table: Table, among: Sequence[int], label: str, classes: Sequence[str]) -> Column | None:
    """Another table's one-hot columns for a known label: by name in any order, else by place."""
    headings = {name_key(prefix + name) for name in classes for prefix in ("", label)}
    named = [table.columns[c] for c in among if name_key(table.columns[c].written) in headings]
    if len(named) > 1 and are_one_hot(named):
        return merged(named)
    # Unnamed columns are known by their place. Here a class may have no rows, so any may be blank.
    runs = (among[first : first + len(classes)] for first in range(len(among) - len(classes) + 1))
    for run in runs if classes else ():
        columns = [table.columns[c] for c in run]
        if _span(columns) == label and are_one_hot(columns):
            return merged(columns)
    return None


def _span(columns: Sequence[Column]) -> str:
    return f"{columns[0].name} to {columns[-1].name}"
