"""A document holds all that the user chose. The run and every picture follow from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.generators import Generator
from boostviz.datasets.images import derived
from boostviz.datasets.recipe import Recipe
from boostviz.document.answers import Answer, following_rows
from boostviz.document.own_draws import draws_carried_over
from boostviz.document.own_stumps import carried_over
from boostviz.engine.decision import HALF, check_threshold
from boostviz.engine.learners.family import Chosen
from boostviz.engine.methods import Method
from boostviz.engine.resampling import TypedDraws
from boostviz.engine.run import Run
from boostviz.engine.settings import Settings
from boostviz.engine.target import Target, target_of
from boostviz.engine.training import Own, Problem, train
from boostviz.engine.validation import Validation, cross_validate
from boostviz.errors import InputError
from boostviz.task import Task

# Larger sets gain little from shifted copies, and would need five times the memory.
MOST_SHIFTED = 6000


def _before(own: dict[tuple[int, int], Own], round: int, booster: int) -> dict[tuple[int, int], Own]:
    """Without what one booster has from that round on."""
    return {key: each for key, each in own.items() if key[1] != booster or key[0] < round}


@dataclass(frozen=True, eq=False)
class Document:
    dataset: Dataset
    settings: Settings = field(default_factory=Settings)
    choices: dict[tuple[int, int], Chosen] = field(default_factory=dict)  # by (round, booster)
    origin: str | None = None  # the built-in that the data came from
    generator: Generator | None = None
    seed: int = 0  # of the hold-out
    edited: bool = False  # whether rows were changed by hand
    rectangles: bool = False
    shifts: bool = False
    answers: tuple[Answer, ...] = ()  # to “Check my work”
    recipe: Recipe | None = None  # of a made-up exercise
    draws: dict[tuple[int, int], TypedDraws] = field(default_factory=dict)  # by (round, booster)
    threshold: float = HALF  # of two classes, the positive one is predicted above this probability

    def __post_init__(self) -> None:
        check_threshold(self.threshold, len(self.dataset.classes))
        if (self.rectangles or self.shifts) and not self.dataset.image_shape:
            raise InputError("Rectangle features and shifted copies need images, and this is a table.")
        if self.dataset.is_pool and not self.settings.family.is_pool:
            raise InputError("A pool has no features to ask about. Its classifiers are its only learners.")
        if self.dataset.is_pool and self.has_own_threshold:
            raise InputError("A pool of classifiers has no classes, and so no decision threshold.")
        if self.settings.family.is_pool and not self.dataset.is_pool:
            raise InputError("This is no pool of classifiers. A pool's first header cell is “classifier”.")

    @classmethod
    def of(cls, dataset: Dataset) -> "Document":
        """With the usual settings for its kind of data."""
        usual = Settings(learner="pool") if dataset.is_pool else Settings()
        return cls(dataset, usual.suited_to(len(dataset.classes)))

    @property
    def handmade(self) -> bool:
        """Whether it holds work that no file or setting could bring back."""
        return self.edited or bool(self.draws or self.choices or self.answers)

    @property
    def has_own_threshold(self) -> bool:
        return self.threshold != HALF

    def is_suited_by(self, settings: Settings) -> bool:
        """Pools, classes and numbers each rule some settings out."""
        suited = settings.suited_to(len(self.dataset.classes))
        return settings == suited and settings.family.is_pool == self.dataset.is_pool

    def trains_as(self, other: "Document") -> bool:
        """Whether the two differ in their answers and decision threshold at most."""
        names = (each.name for each in fields(self) if each.name not in ("answers", "threshold"))
        return all(getattr(self, name) == getattr(other, name) for name in names)

    @property
    def shifted(self) -> bool:
        return self.shifts and len(self.dataset.train) <= MOST_SHIFTED

    @cached_property
    def method(self) -> Method:
        return self.settings.method(len(self.dataset.classes))

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        """The columns that learners ask about."""
        if self.rectangles and self.dataset.image_shape:
            return tuple(
                Feature(derived.rectangle_name(row)) for row in derived.rectangles(self.dataset.image_shape)
            )
        return self.dataset.features

    @property
    def categorical(self) -> np.ndarray:
        return np.zeros(len(self.features), np.uint8) if self.rectangles else self.dataset.categorical

    def columns(self, raw: np.ndarray, task: Task | None = None) -> np.ndarray:
        """The learners' columns for rows given in the dataset's own."""
        if not (self.rectangles and self.dataset.image_shape):
            return np.require(raw, float, ["C", "W"])
        limits.enforce_shape(raw.shape[1], len(self.features))
        return derived.rectangle_columns(raw, self.dataset.image_shape, task or Task())

    def problem(self, task: Task | None = None) -> Problem:
        data = self.dataset
        raw, target = data.train.columns, self.target_of(data.train)
        if self.shifted and data.image_shape:
            raw = derived.with_shifts(raw, data.image_shape)
            every = np.arange(raw.shape[1]) % len(data.train)
            weights = None if target.weights is None else target.weights[every]
            target = target_of(target.labels[every], target.classes, weights, len(every) - len(data.train))
        test = (self.columns(data.test.columns, task), self.target_of(data.test)) if data.test else None
        return Problem(self.columns(raw, task), target, self.categorical, test, self.draws)

    def target_of(self, rows: Samples) -> Target:
        return target_of(rows.labels, len(self.dataset.classes), rows.weights)

    @cached_property
    def start_rows(self) -> Samples:
        """The training rows with the weights that boosting starts from."""
        rows = self.dataset.train
        if not self.settings.balance:
            return rows
        return replace(rows, weights=self.target_of(rows).balanced().weights)

    def train(self, task: Task | None = None, on_rounds: Callable[[Run], None] | None = None) -> Run:
        return train(self.problem(task), self.settings, self.choices, task, on_rounds)

    def cross_validate(self, rounds: int, folds: int, task: Task | None = None) -> Validation:
        """Without the user's own stumps, which were chosen with every row in sight."""
        return cross_validate(self.problem(task), self.settings, rounds, folds, self.seed, task)

    def with_rows(self, dataset: Dataset) -> "Document":
        """Boosters are numbered by class, so when one comes or goes, own stumps must follow theirs."""
        settings = self.settings.suited_to(len(dataset.classes))
        threshold = self.threshold if dataset.classes == self.dataset.classes else HALF
        return self.changed_to(
            replace(self, dataset=dataset, settings=settings, threshold=threshold, edited=True)
        )

    def with_choice(self, round: int, booster: int, stump: Chosen | None) -> "Document":
        """Fix a round's stump, or free it. Later stumps and draws answered other weights, so they go."""
        choices = _before(self.choices, round, booster) | ({(round, booster): stump} if stump else {})
        return replace(self, choices=choices, draws=_before(self.draws, round + 1, booster))

    def with_draws(self, round: int, booster: int, typed: TypedDraws | None) -> "Document":
        """Fix a round's draws, or leave them to chance. Its own stump goes, with all that is later."""
        draws = _before(self.draws, round, booster) | ({(round, booster): typed} if typed else {})
        return replace(self, choices=_before(self.choices, round, booster), draws=draws)

    def with_settings(self, settings: Settings) -> "Document":
        return self.changed_to(replace(self, settings=settings))

    def changed_to(self, after: "Document") -> "Document":
        """`after`, with those of the user's own stumps, draws and answers that still mean the same in it."""
        if after.answers:
            after = replace(after, answers=following_rows(self.answers, self.dataset, after.dataset))
        return replace(after, choices=carried_over(self, after), draws=draws_carried_over(self, after))
