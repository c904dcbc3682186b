"""The built-in documents and the presets for images."""

from dataclasses import dataclass, replace

from boostviz import limits
from boostviz.datasets import examples
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.generators import SHAPES, Generator
from boostviz.datasets.images.copies import NO_COPIES
from boostviz.datasets.recipe import Recipe
from boostviz.document.document import Document
from boostviz.document.exercises import EXERCISES
from boostviz.engine.settings import Settings

TYPED = "typed"  # a blank table to type an exercise into
MADE_UP = "exercise"  # the source that a `Recipe` makes
POINT_SETS = {
    **{name: shape.title for name, shape in SHAPES.items()},
    **{name: exercise.title for name, exercise in EXERCISES.items()},
    **examples.TITLES,
    TYPED: "Type an exercise…",
}
FIRST = "hill"  # what the window opens on
NAMES = (*(name for name in POINT_SETS if name not in ("empty", "empty-pool", TYPED)), "digits")

FOR_NUMBERS = Settings(algorithm="gradient", learning_rate=0.5)
_RATE_FOR_NOISY_NUMBERS = 0.2
_OWN_SETTINGS = {name: exercise.settings for name, exercise in EXERCISES.items()} | {
    "spheres": Settings(rounds=400),
    "diabetes": replace(FOR_NUMBERS, learning_rate=0.1),
    TYPED: Settings(stop_at_zero=True),
    MADE_UP: Settings(stop_at_zero=True),
    "empty-pool": Settings(learner="pool", stop_at_zero=True),
}


@dataclass(frozen=True)
class Preset:
    title: str
    about: str
    settings: Settings
    features: str = "pixels"
    copying: str = NO_COPIES

    def applied(self, document: Document) -> Document:
        return replace(document, settings=self.settings).prepared(self.features, self.copying)

    def matches(self, document: Document) -> bool:
        used = document.settings, document.preparation.features, document.preparation.copying
        return used == (self.settings, self.features, self.copying)


USUAL_PRESET = "edges"
PRESETS = {
    "classic": Preset(
        "Classic recipe", "20 rounds of pixel stumps on a coarse grid.", Settings(20, "grid:0:1:0.05")
    ),
    "pixels": Preset("Pixels", "Gentle AdaBoost on single pixels.", Settings(200, algorithm="gentle")),
    "edges": Preset(
        "Edges", "Gentle AdaBoost with stumps on edges.", Settings(200, algorithm="gentle"), "edges"
    ),
    "best": Preset(
        "Best accuracy",
        "Small trees on edges, with warped copies. Takes some seconds.",
        Settings(250, algorithm="gentle", depth=3, trim=0.2),
        "edges",
        "warps",
    ),
}


def generated(generator: Generator, settings: Settings) -> Document:
    return Document(generator.dataset(), settings, origin=generator.shape, generator=generator)


def opened_in_window(dataset: Dataset) -> Document:
    """More rows than an exercise has are real data, whose numbers the full rate would overfit."""
    document = Document.of(dataset)
    if dataset.has_numbers and len(dataset.source_labels) > limits.CHECKED_ROWS:
        return document.with_settings(document.settings.changed(learning_rate=_RATE_FOR_NOISY_NUMBERS))
    return document


def new_exercise(recipe: Recipe) -> Document:
    return Document(recipe.dataset(), _OWN_SETTINGS[MADE_UP], origin=MADE_UP, recipe=recipe)


def has_own_settings(name: str | None) -> bool:
    return name in _OWN_SETTINGS


def built_in(name: str) -> Document:
    usual = FOR_NUMBERS if name in SHAPES and not SHAPES[name].classes else Settings()
    settings = _OWN_SETTINGS.get(name, usual)
    if name == "digits":
        from boostviz.datasets.images.sources import handwriting

        return PRESETS[USUAL_PRESET].applied(Document(handwriting(), origin=name))
    if name in SHAPES:
        return generated(Generator(name, SHAPES[name].size), settings)
    dataset = EXERCISES[name].dataset() if name in EXERCISES else examples.example(name)
    return Document(dataset, settings, origin=name)
