"""The result of training: the model, its errors, and every row's state at any round."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from boostviz.engine import weights
from boostviz.engine.model import Model
from boostviz.engine.replay import Replay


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

    @cached_property
    def bound(self) -> np.ndarray | None:
        """∏Z after each round from 0, where it bounds the training error."""
        whole = self.train.counted == len(self.train.labels)
        if self.model.classes > 2 or self.model.settings.algorithm == "logit" or not whole:
            return None
        return np.concatenate([[1.0], np.cumprod(self.model.numbers[:, 0, 2])])

    def support(self, round: int, booster: int = 0) -> np.ndarray:
        return weights.support(self.model, self.train.scores(round), self.train.labels, booster)

    def weights(self, round: int, booster: int = 0) -> np.ndarray:
        """The weights after a round, which are those going into the next."""
        return weights.weights(self.model, self.support(round, booster))

    def margins(self, round: int, booster: int = 0) -> np.ndarray:
        scores = self.train.scores(round)
        return margins(self.model, scores, self.train.labels, booster, self.model.total_alpha[round, booster])


def margins(
    model: Model, scores: np.ndarray, labels: np.ndarray, booster: int, total_alpha: float | np.ndarray
) -> np.ndarray:
    """y·F/Σα; under SAMME, the own class's lead over its best rival, as a share of all votes."""
    lead = weights.support(model, scores, labels, booster)
    if model.samme:
        lead = lead - np.where(np.arange(model.classes)[:, None] == labels, -np.inf, scores).max(axis=0)
    return lead / np.where(total_alpha, total_alpha, 1.0)
