"""Gradient descent on the exponential loss, which knows nothing of AdaBoost's formulas."""

import numpy as np
from scipy.optimize import brentq


def negative_gradient(y, F):
    """By differences."""
    return (np.exp(-y * (F - 1e-6)) - np.exp(-y * (F + 1e-6))) / 2e-6


def best_step(y, F, says):
    return brentq(lambda step: negative_gradient(y, F + step * says) @ says, -5, 5)


def descend(columns, y, rounds):
    """The scores after fitting stumps that say ±1 to the gradients, by least squares."""
    stumps = [
        np.where(column > value, sign, -sign)
        for column in columns
        for value in np.unique(column)
        for sign in (1, -1)
    ]
    F = np.zeros(len(y))
    for _ in range(rounds):
        gradient = negative_gradient(y, F)
        says = min(stumps, key=lambda stump: round(((gradient - stump) ** 2).sum(), 6))
        F = F + best_step(y, F, says) * says
    return F
