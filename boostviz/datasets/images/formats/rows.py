"""A table with one image a row, and its label first, last, or as one-hot columns after the pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images import grey
from boostviz.datasets.images.formats.axes import is_square
from boostviz.datasets.images.formats.stack import Stack, unflattened
from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.column_facts import truths
from boostviz.datasets.tables.levels import levels
from boostviz.datasets.tables.loading import open_table
from boostviz.datasets.tables.one_hot import are_one_hot
from boostviz.datasets.tables.roles import Role, find_column, guess_roles
from boostviz.datasets.tables.table import Column, Table
from boostviz.datasets.tables.values import Reading, column_numbers
from boostviz.errors import InputError
from boostviz.task import Task

_LABEL_NAMES = ("label", "class", "target", "digit")
SMALLEST_SIDE = 4  # Four or nine values are measurements.
_PLAIN_SIDE = 8
_SAMPLE_ROWS = 300


@dataclass(frozen=True)
class _Parts:
    pixels: list[Column]
    label: Column | None = None
    one_hot: tuple[Column, ...] = ()


def read_rows(path: Path, label: str | None, width: int | None, task: Task) -> Stack:
    table = open_table(path, task=task)
    parts = _parts(table, label, width)
    if not width and len(parts.pixels) < SMALLEST_SIDE**2:
        raise InputError(
            f"“{path.name}” has only {len(table.columns)} columns, too few for an image a row. "
            "Open it as a table or, if these are images, give their width."
        )
    values = np.array([column_numbers(table, column, Reading(), []) for column in parts.pixels], ndmin=2)
    if (gaps := np.isnan(values).any(axis=0)).any():
        raise InputError(f"Line {table.lines[gaps.argmax()]} lacks a pixel's value.")
    return Stack(unflattened(values.T, width), _labels(table, parts), was_flat=True)


def _labels(table: Table, parts: _Parts) -> list[str] | None:
    if parts.label:
        _refuse_rare_words(table, parts.label)
        found = levels(parts.label, match_case=True)
        if (found.codes < 0).any():
            raise InputError(f"Line {table.lines[found.codes.argmin()]} has no label.")
        return [found.names[code] for code in found.codes.tolist()]
    if parts.one_hot:
        names = [column.written or str(k) for k, column in enumerate(parts.one_hot)]
        return [names[k] for k in _hot(parts.one_hot).tolist()]
    return None


def _refuse_rare_words(table: Table, label: Column) -> None:
    """Among digits, a rare word is a fault and no class."""
    if label.codes is None or not label.number_count:
        return
    rows = np.flatnonzero(np.isin(label.codes, label.strays))
    if 0 < len(rows) <= max(len(table.lines) // 100, 1) < label.number_count:
        word = label.words[label.codes[rows[0]]][:40]
        raise InputError(f"Line {table.lines[rows[0]]} has the label “{word}”, but the others are numbers.")


def _parts(table: Table, said: str | None, width: int | None) -> _Parts:
    """If the columns make an image with none to spare, there are no labels."""
    columns = [column for column in table.columns if column.number_count or column.strays]
    label = _named_label(table, said)
    has_id = table.layout.header and guess_roles(table, len(table.columns) - 1)[0].role in (
        Role.IGNORED,
        Role.NAME,
    )
    if has_id and table.columns[0] in columns and not _fills_image(len(columns) - bool(label), width):
        columns = columns[1:]
    columns = [column for column in columns if column is not label]
    if parts := _with_one_hot(columns, label, width):
        return parts
    if label or len(columns) < 3 or _fills_image(len(columns), width):
        return _Parts(columns, label)
    label = _label_at_an_end(columns)
    return _Parts([column for column in columns if column is not label], label)


def _fills_image(pixels: int, width: int | None) -> bool:
    return pixels % width == 0 if width else is_square(pixels)


def _named_label(table: Table, said: str | None) -> Column | None:
    if said is None:
        return next((column for column in table.columns if name_key(column.written) in _LABEL_NAMES), None)
    ends = {"first": 0, "last": -1}
    return table.columns[ends[said] if said in ends else find_column(table, said)]


def _label_at_an_end(columns: list[Column]) -> Column:
    """The end that is less like a pixel. A corner of an image is mostly blank."""
    inner = np.array([column.numbers[:_SAMPLE_ROWS] for column in columns[1:-1]])
    darkest, brightest = np.fmin.reduce(inner, axis=None), np.fmax.reduce(inner, axis=None)

    def evidence(column: Column, neighbour: Column) -> tuple[float, ...]:
        """The strongest sign comes first."""
        values, counts = np.unique(column.numbers[~np.isnan(column.numbers)], return_counts=True)
        has_words = len(column.strays) > 0 and 2 * column.number_count < len(column.numbers)
        could_be_classes = 0 < len(values) <= limits.CLASSES and not (values % 1).any()
        is_no_grey = bool(((values < darkest) | (values > brightest)).any())
        varies = len(values) > 1
        is_spread = counts.max(initial=0) <= 0.8 * counts.sum()
        unlike_neighbour = np.mean(column.numbers != neighbour.numbers)
        return has_words, could_be_classes, varies, is_no_grey, is_spread, -len(values), unlike_neighbour

    first, last = columns[0], columns[-1]
    return first if evidence(first, columns[1]) >= evidence(last, columns[-2]) else last


def _with_one_hot(columns: list[Column], label: Column | None, width: int | None) -> _Parts | None:
    """The largest image that leaves one-hot columns over. A column may give the same label as a digit."""
    most = len(columns) - 2
    sizes: Sequence[int]
    if width:
        sizes = range(most - most % width, 0, -width)[: limits.CLASSES]
    else:
        sizes = [side * side for side in range(math.isqrt(max(most, 0)), SMALLEST_SIDE - 1, -1)]
    for size in sizes:
        pixels, rest = columns[:size], columns[size:]
        # With a digit first, the last pixel is blank and would pass for a class that never occurs.
        if _is_one_hot(rest[1:]) and _agree(columns[0], rest[1:]) and len(set(_hot(rest[1:]))) > 1:
            return _Parts(columns[1 : size + 1], label or columns[0])
        if _is_one_hot(rest):
            return _Parts(pixels, label, tuple(rest))
        for digit, one_hot in ((rest[-1], rest[:-1]), (rest[0], rest[1:])):
            if _is_one_hot(one_hot) and _agree(digit, one_hot):
                return _Parts(pixels, label or digit)
    return None


def _is_one_hot(columns: Sequence[Column]) -> bool:
    return 2 <= len(columns) <= limits.CLASSES and are_one_hot(columns)


def _hot(columns: Sequence[Column]) -> np.ndarray:
    return np.argmax(np.array([truths(column) for column in columns]), axis=0)


def _agree(label: Column, one_hot: Sequence[Column]) -> bool:
    codes, hot = levels(label).codes.tolist(), _hot(one_hot).tolist()
    return len(set(zip(codes, hot, strict=True))) == len(set(codes)) == len(set(hot))


def plain_side(table: Table) -> int | None:
    """The side of the images, if the table plainly has one in each row."""
    if len(table.columns) < _PLAIN_SIDE**2:
        return None
    pixels = _parts(table, None, None).pixels
    rows = np.array([column.numbers[:_SAMPLE_ROWS] for column in pixels]).T
    if len(pixels) < _PLAIN_SIDE**2 or not is_square(len(pixels)) or not (abs(rows) < limits.NUMBER).all():
        return None
    images = unflattened(rows, None)
    is_grey = grey.likely_range(grey.extremes(images)) in grey.USUAL
    return len(images[0]) if is_grey and (_has_margins(images) or _has_rows(images)) else None


def with_image_hint(dataset: Dataset, table: Table) -> Dataset:
    """For the command line, where nobody can be asked."""
    if side := plain_side(table):
        hint = f"Each row looks like a {side}×{side} image. To read them as images, add --preset pixels."
        return replace(dataset, notes=(*dataset.notes, hint))
    return dataset


def _has_margins(images: np.ndarray) -> bool:
    """Whether the left and right edges vary far less than the rest, as around a digit."""
    spread = images.var(axis=0)
    return bool(max(spread[:, 0].mean(), spread[:, -1].mean()) < spread.mean() / 2)


def _has_rows(images: np.ndarray) -> bool:
    """Whether a pixel is far more like the one below it than like one half a row on, as in a photograph."""
    side = images.shape[2]
    runs = (images - images.mean(axis=0)).reshape(len(images), -1)
    below, across = (np.square(runs[:, step:] - runs[:, :-step]).mean() for step in (side, side // 2))
    return bool(below < 0.7 * across)
