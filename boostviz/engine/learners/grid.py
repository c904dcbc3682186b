"""A forest's scores on a grid of two features, with the others held still."""

from typing import NamedTuple, Protocol

import numpy as np

TILE = 24  # cells along a side
EVERY = slice(None)


class Line(NamedTuple):
    """One side of a grid: a value inside each cell. With no feature it has a single cell."""

    feature: int | None
    values: np.ndarray


class Grid(Protocol):
    """Classes × cells can be huge, so the scores are made a block at a time."""

    shape: tuple[int, int, int]  # outputs × up × across

    def block(self, outputs: np.ndarray, up: slice, across: slice) -> np.ndarray: ...

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        """Each output's lowest and highest score in each tile."""


class WholeGrid:
    def __init__(self, scores: np.ndarray) -> None:
        self._scores = scores
        self.shape = scores.shape[0], scores.shape[1], scores.shape[2]

    def block(self, outputs: np.ndarray, up: slice, across: slice) -> np.ndarray:
        return self._scores[outputs, up, across]

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = (per_tile(end, per_tile(end, self._scores, 1), 2) for end in (np.minimum, np.maximum))
        return low, high


def per_tile(extreme: np.ufunc, values: np.ndarray, axis: int) -> np.ndarray:
    return extreme.reduceat(values, np.arange(0, values.shape[axis], TILE), axis)


def probes(anchor: np.ndarray, along: Line, *others: Line) -> np.ndarray:
    """Copies of the anchor row, as columns, with the lines' values put in."""
    columns = np.repeat(anchor[:, None], len(along.values), axis=1)
    for feature, values in (along, *others):
        if feature is not None:
            columns[feature] = values
    return columns


def every_cell(anchor: np.ndarray, across: Line, up: Line) -> np.ndarray:
    x, y = np.meshgrid(across.values, up.values)
    return probes(anchor, Line(across.feature, x.ravel()), Line(up.feature, y.ravel()))


class RaisedGrid:
    """Another grid, with a constant added to each output."""

    def __init__(self, grid: Grid, constants: np.ndarray) -> None:
        self._grid = grid
        self._constants = constants[:, None, None]
        self.shape = grid.shape

    def block(self, outputs: np.ndarray, up: slice, across: slice) -> np.ndarray:
        return self._grid.block(outputs, up, across) + self._constants[outputs]

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = self._grid.bounds()
        return low + self._constants, high + self._constants
