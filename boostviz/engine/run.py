"""The result of training: the model, its errors, and every row's state at any round."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from boostviz.engine.learners.distribution import Population
from boostviz.engine.model import Model
from boostviz.engine.replay import Replay

_HISTORY_VALUES = 3_000_000


class Stop(StrEnum):
    ROUNDS = "rounds done"
    PERFECT = "perfect learner"
    CHANCE = "nothing better than chance"
    ZERO_ERROR = "training error zero"
    CANCELLED = "cancelled"


@dataclass(frozen=True, eq=False)
class Run:
    """Round 0 is the state before any learner; round t is the state after the t-th."""

    train: Replay
    test: Replay | None
    stopped: Stop | None  # None while more rounds are coming

    @property
    def model(self) -> Model:
        return self.train.model

    @property
    def rounds(self) -> int:
        return self.model.rounds

    def extended(self, model: Model) -> "Run":
        return Run(self.train.extended(model), self.test and self.test.extended(model), None)

    @cached_property
    def population(self) -> Population:
        return Population(self.train.columns, self.train.target)

    @cached_property
    def bound(self) -> np.ndarray | None:
        """∏Z after each round from 0, where it bounds the training error."""
        if self.model.classes > 2 or not self.model.method.has_z or self.train.target.copies:
            return None
        return np.append(1.0, np.cumprod(self.model.z[:, 0]))

    def support(self, round: int, booster: int = 0) -> np.ndarray:
        return self.model.method.support(self.train.scores(round), self.train.labels, booster)

    def weights(self, round: int, booster: int = 0) -> np.ndarray:
        """The weights after a round, which are those going into the next."""
        return self.model.method.weights(self.support(round, booster), self.train.target.shares)

    def margins(self, round: int, booster: int = 0) -> np.ndarray:
        leads = self.model.method.leads(self.train.scores(round), self.train.labels, booster)
        return leads / (self.model.total_alpha[round, booster] or 1.0)

    def history(self, row: int, booster: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """One training row's weight, as a multiple of the mean, and its margin after each round from 0."""
        model, method, target = self.model, self.model.method, self.train.target
        added, _ = model.says(self.train.columns[:, row])
        scores = np.cumsum(np.vstack([model.start, added]), axis=0).T
        labels = np.full(self.rounds + 1, target.labels[row])
        total_alpha = model.total_alpha[:, booster]
        margins = method.leads(scores, labels, booster) / np.where(total_alpha, total_alpha, 1.0)
        growth = method.log_weights(method.support(scores, labels, booster)) - self._log_mean_weights(booster)
        start = 1.0 if target.shares is None else target.shares[row] * len(target.labels)
        return start * np.exp(np.minimum(growth, 50)), margins

    def _log_mean_weights(self, booster: int) -> np.ndarray:
        """Before the weights are scaled to sum to 1, after each round from 0."""
        method = self.model.method
        if method.has_z:
            steps = np.log(self.model.z[: self.model.lengths[booster], booster])
            return np.cumsum(np.pad(steps, (1, self.rounds - len(steps))))
        # No Z links the rounds, so the mean is measured, at fewer rounds if rows are many.
        count = max(_HISTORY_VALUES // len(self.train.labels), 3)
        stops = np.unique(np.linspace(0, self.rounds, count).astype(int)).tolist()
        shares = self.train.target.shares
        means = [
            np.average(np.exp(method.log_weights(self.support(t, booster))), weights=shares) for t in stops
        ]
        return np.interp(np.arange(self.rounds + 1), stops, np.log(means))
