"""Which of the draws that the user typed outlast a change of data or settings."""

from typing import TYPE_CHECKING

import numpy as np

from boostviz.document.own_stumps import boosted_classes
from boostviz.engine.resampling import TypedDraws

if TYPE_CHECKING:
    from boostviz.document.document import Document


def _same_population(before: "Document", after: "Document") -> bool:
    """Whether each position still holds the same row, which can be drawn if it could before."""
    if after.generator and after.generator != before.generator:
        return False
    if after.recipe and after.recipe != before.recipe:
        return False
    old, new = before.dataset.train, after.dataset.train
    return (
        np.array_equal(old.lines, new.lines)
        and np.array_equal(old.names_or_blanks, new.names_or_blanks)
        and np.array_equal(old.weights_or_ones > 0, new.weights_or_ones > 0)
    )


def draws_carried_over(before: "Document", after: "Document") -> dict[tuple[int, int], TypedDraws]:
    """Draws keep their meaning while their rows and their booster exist. Rows may move or change class.

    They are kept while resampling is off, and count again when it is on.
    """
    if not before.draws or not _same_population(before, after):
        return {}
    moved = {
        old: new
        for old, old_class in enumerate(boosted_classes(before))
        for new, new_class in enumerate(boosted_classes(after))
        if old_class == new_class
    }
    return {
        (round, moved[booster]): typed for (round, booster), typed in before.draws.items() if booster in moved
    }
