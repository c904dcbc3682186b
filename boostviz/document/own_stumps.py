"""Which of the user's own stumps outlast a change of data or settings."""

from dataclasses import replace
from typing import TYPE_CHECKING

from boostviz.engine.learners.family import Chosen, Pair

if TYPE_CHECKING:
    from boostviz.document.document import Document


def boosted_classes(document: "Document") -> tuple[str | None, ...]:
    """The class that each booster tells from the rest. The one booster of SAMME, or of numbers, has none."""
    classes = document.dataset.classes
    if len(classes) == 2:
        return classes[1:]
    return classes if document.method.boosters > 1 else (None,)


def carried_over(before: "Document", after: "Document") -> dict[tuple[int, int], Chosen]:
    """A stump keeps its meaning while its feature and its booster exist, wherever they have moved to.

    One beyond the last round is kept, and counts again when there are more rounds. A line or a circle stays
    where it is, even if its points move.
    """
    if after.settings.learner != before.settings.learner:
        return {}
    if after.dataset.has_numbers != before.dataset.has_numbers:
        return {}
    if after.dataset.is_pool and len(after.features) == len(before.features):
        return before.choices  # A renamed classifier is still the one that was chosen.
    old_classes, new_classes = boosted_classes(before), boosted_classes(after)
    kept: dict[tuple[int, int], Chosen] = {}
    for (round, booster), stump in before.choices.items():
        if booster >= len(old_classes) or old_classes[booster] not in new_classes:
            continue
        place = round, new_classes.index(old_classes[booster])
        if isinstance(stump, Pair):
            if after.features == before.features:
                kept[place] = stump
        elif (feature := before.features[stump.feature]) in after.features:
            kept[place] = replace(stump, feature=after.features.index(feature))
    return kept
