"""How close the predicted numbers come to the true ones."""

from dataclasses import dataclass

import numpy as np

from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.wording import number

_MOST_DOTS = 4000


@dataclass(frozen=True, eq=False)
class Agreement:
    """Of the training rows or the test rows. Of very many, evenly spaced ones stand for all as dots."""

    test: bool
    true: np.ndarray
    predicted: np.ndarray
    explained: float | None  # R², of all rows; None if their labels are all alike

    @property
    def summary(self) -> str:
        name = "test" if self.test else "training"
        return name if self.explained is None else f"{name} R² {number(round(self.explained, 9))}"


def _agreement(frame: Frame, test: bool) -> Agreement:
    rows = frame.rows(test)
    labels, shares = rows.labels, rows.target.shares
    spread = float(np.average((labels - np.average(labels, weights=shares)) ** 2, weights=shares))
    explained = 1 - float(rows.errors[frame.voted]) / spread if spread > frame.unit.noise**2 else None
    stride = -(-len(labels) // _MOST_DOTS)
    return Agreement(test, labels[::stride], frame.scores(test)[0, ::stride], explained)


@per_frame
def agreements(frame: Frame) -> list[Agreement]:
    return [_agreement(frame, test) for test in ((False, True) if frame.dataset.test else (False,))]
