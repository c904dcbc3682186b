"""A candidate that is only being looked at."""

import numpy as np

from boostviz.engine.learners.learner import Learner
from boostviz.engine.rounds import WeakLearner
from boostviz.engine.run import Run


def on_trial(run: Run, questions: np.ndarray, sign: int, targets: np.ndarray, weights: np.ndarray) -> Learner:
    """What a question would do under some weights, with its ε. Fitted sides vote for their heavier class."""
    model, classes = run.model, run.model.method.sides
    leaf = model.family.route(questions, run.train.columns)[: len(targets)]
    sums = np.bincount(leaf * np.int64(classes) + targets, weights, 3 * classes).reshape(3, classes)
    votes = sums.argmax(axis=1).astype(np.uint8)
    if model.method.casts_votes and classes == 2:
        votes[1:] = sign < 0, sign > 0
    error = max(float(1 - sums[1, votes[1]] - sums[2, votes[2]]), 0.0)
    values = np.where(votes, 0.5, -0.5)
    return Learner(model.family, questions, votes, values, error, np.nan, np.nan, on_trial=True)


def fitted_on_trial(run: Run, questions: np.ndarray, round: int, booster: int) -> Learner:
    """A question with the leaves that the method would give it in a round."""
    model, rows = run.model, run.train
    focus = model.method.focus(model.method, rows.target, booster, rows.scores(round - 1), 3)
    leaf_of_row, leaves = model.family.route(questions, rows.columns)[rows.target.present], np.array([1, 2])
    learner = WeakLearner(questions, leaves, leaf_of_row, focus.tally(leaf_of_row, leaves), [], True)
    step = model.method.step(learner, focus, 0.0)
    votes, values = np.array([0, *step.votes], np.uint8), np.array([0, *step.values])
    return Learner(model.family, questions, votes, values, step.error, np.nan, np.nan, on_trial=True)
