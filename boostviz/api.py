"""The Python interface: rows and labels in, every round's numbers out."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boostviz.datasets import arrays
from boostviz.datasets.label_kind import LabelKind, said_kind
from boostviz.datasets.pools import OUTCOMES
from boostviz.engine.decision import HALF, check_threshold, decide
from boostviz.engine.learners.family import Stump
from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.pool import RIGHT
from boostviz.engine.learners.trees.cut import Cut
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.needs import needs_numbers
from boostviz.engine.run import Run
from boostviz.engine.settings import Settings
from boostviz.engine.target import Target, target_of
from boostviz.engine.training import Problem, train
from boostviz.engine.validation import Validation, cross_validate
from boostviz.errors import InputError


@dataclass(frozen=True, eq=False)
class Fit:
    """A finished run. Rounds count from 1; round 0 is the start, and None is the last round."""

    classes: np.ndarray  # empty where the labels are numbers
    _run: Run
    _schema: arrays.Schema
    threshold: float = HALF  # `predict` follows it; the errors are at ½
    cross_validation: Validation | None = None  # with `folds`

    @property
    def rounds(self) -> int:
        return self._run.rounds

    @property
    def stopped(self) -> str:
        return str(self._run.stopped)

    @property
    def train_error(self) -> np.ndarray:
        """One entry per round: `train_error[0]` is the error after round 1."""
        return self._run.train.errors[1:]

    @property
    def test_error(self) -> np.ndarray | None:
        return self._run.test.errors[1:] if self._run.test else None

    def start(self, booster: int = 0) -> float:
        """F₀, the score before any round."""
        return float(self._run.model.start[booster])

    def residuals(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        """The training rows' negative gradients after a round, to which the next learner is fitted."""
        method, rows = self._run.model.method, self._run.train
        if not isinstance(method, Gradient):
            raise InputError(f"{method.title} has weights, not residuals. Use the algorithm gradient.")
        return method.residuals(rows.scores(self._round(round)), rows.target, booster)

    def learner(self, round: int, booster: int = 0) -> Learner | None:
        """The round's stump or tree with its ε, α and Z; None if that booster had stopped."""
        return self._run.model.learner(self._round(round), booster)

    def weights(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        """The training rows' weights after a round, which are those going into the next."""
        return self._run.weights(self._round(round), booster)

    def margins(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        self._need_classes("margins")
        return self._run.margins(self._round(round), booster)

    def votes(self, round: int, booster: int = 0) -> np.ndarray:
        """The round's vote on each training row: ±1, a class under SAMME, 0 with no learner."""
        self._need_classes("votes")
        learner, model = self.learner(round, booster), self._run.model
        if learner is None:
            return np.zeros(len(self._run.train.labels), int)
        vote = learner.predict(self._run.train.columns).astype(int)
        return self.classes[vote] if model.method.joint else 2 * vote - 1

    def scores(self, X: ArrayLike | None = None, round: int | None = None) -> np.ndarray:
        """F of each row of X, or of the training rows; with more than two classes, rows × classes."""
        scores = self._scores(X, round).copy()
        return scores[0] if len(scores) == 1 else scores.T

    def predict(self, X: ArrayLike | None = None, round: int | None = None) -> np.ndarray:
        if not len(self.classes):
            return self.scores(X, round)
        return self.classes[decide(self._run.model.method, self._scores(X, round), self.threshold)]

    def predict_proba(self, X: ArrayLike | None = None, round: int | None = None) -> np.ndarray:
        """Rows × classes."""
        self._need_classes("probabilities")
        return self._run.model.probabilities(self._scores(X, round)).T

    def _need_classes(self, what: str) -> None:
        if not len(self.classes):
            raise InputError(f"The labels were taken for numbers, which have no {what}. See task='classes'.")

    def _scores(self, X: ArrayLike | None, round: int | None) -> np.ndarray:
        if X is None:
            return self._run.train.scores(self._round(round))
        columns = self._schema.columns(X)
        return self._run.model.window(0, self._round(round)).scores(columns)

    def _round(self, round: int | None) -> int:
        if round is not None and not 0 <= round <= self.rounds:
            raise InputError(f"There is no round {round}: the run has {self.rounds} ({self.stopped}).")
        return self.rounds if round is None else round


def fit(
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    task: str | None = None,
    sample_weight: ArrayLike | None = None,
    positive: object = None,
    threshold: float = HALF,
    test: tuple[ArrayLike, ...] | None = None,
    categorical: Sequence[int] = (),
    choices: dict[int, Stump] | None = None,
    folds: int | None = None,
    **options: Any,
) -> Fit:
    """Boost on X (rows × features, NaN for missing) and any labels y.

    `task` says whether y holds "classes" or "numbers", which is otherwise guessed.
    Of two classes, `positive` names the +1 class, which `predict` gives above the probability `threshold`.
    `options` are the fields of `Settings`. `categorical` lists or masks the columns whose numbers are
    category codes. `choices` fixes the stumps of some rounds. With `learner="pool"` there is no y,
    and X is points × classifiers, true where the classifier misses the point.
    `folds` also cross-validates on the training rows.
    """
    _check_names(options)
    said = said_kind(task, needs_numbers(options))
    columns, schema = arrays.training_columns(X, categorical)
    if options.get("learner") == "pool":
        if y is not None or test is not None or said == LabelKind.NUMBERS or positive is not None:
            raise InputError("A pool of classifiers has no labels and no test rows: give X alone.")
        classes, target = _pool_target(columns, sample_weight)
    elif y is None:
        raise InputError("The labels y are missing. Only learner='pool' needs none.")
    else:
        classes, target = _target(y, sample_weight, columns.shape[1], said)
    if positive is not None:
        classes, target = _with_positive(classes, target, positive)
    check_threshold(threshold, len(classes))
    usual = Settings().suited_to(len(classes))
    settings = replace(usual, **options)
    held_out = None if test is None else _test_rows(test, schema, classes)
    if choices and settings.family.question is not Cut:
        raise InputError("Chosen stumps need stumps or trees as learners.")
    if choices and settings.method(len(classes)).boosters > 1:
        raise InputError("Chosen stumps need a single booster: two classes, or multiclass='samme'.")
    by_round = {(round, 0): stump for round, stump in (choices or {}).items()}
    problem = Problem(columns, target, schema.categorical, held_out)
    run = train(problem, settings, by_round)
    validation = (
        None if folds is None else cross_validate(problem, settings, run.rounds, folds, settings.seed)
    )
    return Fit(classes, run, schema, threshold, validation)


def _target(
    y: ArrayLike, sample_weight: ArrayLike | None, rows: int, said: LabelKind
) -> tuple[np.ndarray, Target]:
    given = arrays.label_array(y, rows)
    weights = arrays.weight_array(sample_weight, rows)
    if arrays.holds_numbers(given, said):
        return np.empty(0), target_of(arrays.numbers_of(given), 0, weights)
    classes, labels = arrays.classes_of(given)
    if weights is not None:
        # A class of weight 0 is as good as absent. Its rows stay in their places, and count for nothing.
        weighed = np.bincount(labels, weights) > 0
        classes = classes[weighed]
        labels = np.where(weighed, weighed.cumsum() - 1, 0).astype(np.uint8)[labels]
    return classes, target_of(labels, len(classes), weights)


def _with_positive(classes: np.ndarray, target: Target, positive: object) -> tuple[np.ndarray, Target]:
    """Make that class the second of two, which is +1."""
    if len(classes) != 2:
        raise InputError("Only one of two classes can be the positive one.")
    first, second = classes.tolist()
    if positive not in (first, second):
        raise InputError(f"There is no class {positive!r}. The classes are {first!r} and {second!r}.")
    if positive == second:
        return classes, target
    return classes[::-1], replace(target, labels=1 - target.labels)


def _pool_target(misses: np.ndarray, sample_weight: ArrayLike | None) -> tuple[np.ndarray, Target]:
    if not np.isin(misses, (0, 1)).all():
        raise InputError("A pool's X holds 1 where a classifier misses a point, and 0 everywhere else.")
    points = misses.shape[1]
    weights = arrays.weight_array(sample_weight, points)
    return np.array(OUTCOMES), target_of(np.full(points, RIGHT, np.uint8), len(OUTCOMES), weights)


def _test_rows(
    test: tuple[ArrayLike, ...], schema: arrays.Schema, classes: np.ndarray
) -> tuple[np.ndarray, Target]:
    if not isinstance(test, tuple | list) or len(test) not in (2, 3):
        raise InputError("test must be a pair: (X, y), or (X, y, weights).")
    columns = schema.columns(test[0])
    rows = columns.shape[1]
    given = arrays.label_array(test[1], rows)
    labels = arrays.known_codes(given, classes) if len(classes) else arrays.numbers_of(given)
    weights = arrays.weight_array(test[2], rows, "The test rows' weights") if len(test) == 3 else None
    return columns, target_of(labels, len(classes), weights)


def _check_names(options: dict[str, Any]) -> None:
    known = [field.name for field in fields(Settings)]
    if unknown := [name for name in options if name not in known]:
        others = ["task", "sample_weight", "positive", "threshold", "test", "categorical", "choices", "folds"]
        offered = ", ".join(known + others)
        raise InputError(f"There is no option “{unknown[0]}”. Choose from {offered}.")
