"""Guess what each column is for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from boostviz import limits
from boostviz.datasets.formats.declaration import Kind, Use
from boostviz.datasets.tables import bookkeeping
from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.column_facts import HEAD, distinct_count, gap_count, has_fractions
from boostviz.datasets.tables.headings import says_label
from boostviz.datasets.tables.label_copies import LabelPattern
from boostviz.datasets.tables.label_guess import Candidate, is_in_doubt, ranked
from boostviz.datasets.tables.levels import EXACT_BELOW, distinct_numbers
from boostviz.datasets.tables.names import is_quick_to_name, tells_rows_apart
from boostviz.datasets.tables.one_hot import Group, column_of, one_hot_groups
from boostviz.datasets.tables.table import Column, Table
from boostviz.errors import InputError


class Role(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    LABEL = "label"
    WEIGHT = "weight"
    NAME = "name"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Guess:
    role: Role
    reason: str = ""  # why the role was guessed, where that deserves a note
    doubt: str = ""  # a sentence that says what else the column or the label could be


_ONE_COLUMN_ONLY: set[Role] = {Role.WEIGHT, Role.NAME}
_MOST_CONSTANTS_PASSED = 3
_FEWEST_ROWS_TO_SUSPECT = 20
_AN_ID = Guess(Role.IGNORED, "an id")
_FREE_TEXT = Guess(Role.IGNORED, "free text or names")
_DATES = Guess(Role.IGNORED, "dates")
_CONSTANT = Guess(Role.IGNORED, "the same in every row")
_A_FLAG = Guess(
    Role.IGNORED, "a train/test flag, which can choose the test rows (--split on the command line)"
)
_A_COPY = Guess(Role.IGNORED, "the label in another form")
_MARKED = Guess(Role.IGNORED, "marked in the file")
_FEATURES = (Role.NUMBER, Role.CATEGORY)
_DATE = re.compile(r"\s*\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")


def find_column(table: Table, wanted: str) -> int:
    """By name, else by position from 1."""
    for normal in (str, name_key):
        names = [normal(column.name) for column in table.columns]
        if normal(wanted) in names:
            return names.index(normal(wanted))
    if wanted.isdecimal() and 1 <= int(wanted) <= len(table.columns):
        return int(wanted) - 1
    names = [column.name for column in table.columns]
    raise InputError(f"“{table.name}” has no column “{wanted}”. It has {listing(names, 12)}.")


def listing(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f"“{name}”" for name in names[:most]) + more


def label_groups(table: Table) -> list[Group]:
    """The runs of one-hot columns, each of which could be the label."""
    return one_hot_groups(table, range(len(table.columns)))


def find_label(table: Table, wanted: str) -> Group:
    """A column, or one-hot columns by the name that they share."""
    if all(name_key(column.name) != name_key(wanted) for column in table.columns):
        for group in label_groups(table):
            if name_key(column_of(table, group).name) == name_key(wanted):
                return group
    return (find_column(table, wanted),)


def label_group(guesses: Sequence[Guess]) -> Group:
    return tuple(c for c, guess in enumerate(guesses) if guess.role == Role.LABEL)


def guess_roles(
    table: Table,
    label: int | Group | None = None,
    weights: int | None = None,
    names: int | None = None,
    given: Mapping[int, Role] | None = None,
) -> list[Guess]:
    """`given` holds other roles that the user chose. A label that is called a category stays the label."""
    given = given or {}
    guesses = [_feature_role(table, c) for c in range(len(table.columns))]
    if weights is not None:
        guesses[weights] = Guess(Role.WEIGHT)
    elif (marked := _marked(table, Use.WEIGHT)) is not None:
        guesses[marked] = Guess(Role.WEIGHT, "the file's mark")
    elif (named := _named_as_weights(table)) is not None:
        guesses[named] = Guess(Role.WEIGHT, "its name")
    if names is not None:
        guesses[names] = Guess(Role.NAME)
    if label is None:
        label = _marked(table, Use.LABEL)
    if label is None:
        _guess_label(table, guesses, {c for c, role in given.items() if role != Role.CATEGORY})
    else:
        _make_label(table, guesses, (label,) if isinstance(label, int) else label)
    _set_aside_idle(table, guesses)
    if names is None and (found := _guess_names(table, guesses)) is not None:
        guesses[found] = Guess(Role.NAME, "each row has its own value")
    for c, role in given.items():
        if guesses[c].role != Role.LABEL or role not in _FEATURES:
            guesses[c] = Guess(role)
    return guesses


def _features(guesses: list[Guess]) -> list[int]:
    return [c for c, guess in enumerate(guesses) if guess.role in _FEATURES]


def _is_remark(column: Column) -> bool:
    """One word in every row. A constant number may be a blank pixel, and stays in its place."""
    return not column.number_count and distinct_count(column, 1) == 1 and not gap_count(column)


def _set_aside_idle(table: Table, guesses: list[Guess]) -> None:
    """Flags and remarks go only once the label is known, and never take the last feature."""
    features = _features(guesses)
    idle = {c: _CONSTANT for c in features if _is_remark(table.columns[c])}
    idle |= {c: _A_FLAG for c in features if bookkeeping.is_likely_flag(table.columns[c])}
    if len(idle) < len(features):
        for c, guess in idle.items():
            guesses[c] = guess


def _guess_names(table: Table, guesses: list[Guess]) -> int | None:
    """A column of words that is headed or lettered like names, else an id, else free text.

    No value may repeat.
    """
    if not is_quick_to_name(table):
        return None
    features = _features(guesses)
    # Among a few rows, names look like categories. The only feature stays one.
    categories = [c for c in features if guesses[c].role == Role.CATEGORY and len(features) > 1]
    ids = [c for c, guess in enumerate(guesses) if guess == _AN_ID]
    texts = [c for c, guess in enumerate(guesses) if guess == _FREE_TEXT]
    headed = [c for c in texts + categories if bookkeeping.is_headed_as_names(table.columns[c])]
    lettered = [c for c in categories if c == 0 and bookkeeping.letters_the_rows(table.columns[c])]
    return next((c for c in headed + lettered + ids + texts if tells_rows_apart(table.columns[c])), None)


def _named_as_weights(table: Table) -> int | None:
    """A table's only feature stays one."""
    named = (c for c, column in enumerate(table.columns) if bookkeeping.is_headed_as_weights(column))
    return next(named, None) if len(table.columns) > 2 else None


