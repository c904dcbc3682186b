"""A labelled table as a frozen value."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from boostviz.datasets.holdout import held_rows
from boostviz.errors import InputError

UNSEEN = -1.0  # the code of a category that the training data lacks
_LEAST_WITH_EXPONENT = 1e10  # of whole numbers


@dataclass(frozen=True)
class Feature:
    name: str
    categories: tuple[str, ...] | None = None  # if set, a value is a position in it
    unit: str = ""  # the % or currency sign that the file's numbers had

    def text(self, value: float, digits: int = 6) -> str:
        if np.isnan(value):
            return "missing"
        if self.categories is None:
            if abs(value) < _LEAST_WITH_EXPONENT and value % 1 == 0:
                return f"{value:.0f}"
            return f"{value:.{digits}g}"
        return self.categories[int(value)] if value >= 0 else "other"


@dataclass(frozen=True)
class ImageCoding:
    """How a file held its images, so that test images and new ones are read alike."""

    kind: str  # of image set
    black: float
    white: float
    by_columns: bool
    flat: bool  # whether each image was one run of values
    width: int | None  # as given for images that are not square


@dataclass(frozen=True, eq=False)
class Samples:
    columns: np.ndarray  # float64, features × rows, NaN for missing
    labels: np.ndarray  # uint8 positions in the dataset's classes; or, if it has none, float64 numbers
    lines: np.ndarray  # each row's line in its file, or its number from 1; 0 for a row added by hand
    weights: np.ndarray | None = None  # float64 starting weights as given, not scaled; None if there are none
    names: np.ndarray | None = None  # UTF-8 bytes, empty for a row without a name; None if none has one

    @classmethod
    def of(
        cls,
        columns: np.ndarray,
        labels: np.ndarray,
        lines: np.ndarray | None = None,
        weights: np.ndarray | None = None,
        names: np.ndarray | None = None,
        as_numbers: bool = False,
    ) -> "Samples":
        lines = np.arange(1, len(labels) + 1) if lines is None else lines
        return cls(
            np.require(columns, float, ["C", "W"]),
            np.require(labels, float if as_numbers else np.uint8, ["C", "W"]),
            np.asarray(lines, np.int32),
            None if weights is None else np.require(weights, float, ["C", "W"]),
            names,
        )

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def weights_or_ones(self) -> np.ndarray:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def total_weight(self) -> float:
        return float(len(self) if self.weights is None else self.weights.sum())

    @property
    def names_or_blanks(self) -> np.ndarray:
        return np.zeros(len(self), np.bytes_) if self.names is None else self.names

    @property
    def source_order(self) -> np.ndarray:
        """Keys that sort the rows as their source had them, with those added by hand last."""
        return np.where(self.lines, self.lines, np.iinfo(np.int32).max)

    def take(self, rows: np.ndarray) -> "Samples":
        weights = None if self.weights is None else self.weights[rows]
        names = None if self.names is None else self.names[rows]
        return Samples(self.columns.take(rows, axis=1), self.labels[rows], self.lines[rows], weights, names)

    def joined(self, other: "Samples") -> "Samples":
        columns = np.hstack([self.columns, other.columns])
        weights = None
        if self.weights is not None or other.weights is not None:
            weights = np.append(self.weights_or_ones, other.weights_or_ones)
        names = None
        if self.names is not None or other.names is not None:
            names = np.append(self.names_or_blanks, other.names_or_blanks)
        labels = np.append(self.labels, other.labels)
        lines = np.append(self.lines, other.lines)
        return Samples.of(columns, labels, lines, weights, names, as_numbers=self.labels.dtype == float)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    features: tuple[Feature, ...]
    label: str
    classes: tuple[str, ...]  # of two, the second is the positive one; none where the labels are numbers
    train: Samples
    test: Samples | None = None
    holdout: float = 0.0  # above 0 if the test rows were split off from the same source
    image_shape: tuple[int, int] | None = None  # set if the features are pixels, row by row
    notes: tuple[str, ...] = ()  # what the reader set aside or merged
    files: tuple[Path, ...] = ()  # all that it was read from, which no output may replace; not saved
    weight_column: str | None = None  # the column that the starting weights came from
    name_column: str | None = None  # the column that the rows' names came from
    is_pool: bool = False  # whether it has classifiers in place of features and classes; see pools.py
    label_unit: str = ""  # the % or currency sign that labels which are numbers had
    image_coding: ImageCoding | None = None  # of images from a file
    missing_words: tuple[str, ...] | None = None  # if the user changed them; they hold for further files

    @property
    def has_numbers(self) -> bool:
        """Whether the labels are numbers to come close to, and not classes."""
        return not self.classes

    @property
    def task(self) -> str:
        """As options and reports name it."""
        return "numbers" if self.has_numbers else "classes"

    @cached_property
    def categorical(self) -> np.ndarray:
        return np.array([feature.categories is not None for feature in self.features], np.uint8)

    @cached_property
    def has_missing(self) -> list[bool]:
        return np.isnan(self.train.columns.min(axis=1, initial=0)).tolist()

    @cached_property
    def trainable(self) -> bool:
        """Whether two classes have training rows of weight above 0. A pool needs none, numbers one."""
        if self.is_pool:
            return True
        labels = self.train.labels
        if self.train.weights is not None:
            labels = labels[self.train.weights > 0]
        return len(labels) > 0 and (self.has_numbers or bool(labels.min() < labels.max()))

    def rows(self, test: bool) -> Samples:
        return self.test if test and self.test else self.train

    @cached_property
    def _row_numbers(self) -> dict[bool, np.ndarray]:
        if self.holdout and self.test:
            order = np.argsort(np.append(self.train.source_order, self.test.source_order), kind="stable")
            held = order >= len(self.train)
            return {test: np.flatnonzero(held == test) + 1 for test in (False, True)}
        return {test: np.arange(1, len(self.rows(test)) + 1) for test in (False, True)}

    def row_numbers(self, test: bool = False) -> np.ndarray:
        """From 1. Held-out rows count too, so that a hold-out renumbers nothing."""
        return self._row_numbers[test]

    def row_name(self, row: int, test: bool = False) -> str:
        names = self.rows(test).names
        if names is not None and names[row]:
            return str(names[row].decode(errors="replace"))
        return str(self.row_numbers(test)[row])

    @property
    def source_labels(self) -> np.ndarray:
        """Of the source's rows, held-out ones included."""
        if self.holdout and self.test:
            return np.append(self.train.labels, self.test.labels)
        return self.train.labels

    def class_counts(self) -> dict[str, int]:
        if self.has_numbers:
            return {}
        counts = np.bincount(self.source_labels, minlength=len(self.classes))
        return dict(zip(self.classes, counts.tolist(), strict=True))

    def with_holdout(self, fraction: float, seed: int = 0) -> "Dataset":
        """Test on that share of each class, drawn from the source's rows. Each class keeps a training row."""
        if not 0 <= fraction < 1:
            raise InputError(f"The hold-out must be at least 0 and below 1, not {fraction:g}.")
        rows = self.train
        if self.holdout and self.test:
            rows = rows.joined(self.test)
            rows = rows.take(np.argsort(rows.source_order, kind="stable"))
        if fraction == 0:
            return replace(self, train=rows, test=None, holdout=0.0)
        strata = np.zeros(len(rows), np.uint8) if self.has_numbers else rows.labels
        held = held_rows(strata, rows.weights_or_ones > 0, fraction, seed)
        train, test = rows.take(np.flatnonzero(~held)), rows.take(np.flatnonzero(held))
        return replace(self, train=train, test=test, holdout=fraction)

    def with_features(self, chosen: list[int]) -> "Dataset":
        train = replace(self.train, columns=self.train.columns[chosen])
        test = self.test and replace(self.test, columns=self.test.columns[chosen])
        return replace(self, features=tuple(self.features[f] for f in chosen), train=train, test=test)

    def telling_features(self) -> tuple[int, int]:
        """Two features worth plotting first: their class means lie far apart, and neither repeats
        the other.
        """
        if len(self.features) <= 2 or self.is_pool or not self.trainable:
            return 0, 1
        stride = self.train.columns.size // 500_000 + 1
        columns, labels = self.train.columns[:, ::stride], self.train.labels[::stride]
        if self.has_numbers:
            labels = labels > np.median(labels)
        with np.errstate(all="ignore"):
            present = np.maximum((~np.isnan(columns)).sum(axis=1, keepdims=True), 1)
            centred = np.nan_to_num(columns - np.nansum(columns, axis=1, keepdims=True) / present)
            length = np.linalg.norm(centred, axis=1, keepdims=True)  # 0 also for very tiny values
            unit = np.where(length > 0, centred / length, 0)
        merit = sum(unit[:, labels == k].sum(axis=1) ** 2 / (labels == k).sum() for k in np.unique(labels))
        merit = merit * np.where(self.categorical, 0.01, 1)
        first = int(np.argmax(merit))
        merit = merit * (np.abs(unit @ unit[first]) < 0.975)
        merit[first] = -1
        return first, int(np.argmax(merit))
