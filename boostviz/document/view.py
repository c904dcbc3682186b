"""How a document is being looked at. Changing this never retrains."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

PHASES = ("search", "mistakes", "vote", "reweight")
SEARCH, MISTAKES, VOTE, REWEIGHT = range(4)
LARGEST_TRIED_ALPHA = 100.0
_SELECTIONS = ("selected", "selected_test", "probe")


class WeightsForm(StrEnum):
    """What the table of weights shows."""

    ROUND = "round"
    UNNORMALISED = "unnormalised"
    ALL = "all"


class ErrorGuides(StrEnum):
    """What the chart of errors shows besides the training and test error."""

    NONE = "none"
    BOUND = "bound"  # in full, however high it starts
    ALL = "all"  # the bound, the folds and the baselines


@dataclass(frozen=True)
class TriedAlpha:
    """Another α for one learner, only to see what it would do."""

    round: int
    booster: int
    alpha: float  # with the ½, where the method has one

    def __post_init__(self) -> None:
        if not abs(self.alpha) <= LARGEST_TRIED_ALPHA:
            raise ValueError(f"an α to try must be within ±{LARGEST_TRIED_ALPHA:g}")


@dataclass(frozen=True)
class ScoreZoom:
    """Its heights hold in every round, and its width in those that cut this feature."""

    feature: int
    across: tuple[float, float]
    up: tuple[float, float]

    def __post_init__(self) -> None:
        if not all(0 < high - low < math.inf for low, high in (self.across, self.up)):
            raise ValueError("a zoom must go from a lower number to a higher one")


@dataclass(frozen=True)
class View:
    x: int = 0
    y: int = 1
    follow: bool = False  # the horizontal axis follows the round's feature
    booster: int = -1  # the class whose learners and weights are shown; −1 leaves the choice open
    alone: bool = False  # this round's learner instead of the vote
    predicted: bool = False  # points take their predicted class
    test: bool = False
    selected: int | None = None  # a training row, or an image of the set on show
    probe: tuple[float, ...] | None = None  # a place that is no row, with a value for every feature
    phases: bool = False
    half_alpha: bool = True
    detail: str = "rounds"
    only: str = "all"  # the gallery's filter
    cell: tuple[int, int] | None = None  # the (true, predicted) filter of the gallery and the mistakes
    order: str = "mixed"
    zoom: tuple[float, float, float, float] | None = None  # left, right, bottom, top; None fits the data
    selected_test: int | None = None  # a test row of the points plot
    fractions: bool = False  # small data shows each point's weight beside it
    future: bool = True  # rounds still to come are shown, faintly
    weights_form: WeightsForm = WeightsForm.ROUND
    checking: bool = False  # the table of “Check my work” is out, and the run is hidden
    tried_alpha: TriedAlpha | None = None
    plane: bool = False  # with more than two features: the plane of `x` and `y`, in place of the scores
    own_axes: bool = False  # `x` and `y` were chosen, so the plane keeps them when it opens
    score_zoom: ScoreZoom | None = None
    judge_test: bool = True  # a table's confusion, mistakes, recall and precision are of any test rows
    error_guides: ErrorGuides = ErrorGuides.ALL

    def changed(self, **changes: Any) -> "View":
        """One thing is selected at a time, so a new selection ends the old one, of whatever kind.

        A row and a probe that are given together are that row with some of its values edited.
        """
        if any(name in changes for name in _SELECTIONS):
            changes = dict.fromkeys(_SELECTIONS) | changes
        if "zoom" in changes:  # Fitting the plot fits either picture.
            changes = {"score_zoom": None} | changes
        if "booster" in changes:
            changes = {"tried_alpha": None} | changes
        return replace(self, **changes)
