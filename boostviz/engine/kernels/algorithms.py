"""What sets the algorithms apart: the values of a learner's leaves, and how they change the weights."""

import math

import numpy as np

from boostviz.engine.layout import (
    CHANCE,
    DISCRETE,
    GENTLE,
    LEAF,
    LOGIT,
    LOGIT_CLAMP,
    LOGIT_WEIGHT_FLOOR,
    OPPOSED,
    PERFECT,
    PERFECT_ERROR,
    REAL,
    RUNNING,
    Recipe,
)
from boostviz.jit import finite_helper, helper


@finite_helper
def logit_masses(odds: np.ndarray, weight: np.ndarray, counter: np.ndarray) -> float:
    """Write LogitBoost's weight w and response z as two class masses, and return Σw.

    With masses w(1 ± z/clamp)/2, least squares on z picks the cut that Gini picks, so one search serves.
    """
    mass = 0.0
    for i in range(len(odds)):
        right = 1 / (1 + odds[i])
        w = max(odds[i] * right * right, LOGIT_WEIGHT_FLOOR)
        lean = min(1 + odds[i], LOGIT_CLAMP) / LOGIT_CLAMP
        weight[i], counter[i] = w * (1 + lean) / 2, w * (1 - lean) / 2
        mass += w
    return mass


@helper
def _choose_votes(recipe: Recipe, sums: np.ndarray, split: bool, tolerance: float, vote: np.ndarray) -> None:
    for m in range(len(vote)):
        best = 0
        for k in range(1, sums.shape[1]):
            if sums[m, k] > sums[m, best] * (1 + recipe.tolerance):
                best = k
        vote[m] = best
    if recipe.criterion == OPPOSED and split:
        vote[2] = sums[1, 1] + sums[2, 0] <= sums[1, 0] + sums[2, 1] + tolerance
        vote[1] = 1 - vote[2]


@helper
def fit_leaves(
    recipe: Recipe,
    own: np.ndarray,
    counter: np.ndarray,
    feature: np.ndarray,
    given: bool,
    earlier: float,
    vote: np.ndarray,
    value: np.ndarray,
    factor: np.ndarray,
) -> tuple[int, float, float, float]:
    """Set each leaf's vote, value and weight factors from its masses per class.

    Returns (how the booster goes on, ε, α, Z). `earlier` is the sum of the earlier rounds' |α|.
    A learner that the user has `given` is kept even where it does not help.
    """
    nodes, classes = own.shape
    mass = 0.0
    for m in range(nodes):
        for k in range(classes):
            mass += own[m, k] + counter[m, k]
    tolerance = recipe.tolerance * mass

    alpha = edge = 0.0
    if recipe.algorithm != DISCRETE:
        for m in range(nodes):
            plus, minus = own[m, 1] + counter[m, 0], own[m, 0] + counter[m, 1]
            if plus + minus == 0:
                fitted = 0.0
            elif recipe.algorithm == REAL:
                fitted = math.log((plus / mass + recipe.smoothing) / (minus / mass + recipe.smoothing)) / 2
            else:
                fitted = (
                    (plus - minus) / (plus + minus) * (1.0 if recipe.algorithm == GENTLE else LOGIT_CLAMP / 2)
                )
            value[m], vote[m] = recipe.rate * fitted, fitted > 0
            alpha, edge = max(alpha, abs(value[m])), max(edge, abs(plus - minus))
    elif not (given and classes == 2):
        _choose_votes(recipe, own, feature[0] != LEAF, tolerance, vote)

    wrong = right = 0.0
    for m in range(nodes):
        for k in range(classes):
            if k == vote[m]:
                right += own[m, k] + counter[m, k]
            else:
                wrong += own[m, k] + counter[m, k]
    error = wrong / mass
    # Weights have a floor above 0, so an error of 0 means no mistake, never an underflow.
    state = PERFECT if wrong == 0 and (recipe.algorithm == DISCRETE or earlier == 0) else RUNNING

    if recipe.algorithm == DISCRETE:
        edge = (right * (classes - 1) - wrong) / classes
        odds = right / wrong if wrong > 0 and right > 0 else PERFECT_ERROR ** (1.0 if wrong > 0 else -1.0)
        alpha = recipe.rate * math.log(odds * (classes - 1)) / (2 if classes == 2 else 1)
        if wrong == 0:
            alpha += earlier  # A perfect learner outvotes all that came before it.
        for m in range(nodes):
            reached = m == 0 or feature[(m - 1) // 2] != LEAF
            is_leaf = reached and feature[m] == LEAF
            value[m] = (-alpha if classes == 2 and vote[m] == 0 else alpha) * is_leaf
    if edge <= tolerance and not given:
        state = CHANCE

    normaliser = 0.0
    for m in range(nodes):
        for k in range(classes):
            if classes > 2:
                exponent = 0.0 if k == vote[m] else alpha
            else:
                exponent = (value[m] if k == 0 else -value[m]) * (2 if recipe.algorithm == LOGIT else 1)
            factor[m, k] = math.exp(min(exponent, 600.0))
            normaliser += own[m, k] * factor[m, k]
    return state, error, alpha, normaliser / mass
