"""From scores to classes, when two classes are parted at another probability than ½."""

import math
from numbers import Real

import numpy as np

from boostviz.engine.methods.method import Method
from boostviz.engine.target import winners
from boostviz.errors import InputError

HALF = 0.5


def check_threshold(threshold: float, classes: int) -> None:
    if not isinstance(threshold, Real) or not 0 < threshold < 1:
        raise InputError(f"The decision threshold is a probability above 0 and below 1, not {threshold}.")
    if threshold != HALF and classes != 2:
        raise InputError("A decision threshold needs labels of two classes.")


def score_at(method: Method, probability: float) -> float:
    """The score that gives the positive class this probability."""
    return math.log(probability / (1 - probability)) / method.odds_per_score


def decide(method: Method, scores: np.ndarray, threshold: float) -> np.ndarray:
    """Each row's class. Of two, the positive one where its probability is above the threshold."""
    return winners(scores if threshold == HALF else scores - score_at(method, threshold))
