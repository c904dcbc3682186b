"""The Python interface: rows and labels in, every round's numbers out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boostviz import limits
from boostviz.engine.model import Learner, Stump, winners
from boostviz.engine.run import Run
from boostviz.engine.settings import Settings
from boostviz.engine.training import Problem, train
from boostviz.errors import InputError


@dataclass(frozen=True, eq=False)
class Fit:
    """A finished run. Rounds count from 1; round 0 is the start, and None is the last round."""

    classes: np.ndarray
    _run: Run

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

    def learner(self, round: int, booster: int = 0) -> Learner | None:
        """The round's stump or tree with its ε, α and Z; None if that booster had stopped."""
        return self._run.model.learner(self._round(round), booster)

    def weights(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        """The training rows' weights after a round, which are those going into the next."""
        return self._run.weights(self._round(round), booster)

    def margins(self, round: int | None = None, booster: int = 0) -> np.ndarray:
        return self._run.margins(self._round(round), booster)

    def votes(self, round: int, booster: int = 0) -> np.ndarray:
        """The round's vote on each training row: ±1, a class under SAMME, 0 with no learner."""
        learner, model = self.learner(round, booster), self._run.model
        if learner is None:
            return np.zeros(len(self._run.train.labels), int)
        vote = learner.tree.vote[model.leaves(learner.tree, self._run.train.columns)].astype(int)
        return self.classes[vote] if model.samme else 2 * vote - 1

    def scores(self, X: ArrayLike | None = None, round: int | None = None) -> np.ndarray:
        """F of each row of X, or of the training rows; with more than two classes, rows × classes."""
        scores = self._scores(X, round).copy()
        return scores[0] if len(scores) == 1 else scores.T

    def predict(self, X: ArrayLike | None = None, round: int | None = None) -> np.ndarray:
        return self.classes[winners(self._scores(X, round))]

    def predict_proba(self, X: ArrayLike | None = None, round: int | None = None) -> np.ndarray:
        """Rows × classes."""
        return self._run.model.probabilities(self._scores(X, round)).T

    def _scores(self, X: ArrayLike | None, round: int | None) -> np.ndarray:
        if X is None:
            return self._run.train.scores(self._round(round))
        columns = _columns(X, len(self._run.train.columns))
        return self._run.model.window(0, self._round(round)).scores(columns)

    def _round(self, round: int | None) -> int:
        if round is not None and not 0 <= round <= self.rounds:
            raise InputError(f"There is no round {round}: the run has {self.rounds} ({self.stopped}).")
        return self.rounds if round is None else round


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    categorical: Sequence[int] = (),
    choices: dict[int, Stump] | None = None,
    **options: Any,
) -> Fit:
    """Boost on X (rows × features, NaN for missing) and any labels y.

    `options` are the fields of `Settings`. `categorical` lists the columns whose numbers are category
    codes. `choices` fixes the stumps of some rounds.
    """
    settings = Settings(**options)
    columns = _columns(X)
    classes, labels = _classes(_labels(y, columns))
    kinds = np.zeros(len(columns), np.uint8)
    for f in categorical:
        limits.enforce(len(np.unique(columns[f])), limits.CATEGORIES, f"categories in column {f}")
        kinds[f] = 1
    held_out = None
    if test is not None:
        test_columns = _columns(test[0], len(columns))
        test_labels = _labels(test[1], test_columns)
        if unknown := set(np.unique(test_labels).tolist()) - set(classes.tolist()):
            raise InputError(f"The test labels hold a class that the training labels lack: {min(unknown)}.")
        held_out = test_columns, np.searchsorted(classes, test_labels).astype(np.uint8)
    if choices and len(classes) > 2 and settings.multiclass == "ovr":
        raise InputError("Chosen stumps need a single booster: two classes, or multiclass='samme'.")
    by_round = {(round, 0): stump for round, stump in (choices or {}).items()}
    return Fit(classes, train(Problem(columns, labels, len(classes), kinds, held_out), settings, by_round))


def _columns(X: ArrayLike, expected: int | None = None) -> np.ndarray:
    try:
        rows = np.asarray(X, float)
    except (TypeError, ValueError) as error:
        raise InputError(f"X must be a table of numbers: {error}") from None
    if rows.ndim < 2:
        rows = rows.reshape((-1, 1) if expected in (None, 1) else (1, -1))
    if rows.ndim != 2 or not rows.size:
        raise InputError(f"X must be rows × features with at least one of each, not {rows.shape}.")
    if expected not in (None, rows.shape[1]):
        raise InputError(f"X has {rows.shape[1]} features, but the training rows have {expected}.")
    limits.enforce_shape(*rows.shape)
    # Always a copy, since later rounds are replayed from it. Blocks keep the transposition in cache.
    columns = np.empty(rows.shape[::-1])
    step = max(16_384 // rows.shape[1], 64)
    for first in range(0, len(rows), step):
        block = rows[first : first + step]
        if np.isinf(block).any():
            raise InputError(
                f"Row {first + np.isinf(block).any(axis=1).argmax()} of X holds an infinite value."
            )
        columns[:, first : first + step] = block.T
    return columns


def _labels(y: ArrayLike, columns: np.ndarray) -> np.ndarray:
    labels = np.asarray(y).reshape(-1)
    if len(labels) != columns.shape[1]:
        raise InputError(f"X has {columns.shape[1]} rows but y has {len(labels)} labels.")
    if (labels != labels).any() or (labels.dtype == object and None in labels):
        raise InputError("Some labels are missing. Leave those rows out.")
    return labels


def _classes(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    classes = np.unique(labels[:: max(len(labels) // 1000, 1)])
    if len(classes) == 2 and ((second := labels == classes[1]) | (labels == classes[0])).all():
        return classes, second.view(np.uint8)  # Much faster than sorting a million labels.
    classes, codes = np.unique(labels, return_inverse=True)
    limits.enforce(len(classes), limits.CLASSES, "classes (is the label continuous?)")
    return classes, codes.astype(np.uint8)
