"""How good the vote is: its margins, ROC curves and confusion matrix."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.engine.decision import HALF
from boostviz.engine.metrics import confusion, roc
from boostviz.engine.rounding import SCORE_TIE
from boostviz.engine.run import Run
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.gallery import shown_predictions, shown_rows, shows_test
from boostviz.explain.wording import number, signed

_MOST_STEPS = 300
# By run and not by frame, so that dragging the threshold sorts nothing.
_recent_rocs: WeakKeyDictionary[Run, tuple[tuple[int, int], list["Roc"]]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class MarginSteps:
    """The share of training rows at or below each margin, as a staircase from −1 to 1."""

    edges: np.ndarray
    shares: np.ndarray  # one for each step between two edges
    smallest: float
    median: float

    @property
    def summary(self) -> str:
        return f"smallest {signed(self.smallest)}, median {signed(self.median)}"


@dataclass(frozen=True, eq=False)
class Roc:
    test: bool
    false_positive_rates: np.ndarray
    true_positive_rates: np.ndarray
    area: float
    scores: np.ndarray  # falling: the lowest that is called positive at each point after the first
    positive_share: float
    precisions: np.ndarray

    @property
    def average_precision(self) -> float:
        return float((np.diff(self.true_positive_rates) * self.precisions[1:]).sum())

    @property
    def precision_summary(self) -> str:
        area = number(self.average_precision, 4)
        return f"test AP {area}" if self.test else f"training AP {area}"

    @property
    def summary(self) -> str:
        area = number(self.area, 4)
        return f"test AUC {area}" if self.test else f"training AUC {area}"


@dataclass(frozen=True, eq=False)
class Confusion:
    test: bool
    counts: np.ndarray  # true class × predicted class: rows, or their starting weights
    threshold: float

    @property
    def heading(self) -> str:
        rows = "Test set" if self.test else "Training set"
        if self.threshold != HALF:
            return f"{rows} at {self.threshold:g}. Rows: true. Columns: predicted."
        return f"{rows}. Rows: true class. Columns: predicted."

    @property
    def commonest_mistake(self) -> float:
        """The largest count off the diagonal."""
        return float((self.counts - np.diag(np.diag(self.counts))).max())


@per_frame
def margin_steps(frame: Frame) -> MarginSteps:
    assert frame.run
    margins, target = frame.run.margins(frame.voted, frame.booster), frame.run.train.target
    if target.shares is None:
        margins = np.sort(margins)
        at_or_below = np.arange(1, len(margins) + 1) / len(margins)
    else:
        order = np.argsort(margins[target.present])
        margins = margins[target.present][order]
        at_or_below = np.cumsum(target.shares[target.present][order])
    picks = np.unique(np.linspace(0, len(margins) - 1, min(len(margins), _MOST_STEPS)).astype(int))
    return MarginSteps(
        edges=np.concatenate([[-1], margins[picks], [1]]),
        shares=np.append(0, at_or_below[picks]),
        smallest=float(margins[0]),
        median=float(margins[np.searchsorted(at_or_below, 0.5 + SCORE_TIE)]),
    )


def positive_class(frame: Frame) -> int:
    return 1 if frame.model.classes == 2 else frame.focus


def rocs(frame: Frame) -> list[Roc]:
    """For the training rows and the test rows, where they have both kinds of label."""
    assert frame.run
    moment = frame.voted, positive_class(frame)
    known = _recent_rocs.get(frame.run)
    if known is None or known[0] != moment:
        known = _recent_rocs[frame.run] = moment, _rocs(frame)
    return known[1]


def _rocs(frame: Frame) -> list[Roc]:
    k = positive_class(frame)
    curves = []
    for test, rows in ((False, frame.dataset.train), (True, frame.dataset.test)):
        if rows and (
            found := roc(frame.scores(test)[k % frame.model.outputs], rows.labels == k, rows.weights)
        ):
            curves.append(Roc(test, *found, found.precisions))
    return curves


def confusion_of(frame: Frame) -> Confusion | None:
    """Of the rows on show, once there is a vote."""
    predicted = shown_predictions(frame)
    if predicted is None:
        return None
    rows = shown_rows(frame)
    return Confusion(
        shows_test(frame),
        confusion(rows.labels, predicted, len(frame.dataset.classes), rows.weights),
        frame.document.threshold,
    )
