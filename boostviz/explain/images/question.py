"""This round's first question: how one image answers it, and how all of them do."""

from dataclasses import dataclass

import numpy as np

from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.images import depiction_of
from boostviz.explain.wording import leaf_text, threshold_text


@dataclass(frozen=True)
class Answer:
    """`value` and `threshold` are shares of the way from the feature's lowest value to its highest."""

    value: float
    threshold: float
    value_text: str
    threshold_text: str
    yes: bool
    outcome: str  # what the learner then says


def chosen_feature(frame: Frame, k: int) -> int | None:
    """What class k's booster asks about first in this round."""
    learner = frame.model.learner(frame.round, k if frame.boosters > 1 else 0) if frame.run else None
    return learner.feature if learner else None


def heading(frame: Frame) -> str:
    learner = frame.learner
    if not frame.run or not frame.round:
        return "No question yet"
    if learner is None or learner.feature is None:
        return "This round asks nothing"
    question = depiction_of(frame).question
    return f"First question: {question}" if len(learner.forks) > 1 else question


def _outcome(frame: Frame, learner: Learner, row: np.ndarray) -> str:
    said = leaf_text(frame, learner, int(learner.route(np.ascontiguousarray(row[:, None]))[0]))
    outcome = f"votes {said}" if frame.method.casts_votes else f"{said} for {frame.class_name(frame.focus)}"
    return f"in the end {outcome}" if len(learner.forks) > 1 else outcome


def _told_apart(value: float, threshold: float) -> tuple[str, str]:
    """Both with as few digits as keep their order."""
    for digits in range(3, 18):
        shown = [float(f"{each:.{digits}g}") for each in (value, threshold)]
        if (shown[0] > shown[1]) == (value > threshold):
            break
    value_text, cut_text = (f"{each + 0.0:.{digits}g}".replace("-", "−") for each in shown)
    return value_text, cut_text


def answer_of(frame: Frame, row: np.ndarray) -> Answer | None:
    """`row` has an image's features. None if the round has no cut."""
    learner = frame.learner
    if learner is None or learner.feature is None or learner.threshold is None:
        return None
    value = float(row[learner.feature])
    threshold = learner.threshold
    column = frame.rows(test=False).columns[learner.feature]
    low = min(float(column.min()), value, threshold)
    span = max(float(column.max()), value, threshold) - low or 1
    value_text, cut_text = _told_apart(value, threshold)
    return Answer(
        (value - low) / span,
        (threshold - low) / span,
        f"{depiction_of(frame).quantity} {value_text}",
        f"yes above {cut_text}",
        value > threshold,
        _outcome(frame, learner, row),
    )


def told_in_words(frame: Frame, learner: Learner) -> str | None:
    """What a learner looks for, as a sentence. None if its rule says that well enough."""
    if not frame.dataset.image_shape or learner.feature is None or learner.threshold is None:
        return None
    sought = depiction_of(frame).sought(learner.feature)
    if sought is None:
        return None
    owner = f"Class {frame.class_name(frame.booster)}" if frame.boosters > 1 else f"The {frame.noun}"
    if len(learner.forks) > 1:
        return f"{owner} first looks for {sought}."
    no, yes = (leaf_text(frame, learner, leaf) for leaf in learner.sides())
    strength = threshold_text(learner.threshold)
    return f"{owner} looks for {sought}: {yes} if over {strength}, else {no}."


def weighted_histograms(frame: Frame, bins: int = 24) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    """Of this round's first feature under the weights going in: edges, the booster's class, and the rest."""
    if not frame.run or not frame.learner or frame.learner.feature is None:
        return None
    labels = frame.dataset.train.labels
    column = frame.run.train.columns[frame.learner.feature, : len(labels)]
    values = column.astype(float)
    low, high = values.min(), values.max()
    if column.dtype == np.uint8:  # Each bar gets equally many whole numbers, or the bars would form a comb.
        step = (high - low) // (2 * bins) + 1
        edges = np.arange(low - 0.5, high + step, step)
    else:
        edges = np.linspace(low, high if high > low else low + 1, bins + 1)
    bars = len(edges) - 1
    place = np.minimum(((values - edges[0]) * (bars / (edges[-1] - edges[0]))).astype(int), bars - 1)
    own = labels == frame.focus
    rest, ours = np.bincount(place + bars * own, frame.weights_before, 2 * bars).reshape(2, bars)
    return edges, ours, rest
