"""A round's possible learners, known only by the rows that they miss."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boostviz.datasets.tables.roles import listing
from boostviz.engine.learners.family import NoCandidates
from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.family import Shapes
from boostviz.engine.learners.shapes.pairs import Pairs
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.engine.resampling import TypedDraws, look_up
from boostviz.engine.rounding import WEIGHT_FLOOR
from boostviz.engine.training import train
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.homework.typed_learner import TypedLearner, plain
from boostviz.explain.homework.typed_shape import ShapeReader
from boostviz.explain.homework.typed_stump import StumpReader
from boostviz.explain.wording import rule
from boostviz.task import Task

TIE = 1e-9


@dataclass(frozen=True, eq=False)
class Guess:
    missed: np.ndarray
    split: np.ndarray  # the rows on one of its two sides
    text: str = ""
    classes: tuple[int, ...] = ()  # on that side and on the other, where they were dealt out here
    reading: str = ""  # tells the student how a text that named no class was taken


class Learners:
    """Of any family. The engine finds the best, and a student names one by the points that it misses."""

    def __init__(self, frame: Frame) -> None:
        """The frame has the whole run."""
        self._frame = frame
        self._problem = replace(frame.document.problem().weighed_for(frame.document.settings), test=None)
        self._labels = frame.dataset.train.labels
        self._found: dict[bytes, Guess | None] = {}
        self._fitted: dict[TypedDraws, Guess | None] = {}

    @property
    def hint(self) -> str:
        return f"Name the {self._frame.noun} by the points that it misses: “misses {self._names[0]}, …”."

    @cached_property
    def _names(self) -> list[str]:
        return [self._frame.dataset.row_name(row) for row in range(len(self._labels))]

    def of(self, learner: Learner) -> Guess:
        leaves = learner.route(self._problem.columns)
        missed = learner.votes_at(leaves) != self._labels
        return Guess(missed, leaves == leaves[0], self._text(learner, missed))

    def _text(self, learner: Learner, missed: np.ndarray) -> str:
        return "misses " + (", ".join(self._names[row] for row in np.flatnonzero(missed)) or "none")

    def best(self, weights: np.ndarray) -> Guess | None:
        """None if nothing beats chance."""
        key = weights.round(12).tobytes()
        if key not in self._found:
            start = self._frame.document.start_rows.weights_or_ones
            # A weight that was rounded to 0 must not take its row's thresholds away.
            target = replace(self._problem.target, weights=np.maximum(weights, WEIGHT_FLOOR) * (start > 0))
            settings = replace(self._frame.document.settings, rounds=1, bootstrap=False)
            learner = train(replace(self._problem, target=target), settings).model.learner(1)
            self._found[key] = self.of(learner) if learner else None
        return self._found[key]

    def drawn(self, typed: TypedDraws, weights: np.ndarray) -> np.ndarray:
        """How often each row is drawn. Random numbers are looked up in the student's own weights."""
        rows = np.array(typed.rows) if typed.rows else look_up(np.array(typed.numbers), np.abs(weights))
        return np.bincount(rows, minlength=len(weights))

    def best_of_drawn(self, counts: np.ndarray) -> Guess | None:
        """None if the drawn rows make no learner."""
        typed = TypedDraws(tuple(np.repeat(np.arange(len(counts)), counts).tolist()))
        if typed not in self._fitted:
            settings = replace(self._frame.document.settings, rounds=1)
            try:
                learner = train(replace(self._problem, draws={(1, 0): typed}), settings).model.learner(1)
            except NoCandidates:
                learner = None
            self._fitted[typed] = self.of(learner) if learner else None
        return self._fitted[typed]

    def loss(self, guess: Guess, weights: np.ndarray) -> float:
        """What the search makes least."""
        shares = weights / weights.sum()
        if self._frame.document.settings.split_by == "gini":
            sides = [np.bincount(self._labels, shares * side) for side in (guess.split, ~guess.split)]
            return float(sum(side.sum() - side @ side / side.sum() for side in sides if side.any()))
        return self.error(guess, weights)

    def error(self, guess: Guess, weights: np.ndarray) -> float:
        return float(weights[guess.missed].sum() / weights.sum())

    def is_as_good(self, guess: Guess, rival: Guess, weights: np.ndarray) -> bool:
        lead = self.loss(rival, weights) - self.loss(guess, weights)
        return lead >= -TIE and not self.is_backwards(guess, weights)

    def is_backwards(self, guess: Guess, weights: np.ndarray) -> bool:
        """Whether other classes on the same two sides would do better."""
        return self.error(self.mended(guess, weights), weights) < self.error(guess, weights) - TIE

    def mended(self, guess: Guess, weights: np.ndarray) -> Guess:
        return min(self._voting(guess.split), key=lambda each: self.error(each, weights))

    def _voting(self, split: np.ndarray, named: tuple[int, ...] = ()) -> Iterator[Guess]:
        """Every way to give the two sides a class, the positive class first, that agrees with `named`."""
        classes = range(len(self._frame.dataset.classes))[::-1]
        opposed = len(classes) == 2 and self._frame.document.settings.split_by == "error"
        for inside in named[:1] or classes:
            for outside in named[1:] or [k for k in classes if k != inside or not opposed]:
                yield Guess(
                    np.where(split, inside, outside) != self._labels, split, classes=(inside, outside)
                )

    def _readings(self, typed: TypedLearner) -> list[Guess]:
        guesses = [guess for split in typed.splits for guess in self._voting(split, typed.classes)]
        if typed.classes:
            return guesses
        return [replace(each, reading=self._reading(each, typed.condition)) for each in guesses]

    def _reading(self, guess: Guess, condition: str) -> str:
        inside, outside = map(self._frame.class_name, guess.classes)
        names = [self._names[row] for row in np.flatnonzero(guess.split)]
        where = f"where {condition}" if condition else f"for {listing(names)}"
        return f"No class is named, so it is taken as {inside} {where}, and {outside} elsewhere."

    @cached_property
    def candidates(self) -> list[Guess]:
        """Those that a student who names none may have taken, where there is a tie."""
        return []

    def read(self, text: str) -> list[Guess]:
        """All that the text could mean."""
        listed = re.fullmatch(r"miss(?:es)?:? (.*)", plain(text))
        if not listed:
            raise InputError(self.hint)
        names = [plain(name) for name in self._names]
        missed = np.zeros(len(names), bool)
        for part in re.split(r" ?[,;] ?| and ", listed[1]):
            for name in [part] if part in names else part.split():
                if name in names:
                    missed[names.index(name)] = True
                elif name not in ("none", "nothing"):
                    raise InputError(f"No point is called “{name}”.")
        return [Guess(missed, (self._labels == 1) != missed)]