def _marked(table: Table, use: Use) -> int | None:
    marked = (c for c, column in enumerate(table.columns) if column.declared and column.declared.use == use)
    return next(marked, None)


def _feature_role(table: Table, c: int) -> Guess:
    """What the file declares comes first. A type alone does not tell an id from a feature."""
    said = table.columns[c].declared
    if said is None:
        return _role_by_cells(table, c)
    if said.use in (Use.IGNORED, Use.WEIGHT):
        return _MARKED
    if said.kind == Kind.TEXT:
        return _FREE_TEXT
    if said.use == Use.REMARK:
        return _MARKED
    if said.kind == Kind.DATE:
        return _DATES
    if said.use != Use.FEATURE and bookkeeping.is_id(table, c):
        return _AN_ID
    if said.kind == Kind.CATEGORY:
        return Guess(Role.CATEGORY)
    return Guess(Role.NUMBER) if said.kind == Kind.NUMBER else _role_by_cells(table, c)


def _role_by_cells(table: Table, c: int) -> Guess:
    column = table.columns[c]
    if (column.number_count or column.strays) and bookkeeping.is_id(table, c):
        return _AN_ID
    return role_by_values(column)


def role_by_values(column: Column) -> Guess:
    """A number, a category or nothing to learn from, whatever the column's name and place."""
    strays = int(column.word_counts[column.strays].sum())
    filled = column.number_count + strays
    if not filled:
        return Guess(Role.IGNORED, "empty")
    if long_codes := _long_codes(column):
        if long_codes > min(limits.CATEGORIES, max(filled / 2, 12)):
            return _AN_ID
        return Guess(Role.CATEGORY)
    if column.number_count > strays:
        # A rare word among numbers is a fault to point out. A common one, like "5more", is a level.
        common = strays >= max(3, 0.05 * filled)
        measured = has_fractions(column) or distinct_count(column, 12) > 12
        if not common or (len(column.strays) <= 3 and measured):
            return Guess(Role.NUMBER)
    different = distinct_count(column, limits.CATEGORIES)
    if different > 12 and all(_DATE.match(column.words[w]) for w in column.strays[:20]):
        return _DATES
    if different > limits.CATEGORIES or different > max(filled / 2, 12) or different == filled >= 6:
        return _FREE_TEXT
    return Guess(Role.CATEGORY)


def _long_codes(column: Column) -> int:
    """How many codes the column holds, if they are so long that as numbers some would become one; else 0."""
    head = column.numbers[:HEAD]
    # Long measurements, such as times in nanoseconds, rarely repeat and are not worth reading again.
    if not (np.abs(head) >= EXACT_BELOW).any() or len(np.unique(head)) > max(len(head) / 2, 12):
        return 0
    count = len(set(column.spellings[0]) - set(column.words))
    return count if count > len(distinct_numbers(column)) else 0


