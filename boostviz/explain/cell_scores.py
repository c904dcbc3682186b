"""The vote's scores on a grid of cells. Classes × cells can be huge, so they are made a block at a time."""

from itertools import product
from typing import Protocol

import numpy as np

from boostviz.engine.layout import LEAF, SCORE_TIE, Trees
from boostviz.engine.model import Model, winners
from boostviz.explain.cells import Cells, probes

TILE = 24  # cells along a side
_FEW_OUTPUTS, _FEW_SCORES = 4, 500_000  # Up to either, tiles cost more than they save.
EVERY = slice(None)


class CellScores(Protocol):
    shape: tuple[int, int, int]  # outputs × up × across

    def block(self, outputs: np.ndarray, up: slice, across: slice) -> np.ndarray: ...

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        """Each output's lowest and highest score in each tile."""


def _per_tile(extreme: np.ufunc, values: np.ndarray, axis: int) -> np.ndarray:
    return extreme.reduceat(values, np.arange(0, values.shape[axis], TILE), axis)


class StumpScores:
    """Stumps add one step function per feature, so a row and a column of probes give every cell."""

    def __init__(self, model: Model, anchor: np.ndarray, across: Cells, up: Cells) -> None:
        self.shape = model.outputs, len(up.values), len(across.values)
        row = probes(anchor, len(across.values), (across, across.values), (up, up.values[:1]))
        column = probes(anchor, len(up.values), (across, across.values[:1]), (up, up.values))
        self._row = model.scores(row)
        self._column = model.scores(column) - self._row[:, :1]

    def block(self, outputs: np.ndarray, up: slice, across: slice) -> np.ndarray:
        return self._row[outputs, None, across] + self._column[outputs, up, None]

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = (
            _per_tile(extreme, self._row, 1)[:, None, :] + _per_tile(extreme, self._column, 1)[:, :, None]
            for extreme in (np.minimum, np.maximum)
        )
        return low, high


class TreeScores:
    """Each output has a small table of its own, since its trees make only a few of the grid's edges."""

    def __init__(self, model: Model, anchor: np.ndarray, across: Cells, up: Cells) -> None:
        self.shape = model.outputs, len(up.values), len(across.values)
        tables, rows, columns = [], [], []
        for output in range(model.outputs):
            trees = _trees_of(model, output)
            own_across, column = _merged(across, trees, model)
            own_up, row = _merged(up, trees, model)
            tables.append(_sum_of_leaves(trees, model.categorical, anchor, own_across, own_up))
            rows.append(row)
            columns.append(column)
        self._tables = tables
        self._rows = np.array(rows)  # outputs × cells: where a cell lies in an output's table
        self._columns = np.array(columns)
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
        for table, rows, columns in zip(self._tables, self._rows, self._columns, strict=True):
            bands = _over_tiles(extreme, table, rows)
            tiles.append(_over_tiles(extreme, bands.T, columns).T)
        return np.array(tiles)


def _over_tiles(extreme: np.ufunc, table: np.ndarray, places: np.ndarray) -> np.ndarray:
    """For each tile, the extreme of the table's rows from its first cell's place to its last cell's."""
    lasts = np.append(places[TILE - 1 : -1 : TILE], places[-1])
    return extreme(extreme.reduceat(table, places[::TILE]), table[lasts])


def _trees_of(model: Model, output: int) -> Trees:
    """The trees that add to one output, with no value in the leaves that add to another."""
    trees = model.trees
    if not model.samme:
        return Trees(*(part.take([output], axis=1) for part in trees))
    rounds = np.flatnonzero((trees.vote == output).any(axis=(1, 2)))
    trees = Trees(*(part.take(rounds, axis=0) for part in trees))
    return trees._replace(value=trees.value * (trees.vote == output))


def _merged(line: Cells, trees: Trees, model: Model) -> tuple[Cells, np.ndarray]:
    """The cells, with neighbours joined that these trees cannot tell apart, and where each old one went."""
    if line.index is None:
        return line, np.zeros(1, int)
    thresholds = np.sort(trees.threshold[trees.feature == line.index])
    side = thresholds.searchsorted(line.values)
    if model.categorical[line.index]:  # A category that a cut names differs from the one before it too.
        side += thresholds.searchsorted(line.values, "right")
    side[np.isnan(line.values)] = -1
    opens = np.append(True, side[1:] != side[:-1])
    return Cells(line.index, line.edges[np.append(opens, True)], line.values[opens]), opens.cumsum() - 1


def _sum_of_leaves(
    trees: Trees, categorical: np.ndarray, anchor: np.ndarray, across: Cells, up: Cells
) -> np.ndarray:
    """A leaf covers a set of columns times a set of rows, so the sum over leaves is a matrix product."""
    from boostviz.engine.kernels.tracing import reach

    leaves = trees.value != 0
    reached = []
    for line, other in ((across, up), (up, across)):
        inside = np.zeros((*trees.feature.shape, len(line.values)), np.uint8)
        free = LEAF if other.index is None else other.index
        reach(probes(anchor, len(line.values), (line, line.values)), categorical, trees, free, inside)
        reached.append(inside[leaves])
    return (reached[1].T * trees.value[leaves]) @ reached[0].astype(float)


def _decide(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    flat = scores.reshape(len(scores), -1)
    winner = winners(flat)
    if len(flat) == 1:
        lead = np.abs(flat[0])
    else:
        best = flat.max(axis=0)
        flat[winner, np.arange(len(winner))] = -np.inf
        lead = (best - flat.max(axis=0)) / 2
    lead[lead < SCORE_TIE] = 0  # Votes that cancel must do so in any order of addition.
    return winner.reshape(scores.shape[1:]), lead.reshape(scores.shape[1:])


def winners_and_leads(scores: CellScores) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's class, and how far its score is from a tie."""
    outputs, height, width = scores.shape
    if outputs <= _FEW_OUTPUTS or outputs * height * width <= _FEW_SCORES:
        winner, lead = _decide(scores.block(np.arange(outputs), EVERY, EVERY))
        return winner.astype(int), lead
    low, high = scores.bounds()
    # A class that stays below two others all through a tile is neither first nor second there.
    contends = high >= np.partition(low, -2, axis=0)[-2] - SCORE_TIE
    winner = np.empty((height, width), int)
    lead = np.empty((height, width))
    for r, c in product(*map(range, low.shape[1:])):
        tile = slice(r * TILE, (r + 1) * TILE), slice(c * TILE, (c + 1) * TILE)
        contenders = np.flatnonzero(contends[:, r, c])
        first, lead[tile] = _decide(scores.block(contenders, *tile))
        winner[tile] = contenders[first]
    return winner, lead
