"""Small facts about one column, which the guesses of its role rest on."""

import numpy as np

from boostviz.datasets.tables.cells import class_key
from boostviz.datasets.tables.table import Column

HEAD = 2000  # rows that are enough to tell a column's nature
# In fewer rows, a pattern may be chance, or the very point of an exercise.
BEYOND_CHANCE = 30
_TRUTHS = {"true": True, "t": True, "yes": True, "false": False, "f": False, "no": False}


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


def has_fractions(column: Column) -> bool:
    return bool((np.nan_to_num(column.numbers[:HEAD]) % 1).any())


def gap_count(column: Column) -> int:
    return sum(
        int(n) for word, n in zip(column.words, column.word_counts, strict=True) if column.is_missing(word)
    )


def value_keys(column: Column, rows: slice = slice(None)) -> np.ndarray:
    """For each row a whole number, the same where the cells are."""
    keys = np.unique(column.numbers[rows], return_inverse=True)[1]
    if column.codes is None:
        return keys
    words = np.unique([class_key(word) for word in column.words], return_inverse=True)[1]
    return np.where(column.codes[rows] < 0, keys + len(words), words[column.codes[rows]])


def truths(column: Column) -> np.ndarray | None:
    """Each row's answer, if the column holds only 1 and 0, 1 and −1, or true and false."""
    if column.codes is None:
        for numbers in (column.numbers[:50], column.numbers):
            if not ((numbers == 1) | (numbers == min(numbers.min(), 0))).all() or numbers.min() < -1:
                return None
        return np.asarray(column.numbers == 1)
    if column.number_count or not all(class_key(word) in _TRUTHS for word in column.words):
        return None
    return np.asarray(np.array([_TRUTHS[class_key(word)] for word in column.words])[column.codes])
