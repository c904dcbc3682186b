"""Sum the rows' weights per class and bin. Most of training's time goes here."""

import numpy as np

from boostviz._jit.compiling import helper
from boostviz.engine.kernels.instructions import add_pair, equal_bytes, lowest_bit, prefetch
from boostviz.engine.kernels.layout import DOWN, STRETCH, UP, WEIGHT, Index, Rows, Sums
from boostviz.engine.kernels.leaves import rows_at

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
def _add_pair_group(
    first: int,
    words: np.ndarray,
    features: int,
    label: np.ndarray,
    apart: int,
    sums: Sums,
    count: int,
    listed: bool,
) -> None:
    """Add two masses of each listed row, or of the first rows, for one group of features.

    Label 1 adds `apart` slots further on.
    """
    picked, mass = sums.picked, sums.mass
    pairs, step = np.uint64(np.int64(sums.pairs.ctypes.data) + 16 * first), np.uint64(16 * apart)
    for w in range((features + 3) >> 2):
        all_four = features - 4 * w > 2
        for j in range(count if listed else 0):
            i = picked[j]
            _add_pairs(pairs + label[i] * step, words[i, w], mass[2 * j], mass[2 * j + 1], all_four)
        for j in range(0 if listed else count):
            _add_pairs(pairs + label[j] * step, words[j, w], mass[2 * j], mass[2 * j + 1], all_four)


@helper
def _add_group(
    histogram: np.ndarray,
    first: int,
    words: np.ndarray,
    features: int,
    label: np.ndarray,
    sums: Sums,
    count: int,
) -> None:
    """Add one mass of each listed row, for one group of features."""
    # `line` starts at the first class's line; a multiple of `stride` reaches the others.
    line, stride, base = histogram[0], np.uint64(histogram.shape[1]), np.uint64(first)
    picked, mass = sums.picked, sums.mass
    used, all_four = (features + 3) >> 2, features > 2
    if used == 1:
        for j in range(count):
            i = picked[j]
            _add_word(line, base + label[i] * stride, words[i, 0], mass[j], all_four)
    else:
        address = np.int64(words.ctypes.data)
        for j in range(count):
            prefetch(address + words.strides[0] * picked[min(j + _LOOK_AHEAD, count - 1)])
            i = picked[j]
            own, added = base + label[i] * stride, mass[j]
            for w in range(used):
                _add_word(line, own, words[i, w], added, np.bool_(True))


@helper
def _pick(where: np.ndarray, first: int, end: int, node: int, others: bool, picked: np.ndarray) -> int:
    """List the rows at `node`, or all the others, 64 at a time. Returns how many there are."""
    count, one, address = np.uint64(0), np.uint64(1), np.int64(where.ctypes.data)
    for block in range(first, end, 64):
        bits = equal_bytes(address + block, np.uint8(node))
        bits = ~bits if others else bits
        if end - block < 64:
            bits &= (one << np.uint64(end - block)) - one
        if bits == ~np.uint64(0):
            for i in range(np.uint64(0), np.uint64(64)):
                picked[count + i] = np.uint64(block) + i
            count += np.uint64(64)
            continue
        while bits:
            picked[count] = np.uint64(block) + lowest_bit(bits)
            count += one
            bits &= bits - one
    return int(np.int64(count))


@helper
def _pair_of(weight: float, pull: float, label: int, lean: float, by_direction: bool) -> tuple[float, float]:
    if by_direction:
        return pull, weight
    other = (weight - pull * lean) / 2
    return (other, weight - other) if label else (weight - other, other)


@helper
def _list_pairs(
    rows: Rows, sums: Sums, first: int, count: int, is_unbroken: bool, by_direction: bool
) -> None:
    mass, lean = sums.mass, rows.lean
    if is_unbroken:  # Then it can be vectorised.
        weight, pull, label = rows.weight[first:], rows.pull[first:], rows.label[first:]
        for j in range(count):
            mass[2 * j], mass[2 * j + 1] = _pair_of(weight[j], pull[j], label[j], lean, by_direction)
    else:
        for j in range(count):
            i = sums.picked[j]
            mass[2 * j], mass[2 * j + 1] = _pair_of(
                rows.weight[i], rows.pull[i], rows.label[i], lean, by_direction
            )


@helper
def _add_pulled(
    histogram: np.ndarray, index: Index, rows: Rows, first: int, end: int, node: int, sums: Sums
) -> None:
    slots, pairs, start = histogram.shape[1], sums.pairs, index.start
    apart = len(pairs) - slots
    width = 4 * index.bins.shape[2]
    for at in range(first, end, STRETCH):
        until = min(at + STRETCH, end)
        listed = rows_at(rows.node[at:until], node) < until - at
        count = _pick(rows.node, at, until, node, np.bool_(False), sums.picked) if listed else until - at
        _list_pairs(rows, sums, at, count, not listed, apart > 0)
        skipped = 0 if listed else at
        for g in range(len(index.bins)):
            words, features = index.bins[g, skipped:], min(width, len(start) - 1 - g * width)
            _add_pair_group(
                start[g * width], words, features, rows.label[skipped:], apart, sums, count, listed
            )
    for s in range(slots):
        if apart:
            histogram[DOWN, s], histogram[UP, s] = pairs[s, 0], pairs[slots + s, 0]
            histogram[WEIGHT, s] = pairs[s, 1] + pairs[slots + s, 1]
        else:
            histogram[0, s], histogram[1, s] = pairs[s, 0], pairs[s, 1]
    for s in range(len(pairs)):
        pairs[s, 0] = pairs[s, 1] = 0.0


@helper
def add_weights(
    histogram: np.ndarray,
    index: Index,
    rows: Rows,
    line: np.ndarray,
    first: int,
    end: int,
    node: int,
    factor: np.ndarray,
    sums: Sums,
) -> None:
    """With no factors, add the weights of the rows at `node`, each to the `line` that its row names.

    Otherwise add those of all other rows, times the factor (nodes × lines) of their own leaf.
    """
    others, start, width = factor.size > 0, index.start, 4 * index.bins.shape[2]
    for at in range(first, end, STRETCH):
        count = _pick(rows.node, at, min(at + STRETCH, end), node, others, sums.picked)
        for j in range(count):
            i = sums.picked[j]
            weight = 1.0 if rows.is_even else rows.weight[i]
            sums.mass[j] = weight * factor[rows.node[i], line[i]] if others else weight
        for g in range(len(index.bins)):
            features = min(width, len(start) - 1 - g * width)
            _add_group(histogram, start[g * width], index.bins[g], features, line, sums, count)


@helper
def sum_afresh(
    histogram: np.ndarray, index: Index, rows: Rows, first: int, end: int, node: int, sums: Sums
) -> None:
    """Of those rows from `first` to `end` that are at `node`."""
    if rows.pull.size:
        _add_pulled(histogram, index, rows, first, end, node, sums)
        return
    for k in range(histogram.shape[0]):
        for s in range(histogram.shape[1]):
            histogram[k, s] = 0.0
    add_weights(histogram, index, rows, rows.label, first, end, node, sums.corrections[:0], sums)
