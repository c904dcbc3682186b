"""Guess what separates and quotes a table's cells."""

import re

from boostviz.datasets.tables.records import SEPARATORS, SPACES


def declared_separator(line: str) -> str | None:
    """Excel's “sep=;” above a table."""
    declared = re.fullmatch(r'"?sep=(.)"?\s*', line)
    return declared[1] if declared else None


def guess_dialect(lines: list[str]) -> tuple[str, str]:
    """The separator and the quote."""
    import clevercsv

    sample = _telling_lines(lines)
    likely = _likely_separators(sample)
    dialect = clevercsv.Detector().detect(sample, likely or list(SEPARATORS)) if sample else None
    likeliest = likely[0] if likely else ","
    separator = dialect.delimiter if dialect and dialect.delimiter in SEPARATORS else likeliest
    return separator, "'" if dialect and dialect.quotechar == "'" else '"'


def _telling_lines(lines: list[str]) -> str:
    """The later lines are past any title. Wide tables need only a few of them."""
    filled = [line for line in lines if line.strip() and not line.startswith(("#", "```"))]
    if not filled:
        return ""
    count = min(max(8000 // len(filled[-1]), 2), 40)
    return "".join(line[:4000].replace("\0", "").strip(" \n") + "\n" for line in filled[:60][-count:])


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
