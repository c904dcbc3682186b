"""The columns of X as features. Text is taken as the window takes a table's cells."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import UNSEEN, Feature
from boostviz.datasets.python.given import Given
from boostviz.datasets.python.values import text_of
from boostviz.datasets.tables.cells import class_order, is_missing, tidy
from boostviz.datasets.tables.levels import EXACT_BELOW, positions
from boostviz.datasets.tables.roles import Role, role_by_values
from boostviz.datasets.tables.table import Column, column_of_texts
from boostviz.errors import InputError

Cells = tuple[list[str], np.ndarray]  # a column's different texts, and each row's position among them
_CALLERS_OF_FIT = 5  # A warning names the user's own line.


class CellError(InputError, TypeError):
    """A cell holds a list, say. scikit-learn expects a TypeError for it, and certain words."""


def _positions_among(distinct: np.ndarray, column: np.ndarray) -> np.ndarray:
    """Whole numbers close together, as codes are, can be looked up without a search."""
    if not (len(distinct) and distinct[-1] - distinct[0] < len(column) and (distinct % 1 == 0).all()):
        return distinct.searchsorted(column)
    table = distinct.searchsorted(np.arange(distinct[0], distinct[-1] + 1))
    return table[(column - distinct[0]).astype(np.intp)]


def _cells(given: Given, f: int, name: str, as_numbers: bool = False) -> Cells:
    """A missing value is empty. With `as_numbers`, true and false are 1 and 0."""
    values: list[Any]
    if f not in given.worded and not (np.abs(given.columns[f]) >= EXACT_BELOW).any():
        numbers = np.unique(given.columns[f])
        values, entries = numbers.tolist(), _positions_among(numbers, given.columns[f])
    else:
        try:
            values, entries = given.values(f)
        except TypeError as error:
            raise CellError(
                f"Column “{name}” cannot be read ({error}). "
                "Each cell of the argument must be a string or a number."
            ) from None
    if as_numbers:
        values = [int(value) if isinstance(value, bool | np.bool_) else value for value in values]
    return [tidy(text_of(value)) for value in values], entries


def _text_column(given: Given, f: int, name: str) -> Column:
    return column_of_texts(name, *_cells(given, f, name, as_numbers=True))


def _numbers(column: Column) -> np.ndarray:
    if column.strays and column.codes is not None:
        row = int(np.isin(column.codes, column.strays).argmax())
        word = column.words[column.codes[row]][:60]
        raise InputError(
            f"Column “{column.name}” holds numbers, but row {row} has “{word}”. "
            "Correct it, or train with the column in `categorical`."
        )
    return column.numbers


def _codes(cells: Cells, categories: tuple[str, ...]) -> np.ndarray:
    texts, entries = cells
    exact = {name: float(k) for k, name in enumerate(categories)}
    others = [text for text in texts if text not in exact]
    for text, k in zip(others, positions(others, categories) if others else [], strict=True):
        exact[text] = np.nan if is_missing(text) else UNSEEN if k < 0 else k
    return np.array([exact[text] for text in texts])[entries]


def _as_category(given: Given, f: int, name: str) -> Feature:
    """Where the type lists the categories, “NA” is a region and not a gap."""
    cells = _cells(given, f, name)
    present = {text for text in cells[0] if (text if f in given.declared else not is_missing(text))}
    limits.enforce(len(present), limits.CATEGORIES, f"categories in column “{name}”")
    categories = tuple(sorted(present, key=class_order))
    given.columns[f] = _codes(cells, categories)
    return Feature(name, categories or None)


def _training_feature(given: Given, f: int, name: str, marked: bool) -> Feature:
    if marked or f in given.declared:
        return _as_category(given, f, name)
    if f not in given.worded:
        return Feature(name)
    column = _text_column(given, f, name)
    guess = role_by_values(column)
    if guess.role == Role.CATEGORY:
        return _as_category(given, f, name)
    if guess.role == Role.NUMBER:
        given.columns[f] = _numbers(column)
        return Feature(name, unit=column.unit)
    if column.strays or column.number_count:
        advice = "Make numbers of it, or name it in `categorical`."
        warnings.warn(f"Column “{name}” is set aside as {guess.reason}. {advice}", stacklevel=_CALLERS_OF_FIT)
    return Feature(name)


def training_features(given: Given, categorical: Iterable[int | str]) -> tuple[Feature, ...]:
    """Also completes `given.columns`. A column that is set aside keeps its place, with no values."""
    names = given.names or [f"x{f + 1}" for f in range(len(given.columns))]
    marked = _marked(categorical, len(names), given.names or [])
    features = []
    for f, name in enumerate(names):  # In Python 3.11 a comprehension would add to a warning's callers.
        features.append(_training_feature(given, f, name, marked[f]))
    _check_finite(given.columns, names)
    return tuple(features)


def matched_columns(given: Given, features: tuple[Feature, ...], idle: frozenset[int]) -> np.ndarray:
    """Further rows' values for the training rows' features."""
    for f, feature in enumerate(features):
        if f in idle:
            given.columns[f] = np.nan
        elif feature.categories is not None:
            given.columns[f] = _codes(_cells(given, f, feature.name), feature.categories)
        elif f in given.worded:
            given.columns[f] = _numbers(_text_column(given, f, feature.name))
    _check_finite(given.columns, [feature.name for feature in features])
    return given.columns


def _check_finite(columns: np.ndarray, names: list[str]) -> None:
    infinite = np.isinf(columns)
    if infinite.any():
        row, f = np.argwhere(infinite.T)[0]
        raise InputError(f"Row {row} of X holds an infinite value, in column “{names[f]}”.")


def _marked(categorical: Iterable[int | str], count: int, names: list[str]) -> list[bool]:
    """A flag per column, from names, positions or a mask."""
    is_list = isinstance(categorical, Iterable) and not isinstance(categorical, str)
    entries: list[Any] = list(categorical) if is_list else [None]
    if entries and all(isinstance(entry, bool | np.bool_) for entry in entries):
        if len(entries) != count:
            raise InputError(f"The categorical mask has {len(entries)} entries, but X has {count} columns.")
        return list(map(bool, entries))
    marked = [False] * count
    for entry in entries:
        if isinstance(entry, str) and entry not in names:
            raise InputError(f"categorical names “{entry}”, but X has no such column.")
        f = names.index(entry) if isinstance(entry, str) else entry
        # A repeated position is most likely a mask written with 0 and 1.
        if not isinstance(f, int | np.integer) or not -count <= f < count or marked[int(f)]:
            raise InputError(
                f"categorical must list names or different positions from 0 to {count - 1}, "
                f"or True or False for each column, not {categorical!r}."
            )
        marked[int(f)] = True
    return marked
