"""A trained ensemble: its learners, and what they say about any row."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boostviz import limits
from boostviz.engine.layout import LEAF, SCORE_TIE, Trees
from boostviz.engine.settings import Settings
from boostviz.threads import core_count, spread

_NO_LABELS = np.empty(0, np.uint8)


@dataclass(frozen=True)
class Stump:
    """A cut chosen by hand. `sign` is the vote above it, where the algorithm does not fit one."""

    feature: int
    threshold: float
    sign: int = 1
    missing_above: bool = False


@dataclass(frozen=True, eq=False)
class Learner:
    """One round's stump or tree. `feature` and `threshold` describe its first cut."""

    tree: Trees
    error: float
    alpha: float
    z: float

    @property
    def feature(self) -> int | None:
        everything_above = self.tree.threshold[0] == -np.inf and self.tree.missing_above[0]
        return None if self.tree.feature[0] == LEAF or everything_above else int(self.tree.feature[0])

    @property
    def threshold(self) -> float | None:
        return None if self.feature is None else float(self.tree.threshold[0])

    @property
    def sign(self) -> int:
        """A two-class stump's vote above its threshold, or everywhere if it is constant."""
        return 1 if self.tree.vote[0 if self.tree.feature[0] == LEAF else 2] == 1 else -1

    def nodes(self, at: int = 0) -> Iterator[int]:
        """The nodes in use, parents first and below before above."""
        yield at
        if self.tree.feature[at] != LEAF:
            yield from self.nodes(2 * at + 1)
            yield from self.nodes(2 * at + 2)

    @property
    def forks(self) -> list[int]:
        return [m for m in self.nodes() if self.tree.feature[m] != LEAF]

    @property
    def leaves(self) -> list[int]:
        return [m for m in self.nodes() if self.tree.feature[m] == LEAF]


def booster_count(settings: Settings, classes: int) -> int:
    return classes if classes > 2 and settings.multiclass == "ovr" else 1


def empty_trees(rounds: int, boosters: int, depth: int) -> Trees:
    shape = (rounds, boosters, 2 ** (depth + 1) - 1)
    flags = [np.zeros(shape, np.uint8) for _ in range(2)]
    return Trees(np.full(shape, LEAF, np.int32), np.zeros(shape), flags[0], flags[1], np.zeros(shape))


