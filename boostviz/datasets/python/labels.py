"""y and the starting weights, as a Python user gives them."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from boostviz import limits
from boostviz.datasets.label_kind import LabelKind, are_numbers
from boostviz.datasets.python.values import as_array, distinct, floats, gaps, is_gap
from boostviz.datasets.tables.cells import number_text, parse_number
from boostviz.datasets.tables.levels import EXACT_BELOW
from boostviz.datasets.weights import check_weights
from boostviz.errors import InputError


def _flat(labels: np.ndarray, rows: int) -> np.ndarray:
    if labels.ndim == 2 and min(labels.shape) > 1:
        if labels.dtype.kind in "biuf" and np.isin(labels, (0, 1)).all() and (labels.sum(axis=1) == 1).all():
            raise InputError(
                f"y is one-hot, with {labels.shape[1]} columns. Give one label a row: y.argmax(axis=1)."
            )
        raise InputError(f"y has the shape {labels.shape}, but must have one label a row.")
    if labels.size != rows:
        raise InputError(f"X has {rows} rows but y has {labels.size} labels.")
    return labels.reshape(-1)


def label_array(y: Any, rows: int) -> np.ndarray:
    try:
        labels = _flat(as_array(y.toarray() if hasattr(y, "toarray") else y), rows)
        if isinstance(y, list | tuple) and labels.dtype.kind == "f" and (np.abs(labels) >= EXACT_BELOW).any():
            labels = np.asarray(y, object).reshape(-1)  # numpy has made floats of long whole numbers.
        has_gaps = any(map(is_gap, set(labels.tolist()))) if labels.dtype == object else gaps(labels).any()
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError("y must have one label a row: a number or a text.") from None
    if has_gaps:
        raise InputError(
            f"Some labels are missing, first in row {gaps(labels).argmax()}. Leave those rows out."
        )
    return labels


def weight_array(sample_weight: Any, rows: int, name: str = "sample_weight") -> np.ndarray | None:
    """A copy of the starting weights, not scaled. `name` is the argument's, for messages."""
    if sample_weight is None:
        return None
    try:
        weights = np.array(floats(as_array(sample_weight)))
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
    if labels.dtype.kind == "m":  # numpy counts a duration among the whole numbers.
        return False
    if labels.dtype.kind not in "iuf" and not all(isinstance(label, Real) for label in labels):
        return False
    if _two_classes(labels) is not None:
        return False
    found = np.unique(labels)
    if any(isinstance(end, Integral) and abs(int(end)) >= EXACT_BELOW for end in (found[0], found[-1])):
        return False  # Whole numbers that no float can hold are codes.
    numbers = found.astype(float)
    return are_numbers(numbers[np.isfinite(numbers)], len(labels), said)


def numbers_of(labels: np.ndarray) -> np.ndarray:
    """A copy, since later rounds are replayed from it."""
    if labels.dtype.kind == "c":
        raise InputError("y holds complex numbers, which have no order.")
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


def _sorted_classes(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if labels.dtype != object:
        return np.unique(labels, return_inverse=True)
    found, entries = distinct(labels.tolist())
    classes, codes = np.unique(np.fromiter(found, object), return_inverse=True)
    return classes, codes[entries]


def classes_of(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each label's position among them."""
    try:
        classes, codes = _two_classes(labels) or _sorted_classes(labels)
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


def class_values(names: tuple[str, ...]) -> np.ndarray:
    """A document's classes as a data frame would hold them: numbers or truths if all are, else texts."""
    if set(names) == {"False", "True"}:
        return np.array([name == "True" for name in names])
    numbers = [parse_number(name, ".") for name in names]
    if all(
        number is not None and number_text(number) == name
        for number, name in zip(numbers, names, strict=True)
    ):
        values = np.array(numbers, float)
        return values.astype(int) if all(name.lstrip("-").isdecimal() for name in names) else values
    return np.array(names)
