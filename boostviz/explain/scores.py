"""The picture that is true in any number of features: this round's feature across, each row's score up."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from boostviz.engine.importance import importance
from boostviz.engine.learners.learner import Learner
from boostviz.explain.analysis import importance_is_slow
from boostviz.explain.cells import cells
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import Axis, scatter
from boostviz.explain.regions import Bounds
from boostviz.explain.uneven_axis import legible_axis

_SPREAD = 0.035  # of equal heights, each way, as a share of the plot's height
_CLEARANCE = 0.004  # between the boundary and a spread point, likewise
_MOST_SORTED = 20_000  # rows; past that, all are taken to share their height with another
_GROWTH = 1.3  # The scale changes by this factor or not at all, so that it mostly holds still.


def has_score_picture(frame: Frame) -> bool:
    dataset = frame.dataset
    is_table = not dataset.is_pool and dataset.image_shape is None
    # Lines and circles need two features, which are picked in the plane.
    will_have_scores = dataset.trainable and not frame.view.checking and not frame.family.has_pairs
    return is_table and len(dataset.features) > 2 and will_have_scores


def shows_scores(frame: Frame) -> bool:
    return has_score_picture(frame) and not frame.view.plane


def opening_axes(frame: Frame) -> tuple[int, int]:
    """The plane's: the user's own, or else the two features that matter most to the whole run."""
    view = frame.view
    if view.own_axes or not frame.run or importance_is_slow(replace(frame, round=frame.run.rounds)):
        return view.x, view.y
    shares = importance(frame.model, frame.run.population)
    used = [f for f in np.argsort(-shares, kind="stable").tolist() if shares[f]]
    first, second, *_ = dict.fromkeys([*used, view.x, view.y, 0, 1])
    return first, second


def height_title(frame: Frame, brief: bool) -> str:
    if frame.dataset.has_numbers:
        return "residual" if brief else f"residual: {frame.dataset.label} − prediction"
    if len(frame.dataset.classes) == 2:
        return "score F(x)"
    return "class lead" if brief else "own class's lead over its best rival"


def _heights(frame: Frame, scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    if frame.dataset.has_numbers:
        return labels - scores[0]
    if len(scores) == 1:
        return frame.scale * scores[0]
    own = np.zeros(len(labels))
    rival = np.full(len(labels), -np.inf)
    for k, of_class in enumerate(scores):
        is_own = labels == k
        own = np.where(is_own, of_class, own)
        np.maximum(rival, np.where(is_own, -np.inf, of_class), out=rival)
    return frame.scale * (own - rival)


def _is_above(frame: Frame, test: bool, heights: np.ndarray) -> np.ndarray:
    """A tie has the boundary's height, and still the model gives it a side."""
    if frame.dataset.has_numbers:
        return heights > 0
    if len(frame.dataset.classes) == 2:
        return frame.decided(test) == 1
    return frame.decided(test) == frame.dataset.rows(test).labels


def _is_shared(heights: np.ndarray) -> np.ndarray | bool:
    if len(heights) > _MOST_SORTED:
        return True
    _, group, sizes = np.unique(heights.astype(np.float32), return_inverse=True, return_counts=True)
    return sizes[group] > 1


def _rounded_up(reach: float) -> float:
    return float(1.1 * _GROWTH ** np.ceil(np.log(reach) / np.log(_GROWTH)))


class Stretch(NamedTuple):
    """A part of the axis in which the learner's first question has one answer."""

    start: float
    end: float
    node: int  # where that answer leads


@dataclass(frozen=True, eq=False)
class ScorePicture:
    axis: Axis
    window: Bounds
    stretches: list[Stretch]
    train: tuple[np.ndarray, np.ndarray]
    test: tuple[np.ndarray, np.ndarray] | None


def _feature(frame: Frame, learner: Learner | None) -> int:
    """A round with no cut stays on the feature of the last one that had one."""
    if learner and learner.feature is not None:
        return learner.feature
    if frame.run:
        for round in range(min(frame.round, frame.model.lengths[frame.booster]), 0, -1):
            earlier = frame.model.learner(round, frame.booster)
            if earlier and earlier.feature is not None:
                return earlier.feature
    return frame.view.x % len(frame.dataset.features)


