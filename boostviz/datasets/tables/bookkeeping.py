"""Recognise the columns that keep track of the rows and say nothing about them."""

import re

import numpy as np

from boostviz.datasets.tables.cells import class_key, name_key, tidy
from boostviz.datasets.tables.column_facts import BEYOND_CHANCE, HEAD, has_fractions, truths
from boostviz.datasets.tables.headings import says_label
from boostviz.datasets.tables.table import Column, Table

_ID = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid|guid)|index|idx|row[ _.]?(num(ber)?|names?)?|nr\.?|"
    r"no\.|#|unnamed: ?0(\.\d)?|编号|序号)"
    r"|.*[a-z](Id|ID)|(?i:(passenger|customer|user|patient|sample|employee|order|student|record)id)"
)
_COUNTER = re.compile(r"no|day|case|obs(ervation)?|(s|sl|sr|serial)no|instance|example|sample|point|subject")
_COORDINATE = re.compile(r"x\d?|t")
_NAMES = re.compile(r"(full|first|row)?names?|point|example|sample|instance|nom|nombre|姓名|名称")
_FEWEST_UNNAMED_ROWS = 20
_FEWEST_ROWS_DESPITE_HEADING = 50
_TRAINING_WORDS = {"train", "training", "tr", "learn"}
_TEST_WORDS = {"test", "testing", "te", "holdout"}
_VALIDATION_WORDS = {"val", "valid", "validation", "dev"}
_FLAG = re.compile(r"(is|in|for|use)?(?P<part>train|test)(ing)?(set|flag|data|row|indicator)?")


def is_headed_as_id(column: Column) -> bool:
    return bool(_ID.fullmatch(column.written)) and not says_label(column.written)


def is_headed_as_names(column: Column) -> bool:
    return bool(_NAMES.fullmatch(name_key(column.written)))


def _counts_rows(column: Column) -> bool:
    """1, 2, 3 …, perhaps with gaps where a few rows were deleted."""
    head = column.numbers[:HEAD]
    if not (0 <= head[0] <= 2 and (np.diff(head) > 0).all() and head[-1] <= 1.2 * len(head)):
        return False
    heading = name_key(column.written)
    if _COUNTER.fullmatch(heading):
        return True
    # A dose or an age may count up too.
    fewest = _FEWEST_ROWS_DESPITE_HEADING if heading else _FEWEST_UNNAMED_ROWS
    return len(head) >= fewest and not _COORDINATE.fullmatch(heading)


def _holds_serial_numbers(table: Table) -> bool:
    """With no header to tell: long whole numbers, nearly all different, that dwarf every other column."""
    if table.layout.header or len(table.lines) < _FEWEST_UNNAMED_ROWS or len(table.columns) <= 3:
        return False
    head = table.columns[0].numbers[:HEAD]
    others = max(
        float(np.fmax.reduce(np.abs(other.numbers[:HEAD]), initial=0)) for other in table.columns[1:]
    )
    return bool(len(np.unique(head)) > 0.85 * len(head) and np.median(head) > max(1e5, 100 * others))


def is_id(table: Table, c: int) -> bool:
    column = table.columns[c]
    if len(table.columns) <= 2:
        return False
    if is_headed_as_id(column):
        return True
    if c > 0:
        return False
    if table.layout.header and not column.written:
        return True
    is_whole = column.codes is None and not has_fractions(column)
    return is_whole and (_counts_rows(column) or _holds_serial_numbers(table))


def letters_the_rows(column: Column) -> bool:
    """A, B, C … or P1, P2, P3 …, as an exercise names its points."""
    words = [tidy(word).lower() for word in column.words]
    if not 3 <= len(words) == len(column.numbers):
        return False
    prefix = words[0].removesuffix("1")
    return all(word in (chr(ord("a") + i), f"{prefix}{i + 1}") for i, word in enumerate(words))


def is_headed_as_weights(column: Column) -> bool:
    """A plain “weight” is far more often a measurement."""
    return name_key(column.written) in ("sampleweight", "sampleweights")


def _tested_by_words(column: Column) -> np.ndarray | None:
    """Validation rows are the test rows if there are no others, and else they train."""
    if column.codes is None or column.number_count or len(column.words) > 12:
        return None
    keys = [class_key(word) for word in column.words]
    others = set(keys) - _TRAINING_WORDS
    if not others or others == set(keys) or others - _TEST_WORDS - _VALIDATION_WORDS:
        return None
    return np.asarray(np.isin(keys, list(others & _TEST_WORDS or others))[column.codes])


def _tested_by_heading(column: Column) -> np.ndarray | None:
    flag = _FLAG.fullmatch(name_key(column.written))
    if not flag or (answers := truths(column)) is None or answers.all() or not answers.any():
        return None
    return answers if flag["part"] == "test" else ~answers


def flagged_test_rows(column: Column) -> np.ndarray | None:
    """Which rows the column marks as test rows, if it can be read as a train/test flag."""
    tested = _tested_by_words(column)
    return _tested_by_heading(column) if tested is None else tested


def is_surely_flag(column: Column) -> bool:
    """A bare “test” or “training” could also be a diagnosis or a course that was taken."""
    is_bare = name_key(column.written) in ("train", "test", "training", "testing")
    return (_tested_by_words(column) if is_bare else flagged_test_rows(column)) is not None


def is_likely_flag(column: Column) -> bool:
    if is_surely_flag(column):
        return True
    is_usual = name_key(column.written) in ("train", "test") and len(column.numbers) >= BEYOND_CHANCE
    return is_usual and flagged_test_rows(column) is not None
