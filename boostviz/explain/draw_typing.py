"""A round's draws as a line of text, and back."""

import re
from collections import defaultdict
from collections.abc import Collection

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.typed import typed_number
from boostviz.engine.resampling import TypedDraws
from boostviz.errors import InputError

_LONGEST_QUOTE = 20


def _quoted(word: str) -> str:
    return f"“{word}”" if len(word) <= _LONGEST_QUOTE else f"“{word[:_LONGEST_QUOTE]}…”"


def _words(text: str, names: Collection[str]) -> list[str]:
    """A name may hold spaces or commas, so each of them parts words only where the whole is no name."""
    words = [text]
    # In “0,72 0,4” the commas are decimal marks: no row has the number 0.
    comma = "," if "0" in names else r"(?<!\b0),|,(?!\d)"
    for separator in (r"[;\t\r\n]", comma, r"\s"):
        words = [
            part.strip()
            for word in words
            for part in ([word] if word in names else re.split(separator, word))
        ]
    return [word for word in words if word]


def _named_rows(dataset: Dataset) -> dict[str, list[int]]:
    """By name, and by number wherever no row has that as its name."""
    by_name = defaultdict(list)
    for row in range(len(dataset.train)):
        by_name[dataset.row_name(row)].append(row)
    return {str(number): [row] for row, number in enumerate(dataset.row_numbers().tolist())} | by_name


def _row(word: str, rows: list[int], dataset: Dataset) -> int:
    if len(rows) > 1:
        raise InputError(f"{len(rows)} rows are called {_quoted(word)}. Give the row's number.")
    if not dataset.train.weights_or_ones[rows[0]]:
        raise InputError(f"Row {_quoted(word)} has weight 0, so it cannot be drawn.")
    return rows[0]


def _random_number(word: str) -> float | None:
    value = typed_number(word)
    return value if value is not None and 0 <= value <= 1 else None


def _read(words: list[str], known: dict[str, list[int]], dataset: Dataset) -> TypedDraws:
    if all(word in known for word in words):
        return TypedDraws(rows=tuple(_row(word, known[word], dataset) for word in words))
    for word in words:
        if word not in known and _random_number(word) is None:
            raise InputError(f"{_quoted(word)} is no training row, and no number from 0 to 1.")
    numbers = []
    for word in words:
        if (number := _random_number(word)) is None:
            other = next(each for each in words if each not in known)
            raise InputError(f"{_quoted(word)} is a row, but {_quoted(other)} is not. Give one kind of draw.")
        numbers.append(number)
    return TypedDraws(numbers=tuple(numbers))


def parse_draws(text: str, dataset: Dataset) -> TypedDraws | None:
    """Rows by name or number, or else random numbers. None for a text without any."""
    known = _named_rows(dataset)
    words = _words(text, known)
    if not words:
        return None
    typed = _read(words, known, dataset)
    needed = int((dataset.train.weights_or_ones > 0).sum())
    if len(words) != needed:
        raise InputError(f"A round takes {needed:,} draws, one for each row, and these are {len(words):,}.")
    return typed


def draws_text(typed: TypedDraws, dataset: Dataset) -> str:
    """It reads back as the same draws."""
    if typed.numbers:
        return " ".join(map(repr, typed.numbers))
    known = _named_rows(dataset)
    words = [
        name if known[name := dataset.row_name(row)] == [row] else str(dataset.row_numbers()[row])
        for row in typed.rows
    ]
    return (" " if all(word.isalnum() for word in words) else "; ").join(words)
