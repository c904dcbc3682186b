"""Sum the rows' weights per class and bin. Most of training's time goes here."""

import numpy as np

from boostviz.engine.layout import STRETCH, Rows
from boostviz.jit import helper, prefetch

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
    histogram: np.ndarray, first: int, words: np.ndarray, features: int, rows: Rows, count: int
) -> None:
    """Add the first `count` listed rows for one group of features."""
    # `sums` starts at the first class's row; a multiple of `stride` reaches the others.
    sums, stride, base = histogram[0], np.uint64(histogram.shape[1]), np.uint64(first)
    label, picked, mass, counter = rows.label, rows.picked, rows.mass, rows.counter
    used, all_four = (features + 3) >> 2, features > 2
    if counter.size:
        for j in range(count):
            i = picked[j]
            own, other = base + label[i] * stride, base + stride - label[i] * stride
            for w in range(used):
                _add_word(sums, own, words[i, w], mass[j], all_four)
                _add_word(sums, other, words[i, w], counter[i], all_four)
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
def add_rows(
    histogram: np.ndarray, bins: np.ndarray, start: np.ndarray, rows: Rows, node: int, factor: np.ndarray
) -> None:
    """With no factors, sum the rows at `node` afresh.

    Otherwise bring the histogram up to the weights that `factor` (leaves × classes) is about to give:
    scale it as if every row were in the leaf `node`, then correct it for the rows that are not.
    """
    updating = factor.size > 0
    for k in range(histogram.shape[0]):
        keep = factor[node, k] if updating else 0.0
        for s in range(histogram.shape[1]):
            histogram[k, s] = histogram[k, s] * keep if updating else 0.0
    groups, row_count, width = bins.shape[0], bins.shape[1], 4 * bins.shape[2]
    i = np.uint64(0)
    while i < row_count:
        count = np.uint64(0)
        end = np.uint64(min(np.int64(i) + STRETCH, row_count))
        while i < end:
            rows.picked[count] = i
            count += np.uint64((rows.node[i] == node) != updating)
            i += np.uint64(1)
        for j in range(count):
            row = rows.picked[j]
            label = rows.label[row]
            change = factor[rows.node[row], label] - factor[node, label] if updating else 1.0
            rows.mass[j] = rows.weight[row] * change
        for g in range(groups):
            features = min(width, len(start) - 1 - g * width)
            _add_group(histogram, start[g * width], bins[g], features, rows, np.int64(count))
