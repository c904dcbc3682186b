"""Sum the rows' weights per class and bin. Most of training's time goes here."""

import numpy as np

from boostviz._jit.compiling import helper
from boostviz.engine.kernels.instructions import add_pair, equal_bytes, lowest_bit, prefetch
from boostviz.engine.kernels.layout import DOWN, STRETCH, UP, WEIGHT, Rows

_LOOK_AHEAD = 32


@helper
def _add_word(sums: np.ndarray, base: int, word: np.uint64, mass: float, all_four: bool) -> None:
    lane = np.uint64(0xFFFF)  # Unsigned indices spare numba's test for negative ones.
    sums[base + (word & lane)] += mass
    sums[base + (word >> np.uint64(16) & lane)] += mass
    if all_four:
        sums[base + (word >> np.uint64(32) & lane)] += mass
        sums[base + (word >> np.uint64(48))] += mass


@helper
def _add_pairs(pairs: np.uint64, word: np.uint64, negative: float, positive: float, all_four: bool) -> None:
    lane, size = np.uint64(0xFFFF), np.uint64(16)
    add_pair(pairs + size * (word & lane), negative, positive)
    add_pair(pairs + size * (word >> np.uint64(16) & lane), negative, positive)
    if all_four:
        add_pair(pairs + size * (word >> np.uint64(32) & lane), negative, positive)
        add_pair(pairs + size * (word >> np.uint64(48)), negative, positive)


@helper
def _add_group(
    histogram: np.ndarray, first: int, words: np.ndarray, features: int, rows: Rows, count: int
) -> None:
    """Add the first `count` listed rows for one group of features."""
    # `sums` starts at the first class's row; a multiple of `stride` reaches the others.
    sums, stride, base = histogram[0], np.uint64(histogram.shape[1]), np.uint64(first)
    label, picked, mass = rows.label, rows.picked, rows.mass
    used, all_four = (features + 3) >> 2, features > 2
    if rows.pull.size:
        pairs = np.uint64(np.int64(rows.pairs.ctypes.data) + 16 * first)
        apart = np.uint64(16 * (len(rows.pairs) - histogram.shape[1]))  # from one half to the other, if any
        for w in range(used):
            for j in range(count):
                i = picked[j]
                _add_pairs(pairs + label[i] * apart, words[i, w], mass[2 * j], mass[2 * j + 1], all_four)
    elif used == 1:
        for j in range(count):
            i = picked[j]
            _add_word(sums, base + label[i] * stride, words[i, 0], mass[j], all_four)
    else:
        address = np.int64(words.ctypes.data)
        for j in range(count):
            prefetch(address + words.strides[0] * picked[min(j + _LOOK_AHEAD, count - 1)])
            i = picked[j]
            own, added = base + label[i] * stride, mass[j]
            for w in range(used):
                _add_word(sums, own, words[i, w], added, np.bool_(True))


@helper
def _pick(where: np.ndarray, first: int, end: int, node: int, others: bool, picked: np.ndarray) -> int:
    """List the rows at `node`, or all the others, 64 at a time. Returns how many there are."""
    count, one, address = np.uint64(0), np.uint64(1), np.int64(where.ctypes.data)
    for block in range(first, end, 64):
        bits = equal_bytes(address + block, np.uint8(node))
        bits = ~bits if others else bits
        if end - block < 64:
            bits &= (one << np.uint64(end - block)) - one
        while bits:
            picked[count] = np.uint64(block) + lowest_bit(bits)
            count += one
            bits &= bits - one
    return int(np.int64(count))


@helper
def add_rows(
    histogram: np.ndarray, bins: np.ndarray, start: np.ndarray, rows: Rows, node: int, factor: np.ndarray
) -> None:
    """With no factors, sum the rows at `node` afresh.

    Otherwise scale the histogram by the factors (nodes × classes) of the leaf `node`, and then add each
    other row's weight times the factor of its own leaf.
    """
    updating = factor.size > 0
    slots = histogram.shape[1]
    by_direction = len(rows.pairs) > slots
    for k in range(histogram.shape[0]):
        keep = factor[node, k] if updating else 0.0
        for s in range(histogram.shape[1]):
            histogram[k, s] = histogram[k, s] * keep if updating else 0.0
    groups, row_count, width = bins.shape[0], bins.shape[1], 4 * bins.shape[2]
    for first in range(0, row_count, STRETCH):
        count = _pick(rows.node, first, min(first + STRETCH, row_count), node, updating, rows.picked)
        for j in range(count):
            row = rows.picked[j]
            label = rows.label[row]
            if by_direction:
                rows.mass[2 * j], rows.mass[2 * j + 1] = rows.pull[row], rows.weight[row]
            elif rows.pull.size:
                own, other = np.uint64(2 * j + label), (rows.weight[row] - rows.pull[row] * rows.lean) / 2
                rows.mass[own], rows.mass[own ^ np.uint64(1)] = rows.weight[row] - other, other
            else:
                rows.mass[j] = rows.weight[row] * (factor[rows.node[row], label] if updating else 1.0)
        for g in range(groups):
            features = min(width, len(start) - 1 - g * width)
            _add_group(histogram, start[g * width], bins[g], features, rows, count)
    for s in range(min(len(rows.pairs), slots)):
        if by_direction:
            histogram[DOWN, s], histogram[UP, s] = rows.pairs[s, 0], rows.pairs[slots + s, 0]
            histogram[WEIGHT, s] = rows.pairs[s, 1] + rows.pairs[slots + s, 1]
        else:
            histogram[0, s], histogram[1, s] = rows.pairs[s, 0], rows.pairs[s, 1]
    for s in range(len(rows.pairs)):
        rows.pairs[s, 0] = rows.pairs[s, 1] = 0.0
