"""Guess how a table is written, from its first lines. Every guess can be overridden."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from boostviz import limits
from boostviz.datasets.files import text_stream
from boostviz.datasets.tables.cells import is_missing, looks_numeric, parse_number, split_unit, tidy
from boostviz.datasets.tables.records import SEPARATORS, SPACES, is_filler, records
from boostviz.datasets.tables.source import Source
from boostviz.errors import InputError

_SAMPLE_CHARACTERS = 100_000
_MOST_TITLE_ROWS = 30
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

    top, header = _find_top([cells for *_, cells in rows], search=overrides.skip is None)
    header = header if overrides.header is None else overrides.header
    body = rows[top + header :]
    if not body:
        raise InputError(f"“{source.name}” has a header but no data rows.")
    width = Counter(len(cells) for *_, cells in body).most_common(1)[0][0]
    names = [tidy(cell) for cell in rows[top][2]] if header else [""] * width
    if len(names) == width - 1 and all(cells[-1].strip() for *_, cells in body):
        names.insert(0, "")  # R's write.table names no column for the row names.
    while names and not names[-1] and not any("".join(cells[len(names) - 1 :]).strip() for *_, cells in body):
        names.pop()
    decimal = overrides.decimal or _decimal_mark(body, separator)
    first_line = rows[top][1] + 1 if header else rows[top][0]
    sample = tuple((line, cells) for line, _, cells in body[:100])
    return Layout(
        encoding, separator, quote, decimal, header, rows[top][0] - 1, tuple(names), first_line, sample
    )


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


def _find_top(rows: list[list[str]], search: bool) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    later = rows[min(len(rows) // 2, _MOST_TITLE_ROWS) :][:60]
    width = Counter(len(cells) for cells in later).most_common(1)[0][0]
    columns = [
        [cells[c] for cells in later if c < len(cells) and not is_missing(cells[c], True)]
        for c in range(width)
    ]
    numeric = [
        c for c, cells in enumerate(columns) if 2 * sum(map(looks_numeric, cells[:9])) > len(cells[:9])
    ]
    used = sum(map(bool, columns))

    def filled(cells: list[str]) -> int:
        return sum(bool(cell.strip()) for cell in cells)

    def count(cells: list[str], numbers: bool) -> int:
        cells = [""] * (len(cells) == width - 1) + cells  # A header may lack the row names' cell.
        seen = [cells[c] for c in numeric if c < len(cells) and not is_missing(cells[c], True)]
        return sum(looks_numeric(cell) == numbers for cell in seen)

    def is_data(cells: list[str]) -> bool:
        return len(cells) >= used and filled(cells) > used / 2 and count(cells, True) > count(cells, False)

    head = rows[: _MOST_TITLE_ROWS if search else 1]
    before_data = next((r for r, cells in enumerate(head) if is_data(cells)), len(head))
    # Of a row of group names and a row of column names, the latter has more different words.
    named = [r for r in range(before_data) if count(head[r], False) > 0 and filled(head[r]) >= (used + 1) / 2]
    if named:
        return max(named, key=lambda r: (len(set(map(str.strip, head[r])) - {""}), -r)), True

    def is_title(cells: list[str]) -> bool:
        return filled(cells) <= used / 2 and (len(cells) < used or count(cells, True) == 0)

    top = next((r for r, cells in enumerate(head) if not is_title(cells)), 0)
    first, rest = [cell.strip() for cell in rows[top]], rows[top + 1 :]
    # Words over words are names if none of them comes again. Numbers over numbers are names if they
    # count the columns, as pandas writes them, or stand beside a word such as "label".
    repeats = [
        any(c < len(cells) and cells[c].strip() == cell for cells in rest) for c, cell in enumerate(first)
    ]
    if not numeric:
        return top, not any(repeats)
    counted = [cell for cell in first if cell] == [str(c) for c in range(filled(first))] and filled(first) > 2
    counted = counted and (not first[0] or not any(first[-1] == cells[-1].strip() for cells in rest))
    return top, counted or any(cell.lower() in ("label", "class", "target", "id") for cell in first)


def _decimal_mark(body: list[Record], separator: str) -> str:
    votes: Counter[str] = Counter()
    unclear = None
    for line, cell in islice(
        ((line, cell) for line, _, cells in body for cell in cells if "," in cell or "." in cell), 5000
    ):
        marks = [mark for mark in ".," if parse_number(split_unit(cell)[0], mark) is not None]
        if len(marks) == 1:
            votes[marks[0]] += 1
        elif marks and "," in cell:
            unclear = unclear or (line, cell.strip())
    if votes:
        return votes.most_common(1)[0][0]
    if unclear and separator != ",":
        raise InputError(
            f"Line {unclear[0]}: “{unclear[1]}” could have a decimal comma or a thousands separator. "
            "Choose the decimal mark (--decimal on the command line)."
        )
    return "."
