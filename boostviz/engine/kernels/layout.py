"""The arrays and codes that Python and the compiled passes share."""

from typing import Annotated, NamedTuple

import numpy as np

from boostviz._jit.arrays import (
    Bytes,
    Bytes2,
    Floats,
    Floats2,
    Ints,
    Unsigned,
    Unsigned2,
    Words3,
)
from boostviz.engine.learners.question import record_of
from boostviz.engine.learners.trees.cut import Cut

# How a cut is rated: by the error of a stump whose sides vote for opposite classes, by the
# error when each side votes for its heaviest class, by Gini impurity, or by G²/(H + λ).
OPPOSED, MAJORITY, GINI, NEWTON = range(4)
# Under NEWTON the three “classes” of a histogram are the downward pulls, the upward pulls and the weights.
DOWN, UP, WEIGHT = range(3)

SPARE_SLOTS = 16
STRETCH = 16_384  # rows listed at a time, so that the list stays in cache from one feature to the next

Tree = Annotated[np.ndarray, record_of(Cut), 1]  # a cut per node
Trees2 = Annotated[np.ndarray, record_of(Cut), 2]  # rounds × nodes
Trees3 = Annotated[np.ndarray, record_of(Cut), 3]  # rounds × boosters × nodes


class Columns(NamedTuple):
    """Features × rows, in one of the two. Bytes need an eighth of the memory, and their index a quarter."""

    floats: Floats2
    bytes: Bytes2


_NO_COLUMNS = Columns(np.empty((0, 0)), np.empty((0, 0), np.uint8))


def for_kernels(columns: np.ndarray) -> Columns:
    if columns.dtype == np.uint8:
        return Columns(_NO_COLUMNS.floats, columns)
    return Columns(columns, _NO_COLUMNS.bytes)


class Index(NamedTuple):
    """Each feature's rows in rising order, grouped into bins.

    Feature f owns the slots `start[f]` to `start[f + 1] - 1`: one per bin, then one for missing values.
    No candidate lies inside a bin of bytes, so they have no `order` and no `cut`, but `lowest`.
    """

    order: Unsigned2  # features × rows: row numbers by value, missing ones last
    cut: Bytes2  # features × (rows + 1): whether a candidate lies just before this position
    bins: Words3  # groups × rows × words: four features' slots to a word, from the group's first
    start: Ints
    edge: Ints  # per slot: its first position in `order`
    coarse: Bytes  # per slot: whether candidates lie inside the bin
    lowest: Bytes  # per slot: its least value
    ends: Bytes2  # features × 2: whether a candidate lies below all values, and whether one lies above
    grid: Floats2  # features × thresholds; no thresholds means midpoints


class Recipe(NamedTuple):
    criterion: int
    trim: float
    penalty: float  # λ


class Tolerance(NamedTuple):
    """Differences below these are rounding."""

    gain: float
    weight: float


class Rows(NamedTuple):
    """One booster's view of the training rows.

    With a pull, a row counts (weight + pull · lean)/2 for its own class, and the rest for the other.
    Under NEWTON its label is the direction of its pull.
    """

    label: Bytes
    weight: Floats
    pull: Floats  # may be empty
    lean: float
    is_even: bool  # whether every weight is 1, and need not be read
    start: Floats  # the starting weights; empty if the rows are alike
    zeros: Bytes  # under NEWTON, one for each row
    node: Bytes  # where the row sits in the tree being grown; 63 more bytes must be readable after it


class Sums(NamedTuple):
    """One part's working memory for its histograms."""

    pairs: Floats2  # with pulls: zeroed room for a histogram as slots × 2, to add both masses at once;
    # under NEWTON it has a half for each direction
    picked: Unsigned  # room for a stretch of row numbers
    mass: Floats  # and for what each adds to a histogram: one mass, or with pulls two
    corrections: Floats2  # nodes × classes, for bringing a histogram up to date
    drift: Floats  # per class: how much such updates have enlarged a rounding error, or the bounds


class Scratch(NamedTuple):
    """Working memory of the search."""

    total: Floats  # per class
    left: Floats2  # classes × cuts: the mass below each bin edge
    rating: Floats2  # 4 × cuts: gain, bound and two spare rows
    inner_left: Floats2  # the same two for the cuts inside one bin
    inner_rating: Floats2
    position: Ints  # of each cut inside the bin
    reach: Floats  # per feature and side for missing values: no cut gains more
    merged: Floats2  # room for the sum of the parts' histograms
