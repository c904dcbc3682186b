"""The arrays and codes that Python and the compiled loops share."""

from typing import NamedTuple

import numpy as np

DISCRETE, REAL, GENTLE, LOGIT = range(4)
# How a cut is rated: by the error of a stump whose sides vote for opposite classes, by the
# error when each side votes for its heaviest class, or by Gini impurity.
OPPOSED, MAJORITY, GINI = range(3)
RUNNING, PERFECT, CHANCE, CANCELLED = range(4)

LEAF = -1
SPARE_SLOTS = 16
STRETCH = 16_384  # rows listed at a time, so that the list stays in cache from one feature to the next
WEIGHT_FLOOR = 1e-200
PERFECT_ERROR = 1e-16
SCORE_TIE = 1e-12  # Votes that are equal on paper differ by their rounding, which must not decide a class.
LOGIT_CLAMP = 4.0
LOGIT_WEIGHT_FLOOR = 1e-15


def tie_tolerance(rows: int) -> float:
    """Two errors closer than this are a tie. It follows the rounding of a sum of `rows` weights."""
    return 4e-16 * (rows + 256)


class Index(NamedTuple):
    """Each feature's rows in rising order, grouped into bins.

    Feature f owns the slots `start[f]` to `start[f + 1] - 1`: one per bin, then one for missing values.
    """

    order: np.ndarray  # features × rows: row numbers by value, missing ones last
    cut: np.ndarray  # features × (rows + 1): whether a candidate lies just before this position
    bins: np.ndarray  # groups × rows × words: four features' slots to a word, from the group's first
    start: np.ndarray
    edge: np.ndarray  # per slot: its first position in `order`
    coarse: np.ndarray  # per slot: whether candidates lie inside the bin
    grid: np.ndarray  # features × thresholds; no thresholds means midpoints


class Trees(NamedTuple):
    """Learners as binary trees, with the nodes on the last axis.

    Node m has the children 2m + 1 (below, or "no") and 2m + 2 (above, or "yes").
    """

    feature: np.ndarray  # LEAF where the node asks nothing
    threshold: np.ndarray  # for a category, the code that counts as above
    missing_above: np.ndarray
    vote: np.ndarray  # the class that a leaf favours; 1 is the positive one of two
    value: np.ndarray  # what a leaf adds to the score


class Recipe(NamedTuple):
    algorithm: int
    criterion: int
    rate: float
    trim: float
    tolerance: float
    smoothing: float


class Rows(NamedTuple):
    """One booster's view of the training rows."""

    label: np.ndarray
    weight: np.ndarray  # mass counted for the row's own class
    counter: np.ndarray  # LogitBoost only: mass counted for the other class
    odds: np.ndarray  # LogitBoost only: exp(−2yF)
    pairs: np.ndarray  # LogitBoost only: zeroed room for a histogram as slots × 2, to add both masses at once
    node: np.ndarray  # where the row sits in the tree being grown; 63 more bytes must be readable after it
    picked: np.ndarray  # room for a stretch of row numbers
    mass: np.ndarray  # and for what each adds to a histogram: one mass, or LogitBoost's two


class Scratch(NamedTuple):
    """Working memory of the search for one cut."""

    total: np.ndarray  # per class
    left: np.ndarray  # classes × cuts: the mass below each bin edge
    rating: np.ndarray  # 4 × cuts: gain, bound and two spare rows
    inner_left: np.ndarray  # the same two for the cuts inside one bin
    inner_rating: np.ndarray
    position: np.ndarray  # of each cut inside the bin
    reach: np.ndarray  # per feature and side for missing values: no cut gains more
