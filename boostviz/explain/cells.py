"""The cells into which the cuts in use divide an axis. A model says the same all through a cell."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.layout import Trees
from boostviz.explain.plane import Axis


@dataclass(frozen=True, eq=False)
class Cells:
    """Along one axis: the cells' edges in the plot, and a value inside each cell."""

    index: int | None
    edges: np.ndarray
    values: np.ndarray


def cells(axis: Axis | None, trees: Trees, low: float, high: float, pixels: int) -> Cells:
    if axis is None:
        return Cells(None, np.array([low, high]), np.zeros(1))
    thresholds = np.unique(trees.threshold[trees.feature == axis.index])
    thresholds = thresholds[np.isfinite(thresholds)]
    if axis.feature.categories is not None:
        # A cut sets one category apart. Those between two such share a cell, and the first stands for it.
        values = np.unique(np.concatenate([[0.0], thresholds, thresholds + 1]))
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


def probes(anchor: np.ndarray, count: int, *along: tuple[Cells, np.ndarray]) -> np.ndarray:
    columns = np.repeat(anchor[:, None], count, axis=1)
    for line, values in along:
        if line.index is not None:
            columns[line.index] = values
    return columns


def every_cell(anchor: np.ndarray, across: Cells, up: Cells) -> np.ndarray:
    x, y = np.meshgrid(across.values, up.values)
    return probes(anchor, x.size, (across, x.ravel()), (up, y.ravel()))
