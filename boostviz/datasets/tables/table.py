"""Read every cell of a table, before any column has a role."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice, repeat
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.files import text_stream
from boostviz.datasets.formats.declaration import Attribute, Stored, cell_texts
from boostviz.datasets.tables.cells import (
    class_key,
    is_missing,
    number_text,
    parse_number,
    plain_number,
    split_unit,
)
from boostviz.datasets.tables.layout import Layout
from boostviz.datasets.tables.records import COMMENT, SPACES, is_filler, records
from boostviz.datasets.tables.source import Source
from boostviz.errors import InputError
from boostviz.task import Task

# Parsing holds the GIL, so a chunk must take only a few milliseconds.
_CHUNK_CHARACTERS, _COUNTED_BYTES = 200_000, 4_000_000
_CHUNK_WORDS = 20_000
# A column with more different words than this is free text, and further ones are not told apart.
_MOST_WORDS = 2 * limits.CATEGORIES


@dataclass(frozen=True, eq=False)
class Column:
    """Each cell is a number or a word."""

    name: str
    written: str  # the name as the header has it, which may be empty or repeated
    numbers: np.ndarray  # NaN where the cell is a word
    codes: np.ndarray | None  # positions in `words`, −1 for a number; None if all are numbers
    words: tuple[str, ...]
    unit: str  # "%" or a currency sign that the numbers were written with
    read_again: Callable[[], Iterator[str]]  # the cells as written, where floats are not enough
    decimal: str
    declared: Attribute | None = None  # what the file says of it
    missing: frozenset[str] | None = None  # the `class_key`s of the user's own words for it

    def is_missing(self, text: str, among_numbers: bool = False) -> bool:
        if self.missing is None:
            return is_missing(text, among_numbers) and not (self.declared and self.declared.lists(text))
        return class_key(text) in self.missing

    @cached_property
    def spellings(self) -> tuple[list[str], np.ndarray]:
        """The different texts of the cells, numbers in plain form, and each row's position among them."""
        seen: dict[str, int] = {}
        entries = np.fromiter((seen.setdefault(cell, len(seen)) for cell in self.read_again()), np.int32)
        words = set(self.words)
        texts = [cell if cell in words else plain_number(split_unit(cell)[0], self.decimal) for cell in seen]
        return texts, entries

    @cached_property
    def word_counts(self) -> np.ndarray:
        if self.codes is None:
            return np.zeros(0, int)
        return np.bincount(self.codes + 1, minlength=len(self.words) + 1)[1:]

    @cached_property
    def number_count(self) -> int:
        return len(self.numbers) - int(self.word_counts.sum())

    @cached_property
    def strays(self) -> list[int]:
        """The words that would be faults in a column of numbers, where NA is never a region."""
        return [
            w
            for w, word in enumerate(self.words)
            if not (self.is_missing(word) or is_missing(word, among_numbers=True))
        ]

    def with_missing(self, words: Sequence[str]) -> "Column":
        """Those of the words that are numbers, as −999 is, turn their cells into words."""
        column = self
        keys = {"", *map(class_key, words)}
        for word in words:
            if (value := parse_number(word, self.decimal)) is not None:
                column = column._with_number_as_word(value)
                keys.add(class_key(number_text(value)))
        return replace(column, missing=frozenset(keys))

    def _with_number_as_word(self, value: float) -> "Column":
        found = self.numbers == value
        if not found.any():
            return self
        codes = np.where(found, len(self.words), -1 if self.codes is None else self.codes).astype(np.int32)
        numbers = np.where(found, np.nan, self.numbers)
        return replace(self, numbers=numbers, codes=codes, words=(*self.words, number_text(value)))


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    layout: Layout
    columns: tuple[Column, ...]
    lines: np.ndarray
    files: tuple[Path, ...]
    source: Source

    def with_missing(self, words: tuple[str, ...] | None) -> "Table":
        if words is None:
            return self
        columns = tuple(column.with_missing(words) for column in self.columns)
        return replace(self, layout=replace(self.layout, missing=words), columns=columns)

    def with_default_missing(self, words: tuple[str, ...] | None) -> "Table":
        """A further file is read with the training data's words, unless it was given its own."""
        return self.with_missing(words) if self.layout.missing is None else self


