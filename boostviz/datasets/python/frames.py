"""Data frames of any library, through narwhals, and other things whose columns have names."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from boostviz.datasets.python.given import Given, check_shape, given_array, given_records
from boostviz.datasets.python.values import Distinct, distinct
from boostviz.datasets.tables.roles import listing
from boostviz.errors import InputError

if TYPE_CHECKING:
    from narwhals import DataFrame, Series


def as_frame(X: Any) -> "DataFrame[Any] | None":
    if isinstance(X, np.ndarray | list | tuple):  # They need not wait for the import.
        return None
    import narwhals as nw

    try:
        frame = nw.from_native(X, pass_through=True)
    except nw.exceptions.DuplicateError:
        raise _repeated(list(X.columns)) from None
    if isinstance(frame, nw.LazyFrame):
        raise InputError("X is a lazy frame. Collect it first.")
    if not isinstance(frame, nw.DataFrame):
        return None
    if len(set(names := column_names(frame))) < len(names):  # pandas tells 1 from "1".
        raise _repeated(names)
    return frame


def _repeated(names: list[Any]) -> InputError:
    return InputError(f"X has more than one column called “{max(names, key=names.count)}”.")


def column_keys(X: Any) -> list[Any] | None:
    """As they are, which need not be texts. None if X has no named columns."""
    if isinstance(X, np.ndarray) and X.dtype.names:
        return list(X.dtype.names)
    frame = as_frame(X)
    return None if frame is None else list(frame.columns)


def column_names(frame: "DataFrame[Any]") -> list[str]:
    return list(map(str, frame.columns))


def label_apart(X: Any, y: Any) -> tuple[Any, Any]:
    """y may be the name of a column, which is then no feature."""
    if not isinstance(y, str):
        return X, y
    frame = as_frame(X)
    if frame is None:
        raise InputError(f"y is the name “{y}”, but X is no data frame and has no such column.")
    if y not in frame.columns:
        raise InputError(f"X has no column “{y}”. It has {listing(column_names(frame), 12)}.")
    return frame.drop(y).to_native(), frame.get_column(y).to_native()


def given_for_training(X: Any) -> Given:
    """All of any X. A series is one column, which keeps its name and its type."""
    if (keys := column_keys(X)) is not None:
        return given_columns(X, keys)
    if not hasattr(X, "to_frame"):
        return given_array(X)
    given = given_for_training(X.to_frame())
    return replace(given, names=None) if X.name in (None, "") else given


def given_columns(X: Any, keys: list[Any]) -> Given:
    """Those of its `column_keys` that are wanted."""
    frame = as_frame(X)
    return given_records(X, keys) if frame is None else _given_frame(frame, keys)


def _given_frame(frame: "DataFrame[Any]", keys: list[Any]) -> Given:
    import narwhals as nw

    series = [frame.get_column(key) for key in keys]
    check_shape(len(frame), len(series))
    columns = np.empty((len(series), len(frame)))
    worded = set()
    declared = set()
    for f, each in enumerate(series):
        kind = each.dtype
        if kind.is_numeric() or kind == nw.Boolean:
            columns[f] = (each if kind == nw.Float64 else each.cast(nw.Float64)).to_numpy()
            continue
        columns[f] = np.nan
        worded.add(f)
        if kind == nw.Categorical or kind == nw.Enum:
            declared.add(f)

    @lru_cache(1)  # A text column is read to tell its role, then to code it.
    def values(f: int) -> Distinct:
        return _distinct(series[f])

    return Given(columns, values, frozenset(worded), frozenset(declared), [str(each.name) for each in series])


def _distinct(series: "Series[Any]") -> Distinct:
    """The frame's own library tells texts apart faster than Python does."""
    import narwhals as nw

    if series.dtype not in (nw.String, nw.Categorical, nw.Enum):
        return distinct(series.to_list())
    if series.implementation.is_pandas():
        entries, found = series.to_native().factorize(use_na_sentinel=False)
        return found.tolist(), entries
    texts = series.cast(nw.String).fill_null("")
    values = texts.unique(maintain_order=True).to_list()
    return values, texts.replace_strict(values, list(range(len(values))), return_dtype=nw.Int64).to_numpy()
