"""What the features do to the scores: their importance and their step functions."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.document.view import REWEIGHT
from boostviz.engine.importance import centred_along, has_contributions, importance
from boostviz.engine.run import Run
from boostviz.engine.running_contributions import RunningContributions
from boostviz.explain.cells import Cells, cells
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import Axis

_NANOSECONDS_A_STEP = 10_000_000
_running: WeakKeyDictionary[Run, RunningContributions] = WeakKeyDictionary()
_orders: WeakKeyDictionary[Run, list[int]] = WeakKeyDictionary()


def running_contributions(frame: Frame) -> RunningContributions | None:
    """For trees. Stumps need no pass over the rows, and other learners have no contributions."""
    assert frame.run
    if frame.family.additive or not has_contributions(frame.family):
        return None
    if frame.run not in _running:
        _running[frame.run] = RunningContributions(frame.model, frame.run.population)
    return _running[frame.run]


def sample_note(frame: Frame) -> str:
    """Empty where importance and the mean steps are of all training rows."""
    running = running_contributions(frame)
    return f"From a sample of {len(running.shares):,} rows." if running and running.is_sampled else ""


@per_frame
def importances(frame: Frame) -> np.ndarray:
    """Each feature's share of what moves the scores so far."""
    assert frame.run
    if running := running_contributions(frame):
        return running.importance(frame.voted)
    return importance(frame.model.window(0, frame.voted), frame.run.population)


@per_frame
def focus_importances(frame: Frame) -> np.ndarray:
    """Each feature's share of what moves the score of the class in focus."""
    assert frame.run
    if frame.model.outputs == 1:
        return importances(frame)
    if running := running_contributions(frame):
        return running.importance(frame.voted, frame.focus)
    return importance(frame.model.window(0, frame.voted), frame.run.population, output=frame.focus)


def at_the_end(frame: Frame) -> Frame:
    assert frame.run
    return replace(frame, round=frame.run.rounds, phase=REWEIGHT)


def by_importance(frame: Frame) -> list[int]:
    """The features, by what they do in the whole run, so that columns hold still between rounds."""
    if not frame.run or not has_contributions(frame.family):
        return list(range(len(frame.dataset.features)))
    if frame.run not in _orders:
        _orders[frame.run] = np.argsort(-importances(at_the_end(frame)), kind="stable").tolist()
    return _orders[frame.run]


def order_is_slow(frame: Frame) -> bool:
    return frame.run not in _orders and importance_is_slow(at_the_end(frame))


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
