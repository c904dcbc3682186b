"""Guess how a table is written, from its first lines. Every guess can be overridden."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from boostviz import limits
from boostviz.datasets.files import text_stream
from boostviz.datasets.formats.declaration import Declaration, Stored
from boostviz.datasets.tables.cells import UnclearMark, looks_numeric, narrow, possible_marks, tidy
from boostviz.datasets.tables.dialect import declared_separator, guess_dialect, has_comments
from boostviz.datasets.tables.header import find_top, has_units
from boostviz.datasets.tables.records import COMMENT, SPACES, Record, is_filler, records
from boostviz.datasets.tables.source import Source
from boostviz.datasets.tables.units import is_bracketed, is_unit
from boostviz.errors import InputError

_SAMPLE_CHARACTERS = 100_000
_SAMPLE_RECORDS = 400
_SHOWN_ROWS = 100
_COMMENTS_TRIED = 3


@dataclass(frozen=True)
class Overrides:
    """What the user has said. None leaves it to the guess."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    skip: int | None = None  # lines above the table
    missing: tuple[str, ...] | None = None  # the words for it, in place of the usual ones
    is_plain: bool = False  # known to be standard CSV, which spares the wait for the library that guesses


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
    comments: bool = False  # whether lines that start with “# ” are left out
    omits_zeros: bool = False  # so a feature that is 0 in every row may have no column
    missing: tuple[str, ...] | None = None  # as in `Overrides`


def guess_layout(source: Source, overrides: Overrides) -> Layout:
    if source.declared:
        return _declared_layout(source, source.declared, overrides)
    encoding = overrides.encoding or source.encoding
    lines = _first_lines(source, encoding)
    declared = declared_separator(lines[0]) if lines else None
    start = overrides.skip if overrides.skip is not None else int(bool(declared))
    separator, quote = (",", '"') if source.sheets or overrides.is_plain else guess_dialect(lines[start:])
    separator = overrides.separator or declared or separator
    comments = not source.sheets and has_comments(lines[start:])

    rows = _first_rows(source, records(lines[start:], separator, quote, start + 1, comments))
    above = _commented_rows(lines[: rows[0].first_line - 1], start, separator, quote)
    head, body = _head_and_body(source, above, rows, overrides)
    units = body.pop(0) if head and has_units(_cells(body)) else None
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
        first_line=body[0].first_line,
        sample=tuple((row.first_line, row.cells) for row in body[:_SHOWN_ROWS]),
        notes=(
            *source.notes,
            *_sheet_notes(source),
            *_top_notes(skip, head, names),
            *_row_notes(above, head, units),
        ),
        comments=comments,
        missing=overrides.missing,
    )


