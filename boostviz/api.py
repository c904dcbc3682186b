"""The Python interface: rows and labels in, every round's numbers out."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boostviz.datasets import arrays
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
    _schema: arrays.Schema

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
        columns = self._schema.columns(X)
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

    `options` are the fields of `Settings`. `categorical` lists or masks the columns whose numbers are
    category codes. `choices` fixes the stumps of some rounds.
    """
    settings = _settings(options)
    columns, schema = arrays.training_columns(X, categorical)
    classes, labels = arrays.classes_of(arrays.label_array(y, columns.shape[1]))
    held_out = None
    if test is not None:
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise InputError("test must be a pair: (X, y).")
        test_columns = schema.columns(test[0])
        test_labels = arrays.label_array(test[1], test_columns.shape[1])
        held_out = test_columns, arrays.known_codes(test_labels, classes)
    if choices and len(classes) > 2 and settings.multiclass == "ovr":
        raise InputError("Chosen stumps need a single booster: two classes, or multiclass='samme'.")
    by_round = {(round, 0): stump for round, stump in (choices or {}).items()}
    problem = Problem(columns, labels, len(classes), schema.categorical, held_out)
    return Fit(classes, train(problem, settings, by_round), schema)


def _settings(options: dict[str, Any]) -> Settings:
    known = [field.name for field in fields(Settings)]
    if unknown := [name for name in options if name not in known]:
        offered = ", ".join([*known, "test", "categorical", "choices"])
        raise InputError(f"There is no option “{unknown[0]}”. Choose from {offered}.")
    return Settings(**options)
