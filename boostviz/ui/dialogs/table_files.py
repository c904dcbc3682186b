"""What the table dialog may choose besides the columns' roles: a label file, and the test rows."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from boostviz.datasets.tables.bookkeeping import is_likely_flag
from boostviz.datasets.tables.label_file import LabelFile, found_test_pair, with_labels
from boostviz.datasets.tables.layout import Overrides, guess_layout
from boostviz.datasets.tables.one_hot import Group, column_of
from boostviz.datasets.tables.partners import held_out_beside
from boostviz.datasets.tables.roles import Guess, guess_roles, label_groups
from boostviz.datasets.tables.source import open_source
from boostviz.datasets.tables.table import Column, Table
from boostviz.errors import InputError
from boostviz.task import Task

TestRows = float | Path | str | Column  # a share to hold out, a file, a part of this one, or a flag

_SHARES: dict[TestRows, str] = {
    0.0: "None",
    0.1: "Hold out 10%",
    0.2: "Hold out 20%",
    0.3: "Hold out 30%",
    0.5: "Hold out 50%",
}
# Smaller tables are likely to be homework, which trains on every row.
_HOLD_OUT_FROM = 100


class Ask(Enum):
    FOR_A_FILE = auto()


@dataclass(frozen=True, eq=False)
class Labelled:
    """A table with its label file joined to it, if it has one, and what can be chosen in it."""

    plain: Table
    label_file: LabelFile | None
    table: Table
    guesses: list[Guess]
    refusal: str  # why the label file could not be joined
    labels: dict[Group, str]
    tests: dict[TestRows, str]
    usual_test: TestRows


def labelled(plain: Table, label_file: LabelFile | None, label: Group | None, task: Task) -> Labelled:
    """For a worker. A label file that does not fit leaves the table to be looked at."""
    table = plain
    refusal = ""
    if label_file:
        try:
            table = with_labels(plain, label_file, task)
            label = (len(plain.columns),)
        except InputError as error:
            refusal = str(error)
    groups = sorted([*((c,) for c in range(len(table.columns))), *label_groups(plain)])
    labels = {group: _label_title(table, group) for group in groups}
    tests: dict[TestRows, str] = dict(_SHARES)
    tests |= {each: f"As marked in “{each.name}”" for each in plain.columns if is_likely_flag(each)}
    usual: TestRows = 0.2 if len(plain.lines) >= _HOLD_OUT_FROM else 0.0
    if plain.files and (beside := held_out_beside(plain.files[0])):
        tests[beside] = beside.name
        if found_test_pair(plain.files[0]) if label_file else _has_same_columns(beside, plain, task):
            usual = beside
    tests |= {part: part for part in plain.source.parts if part != plain.source.part}
    usual = plain.source.test_part or usual
    return Labelled(plain, label_file, table, guess_roles(table, label), refusal, labels, tests, usual)


def _has_same_columns(path: Path, table: Table, task: Task) -> bool:
    """A competition's test file lacks the label, and cannot test anything."""
    try:
        return guess_layout(open_source(path, task=task), Overrides()).names == table.layout.names
    except InputError:
        return False


def _label_title(table: Table, group: Group) -> str:
    name = column_of(table, group).name
    return f"{name} (one-hot)" if len(group) > 1 else name
