"""Guess what each column is for."""

import re
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from boostviz import limits
from boostviz.datasets.tables.cells import class_key, name_key
from boostviz.datasets.tables.levels import EXACT_BELOW, distinct_numbers
from boostviz.datasets.tables.names import is_quick_to_name, tells_rows_apart
from boostviz.datasets.tables.table import Column, Table
from boostviz.errors import InputError


class Role(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    LABEL = "label"
    WEIGHT = "weight"
    NAME = "name"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Guess:
    role: Role
    reason: str = ""  # why the role was guessed, where that deserves a note


_ONE_COLUMN_ONLY = (Role.LABEL, Role.WEIGHT, Role.NAME)
_AN_ID = Guess(Role.IGNORED, "an id")
_FREE_TEXT = Guess(Role.IGNORED, "free text or names")
_LIKELY_NAMES = re.compile(r"(full|first|row)?names?|point|example|sample|instance|nom|nombre|姓名|名称")
_SURE_LABEL = re.compile(r"(class|label|target)(es|s)?(name|label|id)?")
_LIKELY_LABEL = re.compile(
    r"y|yc|species|variety|diagnosis|outcome|survived|quality|grade|result|response|churn(ed)?|default|"
    r"approved|play(tennis|golf)?|decision|spam|fraud|exited|purchased|income|klasse|classe|clase|类别|标签"
)
_LIKELY_AMOUNT = re.compile(
    r"(sale|selling|house)?price|(median)?housevalue|medv|charges|cost|salary|sales|mpg|progression|response"
)
_ID = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid|guid)|index|idx|row[ _]?(num(ber)?|names?)?|nr\.?|"
    r"no\.|#|unnamed: ?0(\.\d)?|编号|序号)"
    r"|.*[a-z](Id|ID)|(?i:(passenger|customer|user|patient|sample|employee|order|student|record)id)"
)
_NOT_A_LABEL = re.compile(r"year|month|day|week|age|sex|gender|fold|split|set")
_LIKELY_CLASSES = 60
_DATE = re.compile(r"\s*\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}")


def find_column(table: Table, wanted: str) -> int:
    """By name, else by position from 1."""
    for normal in (str, name_key):
        names = [normal(column.name) for column in table.columns]
        if normal(wanted) in names:
            return names.index(normal(wanted))
    if wanted.isdecimal() and 1 <= int(wanted) <= len(table.columns):
        return int(wanted) - 1
    names = [column.name for column in table.columns]
    raise InputError(f"“{table.name}” has no column “{wanted}”. It has {listing(names, 12)}.")


def listing(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f"“{name}”" for name in names[:most]) + more


def distinct_count(column: Column, most: int) -> int:
    """How many classes the column would give. Past `most` it may stop counting."""
    if len(column.words) > 4 * most:
        return len(column.words)
    words = len({class_key(word) for word in column.words if not column.is_missing(word)})
    for numbers in (column.numbers[: 20 * most], column.numbers):
        count = words + (len(np.unique(numbers[~np.isnan(numbers)])) if column.number_count else 0)
        if count > most:
            break
    return count


def guess_roles(
    table: Table, label: int | None = None, weights: int | None = None, names: int | None = None
) -> list[Guess]:
    guesses = [_feature_role(table, c) for c in range(len(table.columns))]
    if weights is not None:
        guesses[weights] = Guess(Role.WEIGHT)
    elif (named := _named_as_weights(table)) is not None:
        guesses[named] = Guess(Role.WEIGHT, "its name")
    if names is not None:
        guesses[names] = Guess(Role.NAME)
    if label is None:
        label = _guess_label(table, guesses)
    guesses[label] = Guess(Role.LABEL)
    if names is None and (found := _guess_names(table, guesses)) is not None:
        guesses[found] = Guess(Role.NAME, "each row has its own value")
    return guesses


def _guess_names(table: Table, guesses: list[Guess]) -> int | None:
    """A column of words that is headed like names, else an id, else free text. No value may repeat."""
    if not is_quick_to_name(table):
        return None
    features = [c for c, guess in enumerate(guesses) if guess.role in (Role.NUMBER, Role.CATEGORY)]
    # Among a few rows, names look like categories. The only feature stays one.
    categories = [c for c in features if guesses[c].role == Role.CATEGORY and len(features) > 1]
    ids = [c for c, guess in enumerate(guesses) if guess == _AN_ID]
    texts = [c for c, guess in enumerate(guesses) if guess == _FREE_TEXT]
    headed = [c for c in texts + categories if _LIKELY_NAMES.fullmatch(name_key(table.columns[c].written))]
    return next((c for c in headed + ids + texts if tells_rows_apart(table.columns[c])), None)


def _named_as_weights(table: Table) -> int | None:
    """A plain “weight” is far more often a measurement, and so is a table's only feature."""
    names = [name_key(column.written) for column in table.columns]
    return names.index("sampleweight") if "sampleweight" in names and len(names) > 2 else None


