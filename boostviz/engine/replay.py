"""The scores of a set of rows after any round, from a few checkpoints."""

from dataclasses import dataclass, field

import numpy as np

from boostviz.engine.model import Model

_CHECKPOINT_BYTES = 128_000_000
_CHECKPOINTS = 32


@dataclass(eq=False)
class Replay:
    """Rounds are only ever added, in order, so a round's scores are the same however it is reached."""

    model: Model
    columns: np.ndarray
    labels: np.ndarray
    counted: int  # the leading rows, whose mistakes make the error; the rest are derived copies
    mistakes: np.ndarray  # (rounds + 1) × classes
    checkpoints: dict[int, np.ndarray]
    _recent: dict[int, np.ndarray] = field(default_factory=dict)

    @classmethod
    def start(
        cls, model: Model, columns: np.ndarray, labels: np.ndarray, counted: int | None = None
    ) -> "Replay":
        """The rows before the first round, when every score is 0 and so the first class wins."""
        counted = len(labels) if counted is None else counted
        mistakes = np.bincount(labels[:counted], minlength=model.classes)[None, :]
        mistakes[0, 0] = 0
        scores = np.zeros((model.outputs, len(labels)))
        return cls(model.window(0, 0), columns, labels, counted, mistakes, {0: scores})

    def extended(self, model: Model) -> "Replay":
        """These rows under a model that has this one's rounds and then more."""
        done = self.model.rounds
        scores = self.checkpoints[done].copy()
        mistakes = model.window(done, model.rounds).add_to(scores, self.columns, self.labels[: self.counted])
        checkpoints = self.checkpoints | {model.rounds: scores}
        if len(checkpoints) > min(max(_CHECKPOINT_BYTES // max(scores.nbytes, 1), 2), _CHECKPOINTS):
            kept = sorted(checkpoints)
            crowded = min(range(1, len(kept) - 1), key=lambda j: kept[j + 1] - kept[j - 1])
            del checkpoints[kept[crowded]]
        return Replay(
            model, self.columns, self.labels, self.counted, np.vstack([self.mistakes, mistakes]), checkpoints
        )

    @property
    def errors(self) -> np.ndarray:
        """The share of rows misclassified after each round, from round 0."""
        return self.mistakes.sum(axis=1) / max(self.counted, 1)

    def scores(self, round: int) -> np.ndarray:
        """Outputs × rows. The array is shared: do not write to it."""
        known = self.checkpoints | self._recent
        nearest = max(t for t in known if t <= round)
        scores = known[nearest]
        if nearest < round:
            scores = scores.copy()
            self.model.window(nearest, round).add_to(scores, self.columns)
            self._recent = dict([*list(self._recent.items())[-2:], (round, scores)])
        return scores