def stretches_of(frame: Frame, axis: Axis, learner: Learner | None) -> list[Stretch]:
    question = learner.question() if learner else None
    if learner is None or question is None or question.is_constant:
        return []
    line = cells(axis, learner, *axis.extent, 4000)
    columns = np.zeros((len(frame.dataset.features), len(line.values)))
    columns[axis.index] = line.values
    answers = question.answers(columns)
    starts = np.flatnonzero(np.append(True, answers[1:] != answers[:-1])).tolist()
    return [
        Stretch(float(line.edges[first]), float(line.edges[end]), learner.sides()[int(answers[first])])
        for first, end in zip(starts, [*starts[1:], len(answers)], strict=True)
    ]


def _across(axis: Axis, values: np.ndarray, stretches: list[Stretch]) -> np.ndarray:
    """A point that would be spread over a cut goes the other way, or stays where it is."""
    places = axis.position(values, salt=0)
    if not axis.gap:
        return places
    exact = axis.position(values)
    for mirrored in (True, False):
        for stretch in stretches[1:]:
            crossed = np.flatnonzero((places > stretch.start) != (exact > stretch.start))
            places[crossed] = 2 * exact[crossed] - places[crossed] if mirrored else exact[crossed]
    return places


def _up(frame: Frame, test: bool, heights: np.ndarray, span: float) -> np.ndarray:
    """Equal heights are spread out, and folded back where they would cross the boundary."""
    shared = _is_shared(heights)
    places = scatter(len(heights), 1) * (_SPREAD * span * shared)
    if not frame.run:
        return places
    boundary = frame.boundary
    places += heights
    places -= boundary
    np.maximum(np.abs(places, out=places), _CLEARANCE * span * shared, out=places)
    np.copysign(places, _is_above(frame, test, heights) - np.float32(0.5), out=places)
    places += boundary
    return places


def _reach(frame: Frame, shown: list[np.ndarray]) -> tuple[float, float]:
    """Bottom and top. They hold through a round's phases, and leave room for the first residuals."""
    heights = [*shown, np.array([frame.boundary])]
    if frame.run:
        rows = frame.rows(test=False)
        some = slice(0, rows.counted, rows.counted // _MOST_SORTED + 1)
        for round in {0, max(frame.round - 1, 0), frame.round}:
            heights.append(_heights(frame, rows.scores(round)[:, some], rows.labels[some]))
    below = -min(float(part.min()) for part in heights)
    above = max(float(part.max()) for part in heights)
    furthest = max(below, above) or 1.0
    least = furthest if len(frame.dataset.classes) == 2 else furthest / 3
    return -_rounded_up(max(below, least)), _rounded_up(max(above, least))


@per_frame
def score_picture(frame: Frame, learner: Learner | None) -> ScorePicture:
    dataset = frame.dataset
    axis = legible_axis(dataset, _feature(frame, learner))
    stretches = stretches_of(frame, axis, learner)
    heights = {}
    for test in (False, True) if frame.view.test and dataset.test else (False,):
        labels = dataset.rows(test).labels
        heights[test] = _heights(frame, frame.scores(test), labels) if frame.run else np.zeros(len(labels))
    bottom, top = _reach(frame, list(heights.values()))
    places = {
        test: (
            _across(axis, dataset.rows(test).columns[axis.index], stretches),
            _up(frame, test, part, top - bottom),
        )
        for test, part in heights.items()
    }
    return ScorePicture(axis, (*axis.extent, bottom, top), stretches, places[False], places.get(True))


def probe_height(frame: Frame, row: np.ndarray) -> float | None:
    """A place has no label, and so neither a lead nor a residual."""
    if not frame.run or len(frame.dataset.classes) != 2:
        return None
    return frame.scale * float(frame.model.window(0, frame.voted).scores(row[:, None])[0, 0])
