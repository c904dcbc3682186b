"""Single values from Python: which are missing, and what the others are called."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from boostviz.datasets.tables.cells import number_text

Distinct = tuple[list[Any], np.ndarray]  # the different values, and each row's position among them


def is_gap(value: Any) -> bool:
    try:
        return value is None or value is np.ma.masked or bool(value != value)
    except TypeError:  # pandas' NA is neither true nor false.
        return True


def gaps(values: np.ndarray) -> np.ndarray:
    if values.dtype == object:
        return np.fromiter(map(is_gap, values.flat), bool, values.size).reshape(values.shape)
    return values != values


def as_array(given: Any) -> np.ndarray:
    """With None under a mask. Words beside numbers stay apart, where numpy would make words of all."""
    if np.ma.isMaskedArray(given):
        gap: Any = np.nan if given.dtype.kind == "f" else None
        return np.where(np.ma.getmaskarray(given), gap, given.data)
    if str(getattr(given, "dtype", "")).endswith("Int128"):  # polars has them, and numpy does not.
        return np.array(given.to_list(), object)
    values = np.asarray(given)
    is_worded = values.dtype.kind in "US" and isinstance(given, list | tuple)
    return np.asarray(given, object) if is_worded else values


def floats(values: np.ndarray) -> np.ndarray:
    """NaN where a value is missing. Raises TypeError, ValueError or OverflowError where one is no number."""
    if values.dtype.kind == "c":
        raise TypeError("complex numbers have no order")
    try:
        return np.asarray(values, float)
    except TypeError:
        return np.where(gaps(values), np.nan, values).astype(float)


def text_of(value: Any) -> str:
    """As a table's cell would have it: 3.0 is “3”, and a missing value is empty."""
    if is_gap(value):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, bool | Integral) or not isinstance(value, Real):
        return str(value)
    return number_text(float(value))


def distinct(values: list[Any]) -> Distinct:
    """Hashing is faster than sorting objects."""
    position = {value: k for k, value in enumerate(dict.fromkeys(values))}
    return list(position), np.fromiter(map(position.__getitem__, values), np.intp, len(values))
