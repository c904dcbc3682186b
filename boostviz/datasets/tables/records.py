"""Split lines into cells."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boostviz.errors import InputError

SPACES = " "
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", SPACES: "spaces"}


class Record(NamedTuple):
    first_line: int
    last_line: int  # a later one if a quoted cell holds line ends
    cells: list[str]


def records(lines: Iterable[str], separator: str, quote: str, first_line: int = 1) -> Iterator[Record]:
    """It takes no line from `lines` before it needs it."""
    ran_out = False

    def feed() -> Iterator[str]:
        nonlocal ran_out
        for line in lines:
            yield line.replace("\t", " ").strip() + "\n" if separator == SPACES else line
        ran_out = True

    reader = csv.reader(feed(), delimiter=separator, quotechar=quote, skipinitialspace=True)
    begin = first_line
    try:
        for cells in reader:
            if ran_out:
                raise csv.Error
            yield Record(begin, first_line + reader.line_num - 1, cells)
            begin = first_line + reader.line_num
    except csv.Error:
        raise InputError(
            f"Line {begin} opens a quote that is never closed, or has an overlong cell."
        ) from None


def is_filler(cells: list[str]) -> bool:
    """An empty row, a comment, a code fence, or the rule under a Markdown header."""
    first = cells[0].lstrip() if cells else ""
    if first and not first.startswith(("#", "```", "---", ":--")):
        return False
    ruled = any("---" in cell for cell in cells)
    return not any(cell.strip(" :-" if ruled else None) for cell in cells[1:])
