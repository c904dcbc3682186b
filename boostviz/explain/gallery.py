"""Which images the gallery shows, and in what order."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Samples
from boostviz.document.view import REWEIGHT
from boostviz.engine.run import Run
from boostviz.engine.target import says_yes
from boostviz.explain.frame import Frame

FILTERS = {
    "all": "All images",
    "extremes": "Sized by weight",
    "mistakes": "Mistakes",
    "unclaimed": "No booster says yes",
    "contested": "Several say yes",
}
ORDERS = {
    "mixed": "Classes in turn",
    "file": "File order",
    "margin": "Lowest margin first",
    "weight": "Heaviest first",
}
LEAST_AREA, MOST_AREA = 0.25, 9  # as multiples of an image of average weight
_final_orders: WeakKeyDictionary[Run, np.ndarray] = WeakKeyDictionary()


def shows_test(frame: Frame) -> bool:
    """Whether the test rows are the ones judged. Of images, that is the set in the gallery."""
    wanted = frame.view.test if frame.dataset.image_shape else frame.view.judge_test
    return wanted and frame.dataset.test is not None


def shown_rows(frame: Frame) -> Samples:
    return frame.dataset.rows(shows_test(frame))


def shown_predictions(frame: Frame) -> np.ndarray | None:
    if not frame.run or not frame.voted:
        return None
    return frame.decided(shows_test(frame))


def class_scores(scores: np.ndarray) -> np.ndarray:
    """A score per class, also where two classes share one booster."""
    return np.concatenate([-scores, scores]) if len(scores) == 1 else scores


def scored_classes(frame: Frame) -> range:
    """The classes that have a score of their own. Of two, the second has it, and a negative one means no."""
    count = len(frame.dataset.classes)
    return range(1, 2) if count == 2 else range(count)


def shows_extremes(frame: Frame) -> bool:
    """Whether the hardest images are beside the easiest. Only training images have weights."""
    return frame.view.only == "extremes" and frame.view.cell is None and not shows_test(frame)


def shows_weights(frame: Frame) -> bool:
    return shows_extremes(frame) or (frame.view.order == "weight" and not shows_test(frame))


def shown_weights(frame: Frame) -> np.ndarray | None:
    """Where size shows weight: each training image's, as a multiple of the average."""
    if not shows_weights(frame):
        return None
    if frame.phase != REWEIGHT:
        frame = replace(frame, round=max(frame.round - 1, 0))
    return frame.overall_weights * len(frame.dataset.train)


def sides_of(weights: np.ndarray) -> np.ndarray:
    """As shares of the largest side."""
    return np.sqrt(np.clip(weights, LEAST_AREA, MOST_AREA) / MOST_AREA)


def weight_note(frame: Frame) -> str:
    """Which weight the sizes show, and how far they follow it."""
    weight = "mean weight" if frame.boosters > 1 else "weight"
    copies = ", copies aside" if frame.document.preparation.copies else ""
    return f"Area = {weight}, from ×{LEAST_AREA:g} to ×{MOST_AREA:g} only{copies}"


def lane_titles(frame: Frame) -> tuple[str, ...]:
    if not shows_extremes(frame):
        return ()
    when = f"after round {frame.as_trained().model.rounds}" if frame.run else "at the start"
    return f"Heaviest {when}", f"Lightest {when}"


def caption(frame: Frame, said: int | None, true: int) -> tuple[str, ...]:
    """The predicted class and, after a mistake, the true one."""
    if said is None:
        return ("?",)
    if said == true:
        return (frame.class_name(said),)
    return frame.class_name(said), f"≠ {frame.class_name(true)}"


def _extremes(frame: Frame) -> list[np.ndarray]:
    """By the last round's weights, so that images keep their places while they grow and shrink."""
    frame = frame.as_trained()
    if frame.run is None:
        rows = np.argsort(-frame.overall_weights, kind="stable")
    else:
        if frame.run not in _final_orders:
            last = replace(frame, round=frame.run.rounds)
            _final_orders[frame.run] = np.argsort(-last.overall_weights, kind="stable")
        rows = _final_orders[frame.run]
    heavy, light = np.array_split(rows, 2)
    return [heavy, light[::-1]]


def in_turn(lanes: list[np.ndarray]) -> np.ndarray:
    """The first of each, then the second of each, and so on."""
    turns = np.concatenate([np.arange(len(lane)) for lane in lanes])
    return np.concatenate(lanes)[np.argsort(turns, kind="stable")]


def _by_class(labels: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """Many files are sorted by class, which would fill the first screen with zeros."""
    ends = np.cumsum(np.bincount(labels[rows]))
    lanes = np.split(rows[np.argsort(labels[rows], kind="stable")], ends[:-1])
    return [lane for lane in lanes if len(lane)] or [rows]


def _is_filtered(frame: Frame) -> bool:
    return frame.view.cell is not None or frame.view.only not in ("all", "extremes")


def _kept(frame: Frame) -> np.ndarray:
    view = frame.view
    labels = shown_rows(frame).labels
    if not _is_filtered(frame):
        return np.arange(len(labels))
    predicted = shown_predictions(frame)
    if predicted is None:
        return np.arange(0)
    if view.cell is not None:
        return np.flatnonzero((labels == view.cell[0]) & (predicted == view.cell[1]))
    if view.only == "mistakes":
        return np.flatnonzero(predicted != labels)
    claims = says_yes(class_scores(frame.scores(shows_test(frame)))).sum(axis=0, dtype=np.uint16)
    return np.flatnonzero(claims == 0 if view.only == "unclaimed" else claims > 1)


def _margins(frame: Frame) -> np.ndarray:
    labels = shown_rows(frame).labels
    scores = class_scores(frame.scores(shows_test(frame)))
    rival = np.full(len(labels), -np.inf)
    for k, score in enumerate(scores):
        np.maximum(rival, np.where(labels == k, -np.inf, score), out=rival)
    return scores[labels, np.arange(len(labels))] - rival


def gallery_lanes(frame: Frame) -> list[np.ndarray]:
    """The images on show, filtered and in order, in lanes that belong side by side."""
    if shows_extremes(frame):
        return _extremes(frame)
    order = frame.view.order
    rows = _kept(frame)
    if order == "file":
        return [rows]
    if order in ("margin", "weight") and frame.run and frame.voted:
        weights = shown_weights(frame)
        ease = _margins(frame) if weights is None else -weights
        return [rows[np.argsort(ease[rows])]]
    lanes = _by_class(shown_rows(frame).labels, rows)
    # A filter leaves classes of very different sizes, whose lanes would be mostly empty.
    return [in_turn(lanes)] if _is_filtered(frame) else lanes
