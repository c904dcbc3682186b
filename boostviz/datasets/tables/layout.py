"""Guess how a table is written, from its first lines. Every guess can be overridden."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from boostviz import limits
from boostviz.datasets.files import text_stream
from boostviz.datasets.tables.cells import UnclearMark, looks_numeric, possible_marks, tidy
from boostviz.datasets.tables.header import find_top
from boostviz.datasets.tables.records import SEPARATORS, SPACES, is_filler, records
from boostviz.datasets.tables.source import Source
from boostviz.errors import InputError

_SAMPLE_CHARACTERS = 100_000
Record = tuple[int, int, list[str]]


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
    stream = text_stream(source.data, encoding)
    try:
        lines = stream.readlines(_SAMPLE_CHARACTERS) + list(islice(stream, 3))
    except UnicodeError:
        raise InputError(f"“{source.name}” is not {encoding} text.") from None
    if lines:
        lines[0] = lines[0].removeprefix("\ufeff")
    declared = re.fullmatch(r'"?sep=(.)"?\s*', lines[0]) if lines else None
    skip = overrides.skip if overrides.skip is not None else int(bool(declared))
    separator, quote = (",", '"') if source.sheets else _dialect(lines[skip:])
    separator = overrides.separator or (declared[1] if declared else separator)

    rows: list[Record] = []
    with suppress(InputError):  # The sample may end inside a quoted cell. Reading reports real faults.
        for record in islice(records(lines[skip:], separator, quote, skip + 1), 400):
            if not is_filler(record[2]):
                rows.append(record)
    if not rows:
        raise InputError(f"“{source.name}” holds no table: it is empty, or its first quote is never closed.")
    limits.enforce(max(len(cells) for *_, cells in rows), limits.COLUMNS, "columns")

    top, header = find_top([cells for *_, cells in rows], search=overrides.skip is None)
    header = header if overrides.header is None else overrides.header
    body = rows[top + header :]
    if not body:
        raise InputError(f"“{source.name}” has a header but no data rows.")
    width = Counter(len(cells) for *_, cells in body).most_common(1)[0][0]
    names = [tidy(cell) for cell in rows[top][2]] if header else [""] * width
    if len(names) == width - 1 and all(cells[-1].strip() for *_, cells in body):
        if separator == "," and all(cell.isdigit() for *_, cells in body for cell in cells[:2]):
            raise InputError(
                f"The header names {len(names)} columns but the rows have {width} cells. Put numbers with a "
                "decimal comma in quotes, or add a name for the column of row numbers."
            )
        names.insert(0, "")  # R's write.table names no column for the row names.
    while names and not names[-1] and not any("".join(cells[len(names) - 1 :]).strip() for *_, cells in body):
        names.pop()
    named_rows = not any(looks_numeric(cells[0]) for *_, cells in rows)
    flat = len(rows) <= 3 and width > 5 and overrides.header is not False
    if flat and named_rows and all(looks_numeric(cell) for cell in rows[0][2][1:]):
        raise InputError(
            "This table lies on its side: each line is a feature. Transpose it, to one example a line."
        )
    decimal = overrides.decimal or source.decimal or _decimal_mark(body, separator)
    first_line = rows[top][1] + 1 if header else rows[top][0]
    sample = tuple((line, cells) for line, _, cells in body[:100])
    skip = rows[top][0] - 1
    notes = _notes(source, skip, header, names)
    return Layout(encoding, separator, quote, decimal, header, skip, tuple(names), first_line, sample, notes)


def _dialect(lines: list[str]) -> tuple[str, str]:
    import clevercsv

    filled = [line for line in lines if line.strip() and not line.startswith(("#", "```"))]
    # The later lines are past any title. Wide tables need only a few of them.
    count = min(max(8000 // max(len(filled[-1]), 1), 2), 40) if filled else 0
    sample = "".join(line[:4000].replace("\0", "").strip(" \n") + "\n" for line in filled[:60][-count:])
    # Commas inside numbers and spaces inside words must not outvote a separator that is on every line.
    unquoted = re.sub(r'"[^"]*"', "", sample).splitlines()
    steady = [s for s in SEPARATORS if sum(s in line for line in unquoted) >= 0.7 * len(unquoted) > 0]
    # In “1,5 2,25 a” every comma sits alone inside a number, so the spaces separate.
    worded = SPACES in steady and all(re.fullmatch(r"[^,]*|[+-]?\d+,\d+", word) for word in sample.split())
    strong = [s for s in steady if s in ";\t|"] or ([SPACES] if worded else [s for s in steady if s == ","])
    dialect = clevercsv.Detector().detect(sample, strong or steady or list(SEPARATORS)) if sample else None
    fallback = (strong or steady or [","])[0]
    separator = dialect.delimiter if dialect and dialect.delimiter in SEPARATORS else fallback
    return separator, "'" if dialect and dialect.quotechar == "'" else '"'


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


def _notes(source: Source, skip: int, header: bool, names: list[str]) -> tuple[str, ...]:
    """The guesses that decide which rows are data."""
    others = ", ".join(f"“{sheet}”" for sheet in source.sheets if sheet != source.sheet)
    notes = [
        f"Read the sheet “{source.sheet}”; there is also {others}." * bool(others),
        f"Skipped {skip} line{'s' * (skip > 1)} above the table." * (skip > 0),
        f"Line {skip + 1} is taken as data, so the columns have no names." * (not header),
        f"Line {skip + 1} is taken as the header, though it holds numbers." * any(map(looks_numeric, names)),
    ]
    return tuple(note for note in notes if note)
