"""A column read as classes or categories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boostviz.datasets.tables.cells import (
    class_key,
    class_order,
    number_name,
    number_text,
    parse_number,
    tidy,
)
from boostviz.datasets.tables.table import Column

EXACT_BELOW = 2**53  # From here on, neighbouring whole numbers share a float.


@dataclass(frozen=True, eq=False)
class Levels:
    names: tuple[str, ...]
    codes: np.ndarray  # per row: a position in `names`, or −1 for missing
    merged: tuple[tuple[str, str], ...]  # (a spelling, the name that it was counted under)


def distinct_numbers(column: Column) -> np.ndarray:
    return np.unique(column.numbers if column.codes is None else column.numbers[column.codes < 0])


def _entries(column: Column, numbers: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The column's different texts, and each row's position among them."""
    if (numbers % 1).any() or (np.abs(numbers) >= EXACT_BELOW).any():
        texts, entries = column.spellings  # Slow, so only where a float may stand for several names.
        words = set(column.words)
        return [tidy(text) if text in words else number_name(text) for text in texts], entries
    texts = [number_text(value) for value in numbers.tolist()] + [tidy(word) for word in column.words]
    if column.codes is None:
        return texts, np.searchsorted(numbers, column.numbers)
    among_numbers = np.searchsorted(numbers, column.numbers) if len(numbers) else 0
    return texts, np.where(column.codes < 0, among_numbers, column.codes + len(numbers))


def levels(column: Column, match_case: bool = False) -> Levels:
    """Spellings of one value are merged under the most common of them."""
    numbers = distinct_numbers(column)
    texts, entries = _entries(column, numbers)
    match_case = match_case or bool(column.declared and column.declared.case_matters)
    # Beside numbers "none" and "-" mark a gap, unless they stand with other words.
    among_numbers = len(numbers) > 2 and not column.strays
    keys = [None if column.is_missing(text, among_numbers) else class_key(text, match_case) for text in texts]
    counts = np.bincount(entries, minlength=len(texts)).tolist()
    name_of: dict[str, str] = {}
    for j in sorted(range(len(texts)), key=lambda j: -counts[j]):
        if (key := keys[j]) is not None:
            name_of.setdefault(key, texts[j])
    names = sorted(name_of.values(), key=class_order)
    position = {name: k for k, name in enumerate(names)}
    code_of = np.array([-1 if key is None else position[name_of[key]] for key in keys], np.int32)
    merged = {
        (text, name_of[key]) for text, key in zip(texts, keys, strict=True) if key and text != name_of[key]
    }
    return Levels(tuple(names), code_of[entries], tuple(sorted(merged)))


def positions(names: Sequence[str], known: Sequence[str]) -> list[int]:
    """Where each name stands among the known ones, by exact case first; −1 if nowhere."""
    exact = {class_key(name, True): k for k, name in enumerate(known)}
    loose = {class_key(name): k for k, name in enumerate(known)}
    return [exact.get(class_key(name, True), loose.get(class_key(name), -1)) for name in names]


def matched_names(names: Sequence[str], known: Sequence[str], column: str, notes: list[str]) -> list[int]:
    """The `positions` of another file's names. A spreadsheet saves “0.50” as “0.5”, so equal fractions
    match too, unless either file tells them apart.
    """
    found = positions(names, known)
    ours = _by_fraction(known)
    for value, theirs in _by_fraction(names).items():
        twins = ours.get(value, [])
        if len(theirs) == len(twins) == 1 and found[theirs[0]] < 0:
            found[theirs[0]] = twins[0]
            notes.append(f"In “{column}”, took “{names[theirs[0]]}” for “{known[twins[0]]}”.")
    return found


def equal_fractions(names: Sequence[str]) -> list[str]:
    """The first names that differ only as “3.1” and “3.10” do, if there are any."""
    return next(([names[k] for k in same] for same in _by_fraction(names).values() if len(same) > 1), [])


def _by_fraction(names: Sequence[str]) -> dict[float, list[int]]:
    groups: dict[float, list[int]] = {}
    for k, name in enumerate(names):
        if (value := parse_number(name, ".")) is not None and value % 1:
            groups.setdefault(value, []).append(k)
    return groups
