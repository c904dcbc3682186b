"""Why this line or circle: the best pairs of points, in order of their loss."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.document.document import Document
from boostviz.engine.focus import class_masses
from boostviz.engine.learners.family import Pair
from boostviz.engine.learners.shapes.family import Shapes
from boostviz.engine.learners.shapes.pairs import Pairs
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.engine.rounding import tie_tolerance
from boostviz.explain.draws import resamples, searched_rows, searched_weights
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.labels import MOST_NAMED
from boostviz.task import Task

_MOST_LISTED = 100  # unless the data is small, when all are
_pairs: WeakKeyDictionary[Document, Pairs] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class PairSearch:
    pairs: Pairs
    indices: np.ndarray  # of the listed candidates' pairs
    signs: np.ndarray  # their votes for yes; 0 where the sides are fitted
    losses: np.ndarray
    count: int  # of all candidates
    ties: int

    def pair(self, row: int) -> Pair:
        return self.pairs.pair(int(self.indices[row]), int(self.signs[row]) or 1)

    def row_of(self, shape: Shape, sign: int) -> int | None:
        both = np.stack([self.pairs.first[:, self.indices].T, self.pairs.second[:, self.indices].T], axis=2)
        rows = np.flatnonzero((both == shape.points).all(axis=(1, 2)) & (self.signs != -sign))
        return int(rows[0]) if len(rows) else None

    @property
    def summary(self) -> str:
        kind = "sampled candidates" if len(self.pairs) < self.pairs.possible else "candidates"
        listed = f"{self.count:,} {kind}"
        if len(self.losses) < self.count:
            listed = f"The best {len(self.losses)} of {listed}"
        return f"{listed}, {self.ties:,} tie" if self.ties > 1 else listed


@per_frame
def pair_search(frame: Frame) -> PairSearch:
    run, family, method = frame.run, frame.family, frame.method
    assert run and isinstance(family, Shapes)
    seen = searched_rows(frame)
    if resamples(frame):  # Each drawn table has pairs of its own.
        _pairs.clear()
    pairs = _pairs.get(frame.document) or Pairs(family.question, run.train.columns[:, seen], Task())
    _pairs.clear()  # The undo history keeps earlier documents alive.
    _pairs[frame.document] = pairs

    weights = searched_weights(frame)
    responses = method.responses(run.support(frame.round - 1, frame.booster))
    pulls = np.empty(0) if responses is None else weights * responses
    masses = class_masses(method, frame.targets, weights, pulls)[:, seen]
    losses = pairs.losses(masses, frame.document.settings.split_by)

    # Ties keep the order in which they win, which their rounding must not disturb.
    tied = losses.ravel() <= losses.min() + tie_tolerance(masses.shape[1])
    ranks = np.where(tied, -1, losses.ravel().round(12))
    most = len(ranks) if len(weights) <= MOST_NAMED else min(_MOST_LISTED, len(ranks))
    good = np.flatnonzero(ranks <= np.partition(ranks, most - 1)[most - 1])
    listed = good[ranks[good].argsort(kind="stable")[:most]]
    indices, ways = np.divmod(listed, losses.shape[1])
    signs = 1 - 2 * ways if losses.shape[1] == 2 else np.zeros_like(ways)
    return PairSearch(pairs, indices, signs, losses.ravel()[listed], losses.size, int(tied.sum()))
