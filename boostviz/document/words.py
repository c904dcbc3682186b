"""A document's names for its features and their values, which learners need to describe themselves."""

from dataclasses import dataclass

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
        return not self.document.rectangles and self.document.dataset.has_missing[feature]
