"""Decision regions as the exact grid of cells that the thresholds in view make."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from boostviz.engine.learners.grid import EVERY, every_cell
from boostviz.engine.learners.learner import Learner
from boostviz.engine.model import Model
from boostviz.explain.cells import Cells, cells
from boostviz.explain.frame import Frame
from boostviz.explain.plane import Plane
from boostviz.explain.winning import winners_and_leads

REST = -1  # in place of a class: "not this booster's class"
Bounds = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Regions:
    across: Cells
    up: Cells
    make_scores: Callable[[], np.ndarray]
    winner: np.ndarray  # up × across
    confidence: np.ndarray  # from 0 to 1

    @property
    def scores(self) -> np.ndarray:
        """Outputs × up × across. Only a single feature's score curves need them."""
        return self.make_scores()


@dataclass(frozen=True)
class Border:
    """A piece of a learner's cut in the plot, with the class on each side."""

    upright: bool
    at: float
    start: float
    end: float
    low_side: int
    high_side: int


def vote_confidence(lead: np.ndarray) -> np.ndarray:
    return lead / (lead + 1.5)


def leaf_confidence(frame: Frame, learner: Learner, leaf: np.ndarray) -> np.ndarray:
    size = np.abs(learner.values_at(leaf))
    return np.full(leaf.shape, 0.45) if frame.method.casts_votes else size / (size + 0.6)


def leaf_sides(frame: Frame, learner: Learner) -> np.ndarray:
    """The class that each node says."""
    side = np.full(frame.family.nodes, REST)
    for node in learner.leaves:
        if (k := frame.vote_class(learner.vote(node))) is not None:
            side[node] = k
    return side


def vote_regions(
    model: Model, plane: Plane, anchor: np.ndarray, window: Bounds, size: tuple[int, int]
) -> Regions:
    across = cells(plane.x, model, *window[:2], size[0])
    up = cells(plane.y, model, *window[2:], size[1])
    scores = model.grid(anchor, across.line, up.line)
    winner, lead = winners_and_leads(scores)
    every_score = partial(scores.block, np.arange(model.outputs), EVERY, EVERY)
    return Regions(across, up, every_score, winner, vote_confidence(lead))


def leaves_on(learner: Learner, anchor: np.ndarray, across: Cells, up: Cells) -> np.ndarray:
    return learner.route(every_cell(anchor, across.line, up.line)).reshape(len(up.values), -1)


def leaf_cells(
    learner: Learner, plane: Plane, anchor: np.ndarray, window: Bounds
) -> tuple[Cells, Cells, np.ndarray]:
    """A learner's own cells across and up, and the leaf of each."""
    across = cells(plane.x, learner, *window[:2], 600)
    up = cells(plane.y, learner, *window[2:], 600)
    return across, up, leaves_on(learner, anchor, across, up)


def learner_regions(
    frame: Frame, learner: Learner, plane: Plane, anchor: np.ndarray, window: Bounds
) -> tuple[Regions, list[Border]]:
    across, up, leaf = leaf_cells(learner, plane, anchor, window)
    side = leaf_sides(frame, learner)
    values = learner.values_at(leaf)
    confidence = leaf_confidence(frame, learner, leaf)
    regions = Regions(across, up, lambda: values[None], side[leaf], confidence)
    cuts = [
        Border(upright, at, start, end, int(side[low]), int(side[high]))
        for upright in (True, False)
        for at, start, end, low, high in zip(
            *(part.tolist() for part in borders(across, up, leaf, upright)), strict=True
        )
    ]
    return regions, cuts


def borders(across: Cells, up: Cells, kind: np.ndarray, upright: bool) -> tuple[np.ndarray, ...]:
    """The longest straight pieces between cells of different kind: (at, start, end, low kind, high kind)."""
    fixed, running = (across, up) if upright else (up, across)
    kind = kind.T if upright else kind
    low, high = kind[:-1].astype(np.int32), kind[1:]
    pair = np.zeros((len(low), kind.shape[1] + 2), np.int32)
    pair[:, 1:-1] = (low != high) * ((low + 2) * 1024 + high)
    changes = pair[:, 1:] != pair[:, :-1]
    line, start = np.nonzero(changes & (pair[:, 1:] != 0))
    end = np.nonzero(changes & (pair[:, :-1] != 0))[1]
    return (
        fixed.edges[line + 1],
        running.edges[start],
        running.edges[end],
        low[line, start],
        high[line, start],
    )