def _declared_layout(source: Source, declared: Declaration, overrides: Overrides) -> Layout:
    names = tuple(tidy(attribute.name) for attribute in declared.attributes)
    body = declared.body
    if isinstance(body, Stored):
        separator, first_line, decimal = ",", 1, "."
        sample = tuple(zip(body.lines[:_SHOWN_ROWS].tolist(), body.rows(), strict=False))
    else:
        separator, first_line = body.separator, body.first_line
        lines = _first_lines(source, source.encoding)[first_line - 1 :]
        rows = _first_rows(source, records(lines, separator, '"', first_line))
        decimal = overrides.decimal or source.decimal or _decimal_mark(rows, separator)
        sample = tuple((row.first_line, row.cells) for row in rows[:_SHOWN_ROWS])
    if not sample:
        raise InputError(f"“{source.name}” has a header but no data rows.")
    return Layout(
        encoding=source.encoding,
        separator=separator,
        quote='"',
        decimal=decimal,
        header=any(names[:-1]),
        skip=0,
        names=names,
        first_line=first_line,
        sample=sample,
        notes=(*source.notes, *declared.notes),
        missing=overrides.missing,
        omits_zeros=declared.omits_zeros,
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
        for row in islice((row for row in found if not is_filler(row.cells)), _SAMPLE_RECORDS):
            rows.append(row)
    if not rows:
        raise InputError(f"“{source.name}” holds no table: it is empty, or its first quote is never closed.")
    limits.enforce(max(len(row.cells) for row in rows), limits.COLUMNS, "columns")
    return rows


def _cells(rows: list[Record]) -> list[list[str]]:
    return [row.cells for row in rows]


def _with_usual_gaps(rows: list[Record], missing: tuple[str, ...]) -> list[list[str]]:
    """The user's word for missing must not make a header of the first row."""
    words = {word.casefold() for word in missing if word and not looks_numeric(word)}
    return [["NA" if cell.strip().casefold() in words else cell for cell in row.cells] for row in rows]


def _commented_rows(lines: list[str], start: int, separator: str, quote: str) -> list[Record]:
    """The comments among the lines, cut into cells."""
    rows: list[Record] = []
    for number, line in enumerate(lines[start:], start + 1):
        if COMMENT.match(line):
            text = line if line.startswith("# of ") else COMMENT.sub("", line)  # as in “# of rooms”
            # numpy writes the header as it was typed, often with commas above numbers that have none.
            between = "," if separator == SPACES and "," in text else separator
            with suppress(InputError):  # A comment need not close its quotes.
                rows += records([text.replace("\u00a0", " ")], between, quote, number)
    return rows


def _commented_header(above: list[Record], body: list[Record]) -> Record | None:
    """numpy writes its header as a comment. It is the last one that has a name for each column."""
    width = _usual_width(body)
    fitting = [row for row in above if len(_joined_units(row.cells, width)) == width]
    for row in reversed(fitting[-_COMMENTS_TRIED:]):
        words = [cell for cell in row.cells if cell.strip("-= ")]
        is_units = row is not fitting[0] and all(map(is_unit, words))
        if words and not is_units and find_top([row.cells, *_cells(body)], search=False)[1]:
            return row
    return None


def _head_and_body(
    source: Source, above: list[Record], rows: list[Record], overrides: Overrides
) -> tuple[Record | None, list[Record]]:
    """The header, if there is one, and the data. Titles are left behind."""
    top, has_header = find_top(_with_usual_gaps(rows, overrides.missing or ()), search=overrides.skip is None)
    may_be_commented = not has_header and overrides.header is not False
    if may_be_commented and (head := _commented_header(above, rows[top:])):
        return head, rows[top:]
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
    names = _joined_units(head.cells, width) if head else [""] * width
    if len(names) == width - 1 and all(row.cells[-1].strip() for row in body):
        _refuse_split_numbers(body, separator, width)
        names.insert(0, "")  # R's write.table names no column for the row names.
    while names and not names[-1] and _is_empty_from(body, len(names) - 1):
        names.pop()  # A separator at the end of each line makes no column.
    return names


def _joined_units(cells: list[str], width: int) -> list[str]:
    """The cells as names. Spaces cut “width (cm)” in two, which gives a header too many."""
    names: list[str] = []
    for cell in map(tidy, cells):
        if names and len(cells) > width and is_bracketed(cell):
            names[-1] += f" {cell}"
        else:
            names.append(cell)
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
    cells = ((row.first_line, narrow(cell)) for row in body for cell in row.cells)
    marked = ((line, cell) for line, cell in cells if "," in cell or "." in cell)
    for line, cell in islice(marked, 5000):
        marks = possible_marks(cell)
        if len(marks) == 1:
            votes[marks] += 1
        elif marks and (separator == ";" or ("," in cell and separator != ",")):
            unclear = unclear or (line, cell)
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


def _row_notes(above: list[Record], head: Record | None, units: Record | None) -> Iterator[str]:
    if head and head in above:
        yield f"The comment on line {head.first_line} is taken as the header."
    if units:
        yield f"Line {units.first_line} is taken as units, not as data."
