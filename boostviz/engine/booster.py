"""Hand a batch of one booster's rounds to the compiled loop, with the memory that it needs."""

import numpy as np

from boostviz.engine import layout, weights
from boostviz.engine.index import bins_for
from boostviz.engine.layout import Index, Recipe, Rows, Scratch
from boostviz.engine.model import Model
from boostviz.engine.replay import Replay
from boostviz.engine.settings import ALGORITHMS
from boostviz.task import Task


def criterion_code(model: Model) -> int:
    if model.settings.split_by == "gini":
        return layout.GINI
    return layout.MAJORITY if model.samme or model.settings.depth > 1 else layout.OPPOSED


def real_smoothing(rows: int) -> float:
    """Real AdaBoost adds this to both class weights of a leaf, so that a pure leaf stays finite."""
    return 1 / (2 * rows)


def boost_batch(
    batch: Model, booster: int, given: np.ndarray, so_far: Replay, index: Index, task: Task
) -> tuple[int, int]:
    """Fill in `batch`, the rounds that follow `so_far`. Returns the rounds kept and the booster's state.

    Weights start afresh from the scores, so rounding drift never outlives a batch.
    """
    from boostviz.engine.kernels.boosting import boost

    settings, done = batch.settings, so_far.model.rounds
    features, count = so_far.columns.shape
    classes = batch.classes if batch.samme else 2
    nodes, slots = batch.trees.feature.shape[2], index.start[-1] + layout.SPARE_SLOTS

    support = weights.support(batch, so_far.scores(done), so_far.labels, booster)
    if settings.algorithm == "logit":
        masses = np.empty(count), np.empty(count), weights.logit_odds(support), np.zeros((slots, 2))
    else:
        masses = weights.weights(batch, support), np.empty(0), np.empty(0), np.empty((0, 2))
    label = weights.targets(batch, so_far.labels, booster)
    lists = np.empty(layout.STRETCH, np.uint32), np.empty(2 * layout.STRETCH)
    rows = Rows(label, *masses, np.zeros(count + 63, np.uint8)[:count], *lists)
    recipe = Recipe(
        list(ALGORITHMS).index(settings.algorithm),
        criterion_code(batch),
        float(settings.learning_rate),
        float(settings.trim),
        layout.tie_tolerance(count),
        real_smoothing(count),
    )
    cuts = max(int((index.start[1:] - index.start[:-1]).max()), count // bins_for(count)) + 2
    left, rating = np.zeros((2, classes, cuts)), np.zeros((2, 4, cuts))
    position, reach = np.empty(cuts, np.int64), np.zeros(2 * features)
    scratch = Scratch(np.empty(classes), left[0], rating[0], left[1], rating[1], position, reach)
    histograms = np.empty((nodes // 2, classes, slots))
    earlier = float(np.abs(so_far.model.numbers[:, booster, 1]).sum())
    return boost(
        so_far.columns, batch.categorical, index, rows, recipe, batch.trees, batch.numbers, given, booster,
        earlier, histograms, np.zeros((4, nodes, classes)), scratch, task.flag,
    )  # fmt: skip
