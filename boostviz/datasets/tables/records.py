"""Split lines into cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boostviz.errors import InputError

SPACES = " "
SEPARATORS = {
    ",": "comma",
    ";": "semicolon",
    "\t": "tab",
    "|": "bar",
    SPACES: "spaces",
    "，": "full-width comma",
}
# With no space after it, the sign starts a value such as #N/A, #7 or #FF0000.
COMMENT = re.compile("^ *#+[ \u00a0]", re.MULTILINE)
_EDGES = re.escape("".join(SEPARATORS))


class Record(NamedTuple):
    first_line: int
    last_line: int  # a later one if a quoted cell holds line ends
    cells: list[str]


def records(
    lines: Iterable[str], separator: str, quote: str, first_line: int = 1, comments: bool = False
) -> Iterator[Record]:
    """It takes no line from `lines` before it needs it. With `comments`, such a line has no cells."""
    begin = first_line
    ran_out = False

    def feed() -> Iterator[str]:
        nonlocal ran_out
        for number, line in enumerate(lines, first_line):
            if separator == SPACES:
                line = with_plain_spaces(line).strip() + "\n"
            if number > begin:  # A quoted cell goes on.
                yield line
            elif comments and "#" in line and COMMENT.match(line):
                yield "\n"
            else:
                yield with_doubled_quotes(line, quote)
        ran_out = True

    reader = csv.reader(feed(), delimiter=separator, quotechar=quote, skipinitialspace=True)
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


def with_plain_spaces(text: str) -> str:
    return text.replace("\t", " ").replace("\u3000", " ")


def with_doubled_quotes(line: str, quote: str) -> str:
    """R and databases put a backslash before a quote inside a cell, where CSV doubles it. A line that is
    sound as CSV stays as it is, since a folder's name may end in a backslash.
    """
    if "\\" + quote not in line or _quotes_pair_up(line, quote, f"[^{quote}]|{quote}{quote}"):
        return line
    if not _quotes_pair_up(line, quote, rf"[^{quote}\\]|\\."):
        return line
    return re.sub(r"\\(.)", lambda pair: quote + quote if pair[1] == quote else pair[0], line)


def _quotes_pair_up(line: str, quote: str, character: str) -> bool:
    """Whether every quote belongs to a whole quoted cell, whose characters match that pattern."""
    cell = rf"(?<![^{_EDGES}]){quote}(?:{character})*{quote}(?![^{_EDGES}\n])"
    return quote not in re.sub(cell, "", line)


def is_filler(cells: list[str]) -> bool:
    """An empty row, a comment, a code fence, or the rule under a Markdown header."""
    first = cells[0].lstrip() if cells else ""
    if first and not first.startswith(("#", "```", "---", ":--")):
        return False
    ruled = any("---" in cell for cell in cells)
    return not any(cell.strip(" :-" if ruled else None) for cell in cells[1:])