def _feature_role(table: Table, c: int) -> Guess:
    column = table.columns[c]
    strays = int(column.word_counts[column.strays].sum())
    filled = column.number_count + strays
    if not filled:
        return Guess(Role.IGNORED, "empty")
    if _is_id(table, c):
        return _AN_ID
    if long_codes := _long_codes(column):
        if long_codes > min(limits.CATEGORIES, max(filled / 2, 12)):
            return _AN_ID
        return Guess(Role.CATEGORY)
    if column.number_count > strays:
        # A rare word among numbers is a fault to point out. A common one, like "5more", is a level.
        common = strays >= max(3, 0.05 * filled)
        measured = (np.nan_to_num(column.numbers[:2000]) % 1).any() or distinct_count(column, 12) > 12
        if not common or (len(column.strays) <= 3 and measured):
            return Guess(Role.NUMBER)
    different = distinct_count(column, limits.CATEGORIES)
    if different > 12 and all(_DATE.match(column.words[w]) for w in column.strays[:20]):
        return Guess(Role.IGNORED, "dates")
    if different > limits.CATEGORIES or different > max(filled / 2, 12) or different == filled >= 6:
        return _FREE_TEXT
    return Guess(Role.CATEGORY)


def _long_codes(column: Column) -> int:
    """How many codes the column holds, if they are so long that as numbers some would become one; else 0."""
    head = column.numbers[:2000]
    # Long measurements, such as times in nanoseconds, rarely repeat and are not worth reading again.
    if not (np.abs(head) >= EXACT_BELOW).any() or len(np.unique(head)) > max(len(head) / 2, 12):
        return 0
    count = len(set(column.spellings[0]) - set(column.words))
    return count if count > len(distinct_numbers(column)) else 0


def _is_id(table: Table, c: int) -> bool:
    column, rows = table.columns[c], len(table.lines)
    if len(table.columns) <= 2:
        return False
    if _ID.fullmatch(column.written):
        return not _SURE_LABEL.fullmatch(name_key(column.written))
    if c > 0:
        return False
    if table.layout.header and not column.written:
        return True
    head = column.numbers[:2000]
    if column.codes is not None or (head % 1).any():
        return False
    if head[0] in (0, 1) and (np.diff(head) == 1).all():
        named = name_key(column.written)
        return named in ("no", "day", "case", "obs") or (rows >= 20 and not re.fullmatch(r"x\d?|t", named))
    # With no header to tell: long whole numbers, nearly all different, that dwarf every other column.
    others = max(
        float(np.fmax.reduce(np.abs(other.numbers[:2000]), initial=0)) for other in table.columns[1:]
    )
    unnamed = not table.layout.header and rows >= 20 and len(table.columns) > 3
    return unnamed and len(np.unique(head)) > 0.85 * len(head) and np.median(head) > max(1e5, 100 * others)


def _merit_as_numbers(name: str, is_last: bool) -> float:
    """On the scale of the merit as classes. Any plausible classes beat a plain last column."""
    if _LIKELY_AMOUNT.fullmatch(name):
        return 2.75 if is_last else -1.25
    if not is_last:
        return -100.0
    return 1.75 if name == "y" else -1.5  # A y may be just a coordinate.


def _guess_label(table: Table, guesses: list[Guess]) -> int:
    candidates = [c for c, guess in enumerate(guesses) if guess.role not in (Role.WEIGHT, Role.NAME)] or [0]
    usable = [c for c in candidates if guesses[c].role != Role.IGNORED] or candidates[-1:]
    for c in reversed(candidates):
        if _SURE_LABEL.fullmatch(name_key(table.columns[c].written)):
            return c

    def merit(c: int) -> float:
        column, name = table.columns[c], name_key(table.columns[c].written)
        words = guesses[c].role == Role.CATEGORY
        count = distinct_count(column, _LIKELY_CLASSES)
        measured = not words and (np.nan_to_num(column.numbers[:2000]) % 1).any()
        if count > _LIKELY_CLASSES or measured or (count > 12 and _LIKELY_AMOUNT.fullmatch(name)):
            return -100.0 if words else _merit_as_numbers(name, c == usable[-1])
        rare_values = count > max(len(table.lines) / 2, 2)
        gaps = sum(
            int(n)
            for word, n in zip(column.words, column.word_counts, strict=True)
            if column.is_missing(word)
        )
        return (
            4 * bool(_LIKELY_LABEL.fullmatch(name) and (name != "y" or count <= 3 or c == usable[-1]))
            - 3 * bool(_NOT_A_LABEL.fullmatch(name))
            + 3 * (c == usable[-1])
            + 1 * (c == usable[0])
            + 1.5 * words
            + 1 * (count == 2)
            - 2 * (count > 12 and not words)
            - 3 * rare_values
            - 1 * (gaps > 0.05 * len(table.lines))
        )

    return max(reversed(usable), key=merit)


def with_role(table: Table, guesses: list[Guess], c: int, role: Role) -> list[Guess]:
    """Give one column a role. A column that loses its role to it is guessed afresh."""
    changed = [
        _feature_role(table, other) if role == guess.role and role in _ONE_COLUMN_ONLY else guess
        for other, guess in enumerate(guesses)
    ]
    changed[c] = Guess(role)
    return changed
