"""How each point is drawn: its area is its weight, on one scale for all rounds."""

from dataclasses import dataclass

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.document.view import MISTAKES, REWEIGHT, VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of

# Bits of a marker's style.
MISSED, WRONG, HOLLOW, FINE = 1, 2, 4, 8
EDGED = 16  # for one whose colour is a number, and may be that of its background
_MOST_BOLD = 200  # with more points, outlines and crosses are fine, or they would bury the boundary


@dataclass(frozen=True, eq=False)
class Markers:
    x: np.ndarray
    y: np.ndarray
    size: np.ndarray  # the radius, as a multiple of that of the mean weight
    kind: np.ndarray  # the class whose colour and shape it takes
    style: np.ndarray
    palette: tuple[int, ...] = ()  # if set, all are round, and `kind` is a place among these RGB colours


def mean_radius(count: int, width: float, height: float) -> float:
    """In pixels. Together the points cover about the same share of the plot, within sensible sizes."""
    side = np.sqrt(width * height)
    return float(np.clip(0.175 * side / np.sqrt(max(count, 1)), 0.7, side / 42))


def shows_missed(frame: Frame) -> bool:
    """With four phases, each marks one thing: the learner's misses, or the vote's."""
    return frame.learner is not None and frame.phase in (MISTAKES, REWEIGHT)


def shows_wrong(frame: Frame) -> bool:
    in_turn = frame.phase == VOTE or not frame.view.phases
    return frame.run is not None and frame.voted > 0 and not frame.alone and in_turn


def _shown_class(frame: Frame, test: bool, labels: np.ndarray) -> np.ndarray:
    if not frame.view.predicted or not frame.run:
        return labels
    if frame.learner and frame.alone and frame.boosters == 1:
        return frame.votes_on(frame.rows(test), frame.learner)
    return frame.decided(test) if frame.voted else labels


def train_markers(frame: Frame, preview: Learner | None = None) -> Markers:
    """With a `preview`, the points are marked as that learner would miss them.

    A candidate is shown on the weights that it is judged by.
    """
    labels = frame.dataset.train.labels
    size = (frame.weights_before if preview and preview.on_trial else frame.weights).astype(np.float32)
    size *= len(labels)
    np.sqrt(size, out=size)
    style = frame.missed.astype(np.uint8) if shows_missed(frame) else np.zeros(len(labels), np.uint8)
    if preview:
        style = (frame.votes_on(frame.rows(False), preview) != frame.targets).view(np.uint8)
    elif shows_wrong(frame):
        style |= (frame.decided(test=False) != labels).view(np.uint8) * np.uint8(WRONG)
    if len(labels) > _MOST_BOLD:
        style |= np.uint8(FINE)
    return Markers(*plane_of(frame).train_places, size, _shown_class(frame, False, labels), style)


def held_out_look(dataset: Dataset) -> tuple[np.ndarray, np.ndarray]:
    """The test points' sizes and styles."""
    count = len(dataset.rows(test=True))
    size = np.full(count, 0.8 * min(np.sqrt(len(dataset.train) / count) * 1.5, 1), np.float32)
    return size, np.full(count, HOLLOW | FINE if count > _MOST_BOLD else HOLLOW, np.uint8)


def held_out_markers(frame: Frame) -> Markers | None:
    rows = frame.dataset.test
    if not frame.view.test or not rows:
        return None
    size, style = held_out_look(frame.dataset)
    if shows_wrong(frame):
        style |= (frame.decided(test=True) != rows.labels).view(np.uint8) * np.uint8(WRONG)
    return Markers(*plane_of(frame).test_places, size, _shown_class(frame, True, rows.labels), style)
