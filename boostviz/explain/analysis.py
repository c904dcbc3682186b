"""What the features do to the scores: their importance and their step functions."""

import numpy as np

from boostviz.engine.importance import centred_along, importance
from boostviz.explain.cells import Cells, cells
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import Axis

_NANOSECONDS_A_STEP = 10_000_000


@per_frame
def importances(frame: Frame) -> np.ndarray:
    """Each feature's share of what moves the scores so far."""
    assert frame.run
    return importance(frame.model.window(0, frame.voted), frame.run.population)


def importance_is_slow(frame: Frame) -> bool:
    """Whether it takes more than a step's time."""
    features, rows = len(frame.document.features), len(frame.dataset.train)
    work = frame.family.importance_work(frame.voted * frame.boosters, features, rows)
    return work + 100_000 * frame.method.outputs > _NANOSECONDS_A_STEP


def step_function(frame: Frame, axis: Axis, anchor: np.ndarray) -> tuple[Cells, np.ndarray]:
    """The score along one feature, less its mean over the training rows."""
    assert frame.run
    model = frame.model.window(0, frame.voted)
    line = cells(axis, model, *axis.extent, 1000)
    scores = centred_along(model, frame.run.population, anchor, axis.index, line.values)
    return line, frame.scale * scores[frame.focus % model.outputs]
