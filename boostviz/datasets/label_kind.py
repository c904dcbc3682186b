"""Whether labels that are written as numbers stand for classes or for amounts."""

from enum import Enum, auto

import numpy as np

from boostviz import limits
from boostviz.errors import InputError

FEW_CLASSES = 12
_MANY_CLASSES = 30


class LabelKind(Enum):
    """What the user has said about the labels."""

    UNSAID = auto()
    CLASSES = auto()
    NUMBERS = auto()
    CLASSES_IF_POSSIBLE = auto()  # by choosing a method that needs them


TASKS = {"classes": LabelKind.CLASSES, "numbers": LabelKind.NUMBERS}


def said_kind(task: str | None, needs_numbers: bool | None) -> LabelKind:
    """A task settles it. Otherwise the settings may need numbers, or classes, or neither."""
    if task is not None:
        if task not in tuple(TASKS):
            raise InputError(f"Unknown task “{task}”. Choose from {', '.join(TASKS)}.")
        return TASKS[task]
    if needs_numbers is None:
        return LabelKind.UNSAID
    return LabelKind.NUMBERS if needs_numbers else LabelKind.CLASSES_IF_POSSIBLE


def are_numbers(distinct: np.ndarray, rows: int, said: LabelKind) -> bool:
    """`distinct` holds the different numbers among the labels, rising."""
    if said in TASKS.values():
        return said == LabelKind.NUMBERS
    count = len(distinct)
    if (distinct % 1).any():
        return count > max(min(FEW_CLASSES, rows / 2), 2)
    if count > max(min(limits.CLASSES, rows / 2), FEW_CLASSES):
        return True
    if count <= _MANY_CLASSES or said == LabelKind.CLASSES_IF_POSSIBLE:
        return False
    # Many classes are numbered 0, 1, 2 … or 1, 2, 3 …, where amounts start anywhere and leave gaps.
    return not (distinct[0] in (0, 1) and (np.diff(distinct) == 1).all())
