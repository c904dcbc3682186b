"""The pairs of points that are candidates, and each one's loss under some weights."""

import numpy as np

from boostviz.engine.learners.family import NoCandidates, Pair, side_loss
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.task import Task

ALL_PAIRS_UP_TO = 200  # different points
SAMPLED_PAIRS = 10_000
_SEED = 0
_ANSWERS_AT_ONCE = 60_000  # few enough to stay in the processor's cache
_BITS_OF_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0).astype(float)


def _different_points(columns: np.ndarray) -> np.ndarray:
    """In the order of their first rows. A row that lacks a value is no point."""
    whole = columns[:, ~np.isnan(columns).any(axis=0)]
    return whole[:, np.sort(np.unique(whole, axis=1, return_index=True)[1])]


class Pairs:
    """They are in the order in which they win ties: by the first point's row, then by the second's."""

    def __init__(self, shape: type[Shape], columns: np.ndarray, task: Task) -> None:
        points = _different_points(columns)
        count = points.shape[1]
        if count < 2:
            raise NoCandidates(f"A {shape.kind} needs two different training points that have both values.")
        self.possible = count * (count - 1)
        if count <= ALL_PAIRS_UP_TO:
            numbers = np.arange(self.possible)
        else:
            numbers = np.sort(
                np.random.default_rng(_SEED).choice(self.possible, SAMPLED_PAIRS, replace=False)
            )
        first, other = np.divmod(numbers, count - 1)
        self.first = points[:, first]
        self.second = points[:, other + (other >= first)]

        # The answers never change, so they are kept: a byte holds one pair's for eight rows.
        self._rows = columns.shape[1]
        self._answers = np.empty((-(-self._rows // 8), len(self)), np.uint8)
        step = max(_ANSWERS_AT_ONCE // self._rows, 1)
        for start in range(0, len(self), step):
            task.check()
            some = slice(start, start + step)
            origin = self.first[:, some, None]
            answers = shape.holds(self.second[:, some, None] - origin, columns[:, None] - origin)
            self._answers[:, some] = np.packbits(answers, axis=1).T

    def __len__(self) -> int:
        return self.first.shape[1]

    def pair(self, index: int, sign: int = 1) -> Pair:
        return Pair(tuple(self.first[:, index].tolist()), tuple(self.second[:, index].tolist()), sign)

    def answers(self) -> np.ndarray:
        """Pairs × rows."""
        return np.unpackbits(self._answers, axis=0, count=self._rows).T.view(bool)

    def _yes(self, mass: np.ndarray) -> np.ndarray:
        """For each pair, the mass of the rows that answer yes. Eight rows have only 256 possible sums."""
        sums = np.pad(mass, (0, -len(mass) % 8)).reshape(-1, 8) @ _BITS_OF_BYTES
        total = np.zeros(len(self))
        for by_byte, answers in zip(sums, self._answers, strict=True):
            total += by_byte.take(answers)
        return total

    def losses(self, masses: np.ndarray, criterion: str) -> np.ndarray:
        """Pairs × ways to vote, from classes × rows.

        Where the sides must vote against each other there are two ways, and +1 for yes is the first.
        Otherwise each side says what is best for it, which is one way.
        """
        total = masses.sum(axis=1)
        if criterion == "error" and len(masses) == 2:
            plus_for_yes = total[1] + self._yes(masses[0] - masses[1])
            return np.column_stack([plus_for_yes, total.sum() - plus_for_yes]).clip(min=0)
        yes = np.array([self._yes(mass) for mass in masses])
        no = (total[:, None] - yes).clip(min=0)
        return (side_loss(yes.T, criterion) + side_loss(no.T, criterion)).clip(min=0)[:, None]
