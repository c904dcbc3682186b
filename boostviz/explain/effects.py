"""Every feature's contribution as a step function of its value, and how the rows lie along it."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.engine.run import Run
from boostviz.engine.running_contributions import RunningContributions
from boostviz.explain.analysis import at_the_end, running_contributions, step_function
from boostviz.explain.cells import cells
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import Axis, axis_of

_PIXELS = 400
_BINS = 24
_MOST_COUNTED = 20_000
_final_reaches: WeakKeyDictionary[Run, dict[tuple[int, float], float]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Steps:
    edges: np.ndarray  # positions on the feature's axis
    heights: np.ndarray  # one between each two edges


def meaning(frame: Frame) -> str:
    subject = "prediction" if frame.dataset.has_numbers else f"score for {frame.class_name(frame.focus)}"
    if frame.family.additive:
        return f"What each value adds to the mean {subject}"
    return f"What each value adds on average to the {subject}"


def _mean_steps(frame: Frame, axis: Axis, rows: RunningContributions, contributions: np.ndarray) -> Steps:
    """Between each two cuts, the mean over the rows there. A stretch without rows joins the one before."""
    edges = cells(axis, frame.model.window(0, frame.voted), *axis.extent, _PIXELS).edges
    places = axis.position(rows.columns[axis.index])
    cell = np.searchsorted(edges[1:-1], places)
    shares = np.bincount(cell, rows.shares)
    sums = np.bincount(cell, rows.shares * contributions)
    filled = np.flatnonzero(shares)
    return Steps(np.r_[edges[0], edges[filled[1:]], edges[-1]], frame.scale * sums[filled] / shares[filled])


@per_frame
def effects(frame: Frame) -> dict[int, Steps]:
    """Of the features asked about so far, for the class in focus."""
    assert frame.run
    dataset = frame.dataset
    model = frame.model.window(0, frame.voted)
    if rows := running_contributions(frame):
        lines = rows.of_output(frame.voted, frame.focus % model.outputs)
        return {f: _mean_steps(frame, axis_of(dataset, f), rows, line) for f, line in lines.items()}
    found = {}
    for f in model.used_features():
        line, heights = step_function(frame, axis_of(dataset, f), dataset.train.columns[:, 0].copy())
        found[f] = Steps(line.edges, heights)
    return found


def _highest(frame: Frame) -> float:
    return max((float(np.abs(steps.heights).max()) for steps in effects(frame).values()), default=0.0)


def reach(frame: Frame) -> float:
    """The scale that all features share. It fits the last round too, so that steps are seen to grow."""
    assert frame.run
    known = _final_reaches.setdefault(frame.run, {})
    key = frame.focus, frame.scale
    if key not in known:
        known[key] = _highest(at_the_end(frame))
    highest = max(known[key], _highest(frame))
    return highest if highest > frame.unit.noise else 1.0


def distribution(dataset: Dataset, axis: Axis) -> Steps:
    """The shares of the training rows, from an even sample. Missing values have a bar of their own."""
    sample = slice(None, None, len(dataset.train) // _MOST_COUNTED + 1)
    categories = axis.feature.categories
    edges = np.linspace(axis.low, axis.high, (len(categories) if categories else _BINS) + 1)
    if axis.has_missing:
        edges = np.r_[axis.extent[0], axis.gutter, edges]
    weights = None if dataset.train.weights is None else dataset.train.weights[sample]
    counts, _ = np.histogram(axis.position(dataset.train.columns[axis.index, sample]), edges, weights=weights)
    return Steps(edges, counts / (counts.sum() or 1))
