"""Read a pool of classifiers: a table whose first header cell is `classifier`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product
from statistics import mode
from typing import NamedTuple

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.files import text_stream
from boostviz.datasets.pools import pool
from boostviz.datasets.tables.cells import is_missing, tidy
from boostviz.datasets.tables.records import SEPARATORS, SPACES, is_filler, records
from boostviz.datasets.tables.source import Source
from boostviz.errors import InputError

_KEYWORD = "classifier"
_MOST_TITLE_LINES = 30
_MOST_MARKS = 2  # A full table with more different cells than this holds values, not marks.
# Any mark means "misses", but whoever writes one of these means the opposite.
_DENIALS = {"0", "0.0", "0,0", "no", "false", "-", "–", "—", "ok", "right", "correct"}


class _Header(NamedTuple):
    line: int
    separator: str
    quote: str
    margin: int  # unnamed columns on the left
    points: list[str]


class _Row(NamedTuple):
    line: int
    name: str
    marks: list[str]
    set_apart: bool  # by an empty line above it


def _lines(source: Source) -> Iterator[str]:
    stream = text_stream(source.data, source.encoding)
    return chain([stream.readline().removeprefix("\ufeff")], stream)


def _header(source: Source, separator: str, quote: str) -> _Header | None:
    """Only narrower lines, such as titles, may stand above it."""
    widest = 1
    with suppress(InputError, UnicodeError):  # Then it is no pool, and the table reader names the fault.
        for _, line, written in records(islice(_lines(source), _MOST_TITLE_LINES), separator, quote):
            cells = [tidy(cell) for cell in written]
            filled = [c for c, cell in enumerate(cells) if cell]
            if len(filled) > widest and cells[filled[0]].lower() == _KEYWORD:
                return _Header(line, separator, quote, filled[0], cells[filled[0] + 1 : filled[-1] + 1])
            widest = max(widest, len(filled))
    return None


def _rows(source: Source, header: _Header) -> Iterator[_Row]:
    set_apart = False
    body = islice(_lines(source), header.line, None)
    for line, _, written in records(body, header.separator, header.quote, header.line + 1):
        name, *marks = [tidy(cell) for cell in written[header.margin :]] or [""]
        if is_filler([name, *marks]):
            set_apart = True
        else:
            # Typed rows often stop at their last mark.
            yield _Row(line, name, marks + [""] * (len(header.points) - len(marks)), set_apart)
            set_apart = False


def _holds_values(rows: list[_Row], points: int) -> bool:
    cells = {cell for row in rows for cell in row.marks[:points]}
    return "" not in cells and len(cells) > _MOST_MARKS


def _check(row: _Row, points: list[str]) -> None:
    if not row.name:
        raise InputError(f"Line {row.line} has marks, but its first cell names no classifier.")
    if any(row.marks[len(points) :]):
        raise InputError(f"Line {row.line} has a mark beyond the last point, “{points[-1]}”.")
    for point, mark in zip(points, row.marks, strict=False):
        if mark and (mark.lower() in _DENIALS or is_missing(mark)):
            raise InputError(
                f"Line {row.line} has “{mark}” under “{point}”. In a pool any mark means that the "
                "classifier misses the point, so leave the cell empty where it does not."
            )


def _odd_marks(rows: list[_Row], points: list[str]) -> list[str]:
    """A column of remarks or a row of totals would pass for misses, so the first unusual mark is named."""
    marks = [
        (row, point, mark) for row in rows for point, mark in zip(points, row.marks, strict=False) if mark
    ]
    usual = mode([mark.lower() for *_, mark in marks] or [""])
    return [
        f"Any mark counts as a miss, even “{mark}” on line {row.line}, under the point “{point}”."
        for row, point, mark in marks
        if mark.lower() != usual
    ][:1]


def read_pool(source: Source) -> Dataset | None:
    """None if it is some other table."""
    # Spaces cannot set off an empty cell.
    dialects = product([separator for separator in SEPARATORS if separator != SPACES], "\"'")
    header = next(filter(None, (_header(source, *dialect) for dialect in dialects)), None)
    if header is None:
        return None
    try:
        rows = list(islice(_rows(source, header), limits.POOL_CLASSIFIERS + _MOST_TITLE_LINES))
    except UnicodeError:
        raise InputError(f"“{source.name}” is not {source.encoding} text.") from None
    if _holds_values(rows, len(header.points)):
        return None
    last_marked = max((at for at, row in enumerate(rows) if any(row.marks)), default=len(rows))
    end = next((at for at, row in enumerate(rows) if at > last_marked and row.set_apart), len(rows))
    notes = [f"Skipped the remarks from line {rows[end].line} on."] if end < len(rows) else []
    rows = rows[:end]
    if len(rows) > limits.POOL_CLASSIFIERS:
        raise InputError(f"Too many classifiers in a pool: the limit is {limits.POOL_CLASSIFIERS:,}.")
    for row in rows:
        _check(row, header.points)
        if not any(row.marks):
            notes.append(f"Line {row.line} is taken as a classifier, “{row.name}”, that misses no point.")
    misses = np.array([[bool(mark) for mark in row.marks[: len(header.points)]] for row in rows])
    dataset = pool(source.name, [row.name for row in rows], header.points, misses)
    return replace(dataset, notes=(*notes, *_odd_marks(rows, header.points)), files=source.files)
