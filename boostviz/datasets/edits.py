"""Changes to the training rows. Each returns a new dataset and leaves the old one whole, for undo."""

from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Samples
from boostviz.datasets.tables.cells import class_key, is_missing, parse_number
from boostviz.errors import InputError


def add(dataset: Dataset, columns: np.ndarray, label: int) -> Dataset:
    count = columns.shape[1]
    new = Samples.of(columns, np.full(count, label), np.zeros(count))
    return replace(dataset, train=dataset.train.joined(new))


def erase(dataset: Dataset, rows: np.ndarray) -> Dataset:
    return replace(dataset, train=dataset.train.take(np.delete(np.arange(len(dataset.train)), rows)))


def move(dataset: Dataset, row: int, values: dict[int, float]) -> Dataset:
    columns = dataset.train.columns.copy()
    for feature, value in values.items():
        columns[feature, row] = value
    return replace(dataset, train=replace(dataset.train, columns=columns))


def relabel(dataset: Dataset, row: int, label: int) -> Dataset:
    labels = dataset.train.labels.copy()
    labels[row] = label
    return replace(dataset, train=replace(dataset.train, labels=labels))


def parse_value(dataset: Dataset, feature: int, text: str) -> float:
    """A typed number or category of one feature."""
    described = dataset.features[feature]
    keys = [class_key(name) for name in described.categories or ()]
    if class_key(text) in keys:
        return float(keys.index(class_key(text)))
    if is_missing(text, among_numbers=True) or text == described.text(np.nan):
        return np.nan
    value = parse_number(text, "," if "." not in text else ".")
    if described.categories is not None:
        raise InputError(f"“{text}” is not a category of “{described.name}”.")
    if value is None:
        raise InputError(f"“{text}” is not a number, which “{described.name}” needs.")
    return value


def with_class(dataset: Dataset, text: str) -> tuple[Dataset, int]:
    """The position of a typed class. A new name takes the place of an unused class, or is added."""
    if not text.strip():
        raise InputError("Every point needs a label.")
    keys = [class_key(name) for name in dataset.classes]
    if class_key(text) in keys:
        return dataset, keys.index(class_key(text))
    used = set(dataset.train.labels.tolist()) | set(dataset.test.labels.tolist() if dataset.test else ())
    k = min(set(range(len(keys) + 1)) - used)
    limits.enforce(k + 1, limits.CLASSES, "classes")
    return replace(dataset, classes=(*dataset.classes[:k], text.strip(), *dataset.classes[k + 1 :])), k


def set_cells(dataset: Dataset, row: int, column: int, block: list[list[str]]) -> Dataset:
    """Type a block of cells over the table of features and label. Rows past the end are added."""
    features = len(dataset.features)
    for r, cells in enumerate(block, row):
        if column + len(cells) > features + 1:
            raise InputError(f"Row {r + 1} would get {column + len(cells)} cells, but the table has {features + 1}.")
        typed = dict(enumerate(cells, column))
        try:
            values = {f: parse_value(dataset, f, text) for f, text in typed.items() if f < features}
            dataset, label = with_class(dataset, typed[features]) if features in typed else (dataset, None)
        except InputError as error:
            raise InputError(f"Row {r + 1}: {error}") from None
        if r == len(dataset.train):
            dataset = add(dataset, np.zeros((features, 1)), 0)
        dataset = move(dataset, r, values)
        if label is not None:
            dataset = relabel(dataset, r, label)
    return dataset
