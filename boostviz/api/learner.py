"""A round's learner in the user's own terms."""

import math
from dataclasses import dataclass, field
from typing import Any

from boostviz.datasets.dataset import Feature
from boostviz.datasets.python.labels import class_values
from boostviz.engine.learners.learner import Learner


@dataclass(frozen=True, eq=False, repr=False)
class NamedLearner(Learner):
    """`feature`, `name`, `threshold` and `category` are of its first question, and None if it asks none."""

    rule: str = field(kw_only=True)  # in one line, as the window has it
    _features: tuple[Feature, ...] = field(kw_only=True)

    @property
    def name(self) -> str | None:
        return None if self.feature is None else self._features[self.feature].name

    @property
    def category(self) -> str | None:
        """The one that counts as above, if the feature has categories."""
        position = super().threshold
        if self.feature is None or position is None or not math.isfinite(position):
            return None
        categories = self._features[self.feature].categories
        return None if categories is None else categories[int(position)]

    @property
    def threshold(self) -> Any:
        """Of a category, its code or its text."""
        return super().threshold if self.category is None else class_values((self.category,)).item()

    def __repr__(self) -> str:
        return f"<Round {self.round}: {self.rule}; ε = {self.error:.4g}, α = {self.alpha:.4g}>"
