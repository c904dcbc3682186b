"""LIBSVM and SVMlight: on each line a label, then “index:value” for the features that are not 0."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from boostviz import limits
from boostviz.datasets.formats.declaration import Attribute, Declaration, Kind, Stored, Use
from boostviz.errors import InputError
from boostviz.task import Task

# No group is possessive: in early Python 3.11 one that fails halfway keeps what it has read.
_NUMBER = r"[+-]?+(?:(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?+\d++)?|nan|NaN)"
_PAIR = rf"\d{{1,15}}+:{_NUMBER}(?:\s++|$)"
_LINE = re.compile(rf"\s*+(?:([^\s:]++)(?:\s++|$))?(?:qid:\d++(?:\s++|$))?((?:{_PAIR})*)", re.ASCII)
_LABELS = re.compile(rf"{_NUMBER}(?:,{_NUMBER})*")
_FEATURE = re.compile(r"feature \d+")
_CHUNK_CHARACTERS = 200_000


class _Chunk(NamedTuple):
    lines: list[int]
    labels: list[str]
    counts: list[int]  # of each line's pairs
    indices: np.ndarray
    values: np.ndarray


def is_libsvm(head: Iterable[str]) -> bool:
    """Times of day have colons too, so it takes a numeric label or several pairs, and no “09:30”."""
    for text in head:
        found = _LINE.fullmatch(text.partition("#")[0])
        if not found or re.search(r"(?<!\S)0\d+:|:0\d", found[2]):
            return False
        numbered = bool(found[1] and _LABELS.fullmatch(found[1]))
        if found[2]:
            return numbered or found[2].count(":") > 2
        if found[1] and not numbered:
            return False
    return False


def is_numbered_feature(name: str) -> bool:
    return bool(_FEATURE.fullmatch(name))


def read_libsvm(text: str, task: Task) -> Declaration:
    """A feature is named by its index as written, so files match whether or not they use index 0."""
    limits.enforce(text.count("\n") - 1, limits.ROWS, "rows")
    chunks = list(_chunks(text, task))
    lines = np.array([line for chunk in chunks for line in chunk.lines], np.int32)
    indices = np.concatenate([chunk.indices for chunk in chunks])
    rows = np.repeat(np.arange(len(lines)), [count for chunk in chunks for count in chunk.counts])
    first = min(int(indices.min()), 1)
    width = int(indices.max()) + 1 - first
    _refuse_repeats(rows * width + indices - first, width, lines)
    matrix = np.zeros((width, len(lines)))
    matrix[indices - first, rows] = np.concatenate([chunk.values for chunk in chunks])

    attributes = [Attribute(f"feature {first + f}", Kind.NUMBER, Use.FEATURE) for f in range(width)]
    columns = list(matrix)
    labels = [label for chunk in chunks for label in chunk.labels]
    if any(labels):
        attributes.insert(0, Attribute("label", use=Use.LABEL))
        columns.insert(0, np.array(labels, object))
    return Declaration(tuple(attributes), Stored(columns, lines), omits_zeros=True)


def _chunks(text: str, task: Task) -> Iterator[_Chunk]:
    """The size of the dense table is checked as it grows, long before it is built."""
    stream = io.StringIO(text)
    first_line = 1
    rows = width = 0
    while texts := stream.readlines(_CHUNK_CHARACTERS):
        chunk = _chunk(texts, first_line)
        first_line += len(texts)
        rows += len(chunk.lines)
        width = max(width, int(chunk.indices.max(initial=0)))
        limits.enforce_shape(rows, width)
        task.report(stream.tell() / len(text))
        yield chunk


def _chunk(texts: list[str], first_line: int) -> _Chunk:
    lines, labels, pairs = [], [], []
    for line, text in enumerate(texts, first_line):
        found = _LINE.fullmatch(text.partition("#")[0])
        if not found:
            raise InputError(f"Line {line} should be “label index:value …”, like the lines above it.")
        label, written = found.groups("")
        if "," in label:
            raise InputError(f"Line {line} has several labels, “{label[:60]}”. Each row may have only one.")
        if label or written:
            lines.append(line)
            labels.append(label)
            pairs.append(written)
    numbers = np.array(" ".join(pairs).replace(":", " ").split(), float)
    counts = [written.count(":") for written in pairs]
    return _Chunk(lines, labels, counts, numbers[::2].astype(np.int64), numbers[1::2])


def _refuse_repeats(cells: np.ndarray, width: int, lines: np.ndarray) -> None:
    ordered = np.sort(cells, kind="stable")  # They are nearly always in order, which this sort is quick at.
    if (repeated := ordered[1:][np.diff(ordered) == 0]).size:
        raise InputError(f"Line {lines[repeated[0] // width]} has the same index twice.")
