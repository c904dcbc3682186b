"""One round's learner, for everything outside the loop: it predicts, and shows how it is built."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boostviz.engine.learners.family import Family
from boostviz.engine.learners.question import LEAF, Question

ROOT = 0


@dataclass(frozen=True, eq=False)
class Learner:
    """A tree of questions, whose nodes are known by number. `feature` and `threshold` describe the first."""

    _family: Family
    _questions: np.ndarray
    _votes: np.ndarray
    _values: np.ndarray
    error: float
    alpha: float
    z: float
    on_trial: bool = False  # a candidate that is only being looked at: it has votes and an ε, but no α or Z
    round: int | None = None  # from 1, for one that is in a model

    def question(self, node: int = ROOT) -> Question | None:
        """None at a leaf."""
        record = self._questions[node]
        return None if record["feature"] == LEAF else self._family.asked(record)

    def sides(self, fork: int = ROOT) -> tuple[int, int]:
        """Where the answers no and yes lead."""
        return 2 * fork + 1, 2 * fork + 2

    def level(self, node: int) -> int:
        return (node + 1).bit_length() - 1

    def vote(self, leaf: int) -> int:
        """The class that a leaf favours, as its booster sees the classes."""
        return int(self._votes[leaf])

    def value(self, leaf: int) -> float:
        return float(self._values[leaf])

    def nodes(self, at: int = ROOT) -> Iterator[int]:
        """Parents first, and no before yes."""
        yield at
        if self._questions[at]["feature"] != LEAF:
            for side in self.sides(at):
                yield from self.nodes(side)

    @property
    def forks(self) -> list[int]:
        return [m for m in self.nodes() if self._questions[m]["feature"] != LEAF]

    @property
    def leaves(self) -> list[int]:
        return [m for m in self.nodes() if self._questions[m]["feature"] == LEAF]

    @property
    def feature(self) -> int | None:
        """None if the learner says the same everywhere."""
        question = self.question()
        return None if question is None or question.is_constant else question.feature

    @property
    def threshold(self) -> float | None:
        if self.feature is None or "threshold" not in (self._questions.dtype.names or ()):
            return None
        return float(self._questions[ROOT]["threshold"])

    @property
    def sign(self) -> int:
        """A two-class stump's vote above its threshold, or everywhere if it is constant."""
        return 1 if self.vote(ROOT if self.question() is None else self.sides()[1]) == 1 else -1

    def edges(self, feature: int) -> np.ndarray | None:
        return self._family.edges(self._questions, feature)

    def route(self, columns: np.ndarray) -> np.ndarray:
        """The leaf at which each row ends."""
        return self._family.route(self._questions, columns)

    def votes_at(self, leaves: np.ndarray) -> np.ndarray:
        # bytes.translate is a table look-up that needs no index array, unlike numpy's.
        votes = leaves.tobytes().translate(self._votes.tobytes().ljust(256, b"\0"))
        return np.frombuffer(votes, np.uint8).reshape(leaves.shape)

    def values_at(self, leaves: np.ndarray) -> np.ndarray:
        return self._values[leaves]

    def predict(self, columns: np.ndarray) -> np.ndarray:
        """h(x): each row's vote."""
        return self.votes_at(self.route(columns))
