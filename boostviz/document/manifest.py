"""What a document's JSON holds in the current format. msgspec checks a file against these types.

A field with a default may be absent from a file, so adding one, here or to a type used here, needs no
migration.
"""

import json
from typing import Annotated, Any

import msgspec

from boostviz import limits
from boostviz.datasets.dataset import Feature, ImageCoding
from boostviz.datasets.generators import Generator
from boostviz.datasets.images.preparation import Preparation
from boostviz.datasets.recipe import Recipe
from boostviz.document.answers import Answer
from boostviz.document.view import View
from boostviz.engine.decision import HALF
from boostviz.engine.learners.family import Chosen, Pair, Stump
from boostviz.engine.resampling import TypedDraws
from boostviz.engine.run import Stop
from boostviz.engine.settings import Settings


class DatasetEntry(msgspec.Struct):
    """The fields of a `Dataset` that are saved as they are."""

    name: str
    features: tuple[Feature, ...]
    label: str
    classes: tuple[str, ...]
    holdout: float
    image_shape: tuple[int, int] | None
    notes: tuple[str, ...]
    weight_column: str | None = None
    name_column: str | None = None
    is_pool: bool = False
    label_unit: str = ""
    image_coding: ImageCoding | None = None
    missing_words: tuple[str, ...] | None = None


class DocumentEntry(msgspec.Struct):
    """The fields of a `Document` that are saved as they are."""

    settings: Settings
    origin: str | None
    generator: Generator | None
    seed: int
    edited: bool
    preparation: Preparation
    answers: tuple[Answer, ...] = ()
    recipe: Recipe | None = None
    threshold: float = HALF


class Choice(msgspec.Struct):
    round: int
    booster: int
    stump: Stump | None = None
    pair: Pair | None = None

    @classmethod
    def of(cls, round: int, booster: int, chosen: Chosen) -> "Choice":
        return cls(round, booster, pair=chosen) if isinstance(chosen, Pair) else cls(round, booster, chosen)

    @property
    def chosen(self) -> Chosen:
        chosen = self.stump or self.pair
        if chosen is None:
            raise ValueError("one of its own learners is neither a stump nor a pair")
        return chosen


class DrawsEntry(msgspec.Struct):
    round: int
    booster: int
    typed: TypedDraws


class PageEntry(msgspec.Struct):
    dataset: DatasetEntry
    document: DocumentEntry
    has_test: bool
    choices: list[Choice]
    stopped: Stop | None
    view: View
    round: int
    phase: int
    draws: tuple[DrawsEntry, ...] = ()


class StepEntry(msgspec.Struct):
    text: str
    page: PageEntry
    rows: str  # the folder of its arrays
    compared: tuple[Settings, ...]
    beside: str | None
    question: bool


class LessonEntry(msgspec.Struct):
    title: str
    steps: Annotated[list[StepEntry], msgspec.Meta(min_length=1, max_length=limits.STEPS)]


class Header(msgspec.Struct):
    """All that every format has in common."""

    format: Annotated[int, msgspec.Meta(ge=1)]


class Manifest(Header):
    tab: str
    pages: dict[str, PageEntry]
    compared: tuple[Settings, ...]
    compared_round: int
    lesson: LessonEntry | None = None


def to_json(manifest: Manifest) -> str:
    """JSON has no NaN or infinity, and msgspec would write null, so they become {"float": "NaN"} etc."""
    plain = msgspec.to_builtins(manifest, enc_hook=lambda numpy_scalar: numpy_scalar.item())
    tagged = json.loads(json.dumps(plain), parse_constant=lambda name: {"float": name})
    return json.dumps(tagged, indent=1)


def from_json(text: bytes) -> Any:
    """Plain values, not yet checked, since they may be of an older format."""
    return json.loads(text, object_hook=_untagged)


def _untagged(entry: dict[str, Any]) -> Any:
    return float(entry["float"]) if entry.keys() == {"float"} else entry
