"""The steps of the table reader in one call, for callers that show no preview."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.label_kind import LabelKind
from boostviz.datasets.tables.assembly import assemble
from boostviz.datasets.tables.layout import Overrides, guess_layout
from boostviz.datasets.tables.roles import Role, find_column, find_label, guess_roles, label_group
from boostviz.datasets.tables.source import open_new_rows, open_source
from boostviz.datasets.tables.table import Table, read_table
from boostviz.datasets.tables.values import Reading
from boostviz.errors import InputError
from boostviz.task import Task


def open_table(
    path: Path, overrides: Overrides | None = None, sheet: str | None = None, task: Task | None = None
) -> Table:
    overrides = overrides or Overrides()
    source = open_source(path, sheet, overrides.encoding, task)
    return read_table(source, guess_layout(source, overrides), task or Task())


def open_test_table(path: Path, overrides: Overrides, part: str | None, task: Task) -> Table:
    source = open_new_rows(path, part, overrides.encoding, task)
    return read_table(source, guess_layout(source, overrides), task)


def table_dataset(
    table: Table,
    label: str | None = None,
    roles: Mapping[str, Role] | None = None,
    reading: Reading | None = None,
    weights: str | None = None,
    names: str | None = None,
) -> Dataset:
    """`label` may also name one-hot columns by what their names share."""
    label_at = None if label is None else find_label(table, label)
    weights_at = None if weights is None else find_column(table, weights)
    names_at = None if names is None else find_column(table, names)
    given = {find_column(table, name): role for name, role in (roles or {}).items()}
    guesses = guess_roles(table, label_at, weights_at, names_at, given)
    reading = reading or Reading()
    if (
        any(given.get(c) == Role.CATEGORY for c in label_group(guesses))
        and reading.labels != LabelKind.NUMBERS
    ):
        reading = replace(reading, labels=LabelKind.CLASSES)
    for c, role in ((weights_at, Role.WEIGHT), (names_at, Role.NAME)):
        if c is not None and guesses[c].role != role:
            raise InputError(
                f"Column “{table.columns[c].name}” cannot hold the {role}s and have another role too."
            )
    return assemble(table, guesses, reading)


def load_table(path: Path, label: str | None = None, overrides: Overrides | None = None) -> Dataset:
    return table_dataset(open_table(path, overrides), label)