@dataclass(frozen=True, eq=False)
class Model:
    """Scores are arrays of outputs × rows: one output for two classes, else one per class."""

    settings: Settings
    classes: int
    categorical: np.ndarray  # per feature
    trees: Trees  # rounds × boosters × nodes
    numbers: np.ndarray  # rounds × boosters × (ε, α, Z)
    lengths: np.ndarray  # per booster: its learners, which end early if it stops early

    @classmethod
    def blank(cls, settings: Settings, classes: int, categorical: np.ndarray) -> "Model":
        """Room for every round, and no learner yet."""
        boosters = booster_count(settings, classes)
        limits.enforce(settings.rounds * boosters, limits.LEARNERS, "learners (rounds × classes)")
        trees = empty_trees(settings.rounds, boosters, settings.depth)
        numbers = np.zeros((settings.rounds, boosters, 3))
        return cls(settings, classes, categorical, trees, numbers, np.zeros(boosters, int))

    @property
    def rounds(self) -> int:
        return len(self.numbers)

    @property
    def boosters(self) -> int:
        return len(self.lengths)

    @property
    def outputs(self) -> int:
        return self.classes if self.classes > 2 else 1

    @property
    def samme(self) -> bool:
        return self.classes > 2 and self.boosters == 1

    @cached_property
    def total_alpha(self) -> np.ndarray:
        """Σ|α| of each booster after each round from 0: the largest score that it can give."""
        return np.vstack([np.zeros(self.boosters), np.cumsum(np.abs(self.numbers[:, :, 1]), axis=0)])

    def window(self, first: int, end: int) -> "Model":
        """The ensemble of the rounds after `first`, up to and with `end`."""
        trees = Trees(*(part[first:end] for part in self.trees))
        lengths = np.minimum(np.maximum(self.lengths - first, 0), end - first)
        return replace(self, trees=trees, numbers=self.numbers[first:end], lengths=lengths)

    def only(self, kept: np.ndarray) -> "Model":
        """The ensemble in which just some learners, marked as rounds × boosters, add anything."""
        return replace(self, trees=self.trees._replace(value=self.trees.value * kept[:, :, None]))

    def learner(self, round: int, booster: int = 0) -> Learner | None:
        """The learner of a round, counted from 1, or None if the booster has none there."""
        if not 1 <= round <= self.lengths[booster]:
            return None
        tree = Trees(*(part[round - 1, booster] for part in self.trees))
        return Learner(tree, *self.numbers[round - 1, booster].tolist())

    def leaves(self, tree: Trees, columns: np.ndarray) -> np.ndarray:
        """The node of one tree at which each row ends."""
        from boostviz.engine.kernels.scoring import find_leaves

        node = np.empty(columns.shape[1], np.uint8)
        find_leaves(columns, self.categorical, tree.feature, tree.threshold, tree.missing_above, node)
        return node

    def add_to(self, scores: np.ndarray, columns: np.ndarray, labels: np.ndarray = _NO_LABELS) -> np.ndarray:
        """Add every round to `scores`. Returns the labelled rows' mistakes, as rounds × classes."""
        from boostviz.engine.kernels.scoring import BLOCK, add_rounds

        rows = columns.shape[1]
        share = max(-(-rows // core_count()), BLOCK)

        def add_share(first: int) -> np.ndarray:
            mistakes = np.zeros((self.rounds, self.classes), np.int64)
            space = np.empty(BLOCK, np.uint8), np.empty(BLOCK)
            end = min(first + share, rows)
            add_rounds(
                columns,
                self.categorical,
                self.trees,
                self.samme,
                first,
                end,
                scores,
                labels,
                mistakes,
                *space,
            )
            return mistakes

        first, *rest = spread(add_share, range(0, max(rows, 1), share), rows * self.trees.value.size // 200)
        return sum(rest, first)

    def scores(self, columns: np.ndarray) -> np.ndarray:
        scores = np.zeros((self.outputs, columns.shape[1]))
        self.add_to(scores, columns)
        return scores

    def trace(self, row: np.ndarray) -> np.ndarray:
        """One row's leaf in every learner, as rounds × boosters."""
        from boostviz.engine.kernels.tracing import trace

        leaf = np.empty((self.rounds, self.boosters, 1), np.uint8)
        trace(np.array(row, float).reshape(-1, 1), self.categorical, self.trees, leaf)
        return leaf[:, :, 0]

    def contributions(self, row: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For one row: what each round adds to each output, and each round's vote per booster."""
        leaf = self.trace(row)[:, :, None]
        value, vote = (
            np.take_along_axis(part, leaf, 2)[:, :, 0] for part in (self.trees.value, self.trees.vote)
        )
        return (value * (vote == np.arange(self.classes)) if self.samme else value), vote

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Classes × rows."""
        if self.classes == 2:
            return np.exp(-np.logaddexp(0, np.vstack([2 * scores, -2 * scores])))
        log_odds = scores if self.samme else -np.logaddexp(0, -2 * scores)
        relative = np.exp(log_odds - log_odds.max(axis=0))
        return relative / relative.sum(axis=0)


def says_yes(scores: np.ndarray) -> np.ndarray:
    """Where a booster's score is above 0 by more than rounding."""
    return scores > SCORE_TIE


def winners(scores: np.ndarray) -> np.ndarray:
    """The predicted class of each row: the positive one where F > 0, else the first highest score."""
    if len(scores) == 1:
        return says_yes(scores[0]).view(np.uint8)
    return (scores >= scores.max(axis=0) - SCORE_TIE).argmax(axis=0).astype(np.uint8)
