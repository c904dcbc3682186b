"""Build the sorted, binned index that the search reads. It is made once per run."""

import math

import numpy as np

from boostviz import limits
from boostviz.engine.layout import Index
from boostviz.engine.thresholds import Thresholds
from boostviz.task import Task
from boostviz.threads import spread

_BLOCK_VALUES = 60_000


def bins_for(rows: int) -> int:
    """More bins cost time at every edge; fewer leave more rows to read. The balance goes with √rows."""
    return min(max(int(1.5 * math.sqrt(rows)), 8), 2048)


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
    return Index(order, cut, bins, start, np.concatenate(edges), np.concatenate(coarse), grid)
