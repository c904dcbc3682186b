"""Find the best cut of one node exactly, while reading few of its rows.

The histogram rates the cuts at bin edges and bounds those inside each bin. Only a bin whose
bound could beat the best edge is then read row by row.
"""

import numpy as np

from boostviz._jit.compiling import finite_helper, helper
from boostviz.engine.kernels.criteria import rate_cuts
from boostviz.engine.kernels.instructions import larger
from boostviz.engine.kernels.layout import DOWN, NEWTON, UP, WEIGHT, Index, Recipe, Rows, Scratch, Tolerance

_NO_CANDIDATE = -1e305


@helper
def _rate_edges(
    histogram: np.ndarray,
    first: int,
    count: int,
    categorical: int,
    missing_below: int,
    recipe: Recipe,
    lightest: float,
    total: np.ndarray,
    left: np.ndarray,
    rating: np.ndarray,
) -> None:
    """Rate the cuts at one feature's bin edges; for a category, the cut that sets it apart."""
    base, bins = np.uint64(first), np.uint64(count)
    for k in range(len(total)):
        running = histogram[k, base + bins] * missing_below
        b = np.uint64(0)
        while b + np.uint64(1) < bins:  # Two bins a step halves the chain of dependent additions.
            after = b + np.uint64(1)
            left[k, b] = running
            left[k, after] = running + histogram[k, base + b]
            running += histogram[k, base + b] + histogram[k, base + after]
            b += np.uint64(2)
        left[k, b] = running
        left[k, bins] = running = running + histogram[k, base + b] * (b < bins)
        for c in range(count * categorical):
            left[k, c] = running - histogram[k, first + c]
    rate_cuts(recipe.criterion, left, total, count + 1, count, lightest, recipe.penalty, rating)


@finite_helper
def _highest(rating: np.ndarray, coarse: np.ndarray, first: int, count: int) -> tuple[float, float]:
    """The best gain at an edge, and the best that any cut could have."""
    top, reach = rating[0, count], 0.0
    for b in range(count):
        top = larger(top, rating[0, b])
        reach = larger(reach, rating[1, b] * coarse[np.uint64(first + b)])
    return top, max(top, reach)


@helper
def _two_class_masses(
    order: np.ndarray,
    cut: np.ndarray,
    begin: int,
    end: int,
    rows: Rows,
    node: int,
    left: np.ndarray,
    position: np.ndarray,
) -> int:
    """`_class_masses` with the sums in registers, and with pulls."""
    cuts, one = np.uint64(0), np.uint64(1)
    negative, positive = left[0, 0], left[1, 0]
    for p in range(np.uint64(begin), np.uint64(end - 1)):
        i = order[p]
        inside = 1.0 if node < 0 else np.float64(rows.node[i] == node)
        own, other = rows.weight[i] * inside, 0.0
        if rows.pull.size:
            other = (own - rows.pull[i] * inside * rows.lean) / 2
            own -= other
        y = np.float64(rows.label[i])
        positive += own * y + other * (1.0 - y)
        negative += own * (1.0 - y) + other * y
        left[0, cuts], left[1, cuts], position[cuts] = negative, positive, p + one
        cuts += cut[p + one]
    return int(np.int64(cuts))


@helper
def _pulled_masses(
    order: np.ndarray,
    cut: np.ndarray,
    begin: int,
    end: int,
    rows: Rows,
    node: int,
    left: np.ndarray,
    position: np.ndarray,
) -> int:
    """`_class_masses` under NEWTON. With no bounds to find, only the difference of the pulls counts."""
    cuts, one = np.uint64(0), np.uint64(1)
    pull, weight = left[UP, 0] - left[DOWN, 0], left[WEIGHT, 0]
    for p in range(np.uint64(begin), np.uint64(end - 1)):
        i = order[p]
        inside = 1.0 if node < 0 else np.float64(rows.node[i] == node)
        pull += rows.pull[i] * (inside * (2.0 * np.float64(rows.label[i]) - 1.0))
        weight += inside if rows.is_even else inside * rows.weight[i]
        left[DOWN, cuts], left[UP, cuts], left[WEIGHT, cuts], position[cuts] = 0.0, pull, weight, p + one
        cuts += cut[p + one]
    return int(np.int64(cuts))


@helper
def _class_masses(
    order: np.ndarray,
    cut: np.ndarray,
    begin: int,
    end: int,
    rows: Rows,
    node: int,
    left: np.ndarray,
    position: np.ndarray,
) -> int:
    """Extend `left[:, 0]`, the masses below a bin, to each cut inside it. Returns how many there are."""
    cuts = 0
    for p in range(begin, end - 1):
        i = order[p]
        inside = (node < 0) | (rows.node[i] == node)
        left[rows.label[i], cuts] += rows.weight[i] * inside
        position[cuts] = p + 1
        for k in range(len(left) * cut[p + 1]):
            left[k, cuts + 1] = left[k, cuts]
        cuts += cut[p + 1]
    return cuts


