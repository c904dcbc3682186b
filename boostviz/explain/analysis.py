"""Summaries over rounds and features: one row's history, importance and step functions."""

from weakref import WeakKeyDictionary

import numpy as np

from boostviz.engine import weights
from boostviz.engine.importance import Importance, feature_stumps
from boostviz.engine.metrics import roc
from boostviz.engine.run import Run, margins
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import Axis
from boostviz.explain.regions import Cells, cells

_HISTORY_VALUES = 3_000_000
_importances: WeakKeyDictionary[Run, Importance] = WeakKeyDictionary()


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


def _importance(run: Run) -> Importance:
    return _importances.setdefault(run, Importance(run.train.columns, run.train.counted))


@per_frame
def importances(frame: Frame) -> np.ndarray:
    """Each feature's share of what moves the scores so far."""
    assert frame.run
    return _importance(frame.run).shares(frame.model.window(0, frame.voted))


def importance_is_slow(frame: Frame) -> bool:
    """Whether it takes more than a step's time. Trees ask every row at every fork."""
    rows, features = frame.run.train.columns.shape[::-1] if frame.run else (0, 0)
    learners, depth = frame.voted * frame.boosters, frame.document.settings.depth
    if depth == 1:
        return min(learners, features) * (rows + 20_000) > 2_000_000
    return learners * 2**depth * (rows + 8**depth) > 10_000_000


def step_function(frame: Frame, axis: Axis, anchor: np.ndarray) -> tuple[Cells, np.ndarray]:
    """The score along one feature, less its mean over the training rows.

    For stumps that is the feature's contribution; for trees it is a slice through the anchor.
    """
    assert frame.run
    model, f = frame.model.window(0, frame.voted), axis.index
    line = cells(axis, model.trees, *axis.extent, 1000)
    thresholds = model.trees.threshold[model.trees.feature == f]
    typical, shares = _importance(frame.run).distribution(f).cells(thresholds, model.categorical[f])
    values = np.append(line.values, typical)
    if model.settings.depth == 1:
        scores = feature_stumps(model, f).scores(values[None, :])
    else:
        columns = np.repeat(anchor[:, None], len(values), axis=1)
        columns[f] = values
        scores = model.scores(columns)
    drawn, of_rows = np.split(scores[frame.focus % model.outputs], [len(line.values)])
    return line, frame.scale * (drawn - of_rows @ shares)
