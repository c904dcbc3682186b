"""Summaries over rounds and features: one row's history, importance and step functions."""

import numpy as np

from boostviz.engine import weights
from boostviz.engine.layout import LEAF
from boostviz.engine.metrics import roc
from boostviz.engine.run import margins
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import Axis
from boostviz.explain.regions import Cells, cells

_HISTORY_VALUES = 3_000_000


def row_history(frame: Frame, row: int) -> tuple[np.ndarray, np.ndarray]:
    """One training row's weight, as a multiple of the mean, and its margin after each round from 0."""
    run, model, booster = frame.run, frame.model, frame.booster
    assert run
    added, _ = model.contributions(run.train.columns[:, row])
    scores = np.vstack([np.zeros(model.outputs), np.cumsum(added, axis=0)]).T
    labels = np.full(run.rounds + 1, run.train.labels[row])
    margin = margins(model, scores, labels, booster, model.total_alpha[:, booster])
    own = weights.log_weights(model, weights.support(model, scores, labels, booster))
    if model.settings.algorithm == "logit":
        # No Z links LogitBoost's rounds, so the mean weight is measured, at fewer rounds if rows are many.
        stops = np.unique(
            np.linspace(0, run.rounds, max(_HISTORY_VALUES // len(run.train.labels), 3)).astype(int)
        )
        means = [np.exp(weights.log_weights(model, run.support(t, booster))).mean() for t in stops.tolist()]
        return np.exp(own - np.interp(np.arange(run.rounds + 1), stops, np.log(means))), margin
    numbers = model.numbers[: model.lengths[booster], booster]
    # SAMME's Z is of exp(α) for a miss, which is exp(α) times the exp(−α) for a hit that `own` sums.
    steps = np.log(numbers[:, 2]) - numbers[:, 1] * model.samme
    mean = np.cumsum(np.pad(steps, (1, run.rounds - len(steps))))
    return np.exp(np.minimum(own - mean, 50)), margin


@per_frame
def sorted_margins(frame: Frame) -> np.ndarray:
    assert frame.run
    return np.sort(frame.run.margins(frame.voted, frame.booster))


def positive_class(frame: Frame) -> int:
    return 1 if frame.model.classes == 2 else frame.focus


@per_frame
def roc_curves(frame: Frame) -> dict[bool, tuple[np.ndarray, np.ndarray, float]]:
    """For the training rows (False) and the test rows (True), where they have both kinds of label."""
    k, curves = positive_class(frame), {}
    for test, rows in ((False, frame.dataset.train), (True, frame.dataset.test)):
        if rows and (found := roc(frame.scores(test)[k % frame.model.outputs], rows.labels == k)):
            curves[test] = found
    return curves


def importances(frame: Frame) -> np.ndarray:
    """Each feature's share of the vote so far: a learner's |α|, split evenly among its cuts."""
    model = frame.model.window(0, frame.voted)
    forks = model.trees.feature != LEAF
    leaves = (model.trees.value != 0) | ~forks.any(axis=2, keepdims=True)
    values = np.where(leaves, model.trees.vote if model.samme else model.trees.value, np.nan)
    # A cut whose sides all say the same, or that lies outside the data, tells nothing apart.
    tells = np.fmax.reduce(values, axis=2, initial=-np.inf) > np.fmin.reduce(values, axis=2, initial=np.inf)
    if model.settings.thresholds != "midpoints" and model.settings.depth == 1:
        columns, used = frame.rows(False).columns, np.unique(model.trees.feature[forks])
        low, high = np.full((2, len(columns)), [[-np.inf], [np.inf]])
        for f in used[model.categorical[used] == 0].tolist():
            low[f], high[f] = columns[f].min(), columns[f].max()
        f, threshold = model.trees.feature[:, :, 0], model.trees.threshold[:, :, 0]
        tells &= ~((threshold < low[f]) | (threshold >= high[f]))
    share = np.abs(model.numbers[:, :, 1]) * tells / np.maximum(forks.sum(axis=2), 1)
    each = np.broadcast_to(share[:, :, None], forks.shape)
    total = np.bincount(model.trees.feature[forks], each[forks], len(model.categorical))
    return total / (total.sum() or 1)


def step_function(frame: Frame, axis: Axis, anchor: np.ndarray) -> tuple[Cells, np.ndarray]:
    """The score along one feature. For stumps it is that feature's own sum; for trees, a slice."""
    model = frame.model.window(0, frame.voted)
    line = cells(axis, model.trees, *axis.extent, 1000)
    columns = np.repeat(anchor[:, None], len(line.values), axis=1)
    columns[axis.index] = line.values
    if model.settings.depth == 1:
        model = model.only(model.trees.feature[:, :, 0] == axis.index)
    return line, frame.scale * model.scores(columns)[frame.focus % model.outputs]
