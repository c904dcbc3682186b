"""A document holds all that the user chose. The run and every picture follow from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.generators import Generator
from boostviz.datasets.images.features import ImageFeatures
from boostviz.datasets.images.preparation import Preparation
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
from boostviz.engine.thresholds import parse_thresholds
from boostviz.engine.training import Own, Problem, train
from boostviz.engine.validation import Validation, cross_validate
from boostviz.errors import InputError
from boostviz.task import Task

_known_columns: WeakKeyDictionary[Samples, dict[tuple[Preparation, bool], np.ndarray]] = WeakKeyDictionary()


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
    preparation: Preparation = field(default_factory=Preparation)  # of images
    answers: tuple[Answer, ...] = ()  # to “Check my work”
    recipe: Recipe | None = None  # of a made-up exercise
    draws: dict[tuple[int, int], TypedDraws] = field(default_factory=dict)  # by (round, booster)
    threshold: float = HALF  # of two classes, the positive one is predicted above this probability

    def __post_init__(self) -> None:
        check_threshold(self.threshold, len(self.dataset.classes))
        if self.preparation != Preparation() and not self.dataset.image_shape:
            raise InputError("Edges, rectangles and copies need images, and this is a table.")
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
        if settings.family.is_pool != self.dataset.is_pool:
            return False
        return settings == settings.suited_to(len(self.dataset.classes))

    def trains_as(self, other: "Document") -> bool:
        """Whether the two differ in their answers and decision threshold at most."""
        names = (each.name for each in fields(self) if each.name not in ("answers", "threshold"))
        return all(getattr(self, name) == getattr(other, name) for name in names)

    @cached_property
    def image_features(self) -> ImageFeatures | None:
        shape = self.dataset.image_shape
        return shape and self.preparation.features_for(shape)

    @cached_property
    def method(self) -> Method:
        return self.settings.method(len(self.dataset.classes))

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        """The columns that learners ask about."""
        if (found := self.image_features) and not found.is_raw:
            return tuple(Feature(found.name(f)) for f in range(found.count))
        return self.dataset.features

    @property
    def categorical(self) -> np.ndarray:
        return np.zeros(len(self.features), np.uint8) if self.image_features else self.dataset.categorical

    def columns(self, raw: np.ndarray, task: Task | None = None, with_copies: bool = False) -> np.ndarray:
        """The learners' columns for rows given in the dataset's own."""
        if shape := self.dataset.image_shape:
            return self.preparation.columns(raw, shape, task or Task(), with_copies)
        return np.require(raw, float, ["C", "W"])

    def _columns_of(self, rows: Samples, task: Task, with_copies: bool = False) -> np.ndarray:
        """Features that are bytes are slow to work out and small to keep, so other settings share them."""
        key = self.preparation, with_copies
        columns = _known_columns.pop(rows, {}).get(key)  # Others go first, to make room.
        if columns is None:
            columns = self.columns(rows.columns, task, with_copies)
        if columns.dtype == np.uint8:
            _known_columns[rows] = {key: columns}
        return columns

    def problem(self, task: Task | None = None) -> Problem:
        data = self.dataset
        task = task or Task()
        test = (self._columns_of(data.test, task.quiet()), self.target_of(data.test)) if data.test else None
        columns = self._columns_of(data.train, task, with_copies=True)
        target = self.target_of(data.train)
        if self.preparation.copies:
            every = np.arange(columns.shape[1]) % len(data.train)
            weights = None if target.weights is None else target.weights[every]
            target = target_of(target.labels[every], target.classes, weights, len(every) - len(data.train))
        return Problem(columns, target, self.categorical, test, self.draws)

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

    def prepared(self, features: str | None = None, copying: str | None = None) -> "Document":
        """With other features or copies of its images. A grid for greys does not suit bytes, and goes."""
        old = self.preparation
        after = replace(
            self,
            preparation=Preparation.fitting(self.dataset, features or old.features, copying or old.copying),
        )
        is_for_greys = 0 < max(parse_thresholds(self.settings.thresholds).grid, default=0) <= 1
        if is_for_greys and after.image_features and after.image_features.are_bytes:
            after = replace(after, settings=replace(self.settings, thresholds=Settings.thresholds))
        return after

    def with_settings(self, settings: Settings) -> "Document":
        return self.changed_to(replace(self, settings=settings))

    def changed_to(self, after: "Document") -> "Document":
        """`after`, with those of the user's own stumps, draws and answers that still mean the same in it."""
        if after.answers:
            after = replace(after, answers=following_rows(self.answers, self.dataset, after.dataset))
        return replace(after, choices=carried_over(self, after), draws=draws_carried_over(self, after))
