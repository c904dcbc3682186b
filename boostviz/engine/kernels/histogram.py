"""Sum the rows' weights per class and bin. Most of training's time goes here."""

import numpy as np

from boostviz.engine.layout import Rows
from boostviz.jit import helper, prefetch

# Rows listed at a time, so that the list and their weights stay in cache from group to group.
_STRETCH = 32_768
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
def _add_group(
    histogram: np.ndarray, first: int, words: np.ndarray, features: int, rows: Rows, count: int, scale: float
) -> None:
    """Add the first `count` listed rows for one group of features."""
    # `sums` starts at the first class's row; a multiple of `stride` reaches the others.
    sums, stride, base = histogram[0], np.uint64(histogram.shape[1]), np.uint64(first)
    label, picked, weight, counter = rows.label, rows.picked, rows.weight, rows.counter
    used, all_four = (features + 3) >> 2, features > 2
    if counter.size:
        for j in range(count):
            i = picked[j]
            own, other = base + label[i] * stride, base + stride - label[i] * stride
            for w in range(used):
                _add_word(sums, own, words[i, w], weight[i], all_four)
                _add_word(sums, other, words[i, w], counter[i], all_four)
    elif used == 1:
        for j in range(count):
            i = picked[j]
            _add_word(sums, base + label[i] * stride, words[i, 0], weight[i] * scale, all_four)
    else:
        address = np.int64(words.ctypes.data)
        for j in range(count):
            prefetch(address + words.strides[0] * picked[min(j + _LOOK_AHEAD, count - 1)])
            i = picked[j]
            own, mass = base + label[i] * stride, weight[i] * scale
            for w in range(used):
                _add_word(sums, own, words[i, w], mass, np.bool_(True))


@helper
def add_rows(
    histogram: np.ndarray,
    keep: float,
    bins: np.ndarray,
    start: np.ndarray,
    rows: Rows,
    node: int,
    scale: float,
) -> None:
    """Multiply the histogram by `keep`, then add `scale` × the weight of each row that sits at `node`."""
    for k in range(histogram.shape[0]):
        for s in range(histogram.shape[1]):
            histogram[k, s] = histogram[k, s] * keep if keep else 0.0
    groups, row_count, width = bins.shape[0], bins.shape[1], 4 * bins.shape[2]
    i = np.uint64(0)
    while i < row_count:
        count = np.uint64(0)
        end = np.uint64(min(np.int64(i) + _STRETCH, row_count))
        while i < end:
            rows.picked[count] = i
            count += np.uint64(rows.node[i] == node)
            i += np.uint64(1)
        for g in range(groups):
            features = min(width, len(start) - 1 - g * width)
            _add_group(histogram, start[g * width], bins[g], features, rows, np.int64(count), scale)
