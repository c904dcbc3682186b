"""Whether typed labels are classes or numbers: the guess, and the switch from one to the other."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Samples
from boostviz.datasets.generators import SIGNS
from boostviz.datasets.tables.cells import name_key, parse_number
from boostviz.errors import InputError

_CLASS_TITLE, _NUMBER_TITLE = "class", "value"
_LARGEST_CLASS = 10  # Courses number their classes from 0 or 1.


def label_text(value: float) -> str:
    """With every digit, so that it reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def _all_labels(dataset: Dataset) -> np.ndarray:
    return np.concatenate([rows.labels for rows in (dataset.train, dataset.test) if rows is not None])


def _relabelled(
    dataset: Dataset, classes: tuple[str, ...], convert: Callable[[np.ndarray], np.ndarray]
) -> Dataset:
    def converted(rows: Samples) -> Samples:
        return replace(rows, labels=convert(rows.labels))

    old, new = (_NUMBER_TITLE, _CLASS_TITLE) if classes else (_CLASS_TITLE, _NUMBER_TITLE)
    is_free = all(name_key(feature.name) != new for feature in dataset.features)
    return replace(
        dataset,
        label=new if dataset.label == old and is_free else dataset.label,
        classes=classes,
        train=converted(dataset.train),
        test=None if dataset.test is None else converted(dataset.test),
    )


def as_numbers(dataset: Dataset) -> Dataset:
    """Each class becomes the number that it is called. A word would be lost, so it is refused."""
    if dataset.has_numbers:
        return dataset
    values = np.zeros(len(dataset.classes))
    for k in np.unique(_all_labels(dataset)):
        value = parse_number(dataset.classes[k], ".")
        if value is None:
            raise InputError(f"The class “{dataset.classes[k]}” is not a number. Type numbers over it first.")
        values[k] = value
    return _relabelled(dataset, (), values.take)


def as_classes(dataset: Dataset) -> Dataset:
    """Each different number becomes a class. There are always two to draw with."""
    if not dataset.has_numbers:
        return dataset
    used = np.unique(_all_labels(dataset))
    limits.enforce(len(used), limits.CLASSES, "classes")
    spare = np.setdiff1d(np.array(SIGNS, float), used)
    values = np.union1d(used, spare[: max(2 - len(used), 0)])
    return _relabelled(
        dataset, tuple(map(label_text, values)), lambda labels: values.searchsorted(labels).astype(np.uint8)
    )


def _are_measurements(labels: np.ndarray) -> bool:
    values = np.unique(labels)
    return bool((values % 1).any() or (len(values) > 2 and np.abs(values).max() > _LARGEST_CLASS))


def with_guessed_kind(dataset: Dataset, edit: Callable[[Dataset], Dataset]) -> Dataset:
    """The edited data, as numbers if it is this edit that makes its labels look like measurements."""
    with suppress(InputError):  # What is wrong as numbers may be right as classes.
        before = as_numbers(dataset)
        after = edit(before)
        if _are_measurements(after.train.labels) and not _are_measurements(before.train.labels):
            return after
    return edit(dataset)
