"""The scores of stumps and trees on a grid, without asking every cell."""

from collections.abc import Callable

import numpy as np

from boostviz.engine.learners.forest import Forest
from boostviz.engine.learners.grid import TILE, Line, per_tile, probes
from boostviz.engine.learners.question import LEAF


class StumpGrid:
    """Stumps add one step function per feature, so a row and a column of probes give every cell."""

    def __init__(
        self, scores: Callable[[np.ndarray], np.ndarray], anchor: np.ndarray, across: Line, up: Line
    ) -> None:
        self._row = scores(probes(anchor, across, Line(up.feature, up.values[:1])))
        self._column = scores(probes(anchor, up, Line(across.feature, across.values[:1]))) - self._row[:, :1]
        self.shape = len(self._row), len(up.values), len(across.values)

    def block(self, outputs: np.ndarray, up: slice, across: slice) -> np.ndarray:
        return self._row[outputs, None, across] + self._column[outputs, up, None]

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = (
            per_tile(extreme, self._row, 1)[:, None, :] + per_tile(extreme, self._column, 1)[:, :, None]
            for extreme in (np.minimum, np.maximum)
        )
        return low, high


class TreeGrid:
    """Each output has a small table of its own, since its trees make only a few of the grid's edges."""

    def __init__(self, forest: Forest, anchor: np.ndarray, across: Line, up: Line) -> None:
        self.shape = forest.outputs, len(up.values), len(across.values)
        new_columns = _openings(across, forest)
        new_rows = _openings(up, forest)
        tables = []
        for output in range(forest.outputs):
            own_across = Line(across.feature, across.values[new_columns[output]])
            own_up = Line(up.feature, up.values[new_rows[output]])
            tables.append(_sum_of_leaves(forest.of_output(output), anchor, own_across, own_up))
        self._tables = tables
        self._rows = new_rows.cumsum(axis=1) - 1  # outputs × cells: where a cell lies in an output's table
        self._columns = new_columns.cumsum(axis=1) - 1
        # The tables end to end, so that one look-up serves many outputs.
        self._flat = np.concatenate([table.ravel() for table in tables])
        starts = np.cumsum([0, *(table.size for table in tables[:-1])])
        widths = np.array([table.shape[1] for table in tables])
        self._row_starts = starts[:, None] + self._rows * widths[:, None]

    def block(self, outputs: np.ndarray, up: slice, across: slice) -> np.ndarray:
        return self._flat.take(self._row_starts[outputs, up, None] + self._columns[outputs, None, across])

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        return self._extremes(np.minimum), self._extremes(np.maximum)

    def _extremes(self, extreme: np.ufunc) -> np.ndarray:
        tiles = []
        for table, rows, columns in zip(self._tables, _spans(self._rows), _spans(self._columns), strict=True):
            bands = _over_tiles(extreme, table, rows)
            tiles.append(_over_tiles(extreme, bands.T, columns).T)
        return np.array(tiles)


def _spans(places: np.ndarray) -> np.ndarray:
    """Outputs × 2 × tiles: the places of a tile's first cell and of its last."""
    return np.stack([places[:, ::TILE], per_tile(np.maximum, places, 1)], axis=1)


def _over_tiles(extreme: np.ufunc, table: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """For each tile, the extreme of the table's rows within its span."""
    return extreme(extreme.reduceat(table, spans[0]), table.take(spans[1], axis=0))


def _openings(line: Line, forest: Forest) -> np.ndarray:
    """Outputs × cells: whether an output's trees may tell a cell from the one before it.

    The line's values rise, after any cell for missing ones.
    """
    missing = np.isnan(line.values).sum()
    opens = np.zeros((forest.outputs, len(line.values) + 1), bool)  # A cut may lie past the last cell.
    opens[:, [0, missing]] = True
    if line.feature is not None:
        asks = forest.features == line.feature
        round, booster, _ = asks.nonzero()
        owners = forest.votes[round, booster] if forest.joint else booster[:, None]
        thresholds = forest.questions["threshold"][asks]
        # A category also differs from the one before it.
        for edges in (thresholds, thresholds - forest.questions["categorical"][asks]):
            opens[owners, missing + line.values[missing:].searchsorted(edges, "right")[:, None]] = True
    return opens[:, :-1]


def _sum_of_leaves(forest: Forest, anchor: np.ndarray, across: Line, up: Line) -> np.ndarray:
    """A leaf covers a set of columns times a set of rows, so the sum over leaves is a matrix product."""
    from boostviz.engine.kernels.tracing import reach

    leaves = forest.values != 0
    reached = []
    for line, other in ((across, up), (up, across)):
        inside = np.zeros((*leaves.shape, len(line.values)), np.uint8)
        reach(
            probes(anchor, line), forest.questions, LEAF if other.feature is None else other.feature, inside
        )
        reached.append(inside[leaves])
    return (reached[1].T * forest.values[leaves]) @ reached[0].astype(float)
