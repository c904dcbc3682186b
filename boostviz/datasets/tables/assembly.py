"""Turn a table and its columns' roles into a dataset, or into rows for an existing one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import UNSEEN, Dataset, Feature, Samples
from boostviz.datasets.formats.libsvm import is_numbered_feature
from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.labels import Labels, check_rows, class_positions, labels_like, training_labels
from boostviz.datasets.tables.levels import matched_names
from boostviz.datasets.tables.names import column_names
from boostviz.datasets.tables.one_hot import column_of, one_hot_like
from boostviz.datasets.tables.roles import Guess, Role, label_group, listing
from boostviz.datasets.tables.table import Column, Table
from boostviz.datasets.tables.values import Reading, check_percent, column_levels, column_numbers
from boostviz.datasets.tables.weights import column_weights, without_weightless_classes
from boostviz.errors import InputError


def _samples(
    table: Table,
    values: list[np.ndarray],
    labels: Labels,
    weights: np.ndarray | None,
    naming: Column | None,
) -> Samples:
    labelled = labels.present
    keep = slice(None) if labelled.all() else labelled
    columns = np.empty((len(values), int(labelled.sum())))
    for f, column in enumerate(values):
        columns[f] = column[keep]
    weights = None if weights is None else weights[keep]
    names = column_names(naming)[keep] if naming else None
    return Samples.of(columns, labels.values[keep], table.lines[keep], weights, names, not labels.classes)


def assemble(table: Table, guesses: Sequence[Guess], reading: Reading) -> Dataset:
    pairs = list(zip(table.columns, guesses, strict=True))
    if not (group := label_group(guesses)):
        raise InputError("No column is the label. Choose the one to be predicted.")
    if len(pairs) == 1:
        raise InputError(
            f"“{table.name}” has only one column. A table needs a label and at least one feature."
        )
    label = column_of(table, group)
    notes = [*(guess.doubt for guess in guesses if guess.doubt), *table.layout.notes]
    if len(group) > 1:
        notes.append(f"Took {len(group)} one-hot columns together as the label “{label.name}”.")
    set_aside = defaultdict(list)
    for column, guess in pairs:
        if guess.role == Role.IGNORED and guess.reason:
            set_aside[guess.reason].append(column.name)
    notes += [f"Set aside as {reason}: {listing(names)}." for reason, names in set_aside.items()]

    labels = training_labels(table, label, reading, notes)
    weights, weight_column = None, None
    for column, guess in pairs:
        if guess.role == Role.WEIGHT:
            weight_column = column.name
            weights = column_weights(table, column, labels)
            if guess.reason:
                notes.append(
                    f"Took “{column.name}” for the rows' starting weights, because of {guess.reason}."
                )
            labels = without_weightless_classes(labels, weights, notes)
            if len(labels.classes) == 1:
                raise InputError(
                    f"Only the class “{labels.classes[0]}” has weights above 0 in column “{column.name}”. "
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
    rows = _samples(table, values, labels, weights, naming)
    return Dataset(
        table.name,
        tuple(features),
        label.name,
        labels.classes,
        rows,
        notes=tuple(notes),
        files=table.files,
        weight_column=weight_column,
        name_column=naming.name if naming else None,
        missing_words=table.layout.missing,
        label_unit="" if labels.classes else label.unit,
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


def _label_in(table: Table, dataset: Dataset) -> Column:
    features = {name_key(feature.name) for feature in dataset.features}
    spare = [c for c, column in enumerate(table.columns) if name_key(column.name) not in features]
    found = _named(table, dataset.label) or one_hot_like(table, spare, dataset.label, dataset.classes)
    return found or _match(table, dataset.label)


def matched_values(table: Table, dataset: Dataset, reading: Reading, notes: list[str]) -> list[np.ndarray]:
    """Another table's values for a dataset's features, found by name."""
    values = []
    # With no header and no label, the columns can only be the features in order.
    in_order = not table.layout.header and len(table.columns) == len(dataset.features)
    by_name = {column.name: column for column in table.columns}
    for f, feature in enumerate(dataset.features):
        if table.layout.omits_zeros and is_numbered_feature(feature.name) and feature.name not in by_name:
            values.append(np.zeros(len(table.lines)))
            continue
        column = table.columns[f] if in_order else by_name.get(feature.name) or _match(table, feature.name)
        if feature.categories is None:
            check_percent(table, column, feature.name, feature.unit)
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
    """Another table's labels, if it has any: numbers or positions in the dataset's classes, else NaN."""
    try:
        found = labels_like(dataset, table, _label_in(table, dataset), Reading(strays_missing=True), [])
    except InputError:
        return None
    if dataset.has_numbers:
        return found.values
    return found.renumbered(dataset.classes, class_positions(found, dataset, notes)).values


def _in_known_classes(table: Table, labels: Labels, dataset: Dataset, notes: list[str]) -> Labels:
    known = class_positions(labels, dataset, notes)
    if -1 in known:
        k = known.index(-1)
        raise InputError(
            f"Line {table.lines[np.argmax(labels.values == k)]} of “{table.name}” has "
            f"the class “{labels.classes[k]}”, "
            f"but the training data has only {listing(list(dataset.classes))}."
        )
    return labels.renumbered(dataset.classes, known)


def _test_weights(table: Table, dataset: Dataset, labels: Labels, notes: list[str]) -> np.ndarray | None:
    if dataset.weight_column is None:
        return None
    if column := _named(table, dataset.weight_column):
        return column_weights(table, column, labels)
    notes.append(f"It has no column “{dataset.weight_column}”, so its rows count equally.")
    return None


def with_test_table(dataset: Dataset, table: Table, reading: Reading) -> Dataset:
    table = table.with_default_missing(dataset.missing_words)
    notes: list[str] = []
    try:
        values = matched_values(table, dataset, reading, notes)
        found = labels_like(dataset, table, _label_in(table, dataset), reading, notes)
        check_rows(table, found, notes)
        weights = _test_weights(table, dataset, found, notes)
    except InputError as error:
        raise InputError(f"In the test file: {error}") from None
    if weights is not None:
        found = without_weightless_classes(found, weights, notes)
    if not dataset.has_numbers:
        found = _in_known_classes(table, found, dataset, notes)
    naming = _named(table, dataset.name_column) if dataset.name_column else None
    test = _samples(table, values, found, weights, naming)
    if not len(test):
        raise InputError(f"No row of the test file “{table.name}” has a label.")
    notes = [f"Test file: {note}" for note in notes]
    files = dataset.files + table.files
    return replace(dataset.with_holdout(0), test=test, notes=(*dataset.notes, *notes), files=files)
