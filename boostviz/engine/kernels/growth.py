"""Grow one learner: a stump is a tree of depth 1."""

import numpy as np

from boostviz.engine.kernels.histogram import add_rows
from boostviz.engine.kernels.scoring import descend
from boostviz.engine.kernels.search import best_cut
from boostviz.engine.layout import GINI, LEAF, MAJORITY, Index, Recipe, Rows, Scratch
from boostviz.jit import helper

TRIMMED = 255


@helper
def _fill_histogram(histogram: np.ndarray, bins: np.ndarray, start: np.ndarray, rows: Rows, node: int) -> None:
    for k in range(histogram.shape[0]):
        for s in range(histogram.shape[1]):
            histogram[k, s] = 0.0
    picked, where = rows.picked, rows.node
    count = np.uint64(0)
    for i in range(len(where)):
        picked[count] = i
        count += np.uint64(where[i] == node)
    for flip in range(2 if len(rows.counter) else 1):
        add_rows(histogram, bins, start, picked[:count], rows.label, flip, rows.counter if flip else rows.weight, 1.0)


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
    where, total = rows.node, scratch.total
    tolerance = recipe.tolerance * mass
    forks = len(feature) // 2
    for i in range(len(where)):
        where[i] = 0
    if recipe.trim > 0:
        lightest = recipe.trim * mass / len(where)
        for i in range(len(where)):
            if rows.weight[i] + (rows.counter[i] if len(rows.counter) else 0.0) < lightest:
                where[i] = TRIMMED

    for m in range(forks):
        parent = (m - 1) // 2
        if m > 0 and feature[parent] == LEAF:
            continue
        if m % 2 == 1 or (m == 0 and not root_is_current):
            # Of two siblings only the smaller is summed; the other is the rest of their parent.
            small = m
            if m > 0:
                balance = 0
                for i in range(len(where)):
                    balance += (where[i] == m) - (where[i] == m + 1)
                small += balance > 0
            _fill_histogram(histograms[small], index.bins, index.start, rows, small)
            if m > 0:
                for k in range(len(total)):
                    whole, part, rest = histograms[parent, k], histograms[small, k], histograms[2 * m + 1 - small, k]
                    for s in range(len(whole)):
                        rest[s] = whole[s] - part[s]

        node_mass = heaviest = 0.0
        for k in range(len(total)):
            class_mass = 0.0
            for s in range(index.start[1]):
                class_mass += histograms[m, k, s]
            total[k] = class_mass
            node_mass += class_mass
            heaviest = max(heaviest, class_mass)
        if node_mass - heaviest <= tolerance and m > 0:
            continue
        # What the constant learner gains. Fixed thresholds offer it only where one lies outside the data.
        if recipe.criterion == GINI:
            to_beat = 0.0
        elif recipe.criterion == MAJORITY:
            to_beat = heaviest
        else:
            to_beat = -0.5 if index.grid.shape[1] else heaviest - node_mass / 2
        node = m if m > 0 or recipe.trim > 0 else -1
        f, position, above = best_cut(
            index, categorical, histograms[m], rows, node, recipe.criterion, to_beat, tolerance, scratch
        )
        if f < 0 and 2 * m + 1 < forks:
            # No cut helps by itself, as in XOR, but the next level may profit from one.
            f, position = _first_cut(index, where, m)
        if f < 0:
            continue
        if categorical[f]:
            threshold[m] = columns[f, index.order[f, position]]
        else:
            threshold[m] = _threshold(columns[f], index.order[f], index.grid[f], position, where, m)
        feature[m], missing_above[m] = f, above
        descend(columns[f], categorical[f] != 0, threshold[m], above, m, where)
