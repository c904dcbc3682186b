"""Which of the user's own stumps outlast a change of data or settings."""

from dataclasses import replace
from typing import TYPE_CHECKING

from boostviz.engine.learners.family import Stump

if TYPE_CHECKING:
    from boostviz.document.document import Document


def boosted_classes(document: "Document") -> tuple[str | None, ...]:
    """The class that each booster tells from the rest. SAMME's one booster has none."""
    classes = document.dataset.classes
    if len(classes) == 2:
        return classes[1:]
    return classes if document.method.boosters > 1 else (None,)


def carried_over(before: "Document", after: "Document") -> dict[tuple[int, int], Stump]:
    """A stump keeps its meaning while its feature and its booster exist, wherever they have moved to.

    One beyond the last round is kept, and counts again when there are more rounds.
    """
    if after.settings.learner != before.settings.learner:
        return {}
    if after.dataset.is_pool and len(after.features) == len(before.features):
        return before.choices  # A renamed classifier is still the one that was chosen.
    old_classes, new_classes = boosted_classes(before), boosted_classes(after)
    kept = {}
    for (round, booster), stump in before.choices.items():
        if booster >= len(old_classes) or old_classes[booster] not in new_classes:
            continue
        feature = before.features[stump.feature]
        if feature in after.features:
            moved = replace(stump, feature=after.features.index(feature))
            kept[round, new_classes.index(old_classes[booster])] = moved
    return kept
