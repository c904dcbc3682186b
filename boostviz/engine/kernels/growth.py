"""Grow one learner: a stump is a tree of depth 1."""

import numpy as np

from boostviz.engine.kernels.histogram import add_rows
from boostviz.engine.kernels.scoring import descend
from boostviz.engine.kernels.search import best_cut
from boostviz.engine.layout import GINI, LEAF, MAJORITY, Index, Recipe, Rows, Scratch
from boostviz.jit import helper

TRIMMED = 255


@helper
def _seat_rows(rows: Rows, lightest: float) -> None:
    """Put every row at the root, but for those that are trimmed."""
    for i in range(len(rows.node)):
        rows.node[i] = 0
    for i in range(len(rows.node) if lightest else 0):
        weight = rows.weight[i] + rows.counter[i] if rows.counter.size else rows.weight[i]
        rows.node[i] = TRIMMED * (weight < lightest)


@helper
def rows_at(where: np.ndarray, node: int) -> int:
    count = np.int32(0)
    for i in range(len(where)):
        count = np.int32(count + (where[i] == np.uint8(node)))
    return int(count)


@helper
def _fill_sibling(histograms: np.ndarray, known: int) -> None:
    parent, other = (known - 1) >> 1, known - 1 + 2 * (known & 1)
    for k in range(histograms.shape[1]):
        whole, part, rest = histograms[parent, k], histograms[known, k], histograms[other, k]
        for s in range(len(whole)):
            rest[s] = whole[s] - part[s]


@helper
def _class_totals(histogram: np.ndarray, slots: int, total: np.ndarray) -> tuple[float, float]:
    """Sum the first feature's slots. Returns the mass of the node and of its heaviest class."""
    mass = heaviest = 0.0
    for k in range(len(total)):
        summed = 0.0
        for s in range(slots):
            summed += histogram[k, s]
        total[k] = summed
        mass += summed
        heaviest = max(heaviest, summed)
    return mass, heaviest


@helper
def _constant_gain(criterion: int, fixed_thresholds: bool, mass: float, heaviest: float) -> float:
    """What a cut must beat. Fixed thresholds offer a constant stump only where one lies outside the data."""
    if criterion == GINI:
        return 0.0
    if criterion == MAJORITY:
        return heaviest
    return -0.5 if fixed_thresholds else heaviest - mass / 2


@helper
def _first_cut(index: Index, where: np.ndarray, node: int) -> tuple[int, int]:
    """The first candidate that parts the node's rows at all, or feature −1."""
    for f in range(index.order.shape[0]):
        seen, position = False, 0
        for p in range(index.edge[index.start[f + 1] - 1]):
            if seen and position == 0 and index.cut[f, p]:
                position = p
            if where[index.order[f, p]] == node:
                if position:
                    return f, position
                seen = True
    return -1, 0


@helper
def _threshold(
    column: np.ndarray, order: np.ndarray, grid: np.ndarray, position: int, where: np.ndarray, node: int
) -> float:
    """The lowest candidate that parts the node's rows as `position` does."""
    below, above = position - 1, position
    while below >= 0 and where[order[below]] != node:
        below -= 1
    low = column[order[below]] if below >= 0 else -np.inf
    for candidate in grid:
        if candidate >= low:
            return candidate
    while above < len(order) and where[order[above]] != node:
        above += 1
    high = column[order[above]] if above < len(order) else low
    middle = low / 2 + high / 2
    # Between neighbouring floats the middle can round up to the higher one.
    return middle if low <= middle < high else low


@helper
def grow(
    columns: np.ndarray,
    categorical: np.ndarray,
    index: Index,
    rows: Rows,
    recipe: Recipe,
    mass: float,
    root_is_current: bool,
    histograms: np.ndarray,
    scratch: Scratch,
    feature: np.ndarray,
    threshold: np.ndarray,
    missing_above: np.ndarray,
) -> None:
    """Choose the tree's cuts, top down, and leave each untrimmed row's leaf in `rows.node`."""
    where = rows.node
    tolerance = recipe.tolerance * mass
    forks = len(feature) >> 1
    _seat_rows(rows, recipe.trim * mass / len(where))
    for m in range(forks):
        if (m > 0) & (feature[(m - 1) >> 1] == LEAF):
            continue
        if (m & 1 == 1) | ((m == 0) & (not root_is_current)):
            # Of two siblings only the smaller is summed; the other is the rest of their parent.
            small = m + 1 if m and rows_at(where, m) > rows_at(where, m + 1) else m
            add_rows(histograms[small], index.bins, index.start, rows, small, scratch.left[:0])
            if m:
                _fill_sibling(histograms, small)
        node_mass, heaviest = _class_totals(histograms[m], index.start[1], scratch.total)
        if (m > 0) & (node_mass - heaviest <= tolerance):
            continue
        to_beat = _constant_gain(recipe.criterion, index.grid.shape[1] > 0, node_mass, heaviest)
        node = m if (m > 0) | (recipe.trim > 0) else -1
        f, position, above = best_cut(
            index, categorical, histograms[m], rows, node, recipe.criterion, to_beat, tolerance, scratch
        )
        if f < 0 and 2 * m + 1 < forks:
            # No cut helps by itself, as in XOR, but the next level may profit from one.
            f, position = _first_cut(index, where, m)
        if f < 0:
            continue
        if not index.cut[f, position]:  # No threshold or category lies there: it asks what is present.
            threshold[m], above = -np.inf, False
        elif categorical[f]:
            threshold[m] = columns[f, index.order[f, position]]
        else:
            threshold[m] = _threshold(columns[f], index.order[f], index.grid[f], position, where, m)
        feature[m], missing_above[m] = f, above
        descend(columns[f], categorical[f] != 0, threshold[m], above, m, where)
