"""How good the vote is: its margins, ROC curves and confusion matrix."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.metrics import confusion
from boostviz.explain.analysis import roc_curves, sorted_margins
from boostviz.explain.frame import Frame
from boostviz.explain.images import shown_predictions, shown_rows, shows_test
from boostviz.explain.wording import number, signed

_MOST_STEPS = 300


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

    @property
    def summary(self) -> str:
        area = number(self.area, 4)
        return f"test AUC {area}" if self.test else f"training AUC {area}"


@dataclass(frozen=True, eq=False)
class Confusion:
    test: bool
    counts: np.ndarray  # true class × predicted class

    @property
    def heading(self) -> str:
        if self.test:
            return "Test set. Rows: true class. Columns: predicted."
        return "Training set. Rows: true class. Columns: predicted."

    @property
    def commonest_mistake(self) -> int:
        """The largest count off the diagonal."""
        return int((self.counts - np.diag(np.diag(self.counts))).max())


def margin_steps(frame: Frame) -> MarginSteps:
    margins = sorted_margins(frame)
    count = len(margins)
    picks = np.unique(np.linspace(0, count - 1, min(count, _MOST_STEPS)).astype(int))
    return MarginSteps(
        edges=np.concatenate([[-1], margins[picks], [1]]),
        shares=np.append(0, picks + 1) / count,
        smallest=float(margins[0]),
        median=float(margins[count // 2]),
    )


def rocs(frame: Frame) -> list[Roc]:
    return [Roc(test, *found) for test, found in roc_curves(frame).items()]


def confusion_of(frame: Frame) -> Confusion | None:
    """Of the rows on show, once there is a vote."""
    predicted = shown_predictions(frame)
    if predicted is None:
        return None
    return Confusion(
        shows_test(frame), confusion(shown_rows(frame).labels, predicted, len(frame.dataset.classes))
    )
