"""Turn a table and its columns' roles into a dataset, or into rows for an existing one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import UNSEEN, Dataset, Feature, Samples
from boostviz.datasets.tables.cells import name_key, tidy
from boostviz.datasets.tables.levels import Levels, distinct_numbers, matched_names
from boostviz.datasets.tables.names import column_names
from boostviz.datasets.tables.roles import Guess, Role, listing
from boostviz.datasets.tables.table import Column, Table
from boostviz.datasets.tables.values import Reading, column_levels, column_numbers
from boostviz.datasets.tables.weights import column_weights, without_weightless_classes
from boostviz.errors import InputError

_TOTALS = ("total", "totals", "grandtotal", "sum", "mean", "average", "summe", "gesamt")


def _labels(table: Table, column: Column, reading: Reading, notes: list[str]) -> Levels:
    numbers = distinct_numbers(column)
    fractional = len(numbers) > 2 and (numbers % 1).any() and len(numbers) > min(12, len(table.lines) / 2)
    if fractional or len(numbers) > max(min(limits.CLASSES, len(table.lines) / 2), 12):
        raise InputError(
            f"The label “{column.name}” is continuous: it has {len(numbers):,} different numbers. "
            "Boosting here tells classes apart, so choose a column of classes."
        )
    found = column_levels(column, limits.CLASSES, "classes", reading, notes)
    first = table.columns[0]
    if (
        first.codes is not None
        and (w := first.codes[-1]) >= 0
        and found.codes[-1] >= 0
        and first.word_counts[w] == 1
        and name_key(first.words[w]) in _TOTALS
    ):
        raise InputError(
            f"Line {table.lines[-1]} starts with “{tidy(first.words[w])}”, so it sums "
            "up and is no example. Remove it."
        )
    if (unlabelled := np.flatnonzero(found.codes < 0)).size:
        rows = "1 row has" if len(unlabelled) == 1 else f"{len(unlabelled):,} rows have"
        notes.append(f"{rows} no label and cannot be used (first on line {table.lines[unlabelled[0]]}).")
    return found


def _samples(
    table: Table,
    values: list[np.ndarray],
    labels: np.ndarray,
    weights: np.ndarray | None,
    naming: Column | None,
) -> Samples:
    labelled = labels >= 0
    keep = slice(None) if labelled.all() else labelled
    columns = np.empty((len(values), int(labelled.sum())))
    for f, column in enumerate(values):
        columns[f] = column[keep]
    weights = None if weights is None else weights[keep]
    names = column_names(naming)[keep] if naming else None
    return Samples.of(columns, labels[keep], table.lines[keep], weights, names)


def assemble(table: Table, guesses: Sequence[Guess], reading: Reading) -> Dataset:
    pairs = list(zip(table.columns, guesses, strict=True))
    label = next((column for column, guess in pairs if guess.role == Role.LABEL), None)
    if label is None:
        raise InputError("No column is the label. Choose the one that holds the classes.")
    if len(pairs) == 1:
        raise InputError(
            f"“{table.name}” has only one column. A table needs a label and at least one feature."
        )
    notes = list(table.layout.notes)
    set_aside = defaultdict(list)
    for column, guess in pairs:
        if guess.role == Role.IGNORED and guess.reason:
            set_aside[guess.reason].append(column.name)
    notes += [f"Set aside as {reason}: {listing(names)}." for reason, names in set_aside.items()]

    classes = _labels(table, label, reading, notes)
    if len(classes.names) < 2:
        held = f"only one class, “{classes.names[0]}”" if classes.names else "no values"
        raise InputError(f"The label “{label.name}” has {held}. Boosting needs at least two classes.")
    weights, weight_column = None, None
    for column, guess in pairs:
        if guess.role == Role.WEIGHT:
            weight_column = column.name
            weights = column_weights(table, column, classes)
            if guess.reason:
                notes.append(
                    f"Took “{column.name}” for the rows' starting weights, because of {guess.reason}."
                )
            classes = without_weightless_classes(classes, weights, notes)
            if len(classes.names) < 2:
                raise InputError(
                    f"Only the class “{classes.names[0]}” has weights above 0 in column “{column.name}”. "
                    "Boosting needs at least two classes."
                )
    naming = None
    for column, guess in pairs:
        if guess.role == Role.NAME:
            naming = column
            if guess.reason:
                notes.append(f"Took “{column.name}” for the rows' names, since {guess.reason}.")
    features, values = [], []
    for column, guess in pairs:
        if guess.role == Role.NUMBER:
            features.append(Feature(column.name, unit=column.unit))
            values.append(column_numbers(table, column, reading, notes))
        elif guess.role == Role.CATEGORY:
            found = column_levels(column, limits.CATEGORIES, "categories", reading, notes)
            features.append(Feature(column.name, found.names))
            if column.number_count and column.strays:
                notes.append(f"“{column.name}” mixes numbers and words, and is read as categories.")
            values.append(np.where(found.codes < 0, np.nan, found.codes))
    if not features:
        raise InputError(" ".join(["No column is left to learn from.", *notes]))
    rows = _samples(table, values, classes.codes, weights, naming)
    return Dataset(
        table.name,
        tuple(features),
        label.name,
        classes.names,
        rows,
        notes=tuple(notes),
        files=table.files,
        weight_column=weight_column,
        name_column=naming.name if naming else None,
    )


def _named(table: Table, name: str) -> Column | None:
    for normal in (str, name_key):
        for column in table.columns:
            if normal(column.name) == normal(name):
                return column
    return None


def _match(table: Table, name: str) -> Column:
    if column := _named(table, name):
        return column
    found = listing([column.name for column in table.columns], 8)
    raise InputError(f"“{table.name}” lacks the column “{name}”. It has {found}.")


def matched_values(table: Table, dataset: Dataset, reading: Reading, notes: list[str]) -> list[np.ndarray]:
    """Another table's values for a dataset's features, found by name."""
    values = []
    # With no header and no label, the columns can only be the features in order.
    in_order = not table.layout.header and len(table.columns) == len(dataset.features)
    for f, feature in enumerate(dataset.features):
        column = table.columns[f] if in_order else _match(table, feature.name)
        if feature.categories is None:
            if (
                column.unit != feature.unit
                and "%" in (column.unit, feature.unit)
                and np.nan_to_num(column.numbers).any()
            ):
                raise InputError(
                    f"“{feature.name}” has a % sign in only one of the training data and “{table.name}”."
                )
            values.append(column_numbers(table, column, reading, notes))
            continue
        found = column_levels(column, limits.CATEGORIES, "categories", replace(reading, match_case=True), [])
        known = matched_names(found.names, feature.categories, feature.name, notes)
        if unseen := [name for name, k in zip(found.names, known, strict=True) if k < 0]:
            notes.append(
                f"New in “{feature.name}”: {listing(unseen)}. No stump takes these for its category."
            )
        values.append(np.array([*(UNSEEN if k < 0 else k for k in known), np.nan])[found.codes])
    return values


def known_labels(table: Table, dataset: Dataset, notes: list[str]) -> np.ndarray | None:
    """Another table's labels, if it has any, as positions in the dataset's classes or −1."""
    try:
        found = column_levels(
            _match(table, dataset.label), limits.CLASSES, "classes", Reading(match_case=True), []
        )
    except InputError:
        return None
    return np.array([*matched_names(found.names, dataset.classes, dataset.label, notes), -1])[found.codes]


def _test_weights(table: Table, dataset: Dataset, labels: Levels, notes: list[str]) -> np.ndarray | None:
    if dataset.weight_column is None:
        return None
    if column := _named(table, dataset.weight_column):
        return column_weights(table, column, labels)
    notes.append(f"It has no column “{dataset.weight_column}”, so its rows count equally.")
    return None


def with_test_table(dataset: Dataset, table: Table, reading: Reading) -> Dataset:
    notes: list[str] = []
    try:
        values = matched_values(table, dataset, reading, notes)
        found = _labels(table, _match(table, dataset.label), replace(reading, match_case=True), notes)
        weights = _test_weights(table, dataset, found, notes)
    except InputError as error:
        raise InputError(f"In the test file: {error}") from None
    if weights is not None:
        found = without_weightless_classes(found, weights, notes)
    known = matched_names(found.names, dataset.classes, dataset.label, notes)
    if -1 in known:
        k = known.index(-1)
        raise InputError(
            f"Line {table.lines[np.argmax(found.codes == k)]} of “{table.name}” has "
            f"the class “{found.names[k]}”, "
            f"but the training data has only {listing(list(dataset.classes))}."
        )
    naming = _named(table, dataset.name_column) if dataset.name_column else None
    test = _samples(table, values, np.array([*known, -1])[found.codes], weights, naming)
    if not len(test):
        raise InputError(f"No row of the test file “{table.name}” has a label.")
    notes = [f"Test file: {note}" for note in notes]
    files = dataset.files + table.files
    return replace(dataset.with_holdout(0), test=test, notes=(*dataset.notes, *notes), files=files)
