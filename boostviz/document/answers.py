"""What a student has typed into the table of “Check my work”. It is kept as typed, and marked when shown."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    round: int  # from 1
    quantity: str  # each kind of exercise has its own, such as "alpha"
    row: int | None = None  # the training row, for a quantity that each row has


@dataclass(frozen=True)
class Answer:
    cell: Cell
    text: str


def by_cell(answers: tuple[Answer, ...]) -> dict[Cell, str]:
    return {answer.cell: answer.text for answer in answers}


def rewritten(answers: tuple[Answer, ...], texts: Mapping[Cell, str]) -> tuple[Answer, ...]:
    """An empty text clears its cell."""
    return tuple(Answer(cell, text) for cell, text in (by_cell(answers) | dict(texts)).items() if text)
