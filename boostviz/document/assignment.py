"""Homework that is set: its title, its variants, and the names of its files."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from boostviz import limits
from boostviz.document.document import Document
from boostviz.document.storage import SUFFIX
from boostviz.errors import InputError

USUAL_TITLE = "Boosting by hand"


class HandoutFiles(NamedTuple):
    worksheet: Path
    key: Path
    document: Path | None  # a variant's, for the student to open


def has_variants(document: Document) -> bool:
    return document.recipe is not None and not document.edited and document.dataset.test is None


@dataclass(frozen=True)
class Assignment:
    title: str = ""
    variants: int = 1

    def __post_init__(self) -> None:
        limits.enforce(len(self.title), limits.TITLE_LETTERS, "letters in the title")
        limits.enforce(self.variants, limits.VARIANTS, "variants")
        if self.variants < 1:
            raise InputError("The number of variants must be at least 1.")

    def titles(self) -> list[str]:
        words = "".join(letter if letter.isprintable() else " " for letter in self.title).split()
        title = " ".join(words) or USUAL_TITLE
        if self.variants == 1:
            return [title]
        return [f"{title}, variant {number}" for number in range(1, self.variants + 1)]

    def files(self, path: Path) -> list[HandoutFiles]:
        def with_key(worksheet: Path, document: Path | None) -> HandoutFiles:
            return HandoutFiles(worksheet, worksheet.with_stem(f"{worksheet.stem}-key"), document)

        if self.variants == 1:
            return [with_key(path, None)]
        digits = len(str(self.variants))  # so that the names sort
        numbered = (path.with_stem(f"{path.stem}-{k:0{digits}}") for k in range(1, self.variants + 1))
        return [with_key(each, each.with_suffix(SUFFIX)) for each in numbered]

    def paths(self, path: Path) -> list[Path]:
        return [each for files in self.files(path) for each in files if each]

    def exercises(self, document: Document) -> list[Document]:
        """The first is the document's own."""
        if self.variants == 1:
            return [document]
        if document.recipe is None or not has_variants(document):
            raise InputError(
                "Variants need an unchanged exercise from File ▸ New exercise, or the source “exercise”."
            )
        return [
            Document(dataset, document.settings, origin=document.origin, recipe=recipe)
            for recipe, dataset in islice(document.recipe.variants(), self.variants)
        ]
