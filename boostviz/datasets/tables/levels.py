"""A column read as classes or categories."""

from dataclasses import dataclass

import numpy as np

from boostviz.datasets.tables.cells import class_key, class_order, is_missing, number_text, tidy
from boostviz.datasets.tables.table import Column


@dataclass(frozen=True, eq=False)
class Levels:
    names: tuple[str, ...]
    codes: np.ndarray  # per row: a position in `names`, or −1 for missing
    merged: tuple[tuple[str, str], ...]  # (a spelling, the name that it was counted under)


def distinct_numbers(column: Column) -> np.ndarray:
    return np.unique(column.numbers if column.codes is None else column.numbers[column.codes < 0])


def levels(column: Column, match_case: bool = False) -> Levels:
    """Spellings of one value are merged under the most common of them."""
    numbers = distinct_numbers(column)
    texts = [number_text(value) for value in numbers.tolist()] + [tidy(word) for word in column.words]
    # Beside numbers "none" and "-" mark a gap, unless they stand with other words.
    among_numbers = len(numbers) > 2 and not column.strays
    keys = [None if is_missing(text, among_numbers) else class_key(text, match_case) for text in texts]
    counts = [np.inf] * len(numbers) + column.word_counts.tolist()
    name_of: dict[str, str] = {}
    for j in sorted(range(len(texts)), key=lambda j: -counts[j]):
        if (key := keys[j]) is not None:
            name_of.setdefault(key, texts[j])
    names = sorted(name_of.values(), key=class_order)
    position = {name: k for k, name in enumerate(names)}
    code_of = np.array([-1 if key is None else position[name_of[key]] for key in keys], np.int32)
    entry = np.searchsorted(numbers, column.numbers) if len(numbers) else 0
    if column.codes is not None:
        entry = np.where(column.codes < 0, entry, column.codes + len(numbers))
    merged = {
        (text, name_of[key]) for text, key in zip(texts, keys, strict=True) if key and text != name_of[key]
    }
    return Levels(tuple(names), code_of[entry], tuple(sorted(merged)))
