"""A document's names for its features and their values, which learners need to describe themselves."""

from dataclasses import dataclass

import numpy as np

from boostviz.document.document import Document


@dataclass(frozen=True)
class DocumentWords:
    document: Document

    def name(self, feature: int) -> str:
        return self.document.features[feature].name

    def value(self, feature: int, value: float) -> str:
        return self.document.features[feature].text(value, 17)

    def categories(self, feature: int) -> int:
        return len(self.document.features[feature].categories or ())

    def has_missing(self, feature: int) -> bool:
        return not self.document.image_features and self.document.dataset.has_missing[feature]

    def row_at(self, x: float, y: float) -> int | None:
        """The first training row with some weight at a place in the plane."""
        train = self.document.dataset.train
        rows = np.flatnonzero((train.columns[0] == x) & (train.columns[1] == y) & (train.weights_or_ones > 0))
        return int(rows[0]) if len(rows) else None

    def point(self, x: float, y: float) -> str:
        row = self.row_at(x, y)
        return f"({x:g}, {y:g})" if row is None else self.document.dataset.row_name(row)
