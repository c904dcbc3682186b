"""Find the best cut of one node exactly, while reading few of its rows.

The histogram rates the cuts at bin edges and bounds those inside each bin. Only a bin whose
bound could beat the best edge is then read row by row.
"""

import numpy as np

from boostviz.engine.kernels.criteria import rate_cuts
from boostviz.engine.layout import Index, Rows, Scratch
from boostviz.jit import finite_helper, helper


@finite_helper
def _edge_masses(
    histogram: np.ndarray, first: int, count: int, categorical: bool, missing_below: bool, left: np.ndarray
) -> None:
    """Each class's mass below each bin edge; for a category, the mass outside it."""
    for k in range(histogram.shape[0]):
        sums, below = histogram[k, first:], left[k]
        running = sums[count] if missing_below else 0.0
        for b in range(count):
            below[b] = running
            running += sums[b]
        below[count] = running
        if categorical:
            for b in range(count):
                below[b] = running - sums[b]


@finite_helper
def _highest(gain: np.ndarray, bound: np.ndarray, coarse: np.ndarray, count: int) -> tuple[float, float]:
    """The best gain at an edge, and the best that any cut could have."""
    top, reach = gain[count], 0.0
    for b in range(count):
        top = max(top, gain[b])
        reach = max(reach, bound[b] * coarse[b])
    return top, max(top, reach)


@helper
def _bin_masses(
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
    label, weight, counter, where = rows.label, rows.weight, rows.counter, rows.node
    cuts = np.uint64(0)
    if left.shape[0] == 2:
        negative, positive = left[0, 0], left[1, 0]
        for p in range(np.uint64(begin), np.uint64(end - 1)):
            i = order[p]
            inside = 1.0 if node < 0 else np.float64(where[i] == node)
            own = weight[i] * inside
            other = counter[i] * inside if len(counter) else 0.0
            y = np.float64(label[i])
            positive += own * y + other * (1 - y)
            negative += own * (1 - y) + other * y
            left[0, cuts], left[1, cuts], position[cuts] = negative, positive, p + np.uint64(1)
            cuts += np.uint64(cut[p + np.uint64(1)])
    else:
        for q in range(begin, end - 1):
            i = order[q]
            if node < 0 or where[i] == node:
                left[label[i], cuts] += weight[i]
            if cut[q + 1]:
                position[cuts] = q + 1
                for k in range(left.shape[0]):
                    left[k, cuts + np.uint64(1)] = left[k, cuts]
                cuts += np.uint64(1)
    return int(np.int64(cuts))


@helper
def best_cut(
    index: Index,
    categorical: np.ndarray,
    histogram: np.ndarray,
    rows: Rows,
    node: int,
    criterion: int,
    to_beat: float,
    tolerance: float,
    scratch: Scratch,
) -> tuple[int, int, bool]:
    """The first cut with the highest gain, as (feature, position, whether missing values go above).

    The feature is −1 if no gain exceeds `to_beat`. A negative `node` stands for all rows.
    """
    total, left, inner_left = scratch.total, scratch.left[0], scratch.left[1]
    rating, inner_rating = scratch.rating[0], scratch.rating[1]
    gain, bound = rating[0], rating[1]
    row_count = index.order.shape[1]
    best_feature, best_position, best_above = -1, 0, False
    best_gain = top = to_beat
    bar = to_beat + tolerance

    # The first sweep finds the best edge. The second visits, in tie order, what could match it.
    for sweep in range(2):
        for f in range(len(categorical)):
            if sweep == 0:
                scratch.reach[f] = -1.0
            elif scratch.reach[f] <= bar:
                continue
            first = index.start[f]
            count = index.start[f + 1] - first - 1
            edge, coarse = index.edge[first:], index.coarse[first:]
            has_missing = edge[count] < row_count
            for side in range(1 + has_missing):
                _edge_masses(histogram, first, count, categorical[f] != 0, side == 1, left)
                rate_cuts(criterion, left, total, count + 1, tolerance, rating)
                if not index.cut[f, 0]:
                    gain[0] = -1.0
                if not index.cut[f, edge[count]]:
                    gain[count] = -1.0
                if sweep == 0:
                    at_edge, reach = _highest(gain, bound, coarse, count)
                    top = max(top, at_edge)
                    scratch.reach[f] = max(scratch.reach[f], reach)
                    continue

                # A tie with missing values on the other side still wins at a lower threshold.
                tie_before = best_position if best_feature == f else 0
                for b in range(count + 1):
                    need = best_gain - tolerance if edge[b] < tie_before else bar
                    inner = 0
                    if coarse[b] and bound[b] > need:
                        for k in range(len(total)):
                            inner_left[k, 0] = left[k, b]
                        inner = _bin_masses(
                            index.order[f], index.cut[f], edge[b], edge[b + 1], rows, node, inner_left,
                            scratch.position,
                        )  # fmt: skip
                        rate_cuts(criterion, inner_left, total, inner, tolerance, inner_rating)
                    elif gain[b] <= need:
                        continue
                    for j in range(-1, inner):
                        found = gain[b] if j < 0 else inner_rating[0, j]
                        position = edge[b] if j < 0 else scratch.position[j]
                        if found > bar or (position < tie_before and found > best_gain - tolerance):
                            lead = 0.0
                            for k in range(len(total)):
                                lead += total[k] - 2 * (left[k, b] if j < 0 else inner_left[k, j])
                            # With no missing value to learn from, they follow the heavier side.
                            best_above = side == 0 if has_missing else lead > tolerance and not categorical[f]
                            best_feature, best_position, best_gain = f, position, found
                            bar, tie_before = found + tolerance, 0
        bar = max(bar, top - tolerance)
    return best_feature, best_position, best_above
