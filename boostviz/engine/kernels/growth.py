"""Grow one learner, level by level. A stump is a tree of depth 1."""

import math

import numpy as np

from boostviz._jit.arrays import Bytes, Floats3, Floats4, Ints
from boostviz._jit.compiling import helper, kernel
from boostviz.engine.kernels.cuts import best_cut
from boostviz.engine.kernels.histogram import sum_afresh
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
    Sums,
    Tolerance,
    Tree,
)
from boostviz.engine.kernels.leaves import rows_at
from boostviz.engine.kernels.placing import first_cut, is_candidate, threshold_at
from boostviz.engine.kernels.scoring import ask, route
from boostviz.engine.kernels.updating import update
from boostviz.engine.learners.question import LEAF

TRIMMED = 255


@helper
def _seat_rows(rows: Rows, first: int, end: int, lightest: float) -> None:
    """Put every row at the root, but for those lighter than a share of their starting weight."""
    where, weight, start = rows.node[first:end], rows.weight[first:end], rows.start[first:end]
    for i in range(len(where)):
        where[i] = 0
    for i in range(len(where) if lightest else 0):
        limit = lightest * start[i] if start.size else lightest / len(rows.node)
        where[i] = TRIMMED * (weight[i] < limit)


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
def _merge(histograms: np.ndarray, m: int, room: np.ndarray) -> None:
    """Sum a node's histogram over all parts."""
    for k in range(len(room)):
        line = room[k]
        for part in range(len(histograms)):
            own = histograms[part, m, k]
            for s in range(len(line)):
                line[s] = line[s] + own[s] if part else own[s]


@helper
def _choose(
    columns: Columns, categorical: np.ndarray, index: Index, rows: Rows, recipe: Recipe, tolerance: Tolerance,
    histogram: np.ndarray, scratch: Scratch, tree: np.ndarray, m: int,
) -> None:  # fmt: skip
    """Give node m its best cut, or leave it a leaf."""
    mass, heaviest = _class_totals(histogram, index.start[1], scratch.total)
    mixed = mass - heaviest > tolerance.weight
    if recipe.criterion == NEWTON:  # Pulls that all go one way may still differ in size.
        least = math.sqrt(tolerance.gain) * math.sqrt(tolerance.weight)
        mixed = (min(scratch.total[DOWN], scratch.total[UP]) > least) & (recipe.penalty == 0)
    elif (m > 0) & (not mixed):
        return
    to_beat = _constant_gain(recipe.criterion, index.grid.shape[1] > 0, mass, heaviest)
    node = m if (m > 0) | (recipe.trim > 0) else -1
    f, position, above = best_cut(
        index, categorical, histogram, rows, node, recipe, to_beat, tolerance, scratch
    )
    if f < 0 and 2 * m + 1 < len(tree) >> 1 and (mixed or recipe.criterion != NEWTON):
        # No cut helps by itself, as in XOR, but the next level may profit from one.
        f, position = first_cut(columns, index, rows.node, m)
    if f < 0:
        return
    if not is_candidate(index, f, position):  # No threshold or category lies there: it asks what is present.
        threshold, above = -np.inf, False
    elif categorical[f]:
        threshold = columns.floats[f, index.order[f, position]]
    else:
        threshold = threshold_at(columns, index, f, position, rows.node, m)
    cut = tree[m]
    cut.feature, cut.categorical, cut.missing_above, cut.threshold = f, categorical[f], above, threshold


@helper
def _list_leaves(tree: np.ndarray, leaves: np.ndarray) -> int:
    count = 0
    for m in range(len(tree)):
        if tree[m].feature == LEAF and (m == 0 or tree[(m - 1) >> 1].feature != LEAF):
            leaves[count] = m
            count += 1
    return count


@kernel
def grow(
    part: int,
    first: int,
    end: int,
    first_stage: int,
    end_stage: int,
    columns: Columns,
    categorical: Bytes,
    index: Index,
    rows: Rows,
    recipe: Recipe,
    tolerance: float,
    total: float,
    most_gain: float,
    changes: Floats3,
    last_leaves: int,
    histograms: Floats4,
    tree: Tree,
    leaves: Ints,
    sums: Sums,
    scratch: Scratch,
) -> int:
    """One part's share of some stages. All parts must finish a stage before any begins the next.

    Stage 2k moves the part's rows down to level k, and sums them there. Stage 2k + 1 chooses cuts for
    that level's nodes, which the parts take in turn. The last stage leaves each row's leaf in `rows.node`,
    and part 0 then returns how many leaves there are.

    On the way in, `leaves` starts with the last tree's, and `changes` is what those did to the rows.
    """
    where, own = rows.node[first:end], histograms[part]
    for stage in range(first_stage, end_stage):
        width = 1 << (stage >> 1)  # The level's nodes are those from width − 1 on.
        if stage == 0:
            is_known = (last_leaves > 0) & (len(changes) > 0) & (recipe.trim == 0)
            is_current = is_known and update(
                own[0], index, rows, first, end, changes[part], leaves[:last_leaves], sums
            )
            _seat_rows(rows, first, end, recipe.trim * total)
            if not is_current:
                for k in range(len(sums.drift)):
                    sums.drift[k] = 0.0
                sum_afresh(own[0], index, rows, first, end, np.int64(0), sums)
            for m in range(len(tree) if part == 0 else 0):
                tree[m].feature, tree[m].threshold = LEAF, 0.0
                tree[m].categorical = tree[m].missing_above = False
        elif stage & 1:
            tolerances = Tolerance(tolerance * most_gain, tolerance * total)
            for m in range(width - 1, 2 * width - 1):
                if (m + 1 - width) * len(histograms) // width == part and (
                    m == 0 or tree[(m - 1) >> 1].feature != LEAF
                ):
                    _merge(histograms, m, scratch.merged)
                    histogram = scratch.merged if len(histograms) > 1 else own[m]
                    _choose(
                        columns, categorical, index, rows, recipe, tolerances, histogram, scratch, tree, m
                    )
        else:
            for m in range(width // 2 - 1, width - 1):
                if tree[m].feature == LEAF:
                    continue
                ask(columns, first, tree[m], m, where)
                if 2 * m + 1 < len(own):
                    # Of two siblings only the smaller is summed; the other is the rest of their parent.
                    small = 2 * m + 1 + (rows_at(where, 2 * m + 1) > rows_at(where, 2 * m + 2))
                    sum_afresh(own[small], index, rows, first, end, small, sums)
                    _fill_sibling(own, small)
            if width > len(own):
                if recipe.trim > 0:
                    route(columns, tree, first, where)
                return _list_leaves(tree, leaves) if part == 0 else 0
    return 0
