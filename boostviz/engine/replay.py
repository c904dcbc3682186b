"""The scores of a set of rows after any round, from a few checkpoints."""

from dataclasses import dataclass, field

import numpy as np

from boostviz.engine.model import Model
from boostviz.engine.target import Target

_CHECKPOINT_BYTES = 128_000_000
_CHECKPOINTS = 32


@dataclass(eq=False)
class Replay:
    """Rounds are only ever added, in order, so a round's scores are the same however it is reached."""

    model: Model
    columns: np.ndarray
    target: Target
    mistakes: np.ndarray  # (rounds + 1) × classes: rows, or their starting weight
    checkpoints: dict[int, np.ndarray]
    _recent: dict[int, np.ndarray] = field(default_factory=dict)

    @classmethod
    def start(cls, model: Model, columns: np.ndarray, target: Target) -> "Replay":
        """The rows before the first round, when all have the same scores."""
        scores = np.zeros((model.outputs, len(target.labels)))
        scores += model.start[:, None]
        return cls(
            model.window(0, 0),
            columns,
            target,
            target.mistakes_of_constant(model.start)[None, :],
            {0: scores},
        )

    @property
    def labels(self) -> np.ndarray:
        return self.target.labels

    @property
    def counted(self) -> int:
        return self.target.counted

    def extended(self, model: Model) -> "Replay":
        """These rows under a model that has this one's rounds and then more."""
        done = self.model.rounds
        scores = self.checkpoints[done].copy()
        mistakes = model.family.add_scores(
            model.forest.rounds(slice(done, None)), self.columns, scores, self.target
        )
        checkpoints = self.checkpoints | {model.rounds: scores}
        if len(checkpoints) > min(max(_CHECKPOINT_BYTES // max(scores.nbytes, 1), 2), _CHECKPOINTS):
            kept = sorted(checkpoints)
            crowded = min(range(1, len(kept) - 1), key=lambda j: kept[j + 1] - kept[j - 1])
            del checkpoints[kept[crowded]]
        return Replay(model, self.columns, self.target, np.vstack([self.mistakes, mistakes]), checkpoints)

    @property
    def errors(self) -> np.ndarray:
        """After each round from 0: the share of rows misclassified, or the mean squared error."""
        return self.mistakes.sum(axis=1) / (self.target.class_sizes.sum() or 1)

    @property
    def class_errors(self) -> np.ndarray:
        """(Rounds + 1) × classes."""
        sizes = self.target.class_sizes
        return self.mistakes / np.where(sizes, sizes, 1)

    def scores(self, round: int) -> np.ndarray:
        """Outputs × rows. The array is shared: do not write to it."""
        known = self.checkpoints | self._recent
        nearest = max(t for t in known if t <= round)
        scores = known[nearest]
        if nearest < round:
            scores = scores.copy()
            self.model.family.add_scores(
                self.model.forest.rounds(slice(nearest, round)), self.columns, scores
            )
            self._recent = dict([*list(self._recent.items())[-2:], (round, scores)])
        return scores
