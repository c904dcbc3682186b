"""Data frames of any library, through narwhals."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from boostviz.datasets.python.given import Given, check_shape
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
        names = list(X.columns)
        raise InputError(f"X has more than one column called “{max(names, key=names.count)}”.") from None
    if isinstance(frame, nw.LazyFrame):
        raise InputError("X is a lazy frame. Collect it first.")
    return frame if isinstance(frame, nw.DataFrame) else None


def column_keys(X: Any) -> list[Any] | None:
    """As they are, which need not be texts. None if X has no named columns."""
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


def given_frame(frame: "DataFrame[Any]", wanted: list[int] | None = None) -> Given:
    """All columns, or those at some positions."""
    import narwhals as nw

    keys = frame.columns
    series = [frame.get_column(keys[c]) for c in (range(len(keys)) if wanted is None else wanted)]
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
    return Given(
        columns,
        lru_cache(1)(
            lambda f: _distinct(series[f])
        ),  # A text column is read to tell its role, then to code it.
        frozenset(worded),
        frozenset(declared),
        [str(each.name) for each in series],
    )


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