class _ColumnReader:
    def __init__(self, decimal: str) -> None:
        self.decimal = decimal
        self.words: dict[str, int] = {}
        self.unit: str | None = None  # "%" or a currency sign, or "" for bare numbers
        self.chunks: list[tuple[np.ndarray, np.ndarray | None]] = []
        self.plain = decimal == "."  # whether the last chunk held nothing but ordinary numbers

    def add_numbers(self, numbers: np.ndarray) -> None:
        self.chunks.append((numbers.copy(), None))

    def add_cells(self, cells: Sequence[str]) -> None:
        codes = np.fromiter(map(self.words.get, cells, repeat(-1)), np.int32, len(cells))
        numbers = np.full(len(cells), np.nan)
        rest = np.flatnonzero(codes < 0)
        others = cells if len(rest) == len(cells) else [cells[i] for i in rest.tolist()]
        in_bulk = self._in_bulk(others) if len(rest) else np.empty(0)
        if in_bulk is not None:
            numbers[rest] = in_bulk
        elif len(self.words) > _MOST_WORDS:
            codes[rest] = _MOST_WORDS
        else:
            for i, cell in zip(rest.tolist(), others, strict=True):
                value = None if cell in self.words else self._one(cell)
                if value is None:
                    codes[i] = self.words.setdefault(cell, len(self.words))
                else:
                    numbers[i] = value
        self.plain = self.decimal == "." and in_bulk is not None and not self.words
        self.chunks.append((numbers, codes if self.words else None))

    def _in_bulk(self, cells: Sequence[str]) -> np.ndarray | None:
        joined = "\0".join(cells)
        if self.unit or "_" in joined or (self.decimal == "," and "." in joined):
            return None
        try:
            texts = joined.replace(",", ".").split("\0") if self.decimal == "," else cells
            numbers = np.array(texts, float)
        except ValueError:
            return None
        if len(numbers) != len(cells) or not np.isfinite(numbers).all():
            return None
        self.unit = ""
        return numbers

    def _one(self, cell: str) -> float | None:
        text, unit = split_unit(cell)
        value = parse_number(text, self.decimal)
        if value and self.unit is None:
            self.unit = unit
        # 12% beside 0.12, or $5 beside €5, is no number that we can trust.
        return value if not value or unit == self.unit else None

    def finish(self, name: str, written: str, read_again: Callable[[], Iterator[str]]) -> Column:
        chunks, self.chunks = self.chunks, []
        numbers = np.concatenate([numbers for numbers, _ in chunks])
        codes = None
        if self.words:
            codes = np.concatenate(
                [np.full(len(part), -1, np.int32) if known is None else known for part, known in chunks]
            )
        return Column(
            name, written, numbers, codes, tuple(self.words), self.unit or "", read_again, self.decimal
        )


def column_of_texts(name: str, texts: list[str], entries: np.ndarray) -> Column:
    """From its different cells, and each row's position among them."""
    reader = _ColumnReader(".")
    reader.add_cells(texts)
    once = reader.finish(name, name, lambda: map(texts.__getitem__, entries.tolist()))
    codes = None if once.codes is None else once.codes[entries]
    return replace(once, numbers=once.numbers[entries], codes=codes)


def read_table(source: Source, layout: Layout, task: Task) -> Table:
    return _written_table(source, layout, task).with_missing(layout.missing)


def _written_table(source: Source, layout: Layout, task: Task) -> Table:
    if source.declared is None:
        return _text_table(source, layout, task)
    if isinstance(body := source.declared.body, Stored):
        columns = tuple(_stored_columns(body, layout, task))
        table = Table(source.name, layout, columns, body.lines, source.files, source)
    else:
        table = _text_table(source, layout, task)
    described = zip(table.columns, source.declared.attributes, strict=True)
    return replace(table, columns=tuple(replace(column, declared=said) for column, said in described))


def _stored_columns(body: Stored, layout: Layout, task: Task) -> Iterator[Column]:
    """Numbers are never written out as text. Only those that are not finite become words."""
    for name, written, values in zip(_unique_names(layout.names), layout.names, body.columns, strict=True):
        task.check()
        read_again = partial(cell_texts, values)
        if values.dtype.kind in "UO":
            reader = _ColumnReader(".")
            for first in range(0, len(values), _CHUNK_WORDS):
                reader.add_cells([word.strip() for word in values[first : first + _CHUNK_WORDS].tolist()])
            yield reader.finish(name, written, read_again)
            continue
        numbers = values.astype(float, order="C", copy=False)
        if np.isfinite(numbers).all():
            yield Column(name, written, numbers, None, (), "", read_again, ".")
            continue
        infinite = np.isinf(numbers)
        codes = np.select([np.isnan(numbers), infinite], [0, 1], -1).astype(np.int32)
        words = ("", "inf") if infinite.any() else ("",)
        yield Column(name, written, np.where(infinite, np.nan, numbers), codes, words, "", read_again, ".")


