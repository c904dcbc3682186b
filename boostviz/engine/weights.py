"""A row's weight as a function of its score, so that no round's weights need to be stored."""

import numpy as np

from boostviz.engine.layout import LOGIT_CLAMP, LOGIT_WEIGHT_FLOOR, WEIGHT_FLOOR
from boostviz.engine.model import Model


def targets(model: Model, labels: np.ndarray, booster: int) -> np.ndarray:
    """The labels as one booster sees them: against the rest, 1 for its class and 0 for the others."""
    return (labels == booster).view(np.uint8) if model.boosters > 1 else labels


def support(model: Model, scores: np.ndarray, labels: np.ndarray, booster: int) -> np.ndarray:
    """y·F, or under SAMME the votes for the row's own class."""
    if model.samme:
        return scores[labels, np.arange(len(labels))]
    return scores[booster] * (targets(model, labels, booster).view(np.int8) * 2 - 1)


def logit_odds(support: np.ndarray) -> np.ndarray:
    """exp(−2yF), within a range that the rounds of one batch cannot push to infinity."""
    return np.exp(np.clip(-2 * support, -300, 300))


def logit_responses(support: np.ndarray) -> np.ndarray:
    """y·z, the size of LogitBoost's working response."""
    return np.minimum(1 + logit_odds(support), LOGIT_CLAMP)


def log_weights(model: Model, support: np.ndarray) -> np.ndarray:
    """The logarithm of each weight, before they are scaled to sum to 1."""
    if model.settings.algorithm != "logit":
        return -support
    odds = logit_odds(support)
    return np.log(np.maximum(odds / (1 + odds) ** 2, LOGIT_WEIGHT_FLOOR))


def weights(model: Model, support: np.ndarray) -> np.ndarray:
    result = log_weights(model, support)
    result -= result.max()
    np.maximum(result, np.log(WEIGHT_FLOOR), out=result)
    np.exp(result, out=result)
    result *= 1 / result.sum()
    return result
