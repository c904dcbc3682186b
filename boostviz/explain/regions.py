"""Decision regions as the exact grid of cells that the thresholds in view make."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from boostviz.engine.layout import Trees
from boostviz.engine.model import Model
from boostviz.explain.cell_scores import EVERY, StumpScores, TreeScores, winners_and_leads
from boostviz.explain.cells import Cells, cells, every_cell
from boostviz.explain.frame import Frame
from boostviz.explain.plane import Plane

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
class Cut:
    """A piece of a learner's cut in the plot, with the class on each side."""

    upright: bool
    at: float
    start: float
    end: float
    low_side: int
    high_side: int


def vote_regions(
    model: Model, plane: Plane, anchor: np.ndarray, window: Bounds, size: tuple[int, int]
) -> Regions:
    across = cells(plane.x, model.trees, *window[:2], size[0])
    up = cells(plane.y, model.trees, *window[2:], size[1])
    scores = (StumpScores if model.settings.depth == 1 else TreeScores)(model, anchor, across, up)
    winner, lead = winners_and_leads(scores)
    every_score = partial(scores.block, np.arange(model.outputs), EVERY, EVERY)
    return Regions(across, up, every_score, winner, lead / (lead + 1.5))


def learner_regions(
    frame: Frame, tree: Trees, plane: Plane, anchor: np.ndarray, window: Bounds
) -> tuple[Regions, list[Cut]]:
    across, up = cells(plane.x, tree, *window[:2], 600), cells(plane.y, tree, *window[2:], 600)
    leaf = frame.model.leaves(tree, every_cell(anchor, across, up)).reshape(len(up.values), -1)
    side = np.array([REST if (k := frame.vote_class(vote)) is None else k for vote in tree.vote.tolist()])
    strength = np.abs(tree.value[leaf])
    confidence = (
        np.full(leaf.shape, 0.45) if frame.document.settings.discrete else strength / (strength + 0.6)
    )
    regions = Regions(across, up, lambda: tree.value[leaf][None], side[leaf], confidence)
    cuts = [
        Cut(upright, at, start, end, int(side[low]), int(side[high]))
        for upright in (True, False)
        for at, start, end, low, high in zip(
            *(part.tolist() for part in borders(regions, leaf, upright)), strict=True
        )
    ]
    return regions, cuts


def borders(regions: Regions, kind: np.ndarray, upright: bool) -> tuple[np.ndarray, ...]:
    """The longest straight pieces between cells of different kind: (at, start, end, low kind, high kind)."""
    fixed, running = (regions.across, regions.up) if upright else (regions.up, regions.across)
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
