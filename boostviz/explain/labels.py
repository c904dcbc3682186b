"""What is written beside each point of small data."""

from typing import NamedTuple

from boostviz.document.view import REWEIGHT
from boostviz.engine.learners.learner import Learner
from boostviz.explain.exact import MOST_ROWS, exact_weights
from boostviz.explain.frame import Frame
from boostviz.explain.names import row_name
from boostviz.explain.wording import number

MOST_NAMED = 30


class Label(NamedTuple):
    """Either may be empty."""

    name: str
    weight: str


def _weights(frame: Frame, preview: Learner | None) -> list[str]:
    """Those that the markers' areas show."""
    after = frame.phase == REWEIGHT and not (preview and preview.on_trial)
    if fractions := exact_weights(frame, frame.round if after else max(frame.round - 1, 0)):
        return [str(weight) for weight in fractions]
    return [number(weight) for weight in (frame.weights_after if after else frame.weights_before).tolist()]


def point_labels(frame: Frame, preview: Learner | None = None) -> list[Label]:
    """One for each training row, or none at all."""
    count = len(frame.dataset.train)
    named = count <= MOST_NAMED
    if frame.view.fractions and count <= MOST_ROWS:
        weights = _weights(frame, preview)
    elif named:
        weights = [""] * count
    else:
        return []
    return [Label(row_name(frame, row) if named else "", weight) for row, weight in enumerate(weights)]