def _units(table: Table, columns: list[int]) -> list[Group]:
    """The columns in order, with one-hot ones together."""
    groups = one_hot_groups(table, columns)
    grouped = {c for group in groups for c in group}
    return sorted([*groups, *((c,) for c in columns if c not in grouped)])


def _candidates(table: Table, guesses: list[Guess], barred: set[int]) -> list[Candidate]:
    free = [c for c, guess in enumerate(guesses) if guess.role not in (Role.WEIGHT, Role.NAME)]
    free = [c for c in free if c not in barred] or free or [0]
    usable = [
        c
        for c in free
        if says_label(table.columns[c].written)
        or (guesses[c].role in _FEATURES and not bookkeeping.is_surely_flag(table.columns[c]))
    ]
    units = _units(table, usable or free[-1:])
    columns = {group: column_of(table, group) for group in units}
    # A label is first or last but for bookkeeping. Many constant columns are the blank edge of a picture.
    constant = {group for group in units if distinct_count(columns[group], 1) < 2}
    passed = constant if len(constant) <= _MOST_CONSTANTS_PASSED else set()
    telling = [g for g in units if g not in passed and not bookkeeping.is_likely_flag(columns[g])] or units
    beside_x = any(name_key(column.written) == "x" for column in table.columns)
    has_several_groups = sum(len(group) > 1 for group in units) > 1
    return [
        Candidate(
            group,
            columns[group],
            is_worded=len(group) > 1 or guesses[group[0]].role != Role.NUMBER,
            is_first=group == telling[0],
            is_last=group == telling[-1],
            table_width=len(units),
            beside_x=beside_x,
            is_one_of_several_groups=len(group) > 1 and has_several_groups,
        )
        for group in units
    ]


def _guess_label(table: Table, guesses: list[Guess], barred: set[int]) -> None:
    best, *others = ranked(_candidates(table, guesses, barred))
    _make_label(table, guesses, best.group)
    runner_up = next((each for each in others if guesses[each.group[0]] != _A_COPY), None)
    if runner_up and is_in_doubt(best, runner_up):
        doubt = (
            f"The label “{best.column.name}” is a guess; the runner-up is “{runner_up.column.name}” "
            "(--label on the command line)."
        )
        guesses[best.group[0]] = Guess(Role.LABEL, doubt=doubt)


def _make_label(table: Table, guesses: list[Guess], group: Group) -> None:
    """Give the columns the role, and set aside those that would give the label away."""
    units = _units(table, sorted({*_features(guesses), *group}))
    for c in group:
        guesses[c] = Guess(Role.LABEL)
    label = column_of(table, group)
    pattern = LabelPattern(label)
    copies: list[int] = []
    for unit in units:
        if set(unit) & set(group):  # The rest of a one-hot run tells what its one column is.
            copies += [c for c in unit if c not in group]
        elif pattern.is_repeated_by(column := column_of(table, unit)):
            if pattern.rules_out_chance(column):
                copies += unit
            elif len(units) > 2 and len(table.lines) >= _FEWEST_ROWS_TO_SUSPECT:
                doubt = f"“{column.name}” alone gives “{label.name}” away. If it is a copy, ignore it."
                guesses[unit[0]] = Guess(guesses[unit[0]].role, doubt=doubt)
    if len(copies) < len(_features(guesses)):
        for c in copies:
            guesses[c] = _A_COPY


def with_label(table: Table, guesses: list[Guess], group: Group) -> list[Guess]:
    """Choose another label. The old one and its copies are guessed afresh."""
    changed = [
        _feature_role(table, c) if guess.role == Role.LABEL or guess == _A_COPY or guess.doubt else guess
        for c, guess in enumerate(guesses)
    ]
    _make_label(table, changed, group)
    return changed


def with_role(table: Table, guesses: list[Guess], c: int, role: Role) -> list[Guess]:
    """Give one column a role. A column that loses its role to it is guessed afresh."""
    if role == Role.LABEL:
        return with_label(table, guesses, (c,))
    lost = _ONE_COLUMN_ONLY.intersection([role])
    if guesses[c].role == Role.LABEL:  # One-hot columns are the label only together.
        lost.add(Role.LABEL)
    changed = [
        _feature_role(table, other) if guess.role in lost else guess for other, guess in enumerate(guesses)
    ]
    changed[c] = Guess(role)
    return changed
