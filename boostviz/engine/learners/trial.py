"""A candidate that is only being looked at."""

import numpy as np

from boostviz.engine.learners.learner import Learner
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
