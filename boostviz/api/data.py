"""A Python user's X and y as the `Dataset` that the window would have."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boostviz.datasets.dataset import Dataset, Samples
from boostviz.datasets.label_kind import LabelKind
from boostviz.datasets.pools import OUTCOMES
from boostviz.datasets.python import labels
from boostviz.datasets.python.features import training_features
from boostviz.datasets.python.frames import given_for_training, label_apart
from boostviz.datasets.python.schema import Schema
from boostviz.datasets.python.values import text_of
from boostviz.datasets.tables.names import MOST_LETTERS, MOST_ROWS_UNASKED
from boostviz.engine.learners.pool import RIGHT
from boostviz.errors import InputError

_NAME = "Data from Python"


@dataclass(frozen=True, eq=False)
class Data:
    dataset: Dataset
    schema: Schema
    classes: np.ndarray  # as the user has them, where the dataset has their names; empty for numbers

    def with_positive(self, positive: object) -> "Data":
        """Make that class the second of two, which is +1."""
        if len(self.classes) != 2:
            raise InputError("Only one of two classes can be the positive one.")
        first, second = self.classes.tolist()
        if positive not in (first, second):
            raise InputError(f"There is no class {positive!r}. The classes are {first!r} and {second!r}.")
        if positive == second:
            return self
        train = replace(self.dataset.train, labels=1 - self.dataset.train.labels)
        dataset = replace(self.dataset, classes=self.dataset.classes[::-1], train=train)
        return Data(dataset, self.schema, self.classes[::-1])

    def with_test(self, test: tuple[Any, ...]) -> "Data":
        if not isinstance(test, tuple | list) or len(test) not in (2, 3):
            raise InputError("test must be a pair: (X, y), or (X, y, weights).")
        X, y = label_apart(*test[:2])
        columns = self.schema.columns(X)
        rows = columns.shape[1]
        given = labels.label_array(y, rows)
        as_numbers = self.dataset.has_numbers
        codes = labels.numbers_of(given) if as_numbers else labels.known_codes(given, self.classes)
        weights = labels.weight_array(test[2], rows, "The test rows' weights") if len(test) == 3 else None
        samples = Samples.of(
            columns, codes, weights=weights, names=_row_names(X, rows), as_numbers=as_numbers
        )
        return replace(self, dataset=replace(self.dataset, test=samples))


def _row_names(X: Any, rows: int) -> np.ndarray | None:
    """A pandas frame's index, by which its owner finds a row again."""
    index = getattr(X, "index", None)
    if index is None or callable(index) or rows > MOST_ROWS_UNASKED or len(index) != rows:
        return None
    return np.array([str(key)[:MOST_LETTERS].encode(errors="replace") for key in index], np.bytes_)


def labelled_data(
    X: Any, y: Any, sample_weight: Any, categorical: Iterable[int | str], said: LabelKind
) -> Data:
    X, y = label_apart(X, y)
    given = given_for_training(X)
    features = training_features(given, categorical)
    rows = given.columns.shape[1]
    weights = labels.weight_array(sample_weight, rows)
    classes, codes = _classes_and_codes(labels.label_array(y, rows), weights, said)
    train = Samples.of(given.columns, codes, None, weights, _row_names(X, rows), as_numbers=not len(classes))
    label = text_of(getattr(y, "name", None)) or "y"
    dataset = Dataset(_NAME, features, label, tuple(map(text_of, classes.tolist())), train)
    return Data(dataset, Schema.of(dataset, named=given.names is not None), classes)


def _classes_and_codes(
    given: np.ndarray, weights: np.ndarray | None, said: LabelKind
) -> tuple[np.ndarray, np.ndarray]:
    if labels.holds_numbers(given, said):
        return np.empty(0), labels.numbers_of(given)
    classes, codes = labels.classes_of(given)
    if weights is None:
        return classes, codes
    # A class of weight 0 is as good as absent. Its rows stay in their places, and count for nothing.
    weighed = np.bincount(codes, weights) > 0
    return classes[weighed], np.where(weighed, weighed.cumsum() - 1, 0).astype(np.uint8)[codes]


def pool_data(X: Any, sample_weight: Any) -> Data:
    """X is points × classifiers."""
    given = given_for_training(X)
    if not np.isin(given.columns, (0, 1)).all():
        raise InputError("A pool's X holds 1 where a classifier misses a point, and 0 everywhere else.")
    classifiers, points = given.columns.shape
    features = training_features(
        replace(given, names=given.names or [f"h{c + 1}" for c in range(classifiers)]), ()
    )
    weights = labels.weight_array(sample_weight, points)
    train = Samples.of(given.columns, np.full(points, RIGHT), None, weights, _row_names(X, points))
    dataset = Dataset(_NAME, features, "", OUTCOMES, train, is_pool=True)
    return Data(dataset, Schema.of(dataset, named=given.names is not None), np.array(OUTCOMES))
