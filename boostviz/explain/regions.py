"""Decision regions as the exact grid of cells that the thresholds in view make."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.layout import LEAF, SCORE_TIE, Trees
from boostviz.engine.model import Model, winners
from boostviz.explain.cells import Cells, cells, every_cell, probes
from boostviz.explain.frame import Frame
from boostviz.explain.plane import Plane

REST = -1  # in place of a class: "not this booster's class"
Window = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Regions:
    across: Cells
    up: Cells
    scores: np.ndarray  # outputs × up × across
    winner: np.ndarray  # up × across
    confidence: np.ndarray  # from 0 to 1


@dataclass(frozen=True)
class Cut:
    """A piece of a learner's cut in the plot, with the class on each side."""

    upright: bool
    at: float
    start: float
    end: float
    low_side: int
    high_side: int


def _stump_scores(model: Model, anchor: np.ndarray, across: Cells, up: Cells) -> np.ndarray:
    """Stumps add one step function per feature, so a row and a column of probes give every cell."""
    row = model.scores(probes(anchor, len(across.values), (across, across.values), (up, up.values[:1])))
    column = model.scores(probes(anchor, len(up.values), (across, across.values[:1]), (up, up.values)))
    return row[:, None, :] + (column - column[:, :1])[:, :, None]


def _tree_scores(model: Model, anchor: np.ndarray, across: Cells, up: Cells) -> np.ndarray:
    """A leaf covers a set of columns times a set of rows, so the sum over leaves is a matrix product."""
    from boostviz.engine.kernels.tracing import reach

    trees, reached = model.trees, []
    for line, other in ((across, up), (up, across)):
        inside = np.zeros((*trees.feature.shape, len(line.values)), np.uint8)
        free = LEAF if other.index is None else other.index
        reach(probes(anchor, len(line.values), (line, line.values)), model.categorical, trees, free, inside)
        reached.append(inside)
    output = trees.vote if model.samme else np.arange(model.boosters)[:, None]
    scores = []
    for k in range(model.outputs):
        leaves = (trees.value != 0) & (output == k)
        scores.append((reached[1][leaves].T * trees.value[leaves]) @ reached[0][leaves].astype(float))
    return np.array(scores)


def vote_regions(
    model: Model, plane: Plane, anchor: np.ndarray, window: Window, size: tuple[int, int]
) -> Regions:
    across = cells(plane.x, model.trees, *window[:2], size[0])
    up = cells(plane.y, model.trees, *window[2:], size[1])
    scores = (_stump_scores if model.settings.depth == 1 else _tree_scores)(model, anchor, across, up)
    scores[np.abs(scores) < SCORE_TIE] = 0  # Votes that cancel must do so in any order of addition.
    flat = scores.reshape(len(scores), -1)
    if len(scores) == 1:
        lead = np.abs(flat[0])
    else:
        best = np.partition(flat, -2, axis=0)
        lead = (best[-1] - best[-2]) / 2
    shape = scores.shape[1:]
    return Regions(
        across, up, scores, winners(flat).reshape(shape).astype(int), (lead / (lead + 1.5)).reshape(shape)
    )


def learner_regions(
    frame: Frame, tree: Trees, plane: Plane, anchor: np.ndarray, window: Window
) -> tuple[Regions, list[Cut]]:
    across, up = cells(plane.x, tree, *window[:2], 600), cells(plane.y, tree, *window[2:], 600)
    leaf = frame.model.leaves(tree, every_cell(anchor, across, up)).reshape(len(up.values), -1)
    side = np.array([REST if (k := frame.vote_class(vote)) is None else k for vote in tree.vote.tolist()])
    strength = np.abs(tree.value[leaf])
    confidence = (
        np.full(leaf.shape, 0.45) if frame.document.settings.discrete else strength / (strength + 0.6)
    )
    regions = Regions(across, up, tree.value[leaf][None], side[leaf], confidence)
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
