"""What a student has typed into the table of “Check my work”. It is kept as typed, and marked when shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import numpy as np

from boostviz.datasets.dataset import Dataset

WEIGHT, RESIDUAL, PREDICTION = _OF_POINTS = "weight", "residual", "prediction"  # the quantities of each point
_MOST_COMPARED = 500  # rows; far more than can have answers


@dataclass(frozen=True)
class Cell:
    round: int  # from 1
    quantity: str  # each kind of exercise has its own, such as "alpha"
    row: int | None = None  # its place among the quantity's cells: a point's row, or a leaf's side


@dataclass(frozen=True)
class Answer:
    cell: Cell
    text: str


def by_cell(answers: tuple[Answer, ...]) -> dict[Cell, str]:
    return {answer.cell: answer.text for answer in answers}


def rewritten(answers: tuple[Answer, ...], texts: Mapping[Cell, str]) -> tuple[Answer, ...]:
    """An empty text clears its cell."""
    return tuple(Answer(cell, text) for cell, text in (by_cell(answers) | dict(texts)).items() if text)


def _points(dataset: Dataset) -> list[tuple[object, ...]]:
    """Points that were added by hand have no line, so they are known by all that they hold."""
    rows = dataset.train.take(np.arange(min(len(dataset.train), _MOST_COMPARED)))
    labels = rows.labels if dataset.has_numbers else [dataset.classes[label] for label in rows.labels]
    places = [values.tobytes() for values in rows.columns.T]
    return list(zip(rows.lines, rows.names_or_blanks, places, labels, strict=True))


def _new_rows(before: Dataset, after: Dataset) -> dict[int, int]:
    """By its old row, the new one of each point that is left, even if it was changed."""
    matcher = SequenceMatcher(None, _points(before), _points(after), autojunk=False)
    return {
        old: new
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        for old, new in zip(range(old_start, old_end), range(new_start, new_end), strict=False)
        if before.train.lines[old] == after.train.lines[new]
    }


def following_rows(answers: tuple[Answer, ...], before: Dataset, after: Dataset) -> tuple[Answer, ...]:
    """A point's answers stay with it when others come or go, and go when it does."""
    if not answers or np.array_equal(before.train.lines, after.train.lines):
        return answers
    rows = _new_rows(before, after)
    kept = []
    for answer in answers:
        cell = answer.cell
        if cell.quantity not in _OF_POINTS:
            kept.append(answer)
        elif cell.row in rows:
            kept.append(Answer(replace(cell, row=rows[cell.row]), answer.text))
    return tuple(kept)