def _text_table(source: Source, layout: Layout, task: Task) -> Table:
    stream = text_stream(source.data, layout.encoding)
    _refuse_early(source, layout)
    readers = [_ColumnReader(layout.decimal) for _ in layout.names]
    line, rows, lines = layout.first_line, 0, []
    comments: list[int] = []
    try:
        for _ in islice(stream, line - 1):
            pass
        while chunk := stream.readlines(max(_CHUNK_CHARACTERS, 400 * len(readers))):
            if line == 1:
                chunk[0] = chunk[0].removeprefix("\ufeff")
            if rows and _read_regular(chunk, layout, readers):
                lines.append(np.arange(line, line + len(chunk), dtype=np.int32))
                line += len(chunk)
            else:
                found, line = _read_any(chunk, stream, line, layout, readers, comments)
                lines.append(found)
            rows += len(lines[-1])
            limits.enforce_shape(rows, len(readers))
            task.report(stream.buffer.tell() / len(source.data))
    except UnicodeError:
        raise InputError(f"“{source.name}” is not {layout.encoding} text after line {line - 1}.") from None
    if comments:
        note = f"Skipped the lines that start with “# ”: {len(comments):,}, first on line {comments[0]}."
        layout = replace(layout, notes=(*layout.notes, note))
    names = _unique_names(layout.names)
    columns = tuple(
        reader.finish(names[c], layout.names[c], partial(_written_cells, source, layout, c))
        for c, reader in enumerate(readers)
    )
    return Table(source.name, layout, columns, np.concatenate(lines), source.files, source)


def written_rows(source: Source, layout: Layout) -> Iterator[list[str]]:
    """The cells of each data row, as the file has them."""
    if source.declared and isinstance(source.declared.body, Stored):
        return source.declared.body.rows()
    stream = text_stream(source.data, layout.encoding)
    lines = chain([stream.readline().removeprefix("\ufeff")], stream)
    found = records(
        islice(lines, layout.first_line - 1, None), layout.separator, layout.quote, comments=layout.comments
    )
    return (cells[: len(layout.names)] for *_, cells in found if not is_filler(cells))


def _written_cells(source: Source, layout: Layout, c: int) -> Iterator[str]:
    return (cells[c] for cells in written_rows(source, layout))


def _refuse_early(source: Source, layout: Layout) -> None:
    """Counting line ends takes a moment, where reading up to the limit would take a minute."""
    width = max(len(layout.names), 1)
    if len(source.data) > min(limits.ROWS * width, limits.CELLS):  # A cell takes at least a byte.
        starts = range(0, len(source.data), _COUNTED_BYTES)
        lines = max(sum(source.data.count(end, at, at + _COUNTED_BYTES) for at in starts) for end in b"\n\r")
        limits.enforce_shape(lines - layout.first_line, width)


def _read_regular(chunk: list[str], layout: Layout, readers: list[_ColumnReader]) -> bool:
    """Read a chunk with numpy's fast parser, if it is one full record a line. Otherwise add nothing."""
    text = "".join(chunk)
    if ("#" in text and COMMENT.search(text)) or ("\\" in text and "\\" + layout.quote in text):
        return False
    if layout.quote in text and (
        chunk[-1].count(layout.quote) % 2 or layout.separator + " " + layout.quote in text
    ):
        return False
    kinds = [(f"c{c}", float if reader.plain else object) for c, reader in enumerate(readers)]
    separator = None if layout.separator == SPACES else layout.separator
    try:
        with warnings.catch_warnings(action="ignore"):
            block = np.loadtxt(
                chunk, kinds, comments=None, delimiter=separator, quotechar=layout.quote, ndmin=1
            )
    except ValueError:
        return False
    fields = [block[name] for name, _ in kinds]
    if len(block) != len(chunk) or not all(
        field.dtype == object or np.isfinite(field).all() for field in fields
    ):
        return False
    if all(field.dtype == object for field in fields) and any(is_filler(list(row)) for row in block.tolist()):
        return False
    for reader, field in zip(readers, fields, strict=True):
        if reader.plain:
            reader.add_numbers(field)
        else:
            reader.add_cells(field.tolist())
    return True


def _read_any(
    chunk: list[str],
    stream: Iterator[str],
    line: int,
    layout: Layout,
    readers: list[_ColumnReader],
    comments: list[int],
) -> tuple[np.ndarray, int]:
    """Read a chunk record by record, and past its end if a quoted cell goes on.

    Returns the rows' lines and the next line to read, and adds the lines of comments to `comments`.
    """
    width = len(readers)
    rows = []
    lines = []
    last = line
    for first, last, cells in records(
        chain(chunk, stream), layout.separator, layout.quote, line, layout.comments
    ):
        if not is_filler(cells):
            if len(cells) != width and (len(cells) < width or "".join(cells[width:]).strip()):
                count = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
                raise InputError(f"Line {first} has {count}, but the table has {width} columns.")
            rows.append(cells)
            lines.append(first)
        elif COMMENT.match(chunk[first - line]):
            comments.append(first)
        if last >= line + len(chunk) - 1:
            break
    for reader, cells_of_column in zip(readers, zip(*rows, strict=False), strict=False):
        reader.add_cells(cells_of_column)
    return np.array(lines, np.int32), last + 1


def _unique_names(written: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for c, name in enumerate(written, 1):
        name = base = name or f"column {c}"
        while name in names:
            repeats[base] = repeats.get(base, 1) + 1
            name = f"{base} ({repeats[base]})"
        names[name] = None
    return list(names)
