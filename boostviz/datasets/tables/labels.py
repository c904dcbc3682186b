"""A column read as the labels: classes, or numbers to come close to."""

from dataclasses import dataclass, replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.formats.declaration import Kind
from boostviz.datasets.label_kind import FEW_CLASSES, TASKS, LabelKind, are_numbers
from boostviz.datasets.tables.cells import name_key, tidy
from boostviz.datasets.tables.levels import distinct_numbers, matched_names, positions
from boostviz.datasets.tables.table import Column, Table
from boostviz.datasets.tables.values import Reading, check_percent, column_levels, column_numbers
from boostviz.errors import InputError

_TOTALS = ("total", "totals", "grandtotal", "sum", "mean", "average", "summe", "gesamt")
_FEW_STRAYS = 3  # More different words than this are classes of their own, and no slips.


@dataclass(frozen=True, eq=False)
class Labels:
    classes: tuple[str, ...]  # none for numbers
    values: np.ndarray  # per row: a position in `classes`, or the number; NaN where there is no label

    @property
    def present(self) -> np.ndarray:
        return ~np.isnan(self.values)

    def renumbered(self, classes: tuple[str, ...], places: list[int]) -> "Labels":
        """Class k becomes the class at `places[k]`. Where that is −1, its rows lose their label."""
        new = np.array([*(np.nan if k < 0 else k for k in places), np.nan])
        return Labels(classes, new[np.nan_to_num(self.values, nan=-1).astype(int)])


def _classes(column: Column, reading: Reading, notes: list[str]) -> Labels:
    found = column_levels(column, limits.CLASSES, "classes", reading, notes)
    return Labels(found.names, np.where(found.codes < 0, np.nan, found.codes))


def _numbers(table: Table, column: Column, reading: Reading, notes: list[str]) -> Labels:
    if column.strays and not column.number_count:
        word = tidy(column.words[column.strays[0]])[:60]
        raise InputError(f"The label “{column.name}” holds words such as “{word}”, and no numbers.")
    numbers = column_numbers(table, column, reading, notes)
    if (huge := np.abs(numbers) > limits.NUMBER).any():
        raise InputError(
            f"Line {table.lines[huge.argmax()]}: the label {numbers[huge.argmax()]:g} is too large. "
            f"The limit is ±{limits.NUMBER:g}."
        )
    return Labels((), numbers)


def _holds_numbers(table: Table, column: Column, said: LabelKind, notes: list[str]) -> bool:
    """Decide, and say so where the other answer was thinkable."""
    distinct = distinct_numbers(column)
    declared = column.declared.kind if column.declared else None
    if declared == Kind.CATEGORY and said != LabelKind.NUMBERS:
        return False
    if declared == Kind.NUMBER and said == LabelKind.UNSAID and len(distinct) > 2:
        notes.append(
            f"The file declares “{column.name}” as numbers. "
            "They can be read as classes (--task classes on the command line)."
        )
        return True
    if said == LabelKind.UNSAID and len(column.strays) > _FEW_STRAYS:
        said = LabelKind.CLASSES_IF_POSSIBLE
    as_numbers = are_numbers(distinct, len(table.lines), said)
    if said not in TASKS.values() and (as_numbers or len(distinct) > FEW_CLASSES):
        taken, other = ("numbers", "classes") if as_numbers else ("classes", "numbers")
        notes.append(f"Took the {len(distinct):,} different values of “{column.name}” for {taken}.")
        if len(distinct) <= limits.CLASSES:
            notes[-1] += f" They can be read as {other} (--task {other} on the command line)."
    return as_numbers


def check_rows(table: Table, labels: Labels, notes: list[str]) -> None:
    """Refuse a last row of totals, and count the rows that have no label."""
    first = table.columns[0]
    present = labels.present
    if (
        first.codes is not None
        and (w := first.codes[-1]) >= 0
        and present[-1]
        and first.word_counts[w] == 1
        and name_key(first.words[w]) in _TOTALS
    ):
        raise InputError(
            f"Line {table.lines[-1]} starts with “{tidy(first.words[w])}”, so it sums "
            "up and is no example. Remove it."
        )
    if (unlabelled := np.flatnonzero(~present)).size:
        rows = "1 row has" if len(unlabelled) == 1 else f"{len(unlabelled):,} rows have"
        notes.append(f"{rows} no label and cannot be used (first on line {table.lines[unlabelled[0]]}).")


def training_labels(table: Table, column: Column, reading: Reading, notes: list[str]) -> Labels:
    if _holds_numbers(table, column, reading.labels, notes):
        labels = _numbers(table, column, reading, notes)
    else:
        labels = _classes(column, reading, notes)
    check_rows(table, labels, notes)
    if not labels.present.any():
        raise InputError(f"The label “{column.name}” has no values.")
    if len(labels.classes) == 1:
        raise InputError(
            f"The label “{column.name}” has only one class, “{labels.classes[0]}”. "
            "Boosting needs at least two classes."
        )
    return labels


def labels_like(dataset: Dataset, table: Table, column: Column, reading: Reading, notes: list[str]) -> Labels:
    """Another table's labels, of the dataset's kind. Their classes are still their own."""
    if not dataset.has_numbers:
        return _classes(column, replace(reading, match_case=True), notes)
    check_percent(table, column, dataset.label, dataset.label_unit)
    return _numbers(table, column, reading, notes)


def class_positions(labels: Labels, dataset: Dataset, notes: list[str]) -> list[int]:
    """Where each of another table's classes stands among the dataset's; −1 if nowhere."""
    return matched_names(labels.classes, dataset.classes, dataset.label, notes)


def with_positive(dataset: Dataset, name: str) -> Dataset:
    """Make that class the second of two, which is +1."""
    if len(dataset.classes) != 2:
        held = "numbers" if dataset.has_numbers else f"{len(dataset.classes)} classes"
        raise InputError(
            f"Only one of two classes can be the positive one, but “{dataset.label}” holds {held}."
        )
    [position] = positions([name], dataset.classes)
    if position < 0:
        first, second = dataset.classes
        raise InputError(f"“{dataset.label}” has no class “{name}”. It has “{first}” and “{second}”.")
    if position == 1:
        return dataset
    train = replace(dataset.train, labels=1 - dataset.train.labels)
    test = dataset.test and replace(dataset.test, labels=1 - dataset.test.labels)
    return replace(dataset, classes=dataset.classes[::-1], train=train, test=test)