@helper
def _first_best(gain: np.ndarray, cuts: int, bar: float, tolerance: float) -> int:
    """The first cut above the bar that no later one beats by more than a tie, or −1."""
    best, top = -1, bar
    for j in range(cuts):  # Usually none is, and this loop is vectorised.
        top = larger(top, gain[j])
    for j in range(cuts if top > bar else 0):
        if gain[j] > bar:
            best, bar = j, gain[j] + tolerance
    return best


@helper
def _lead_above(total: np.ndarray, left: np.ndarray, j: int, recipe: Recipe) -> float:
    lead = 0.0
    for k in range(WEIGHT if recipe.criterion == NEWTON else 0, len(total)):
        lead += total[k] - 2.0 * left[k, j]
    return lead


@helper
def _walk_bins(
    index: Index,
    f: int,
    rows: Rows,
    node: int,
    recipe: Recipe,
    bar: float,
    tolerances: Tolerance,
    scratch: Scratch,
) -> tuple[int, float, float]:
    """One rated feature's first best cut above the bar: (position or −1, gain, lead in mass above it)."""
    total, left, inner = scratch.total, scratch.left, scratch.inner_left
    tolerance, lightest = tolerances
    first = index.start[f]
    best, gain, lead = -1, 0.0, 0.0
    for b in range(index.start[f + 1] - first):
        if (scratch.rating[0, b] <= bar) & (scratch.rating[1, b] <= bar):
            continue
        begin = index.edge[first + b]
        if scratch.rating[0, b] > bar:
            best, gain, lead = begin, scratch.rating[0, b], _lead_above(total, left, b, recipe)
            bar = gain + tolerance
        if (scratch.rating[1, b] > bar) & (index.coarse[first + b] != 0):
            for k in range(len(total)):
                inner[k, 0] = left[k, b]
            order, cut, end = index.order[f], index.cut[f], index.edge[first + b + 1]
            if recipe.criterion == NEWTON:
                cuts = _pulled_masses(order, cut, begin, end, rows, node, inner, scratch.position)
            elif len(total) == 2:
                cuts = _two_class_masses(order, cut, begin, end, rows, node, inner, scratch.position)
            else:
                cuts = _class_masses(order, cut, begin, end, rows, node, inner, scratch.position)
            rate_cuts(
                recipe.criterion,
                inner,
                total,
                cuts,
                np.int64(0),
                lightest,
                recipe.penalty,
                scratch.inner_rating,
            )
            j = _first_best(scratch.inner_rating[0], cuts, bar, tolerance)
            if j >= 0:
                best, gain, lead = (
                    scratch.position[j],
                    scratch.inner_rating[0, j],
                    _lead_above(total, inner, j, recipe),
                )
                bar = gain + tolerance
    return best, gain, lead


@helper
def best_cut(
    index: Index,
    categorical: np.ndarray,
    histogram: np.ndarray,
    rows: Rows,
    node: int,
    recipe: Recipe,
    to_beat: float,
    tolerances: Tolerance,
    scratch: Scratch,
) -> tuple[int, int, bool]:
    """The first cut with the highest gain, as (feature, position, whether missing values go above).

    The feature is −1 if no gain exceeds `to_beat`. A negative `node` stands for all rows.
    """
    rating, reach = scratch.rating, scratch.reach
    tolerance, lightest = tolerances
    best_feature, best_position, best_above = -1, 0, False
    top, bar = to_beat, to_beat + tolerance
    # The first sweep finds the best edge. The second visits, in tie order, what could match it.
    for sweep in range(2):
        for turn in range(len(reach)):
            f, missing_below = turn >> 1, turn & 1
            first, last = index.start[f], index.start[f + 1] - 1
            has_missing = index.edge[last] < len(rows.node)
            # A tie with missing values on the other side still wins at a lower threshold.
            need = bar - 2 * tolerance * (best_feature == f)
            if (missing_below > has_missing) | ((sweep == 1) & (reach[turn] <= need)):
                continue
            _rate_edges(
                histogram, first, last - first, categorical[f], missing_below, recipe, lightest,
                scratch.total, scratch.left, rating,
            )  # fmt: skip
            at_start, at_end = index.ends[f, 0] != 0, index.ends[f, 1] != 0
            # Setting the missing values apart is a cut at one end, even where no threshold lies there.
            if has_missing & (last > first):
                at_start |= (missing_below == 1) & (not at_end)
                at_end |= (missing_below == 0) & (categorical[f] != 0)
            rating[0, 0] += _NO_CANDIDATE * (not at_start)
            rating[0, last - first] += _NO_CANDIDATE * (not at_end)
            if sweep == 0:
                at_edge, reach[turn] = _highest(rating, index.coarse, first, last - first)
                top = max(top, at_edge)
                continue
            position, gain, lead = _walk_bins(index, f, rows, node, recipe, need, tolerances, scratch)
            if (position >= 0) & ((gain > bar) | (position < best_position)):
                # With no missing value to learn from, they follow the heavier side.
                best_above = missing_below == 0 if has_missing else (lead > lightest) & (categorical[f] == 0)
                best_feature, best_position, bar = f, position, gain + tolerance
        bar = max(bar, top - tolerance)
    return best_feature, best_position, best_above
