"""Changes to the training rows. Each returns a new dataset and leaves the old one whole, for undo."""

from dataclasses import replace

import numpy as np

from boostviz.datasets.dataset import Dataset, Samples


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
