"""The cells into which the cuts in use divide an axis. A model says the same all through a cell."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.learners.grid import Line
from boostviz.engine.learners.learner import Learner
from boostviz.engine.model import Model
from boostviz.explain.plane import Axis

_MOST_SLANTED_CELLS = 240


@dataclass(frozen=True, eq=False)
class Cells:
    """Along one axis: the cells' edges in the plot, and a value inside each cell."""

    index: int | None
    edges: np.ndarray
    values: np.ndarray

    @property
    def line(self) -> Line:
        return Line(self.index, self.values)


def _even_edges(axis: Axis, low: float, high: float, pixels: int) -> np.ndarray:
    """For outlines that are not parallel to the axes."""
    if axis.feature.categories is not None:
        return np.arange(len(axis.feature.categories), dtype=float)
    return np.linspace(low, high, min(pixels, _MOST_SLANTED_CELLS) + 1) * axis.scale + axis.offset


def cells(axis: Axis | None, drawn: Model | Learner, low: float, high: float, pixels: int) -> Cells:
    if axis is None:
        return Cells(None, np.array([low, high]), np.zeros(1))
    thresholds = drawn.edges(axis.index)
    if thresholds is None:
        thresholds = _even_edges(axis, low, high, pixels)
    if axis.feature.categories is not None:
        # The categories between two edges share a cell, and the first stands for it.
        values = np.unique(np.append(0.0, np.floor(thresholds[thresholds >= 0]) + 1))
        values = values[values < max(len(axis.feature.categories), 1)]
        inner = values[1:] - 0.5
    else:
        # The test is x > threshold, so a threshold itself is a value of the cell that it closes.
        values, inner = np.append(thresholds, np.inf), axis.position(thresholds)
    if axis.has_missing:
        first = int(np.searchsorted(inner, axis.gutter, "right"))
        values, inner = np.append(np.nan, values[first:]), np.append(axis.gutter, inner[first:])
    first, end = int(np.searchsorted(inner, low, "right")), int(np.searchsorted(inner, high))
    values, inner = values[first : end + 1], inner[first:end]
    if len(inner) > pixels // 2:  # Of several edges within one pixel, only the first can be seen.
        keep = np.unique(((inner - low) / (high - low) * pixels).astype(int), return_index=True)[1]
        values, inner = values[np.append(keep, -1)], inner[keep]
    return Cells(axis.index, np.concatenate([[low], inner, [high]]), values)