class Stumps(Learners):
    @cached_property
    def _reader(self) -> StumpReader:
        return StumpReader(self._frame.dataset)

    @property
    def hint(self) -> str:
        return self._reader.hint

    def _text(self, learner: Learner, missed: np.ndarray) -> str:
        return rule(self._frame, learner)

    @cached_property
    def candidates(self) -> list[Guess]:
        dataset = self._frame.dataset
        return [
            guess
            for feature, column in zip(dataset.features, dataset.train.columns, strict=True)
            for value in np.unique(column)
            for guess in self._voting(column == value if feature.categories else column >= value)
        ]

    def read(self, text: str) -> list[Guess]:
        return self._readings(self._reader.read(text))


class LinesOrCircles(Learners):
    def __init__(self, frame: Frame, shape: type[Shape]) -> None:
        super().__init__(frame)
        self._shape = shape
        self._reader = ShapeReader(frame.dataset, shape)

    @property
    def hint(self) -> str:
        return self._reader.hint

    def _text(self, learner: Learner, missed: np.ndarray) -> str:
        return rule(self._frame, learner)

    @cached_property
    def candidates(self) -> list[Guess]:
        splits = np.unique(Pairs(self._shape, self._problem.columns, Task()).answers(), axis=0)
        return [guess for split in splits for guess in self._voting(split)]

    def read(self, text: str) -> list[Guess]:
        return self._readings(self._reader.read(text))


class Classifiers(Learners):
    """Of a pool."""

    @property
    def hint(self) -> str:
        return f"Write a classifier's name, such as “{self.candidates[0].text}”."

    def _text(self, learner: Learner, missed: np.ndarray) -> str:
        return self._frame.dataset.features[learner.feature or 0].name

    def loss(self, guess: Guess, weights: np.ndarray) -> float:
        error = self.error(guess, weights)
        return min(error, 1 - error) if self._frame.method.reverses else error

    def mended(self, guess: Guess, weights: np.ndarray) -> Guess:
        return guess

    @cached_property
    def candidates(self) -> list[Guess]:
        pairs = zip(self._frame.dataset.features, self._problem.columns > 0, strict=True)
        return [Guess(missed, missed, feature.name) for feature, missed in pairs]

    def read(self, text: str) -> list[Guess]:
        name = plain(text).replace(" ", "")
        named = [each for each in self.candidates if plain(each.text).replace(" ", "") == name]
        if not named:
            raise InputError(f"The pool has no classifier “{text}”. {self.hint}")
        return named


def learners_of(frame: Frame) -> Learners:
    if frame.family.is_pool:
        return Classifiers(frame)
    if isinstance(frame.family, Shapes):
        return LinesOrCircles(frame, frame.family.question)
    return Stumps(frame) if frame.family.has_candidates else Learners(frame)
