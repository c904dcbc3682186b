"""Grow one learner: a stump is a tree of depth 1."""

import numpy as np

from boostviz._jit.arrays import (
    Bytes,
    Floats2,
    Floats3,
    Ints,
)
from boostviz._jit.compiling import helper, kernel
from boostviz.engine.kernels.cuts import best_cut
from boostviz.engine.kernels.histogram import add_rows
from boostviz.engine.kernels.layout import (
    DOWN,
    GINI,
    MAJORITY,
    NEWTON,
    UP,
    Columns,
    Index,
    Recipe,
    Rows,
    Scratch,
    Tree,
)
from boostviz.engine.kernels.placing import first_cut, is_candidate, threshold_at
from boostviz.engine.kernels.scoring import ask, route
from boostviz.engine.learners.question import LEAF

TRIMMED = 255
# Past this the histogram is summed afresh, which keeps its errors far below the tolerance for ties.
_MOST_MAGNIFIED = 16.0


@helper
def _seat_rows(rows: Rows, lightest: float) -> None:
    """Put every row at the root, but for those lighter than a share of their starting weight."""
    for i in range(len(rows.node)):
        rows.node[i] = 0
    for i in range(len(rows.node) if lightest else 0):
        limit = lightest * rows.start[i] if rows.start.size else lightest / len(rows.node)
        rows.node[i] = TRIMMED * (rows.weight[i] < limit)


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
    if (criterion == GINI) | (criterion == NEWTON):
        return 0.0
    if criterion == MAJORITY:
        return heaviest
    return -0.5 if fixed_thresholds else heaviest - mass / 2


@helper
def _can_update(rows: Rows, factors: np.ndarray, leaves: np.ndarray, scratch: Scratch) -> int:
    """Work out how to bring the root's histogram up to the weights that the last tree has scaled.

    A leaf scales each class as a whole. So scale the histogram as if every row were in the fullest leaf, and
    correct it for the rows that are not. Returns that leaf, or −1 if rounding errors would grow too much.
    """
    fullest = most = 0
    for leaf in leaves:
        count = rows_at(rows.node, leaf)
        if count > most:
            fullest, most = leaf, count
    worst = 0.0
    for k in range(factors.shape[1]):
        scratch.magnified[k] = max(scratch.magnified[k], 1.0) * factors[fullest, k]
        worst = max(worst, scratch.magnified[k])
        for leaf in leaves:
            scratch.corrections[leaf, k] = 1 - factors[fullest, k] / factors[leaf, k]
        scratch.corrections[fullest, k] = factors[fullest, k]
    return fullest if worst < _MOST_MAGNIFIED else -1


@kernel
def grow(
    columns: Columns,
    categorical: Bytes,
    index: Index,
    rows: Rows,
    recipe: Recipe,
    mass: float,
    factors: Floats2,
    last_leaves: int,
    histograms: Floats3,
    scratch: Scratch,
    tree: Tree,
    leaves: Ints,
) -> int:
    """Choose the tree's cuts, top down, and leave each row's leaf in `rows.node`. Returns how many there are.

    On the way in, `leaves` starts with the last tree's, and `factors` is what those did to the weights.
    """
    where = rows.node
    tolerance = recipe.tolerance * mass
    forks = len(tree) >> 1
    fullest = -1
    if (last_leaves > 0) & (len(factors) > 0) & (recipe.trim == 0):
        fullest = _can_update(rows, factors, leaves[:last_leaves], scratch)
    if fullest >= 0:
        add_rows(histograms[0], index.bins, index.start, rows, fullest, scratch.corrections)
    else:
        for k in range(len(scratch.magnified)):
            scratch.magnified[k] = 1.0
    for m in range(len(tree)):
        tree[m].feature, tree[m].threshold = LEAF, 0.0
        tree[m].categorical = tree[m].missing_above = False
    _seat_rows(rows, recipe.trim * mass)
    for m in range(forks):
        if (m > 0) & (tree[(m - 1) >> 1].feature == LEAF):
            continue
        if (m & 1 == 1) | ((m == 0) & (fullest < 0)):
            # Of two siblings only the smaller is summed; the other is the rest of their parent.
            small = m + 1 if m and rows_at(where, m) > rows_at(where, m + 1) else m
            add_rows(histograms[small], index.bins, index.start, rows, small, scratch.left[:0])
            if m:
                _fill_sibling(histograms, small)
        node_mass, heaviest = _class_totals(histograms[m], index.start[1], scratch.total)
        mixed = node_mass - heaviest > tolerance
        if recipe.criterion == NEWTON:  # Pulls that all go one way may still differ in size.
            mixed = (min(scratch.total[DOWN], scratch.total[UP]) > tolerance) & (recipe.penalty == 0)
        elif (m > 0) & (not mixed):
            continue
        to_beat = _constant_gain(recipe.criterion, index.grid.shape[1] > 0, node_mass, heaviest)
        node = m if (m > 0) | (recipe.trim > 0) else -1
        f, position, above = best_cut(
            index, categorical, histograms[m], rows, node, recipe, to_beat, tolerance, scratch
        )
        if f < 0 and 2 * m + 1 < forks and (mixed or recipe.criterion != NEWTON):
            # No cut helps by itself, as in XOR, but the next level may profit from one.
            f, position = first_cut(columns, index, where, m)
        if f < 0:
            continue
        if not is_candidate(
            index, f, position
        ):  # No threshold or category lies there: it asks what is present.
            threshold, above = -np.inf, False
        elif categorical[f]:
            threshold = columns.floats[f, index.order[f, position]]
        else:
            threshold = threshold_at(columns, index, f, position, where, m)
        cut = tree[m]
        cut.feature, cut.categorical, cut.missing_above, cut.threshold = f, categorical[f], above, threshold
        ask(columns, np.int64(0), cut, m, where)
    if recipe.trim > 0:
        route(columns, tree, np.int64(0), where)
    count = 0
    for m in range(len(tree)):
        if tree[m].feature == LEAF and (m == 0 or tree[(m - 1) >> 1].feature != LEAF):
            leaves[count] = m
            count += 1
    return count
