"""Build the sorted, binned index that the search reads. It is made once per run."""

import math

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
    return min(max(int(3 * math.sqrt(rows)), 8), 500 if rows < 250_000 else 2000)


def build_index(columns: np.ndarray, categorical: np.ndarray, thresholds: Thresholds, task: Task) -> Index:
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
    return Index(
        order, cut, _grouped(bins, start), start, np.concatenate(edges), np.concatenate(coarse), grid
    )


def _grouped(bins: np.ndarray, start: np.ndarray) -> np.ndarray:
    """One read then gives a row's bins for as many features as have their sums in the fastest cache."""
    from boostviz.engine.kernels.binning import interleave

    features, rows = bins.shape
    width = min(max(_CACHED_SLOTS // int(np.diff(start).max()) & ~3, 4), 32, features + 3 & ~3)
    groups = -(-features // width)
    space = np.empty(groups * rows * width + 32, np.uint16)
    aligned = space[-space.ctypes.data % 64 // 2 :]  # A row of a group then never straddles two cache lines.
    grouped = aligned[: groups * rows * width].reshape(groups, rows, width)
    spread(
        lambda g: interleave(bins[g * width :][:width], start[g * width :], grouped[g]),
        range(groups),
        bins.size // 10,
    )
    return grouped.view(np.uint64)
