"""What the decision threshold does to the positive class of two, and which threshold a place stands for."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.decision import HALF
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.quality import Roc, confusion_of
from boostviz.explain.wording import percent

_MOST_DIGITS = 6
_KEY_STEPS = 100


@dataclass(frozen=True)
class Share:
    """Precision or recall: the hits among some rows."""

    name: str
    hits: float
    others: float
    whole: str  # what the rows are
    others_name: str

    @property
    def value(self) -> float | None:
        return self.hits / (self.hits + self.others) if self.hits + self.others else None

    @property
    def heading(self) -> str:
        return f"{self.name} {'undefined' if self.value is None else percent(self.value)}"

    @property
    def detail(self) -> str:
        return f"{_amount(self.others)} of {_amount(self.hits + self.others)} {self.whole} {self.others_name}"


@dataclass(frozen=True)
class Outcome:
    """Of the rows on show, at the document's threshold."""

    test: bool
    recall: Share
    precision: Share
    false_rate: float
    summary: str


def _amount(rows: float) -> str:
    """Starting weights need not be whole."""
    return f"{rows:,.0f}" if rows % 1 == 0 else f"{rows:.4g}"


@per_frame
def outcome_of(frame: Frame) -> Outcome | None:
    confusion = confusion_of(frame) if len(frame.dataset.classes) == 2 else None
    if confusion is None:
        return None
    (rejected, false), (missed, hits) = confusion.counts.tolist()
    sizes = confusion.counts.sum(axis=1)
    positive = f"“{frame.class_name(1)}”"
    error = percent((false + missed) / sizes.sum())
    baseline = f"always “{frame.class_name(int(sizes.argmax()))}”: {percent(sizes.min() / sizes.sum())}"
    return Outcome(
        confusion.test,
        Share("Recall", hits, missed, positive, "missed"),
        Share("Precision", hits, false, "alarms", "false"),
        false / ((false + rejected) or 1),
        f"{'Test' if confusion.test else 'Training'} rows: {error} wrong; {baseline}",
    )


def threshold_at(frame: Frame, curve: Roc, point: int) -> float:
    """The simplest probability that puts the decision at that point of the curve."""
    bounds = np.concatenate([[np.inf], curve.scores, [-np.inf]])[point : point + 2]
    high, low = frame.method.probabilities(bounds[None, :])[1].tolist()
    if low < HALF < high:
        return HALF
    middles = [round((low + high) / 2, digits) for digits in range(1, _MOST_DIGITS + 1)]
    simplest = next((middle for middle in middles if low < middle < high), middles[-1])
    least = 10.0**-_MOST_DIGITS
    return min(max(simplest, least), 1 - least)


def stepped(threshold: float, steps: int) -> float:
    """Some hundredths further, as long as that is a threshold."""
    moved = round(threshold * _KEY_STEPS + steps) / _KEY_STEPS
    return moved if 0 < moved < 1 else threshold
