"""Read a Python user's rows and labels: lists, arrays, masked arrays and data frames."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import UNSEEN
from boostviz.datasets.label_kind import LabelKind, are_numbers
from boostviz.datasets.tables.levels import EXACT_BELOW
from boostviz.datasets.weights import check_weights
from boostviz.errors import InputError


@dataclass(frozen=True, eq=False)
class Schema:
    """What the training rows fix for all later ones."""

    names: list[Hashable] | None  # of a data frame's columns
    categorical: np.ndarray  # per feature
    long_codes: dict[int, dict[Any, int]]  # by feature: small codes for those that no float can hold

    def columns(self, X: Any) -> np.ndarray:
        """Features × rows."""
        if self.names is not None:
            X = _by_name(X, self.names)
        columns = _columns(X, len(self.categorical))
        self.shorten_codes(X, columns)
        return columns

    def shorten_codes(self, X: Any, columns: np.ndarray) -> None:
        for f, codes in self.long_codes.items():
            present = ~np.isnan(columns[f])
            columns[f, present] = [codes.get(value, UNSEEN) for value in _exact_values(X, columns, f)]


def training_columns(X: Any, categorical: Iterable[int]) -> tuple[np.ndarray, Schema]:
    columns = _columns(X)
    kinds = _marked(categorical, len(columns))
    long_codes = {}
    for f in np.flatnonzero(kinds).tolist():
        codes: Any = np.unique(columns[f])
        if (np.abs(codes) >= EXACT_BELOW).any():
            codes = sorted(set(_exact_values(X, columns, f)))
            long_codes[f] = {code: k for k, code in enumerate(codes)}
        limits.enforce(len(codes), limits.CATEGORIES, f"categories in column {f}")
    schema = Schema(_names(X), kinds, long_codes)
    schema.shorten_codes(X, columns)
    return columns, schema


def _names(X: Any) -> list[Hashable] | None:
    """A data frame's column names, whichever library it is from."""
    names = list(getattr(X, "columns", ()))
    if not names or not all(isinstance(name, Hashable) for name in names):
        return None
    if len(set(names)) < len(names):
        raise InputError(f"X has more than one column called “{max(names, key=names.count)}”.")
    return names


def _by_name(X: Any, wanted: list[Hashable]) -> Any:
    names = _names(X)
    if names is None:
        one_row = hasattr(X, "keys") and set(X.keys()) >= set(wanted)
        return [[X[name] for name in wanted]] if one_row else X
    if lacking := [name for name in wanted if name not in names]:
        raise InputError(f"X lacks the column “{lacking[0]}”, which the training rows have.")
    return X[wanted]


def _marked(categorical: Iterable[int], count: int) -> np.ndarray:
    """A flag per column, from positions or from a mask."""
    entries = list(categorical) if isinstance(categorical, Iterable) else [None]
    if entries and all(isinstance(entry, bool | np.bool_) for entry in entries):
        if len(entries) != count:
            raise InputError(f"The categorical mask has {len(entries)} entries, but X has {count} columns.")
        return np.array(entries, np.uint8)
    kinds = np.zeros(count, np.uint8)
    for entry in entries:
        # A repeated position is most likely a mask written with 0 and 1.
        if not isinstance(entry, int | np.integer) or not -count <= entry < count or kinds[int(entry)]:
            raise InputError(
                f"categorical must list different positions from 0 to {count - 1}, "
                f"or True or False for each column, not {categorical}."
            )
        kinds[int(entry)] = 1
    return kinds


def _exact_values(X: Any, columns: np.ndarray, f: int) -> list[Any]:
    """A feature's values as they were given, without the missing ones."""
    if names := _names(X):
        column = X[names[f]].to_list()  # The whole frame would pass through floats.
    else:
        column = np.asarray(X, object).reshape(-1, len(columns))[:, f]
    values = np.asarray(column, object)[~np.isnan(columns[f])]
    return [int(value) if isinstance(value, Integral) else float(value) for value in values]


def _is_missing(value: Any) -> bool:
    try:
        return value is None or value is np.ma.masked or bool(value != value)
    except TypeError:  # pandas' NA is neither true nor false.
        return True


def _gaps(values: np.ndarray) -> np.ndarray:
    if values.dtype == object:
        return np.fromiter(map(_is_missing, values.flat), bool).reshape(values.shape)
    return values != values


def _floats(X: Any) -> np.ndarray:
    if np.ma.isMaskedArray(X):
        X = np.where(np.ma.getmaskarray(X), np.nan, X.data)
    try:
        return np.asarray(X, float)
    except TypeError:
        values = np.asarray(X, object)
        return np.where(_gaps(values), np.nan, values).astype(float)


