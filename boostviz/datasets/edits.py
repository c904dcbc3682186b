"""Changes to the training rows. Each returns a new dataset and leaves the old one whole, for undo."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boostviz.datasets.dataset import Dataset, Samples
from boostviz.datasets.tables.cells import class_order
from boostviz.datasets.weights import typical_weight


def add(dataset: Dataset, columns: np.ndarray, label: float | np.ndarray) -> Dataset:
    count = columns.shape[1]
    given = dataset.train.weights
    weights = None if given is None else np.full(count, typical_weight(given))
    new = Samples.of(columns, np.full(count, label), np.zeros(count), weights, as_numbers=dataset.has_numbers)
    return replace(dataset, train=dataset.train.joined(new))


def erase(dataset: Dataset, rows: np.ndarray) -> Dataset:
    kept = np.delete(np.arange(len(dataset.train)), rows)
    return without_empty_classes(replace(dataset, train=dataset.train.take(kept)))


def move(dataset: Dataset, row: int, values: dict[int, float]) -> Dataset:
    columns = dataset.train.columns.copy()
    for feature, value in values.items():
        columns[feature, row] = value
    return replace(dataset, train=replace(dataset.train, columns=columns))


def relabel(dataset: Dataset, row: int, label: float) -> Dataset:
    labels = dataset.train.labels.copy()
    labels[row] = label
    return without_empty_classes(replace(dataset, train=replace(dataset.train, labels=labels)))


def without_empty_classes(dataset: Dataset, usual: Sequence[str] = ()) -> Dataset:
    """A class goes with its last training or test row, since it would still get a booster.

    Two always stay to draw with: those in `usual`, if they fit the rows that are left.
    """
    if dataset.has_numbers:
        return dataset
    counts = np.bincount(dataset.train.labels, minlength=len(dataset.classes))
    if dataset.test:
        counts += np.bincount(dataset.test.labels, minlength=len(dataset.classes))
    used = [name for name, count in zip(dataset.classes, counts, strict=True) if count]
    offered = usual if usual and set(used) <= set(usual) else dataset.classes
    spare = [name for name in offered if name not in used]
    classes = used + spare[: max(2 - len(used), 0)]
    if set(classes) == set(dataset.classes):
        return dataset
    if len(classes) == 2:
        classes.sort(key=class_order)  # As in a file, "yes" is the positive class whichever came first.
    codes = np.array([classes.index(name) if name in used else 0 for name in dataset.classes], np.uint8)
    train = replace(dataset.train, labels=codes[dataset.train.labels])
    test = dataset.test and replace(dataset.test, labels=codes[dataset.test.labels])
    return replace(dataset, classes=tuple(classes), train=train, test=test)
