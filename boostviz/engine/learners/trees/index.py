"""Build the sorted, binned index that the search reads. It is made once per run."""

import math
from collections.abc import Callable

import numpy as np

from boostviz import limits
from boostviz.engine.kernels.layout import Index
from boostviz.engine.thresholds import Thresholds
from boostviz.task import Task
from boostviz.threads import spread

_BLOCK_VALUES = 60_000
_CACHED_SLOTS = 2500


def bins_for(rows: int) -> int:
    """More bins cost time at every edge; fewer leave more rows to read. The balance goes with √rows."""
    return min(max(int(3 * math.sqrt(rows)), 8), 500 if rows < 500_000 else 2000)


def build_index(columns: np.ndarray, categorical: np.ndarray, thresholds: Thresholds, task: Task) -> Index:
    if columns.dtype == np.uint8:
        return _counted_index(columns, thresholds, task)
    return _sorted_index(columns, categorical, thresholds, task)


def _counted_index(columns: np.ndarray, thresholds: Thresholds, task: Task) -> Index:
    """Bytes need no sorting, since each stretch between two candidates can have a bin of its own."""
    features = len(columns)
    grid = thresholds.values(columns)
    bin_of_value = np.zeros((features, 256), np.uint16)
    ends = np.empty((features, 2), np.uint8)
    edges, lowest = [], []
    for f, column in enumerate(columns):
        task.check()
        counts = np.bincount(column)
        values = np.flatnonzero(counts)
        passed = grid[f].searchsorted(values) if thresholds.count else values + 1  # candidates below each
        opens = np.append(True, passed[1:] > passed[:-1])
        bin_of_value[f, values] = opens.cumsum() - 1
        ends[f] = passed[0] > 0, passed[-1] < thresholds.count
        edges.append(np.append(np.append(0, counts.cumsum())[values[opens]], len(column)))
        lowest.append(np.append(values[opens], 0))
    start = np.cumsum([0, *map(len, edges)], dtype=np.int64)

    def bins_of(part: slice) -> np.ndarray:
        task.check()
        return np.array(
            [table.take(column) for table, column in zip(bin_of_value[part], columns[part], strict=True)]
        )

    return Index(
        order=np.empty((features, 0), np.uint32),
        cut=np.empty((features, 0), np.uint8),
        bins=_grouped(bins_of, columns.shape[1], start),
        start=start,
        edge=np.concatenate(edges),
        coarse=np.zeros(start[-1], np.uint8),
        lowest=np.concatenate(lowest).astype(np.uint8),
        ends=ends,
        grid=grid,
    )


def _sorted_index(columns: np.ndarray, categorical: np.ndarray, thresholds: Thresholds, task: Task) -> Index:
    from boostviz.engine.kernels import binning

    features, rows = columns.shape
    order = np.empty((features, rows), np.uint32)
    cut = np.zeros((features, rows + 1), np.uint8)
    bins = np.empty((features, rows), np.uint16)
    grid = thresholds.values(columns)
    row_mask = (1 << rows.bit_length()) - 1
    block = max(1, _BLOCK_VALUES // rows)

    def index_block(first: int) -> list[tuple[np.ndarray, np.ndarray]]:
        task.check()
        part = columns[first : first + block]
        keys, values = np.empty(part.shape, np.int64), np.empty(rows)
        binning.pack_keys(part, part.view(np.int64), row_mask, keys)
        keys.sort(axis=1)
        slots = []
        for f in range(first, first + len(part)):
            if not binning.unpack_keys(columns[f], keys[f - first], row_mask, order[f], values):
                nearly = np.argsort(values, kind="stable")  # Close to linear on nearly sorted values.
                order[f], values = order[f][nearly], values[nearly]
            wanted = limits.CATEGORIES if categorical[f] else bins_for(rows)
            room = min(3 * wanted, rows) + 3
            edge, coarse = np.empty(room, np.int64), np.zeros(room, np.uint8)
            candidates = grid[f, :0] if categorical[f] else grid[f]
            count = binning.make_bins(values, order[f], candidates, wanted, cut[f], bins[f], edge, coarse)
            cut[f, 0] &= count > 0
            slots.append((edge[: count + 1], coarse[: count + 1]))
        return slots

    blocks = spread(index_block, range(0, features, block), columns.size)
    edges, coarse = zip(*(slots for part in blocks for slots in part), strict=True)
    start = np.cumsum([0, *map(len, edges)], dtype=np.int64)
    edge = np.concatenate(edges)
    return Index(
        order=order,
        cut=cut,
        bins=_grouped(bins.__getitem__, rows, start),
        start=start,
        edge=edge,
        coarse=np.concatenate(coarse),
        lowest=np.empty(0, np.uint8),
        ends=np.column_stack([cut[:, 0], cut[np.arange(features), edge[start[1:] - 1]]]),
        grid=grid,
    )


def _grouped(bins_of: Callable[[slice], np.ndarray], rows: int, start: np.ndarray) -> np.ndarray:
    """One read then gives a row's bins for as many features as have their sums in the fastest cache."""
    from boostviz.engine.kernels.binning import interleave

    features = len(start) - 1
    width = min(max(_CACHED_SLOTS // int(np.diff(start).max()) & ~3, 4), 32, features + 3 & ~3)
    groups = -(-features // width)
    space = np.empty(groups * rows * width + 32, np.uint16)
    aligned = space[-space.ctypes.data % 64 // 2 :]  # A row of a group then never straddles two cache lines.
    grouped = aligned[: groups * rows * width].reshape(groups, rows, width)
    spread(
        lambda g: interleave(bins_of(slice(g * width, (g + 1) * width)), start[g * width :], grouped[g]),
        range(groups),
        features * rows // 10,
    )
    return grouped.view(np.uint64)