def _columns(X: Any, expected: int | None = None) -> np.ndarray:
    try:
        rows = _floats(X)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"X must be a table of numbers: {error}") from None
    if rows.ndim < 2:
        rows = rows.reshape((-1, 1) if expected in (None, 1) else (1, -1))
    if rows.ndim != 2 or not rows.size:
        raise InputError(f"X must be rows × features with at least one of each, not {rows.shape}.")
    if expected not in (None, rows.shape[1]):
        raise InputError(f"X has {rows.shape[1]} features, but the training rows have {expected}.")
    limits.enforce_shape(*rows.shape)
    # Always a copy, since later rounds are replayed from it. Blocks keep the transposition in cache.
    columns = np.empty(rows.shape[::-1])
    step = max(16_384 // rows.shape[1], 64)
    for first in range(0, len(rows), step):
        block = rows[first : first + step]
        if np.isinf(block).any():
            raise InputError(
                f"Row {first + np.isinf(block).any(axis=1).argmax()} of X holds an infinite value."
            )
        columns[:, first : first + step] = block.T
    return columns


def label_array(y: Any, rows: int) -> np.ndarray:
    labels = np.asarray(y).reshape(-1)
    if len(labels) != rows:
        raise InputError(f"X has {rows} rows but y has {len(labels)} labels.")
    given = labels
    if isinstance(y, list | tuple) and labels.dtype.kind in "USf":
        # numpy makes the word “nan” of a NaN among words, and may make floats of long whole numbers.
        given = np.asarray(y, object).reshape(-1)
        if labels.dtype.kind == "f" and (np.abs(labels) >= EXACT_BELOW).any():
            labels = given
    missing = _gaps(given)
    if np.ma.isMaskedArray(y):
        missing |= np.ma.getmaskarray(y).reshape(-1)
    if missing.any():
        raise InputError(f"Some labels are missing, first in row {missing.argmax()}. Leave those rows out.")
    return labels


def weight_array(sample_weight: Any, rows: int, name: str = "sample_weight") -> np.ndarray | None:
    """A copy of the starting weights, not scaled. `name` is the argument's, for messages."""
    if sample_weight is None:
        return None
    try:
        weights = np.array(_floats(sample_weight))
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold numbers: {error}") from None
    if weights.shape not in ((rows,), (rows, 1)):
        raise InputError(
            f"{name} must have one number for each of the {rows} rows, not the shape {weights.shape}."
        )
    weights = weights.reshape(rows)
    check_weights(weights, name, lambda row: f"Row {row} of {name} is {weights[row]:g}")
    return weights


def holds_numbers(labels: np.ndarray, said: LabelKind) -> bool:
    """With a method that needs classes, any labels are classes: `classes_of` refuses too many."""
    if said != LabelKind.UNSAID:
        return said == LabelKind.NUMBERS
    if labels.dtype.kind not in "iuf" and not all(isinstance(label, Real) for label in labels):
        return False
    if _two_classes(labels) is not None:
        return False
    distinct = np.unique(labels)
    if any(isinstance(end, Integral) and abs(int(end)) >= EXACT_BELOW for end in (distinct[0], distinct[-1])):
        return False  # Whole numbers that no float can hold are codes.
    numbers = distinct.astype(float)
    return are_numbers(numbers[np.isfinite(numbers)], len(labels), said)


def numbers_of(labels: np.ndarray) -> np.ndarray:
    """A copy, since later rounds are replayed from it."""
    try:
        numbers = labels.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"The labels must be numbers: {error}") from None
    if (faulty := ~(np.abs(numbers) <= limits.NUMBER)).any():
        row = faulty.argmax()
        raise InputError(f"The label in row {row} is {numbers[row]:g}. The limit is ±{limits.NUMBER:g}.")
    return numbers


def _two_classes(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """Much faster than sorting a million labels."""
    classes = np.unique(labels[:: max(len(labels) // 1000, 1)])
    if len(classes) == 2 and ((second := labels == classes[1]) | (labels == classes[0])).all():
        return classes, second.view(np.uint8)
    return None


def classes_of(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each label's position among them."""
    try:
        classes, codes = _two_classes(labels) or np.unique(labels, return_inverse=True)
    except TypeError:
        raise InputError("The labels cannot be sorted. Do they mix words and numbers?") from None
    limits.enforce(len(classes), limits.CLASSES, "classes (is the label continuous?)")
    return classes, codes.astype(np.uint8)


def known_codes(labels: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Each test label's position among the training classes."""
    found, codes = classes_of(labels)
    position = {name: k for k, name in enumerate(classes.tolist())}
    if unknown := [name for name in found.tolist() if name not in position]:
        raise InputError(f"The test labels hold a class that the training labels lack: {unknown[0]}.")
    return np.array([position[name] for name in found.tolist()], np.uint8)[codes]
