"""A trained model that reads a Python user's rows. It holds none of the training rows."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from boostviz.datasets.python.schema import Schema
from boostviz.engine.decision import decide
from boostviz.engine.importance import importance
from boostviz.engine.learners.distribution import Population
from boostviz.engine.model import Model


@dataclass(frozen=True, eq=False)
class Predictor:
    """Its methods pass scores as the engine has them, outputs × rows."""

    model: Model
    schema: Schema
    classes: np.ndarray  # empty where the labels are numbers
    threshold: float

    def __setstate__(self, state: dict[str, Any]) -> None:
        """joblib may load arrays as read-only maps of a file, for which the kernels are not compiled."""
        vars(self).update(deepcopy(state))

    def scores(self, X: Any) -> np.ndarray:
        return self.model.scores(self.schema.columns(X))

    def staged_scores(self, X: Any) -> Iterator[np.ndarray]:
        """After each round from 1. The array is reused."""
        columns = self.schema.columns(X)
        scores = self.model.window(0, 0).scores(columns)
        for round in range(self.model.rounds):
            self.model.window(round, round + 1).add_to(scores, columns)
            yield scores

    def by_row(self, scores: np.ndarray) -> np.ndarray:
        """A copy with one score a row, or with more than two classes rows × classes."""
        return scores[0].copy() if len(scores) == 1 else scores.T.copy()

    def predictions(self, scores: np.ndarray) -> np.ndarray:
        if not len(self.classes):
            return self.by_row(scores)
        return self.classes[decide(self.model.method, scores, self.threshold)]

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Rows × classes."""
        return self.model.probabilities(scores).T


class LazyImportance:
    """For trees it costs as much as training, so it waits, with the training rows, until it is wanted."""

    def __init__(self, model: Model, population: Population) -> None:
        self._pending: tuple[Model, Population] | None = model, population

    def shares(self) -> np.ndarray:
        if pending := self._pending:
            self._shares = importance(*pending)
            self._pending = None
        return self._shares

    def __getstate__(self) -> dict[str, Any]:
        """A pickle gets the answer in place of the rows."""
        return {"_shares": self.shares(), "_pending": None}
