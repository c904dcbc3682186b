"""A pool of classifiers as a dataset, and the changes to it. Each leaves the old one whole, for undo.

Its features are the classifiers, and a value of 1 means "misses this point".
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.errors import InputError

OUTCOMES = ("wrong", "right")  # in place of classes


def pool(name: str, classifiers: Sequence[str], points: Sequence[str], misses: np.ndarray) -> Dataset:
    """`misses` is classifiers × points."""
    check_names(classifiers, "classifier", limits.POOL_CLASSIFIERS)
    check_names(points, "point", limits.POOL_POINTS)
    names = np.array([point.encode() for point in points], np.bytes_)
    rows = Samples.of(misses, np.full(len(points), OUTCOMES.index("right")), names=names)
    return Dataset(name, tuple(map(Feature, classifiers)), "", OUTCOMES, rows, is_pool=True)


def check_names(names: Sequence[str], noun: str, most: int) -> None:
    limits.enforce(len(names), most, f"{noun}s in a pool")
    if not names:
        raise InputError(f"A pool needs at least one {noun}.")
    for position, name in enumerate(names):
        limits.enforce(len(name), limits.POOL_LETTERS, f"letters in a {noun}'s name")
        if not name:
            raise InputError(f"Every {noun} needs a name.")
        if name in names[:position]:
            raise InputError(f"Two {noun}s are called “{name}”.")


def lettered(points: str, missed: Mapping[str, str]) -> Dataset:
    """Each point is one letter, and each classifier has the letters of those that it misses."""
    misses = np.array([[point in letters for point in points] for letters in missed.values()])
    return pool("", list(missed), list(points), misses)


def classifier_names(dataset: Dataset) -> list[str]:
    return [feature.name for feature in dataset.features]


def point_names(dataset: Dataset) -> list[str]:
    return [dataset.row_name(point) for point in range(len(dataset.train))]


def missed_points(dataset: Dataset, classifier: int) -> list[str]:
    return [dataset.row_name(point) for point in np.flatnonzero(dataset.train.columns[classifier]).tolist()]


def _changed(old: Dataset, classifiers: Sequence[str], points: Sequence[str], misses: np.ndarray) -> Dataset:
    return replace(pool(old.name, classifiers, points, misses), files=old.files)


def _first_free(offered: Iterable[str], taken: list[str]) -> str:
    return next(name for name in offered if name not in taken)


def tick(dataset: Dataset, classifier: int, point: int, missed: bool) -> Dataset:
    misses = dataset.train.columns.copy()
    misses[classifier, point] = missed
    return replace(dataset, train=replace(dataset.train, columns=misses))


def add_classifier(dataset: Dataset) -> Dataset:
    names = classifier_names(dataset)
    name = _first_free((f"h{number}" for number in count(len(names) + 1)), names)
    misses = np.pad(dataset.train.columns, ((0, 1), (0, 0)))
    return _changed(dataset, [*names, name], point_names(dataset), misses)


def add_point(dataset: Dataset) -> Dataset:
    names = point_names(dataset)
    lettering = ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))
    misses = np.pad(dataset.train.columns, ((0, 0), (0, 1)))
    return _changed(dataset, classifier_names(dataset), [*names, _first_free(lettering, names)], misses)


def remove_classifier(dataset: Dataset, classifier: int) -> Dataset:
    names = classifier_names(dataset)
    del names[classifier]
    return _changed(dataset, names, point_names(dataset), np.delete(dataset.train.columns, classifier, 0))


def remove_point(dataset: Dataset, point: int) -> Dataset:
    names = point_names(dataset)
    del names[point]
    return _changed(dataset, classifier_names(dataset), names, np.delete(dataset.train.columns, point, 1))


def rename_classifier(dataset: Dataset, classifier: int, name: str) -> Dataset:
    names = classifier_names(dataset)
    names[classifier] = name
    return _changed(dataset, names, point_names(dataset), dataset.train.columns)


def rename_point(dataset: Dataset, point: int, name: str) -> Dataset:
    names = point_names(dataset)
    names[point] = name
    return _changed(dataset, classifier_names(dataset), names, dataset.train.columns)
