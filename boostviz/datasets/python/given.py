"""X as it was given, before any column is called a number or a category."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boostviz import limits
from boostviz.datasets.python.values import Distinct, as_array, distinct, floats
from boostviz.errors import InputError
from boostviz.threads import MOST_THREADS, spread

_NO_NUMBERS = TypeError, ValueError, OverflowError


@dataclass(frozen=True, eq=False)
class Given:
    columns: np.ndarray  # features × rows; a copy, since later rounds are replayed from it
    values: Callable[[int], Distinct]  # of one column, exactly as they were given
    worded: frozenset[int] = frozenset()  # the columns that are not plain numbers, and are still NaN
    declared: frozenset[int] = frozenset()  # those of them whose type says that they are categories
    names: list[str] | None = None  # of a data frame's columns


def check_shape(rows: int, features: int) -> None:
    if not rows or not features:
        raise InputError(f"X must be rows × features with at least one of each, not {rows, features}.")
    limits.enforce_shape(rows, features)


def given_array(X: Any, features: int | None = None) -> Given:
    """A flat X is one feature, or one row if several `features` are expected."""
    if hasattr(X, "toarray"):
        return _sparse(X)
    try:
        rows = as_array(X)
    except ValueError:
        raise InputError("X must be rows × features, but its rows differ in length.") from None
    if rows.ndim == 0 and rows.dtype.kind in "OUS":
        raise InputError(f"X must be an array, a list of rows or a data frame, not {type(X).__name__}.")
    if rows.ndim < 2:
        rows = rows.reshape((-1, 1) if features in (None, 1) else (1, -1))
    if rows.ndim > 2:
        raise InputError(f"X must be rows × features, not {rows.shape}. Try X.reshape(len(X), -1).")
    if rows.dtype.kind == "c":
        raise InputError("X holds complex numbers, which have no order.")
    check_shape(*rows.shape)

    def values(f: int) -> Distinct:
        # In a list, numpy would round long whole numbers that stand beside fractions.
        exact = np.asarray(X, object).reshape(rows.shape) if isinstance(X, list | tuple) else rows
        return distinct(exact[:, f].tolist())

    try:
        return Given(_transposed(floats(rows)), values)
    except _NO_NUMBERS:
        return _by_column(list(rows.T), values)


def given_records(X: np.ndarray, names: list[str]) -> Given:
    """Some fields of a structured array."""
    check_shape(X.size, len(names))
    arrays = [as_array(X[name]) for name in names]
    if any(array.ndim != 1 for array in arrays):
        raise InputError("A structured X must have one record a row, and one value in each field.")
    return replace(_by_column(arrays, lambda f: distinct(arrays[f].tolist())), names=names)


def _sparse(X: Any) -> Given:
    if X.ndim != 2:
        raise InputError(f"A sparse X must be rows × features, not {X.shape}.")
    check_shape(*X.shape)
    columns = X.T.astype(float).toarray(order="C")
    return Given(columns, lambda f: distinct(X.tocsc()[:, [f]].toarray().ravel().tolist()))


def _transposed(rows: np.ndarray) -> np.ndarray:
    """Blocks keep the transposition in cache."""
    columns = np.empty(rows.shape[::-1])
    step = max(16_384 // rows.shape[1], 64)
    share = step * -(-len(rows) // (step * MOST_THREADS))

    def copy(start: int) -> None:
        for first in range(start, min(start + share, len(rows)), step):
            columns[:, first : first + step] = rows[first : first + step].T

    spread(copy, range(0, len(rows), share), rows.size // 10)
    return columns


def _by_column(arrays: list[np.ndarray], values: Callable[[int], Distinct]) -> Given:
    columns = np.full((len(arrays), len(arrays[0])), np.nan)
    worded = set()
    for f, array in enumerate(arrays):
        try:
            columns[f] = floats(array)
        except _NO_NUMBERS:
            worded.add(f)
    return Given(columns, values, frozenset(worded))
