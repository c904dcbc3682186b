"""Guess what separates and quotes a table's cells."""

import re
from itertools import dropwhile

from boostviz.datasets.tables.cells import looks_numeric
from boostviz.datasets.tables.records import COMMENT, SEPARATORS, SPACES, with_doubled_quotes


def declared_separator(line: str) -> str | None:
    """Excel's “sep=;” above a table."""
    declared = re.fullmatch(r'"?sep=(.)"?\s*', line)
    return declared[1] if declared else None


def guess_dialect(lines: list[str]) -> tuple[str, str]:
    """The separator and the quote."""
    import clevercsv

    filled = _filled_lines(lines)
    sample = _telling_lines(filled)
    likely = _likely_separators(sample)
    if set(likely) <= {"\t", SPACES} and _mixes_tabs_and_spaces(filled):
        likely = [SPACES]
        sample = sample.replace("\t", SPACES)
    dialect = clevercsv.Detector().detect(sample, likely or list(SEPARATORS)) if sample else None
    likeliest = likely[0] if likely else ","
    separator = dialect.delimiter if dialect and dialect.delimiter in SEPARATORS else likeliest
    return separator, "'" if dialect and dialect.quotechar == "'" else '"'


def has_comments(lines: list[str]) -> bool:
    """Where all but a header start with “# ”, that is how the rows are numbered."""
    return sum(1 for line in lines if line.strip() and not COMMENT.match(line)) > 1


def _filled_lines(lines: list[str]) -> list[str]:
    filled = [line for line in lines if line.strip() and not line.startswith(("#", "```"))]
    return [with_doubled_quotes(line, '"').replace("\u3000", SPACES) for line in (filled or lines)[:60]]


def _telling_lines(filled: list[str]) -> str:
    """The later lines are past any title. Wide tables need only a few of them."""
    if not filled:
        return ""
    count = min(max(8000 // len(filled[-1]), 2), 40)
    return "".join(line[:4000].replace("\0", "").strip(" \n") + "\n" for line in filled[-count:])


def _likely_separators(sample: str) -> list[str]:
    """Commas inside numbers and spaces inside words must not outvote a separator that is on every line."""
    unquoted = re.sub(r'"[^"]*"', "", sample).splitlines()
    steady = [s for s in SEPARATORS if sum(s in line for line in unquoted) >= 0.7 * len(unquoted) > 0]
    if rare_in_cells := [s for s in steady if s in ";\t|"]:
        return rare_in_cells
    # In “1,5 2,25 a” every comma sits alone inside a number, so the spaces separate.
    if SPACES in steady and all(re.fullmatch(r"[^,]*|[+-]?\d+,\d+", word) for word in sample.split()):
        return [SPACES]
    return [","] if "," in steady else steady


def _mixes_tabs_and_spaces(filled: list[str]) -> bool:
    """Whether any white space cuts the lines evenly, while tabs alone leave them ragged or half cut."""
    lines = [re.sub(r'"[^"]*"', "quoted", line).strip() for line in filled]
    lines = list(dropwhile(lambda line: "\t" not in line, lines))  # Titles have no tabs.
    if len({len(line.split()) for line in lines}) != 1:
        return False
    rows = [line.split("\t") for line in lines]
    is_ragged = len({len(cells) for cells in rows}) > 1
    return is_ragged or all(any(map(_is_several_cells, cells)) for cells in rows[1:] or rows)


def _is_several_cells(text: str) -> bool:
    """As “1.3 no” is, but not “New York” or “1 200”."""
    words = text.split()
    return len(words) > 1 and any(map(looks_numeric, words)) and not looks_numeric(text)
