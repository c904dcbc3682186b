"""Sort each feature once, mark where it can be cut, and group its rows into bins."""

import numpy as np

from boostviz._jit.arrays import (
    Bytes,
    Floats,
    Floats2,
    Ints,
    Ints2,
    Shorts,
    Shorts2,
    Unsigned,
)
from boostviz._jit.compiling import kernel
from boostviz.engine.kernels.layout import SPARE_SLOTS


@kernel
def pack_keys(columns: Floats2, bits: Ints2, row_mask: int, keys: Ints2) -> None:
    """Integers that sort like the values, with the row number in place of their lowest bits.

    Sorting these is several times faster than an argsort.
    """
    for f in range(columns.shape[0]):
        for i in range(columns.shape[1]):
            key = bits[f, i]
            if key < 0:
                key = -(key & 0x7FFFFFFFFFFFFFFF)
            if columns[f, i] != columns[f, i]:
                key = 0x7FFFFFFFFFFFFFFF
            keys[f, i] = (key & ~row_mask) | i


@kernel
def unpack_keys(column: Floats, keys: Ints, row_mask: int, order: Unsigned, values: Floats) -> bool:
    """Fill in the order and the values in that order. False if the lost bits left some out of place."""
    for p in range(len(keys)):
        row = np.uint64(keys[p] & row_mask)
        order[p] = row
        values[p] = column[row]
    misplaced = 0
    for p in range(len(keys) - 1):
        misplaced += values[p] > values[p + 1]
    return misplaced == 0


@kernel
def make_bins(
    values: Floats,
    order: Unsigned,
    grid: Floats,
    wanted: int,
    cut: Bytes,
    bins: Shorts,
    edge: Ints,
    coarse: Bytes,
) -> int:
    """Index one sorted feature with about `wanted` bins, and return how many it got."""
    present = len(values)
    while present > 0 and values[present - 1] != values[present - 1]:
        present -= 1
    if len(grid) == 0:
        cut[0] = 1
        for p in range(present - 1):
            cut[p + 1] = values[p] < values[p + 1]
    else:
        p = 0
        for threshold in grid:
            while p < present and values[p] <= threshold:
                p += 1
            cut[p] = 1
    groups = 1
    for p in range(1, present):
        groups += cut[p]
    size = 1 if groups <= 2 * wanted else (present + wanted - 1) // wanted

    count = 0
    first = 0
    while first < present:
        end = min(first + size, present)
        if end < present and not cut[end]:
            # Equal values stay together: stop before their run, or give it a bin of its own.
            while end > first and not cut[end]:
                end -= 1
            if end == first:
                end += 1
                while end < present and not cut[end]:
                    end += 1
        edge[count] = first
        inside = 0
        for p in range(first, end):
            bins[order[np.uint64(p)]] = count
            inside += cut[np.uint64(p)]
        coarse[count] = inside > cut[first]
        count += 1
        first = end
    edge[count] = present
    for p in range(present, len(values)):
        bins[order[p]] = count
    return count


@kernel
def interleave(bins: Shorts2, start: Ints, group: Shorts2) -> None:
    """Put a few features' bins side by side, each counted from the group's first slot.

    Lanes with no feature point at the spare slots that follow the last feature's.
    """
    features = bins.shape[0]
    for i in range(bins.shape[1]):
        for f in range(group.shape[1]):
            group[i, f] = (
                bins[f, i] + start[f] if f < features else start[features] + i % SPARE_SLOTS
            ) - start[0]
