"""Guess how a table is written, from its first lines. Every guess can be overridden."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from boostviz import limits
from boostviz.datasets.files import text_stream
from boostviz.datasets.tables.cells import UnclearMark, looks_numeric, possible_marks, tidy
from boostviz.datasets.tables.dialect import declared_separator, guess_dialect
from boostviz.datasets.tables.header import find_top
from boostviz.datasets.tables.records import Record, is_filler, records
from boostviz.datasets.tables.source import Source
from boostviz.errors import InputError

_SAMPLE_CHARACTERS = 100_000
_SAMPLE_RECORDS = 400
_SHOWN_ROWS = 100


@dataclass(frozen=True)
class Overrides:
    """What the user has said. None leaves it to the guess."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    skip: int | None = None  # lines above the table


@dataclass(frozen=True)
class Layout:
    encoding: str
    separator: str
    quote: str
    decimal: str
    header: bool
    skip: int
    names: tuple[str, ...]  # as written; empty ones where there is no header
    first_line: int  # of the data
    sample: tuple[tuple[int, list[str]], ...]  # the first data rows, with their lines
    notes: tuple[str, ...]


def guess_layout(source: Source, overrides: Overrides) -> Layout:
    encoding = overrides.encoding or source.encoding
    lines = _first_lines(source, encoding)
    declared = declared_separator(lines[0]) if lines else None
    start = overrides.skip if overrides.skip is not None else int(bool(declared))
    separator, quote = (",", '"') if source.sheets else guess_dialect(lines[start:])
    separator = overrides.separator or declared or separator

    rows = _first_rows(source, records(lines[start:], separator, quote, start + 1))
    head, body = _head_and_body(source, rows, overrides)
    names = _column_names(head, body, separator)
    if overrides.header is not False:
        _refuse_sideways(rows, _usual_width(body))

    skip = (head or body[0]).first_line - 1
    return Layout(
        encoding=encoding,
        separator=separator,
        quote=quote,
        decimal=overrides.decimal or source.decimal or _decimal_mark(body, separator),
        header=head is not None,
        skip=skip,
        names=tuple(names),
        first_line=head.last_line + 1 if head else body[0].first_line,
        sample=tuple((row.first_line, row.cells) for row in body[:_SHOWN_ROWS]),
        notes=(*_sheet_notes(source), *_top_notes(skip, head, names)),
    )


def _first_lines(source: Source, encoding: str) -> list[str]:
    stream = text_stream(source.data, encoding)
    try:
        lines = stream.readlines(_SAMPLE_CHARACTERS) + list(islice(stream, 3))
    except UnicodeError:
        raise InputError(f"“{source.name}” is not {encoding} text.") from None
    if lines:
        lines[0] = lines[0].removeprefix("\ufeff")
    return lines


def _first_rows(source: Source, found: Iterable[Record]) -> list[Record]:
    rows = []
    with suppress(InputError):  # The sample may end inside a quoted cell. Reading reports real faults.
        for row in islice(found, _SAMPLE_RECORDS):
            if not is_filler(row.cells):
                rows.append(row)
    if not rows:
        raise InputError(f"“{source.name}” holds no table: it is empty, or its first quote is never closed.")
    limits.enforce(max(len(row.cells) for row in rows), limits.COLUMNS, "columns")
    return rows


def _head_and_body(
    source: Source, rows: list[Record], overrides: Overrides
) -> tuple[Record | None, list[Record]]:
    """The header, if there is one, and the data. Titles are left behind."""
    top, has_header = find_top([row.cells for row in rows], search=overrides.skip is None)
    if overrides.header is not None:
        has_header = overrides.header
    if not has_header:
        return None, rows[top:]
    if top + 1 == len(rows):
        raise InputError(f"“{source.name}” has a header but no data rows.")
    return rows[top], rows[top + 1 :]


def _usual_width(body: list[Record]) -> int:
    return Counter(len(row.cells) for row in body).most_common(1)[0][0]


def _column_names(head: Record | None, body: list[Record], separator: str) -> list[str]:
    width = _usual_width(body)
    names = [tidy(cell) for cell in head.cells] if head else [""] * width
    if len(names) == width - 1 and all(row.cells[-1].strip() for row in body):
        _refuse_split_numbers(body, separator, width)
        names.insert(0, "")  # R's write.table names no column for the row names.
    while names and not names[-1] and _is_empty_from(body, len(names) - 1):
        names.pop()  # A separator at the end of each line makes no column.
    return names


def _is_empty_from(body: list[Record], column: int) -> bool:
    return not any("".join(row.cells[column:]).strip() for row in body)


def _refuse_split_numbers(body: list[Record], separator: str, width: int) -> None:
    """With a cell too many, “1,5,a” may be row 1 with the value 5, or the value 1.5."""
    if separator == "," and all(cell.isdigit() for row in body for cell in row.cells[:2]):
        raise InputError(
            f"The header names {width - 1} columns but the rows have {width} cells. Put numbers with a "
            "decimal comma in quotes, or add a name for the column of row numbers."
        )


def _refuse_sideways(rows: list[Record], width: int) -> None:
    is_flat = len(rows) <= 3 and width > 5
    rows_have_names = not any(looks_numeric(row.cells[0]) for row in rows)
    if is_flat and rows_have_names and all(map(looks_numeric, rows[0].cells[1:])):
        raise InputError(
            "This table lies on its side: each line is a feature. Transpose it, to one example a line."
        )


def _decimal_mark(body: list[Record], separator: str) -> str:
    votes: Counter[str] = Counter()
    unclear = None
    marked = ((line, cell) for line, _, cells in body for cell in cells if "," in cell or "." in cell)
    for line, cell in islice(marked, 5000):
        marks = possible_marks(cell)
        if len(marks) == 1:
            votes[marks] += 1
        elif marks and (separator == ";" or ("," in cell and separator != ",")):
            unclear = unclear or (line, cell.strip())
    if votes:
        return votes.most_common(1)[0][0]
    if unclear:
        line, cell = unclear
        raise UnclearMark(cell, "Choose the decimal mark (--decimal on the command line).", f"Line {line}: ")
    return "."


def _sheet_notes(source: Source) -> Iterator[str]:
    if others := ", ".join(f"“{sheet}”" for sheet in source.sheets if sheet != source.sheet):
        yield f"Read the sheet “{source.sheet}”; there is also {others}."


def _top_notes(skip: int, head: Record | None, names: list[str]) -> Iterator[str]:
    """The guesses that decide which rows are data."""
    if skip:
        yield f"Skipped {skip} {'line' if skip == 1 else 'lines'} above the table."
    if head is None:
        yield f"Line {skip + 1} is taken as data, so the columns have no names."
    if any(map(looks_numeric, names)):
        yield f"Line {skip + 1} is taken as the header, though it holds numbers."
