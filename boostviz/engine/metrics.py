"""How good a set of scores is."""

import numpy as np

from boostviz.engine.rounding import SCORE_TIE


def confusion(
    labels: np.ndarray, predicted: np.ndarray, classes: int, weights: np.ndarray | None
) -> np.ndarray:
    """Rows, or their weights, as true class × predicted class."""
    cells = labels.astype(np.int64) * classes + predicted
    return np.bincount(cells, weights, classes * classes).reshape(classes, classes)


def roc(
    score: np.ndarray, positive: np.ndarray, weights: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, float] | None:
    """False and true positive rates, and the area under them, with tied scores counted as half."""
    score = np.rint(score / SCORE_TIE)
    if weights is None:
        hits = np.sort(score[positive])
        score = np.concatenate([hits, np.sort(score[~positive])])
        order = np.argsort(score, kind="stable")  # This only merges the two rising runs.
        hit = order < len(hits)
        miss = ~hit
    else:
        order = np.argsort(score)
        hit, miss = (weights * positive)[order], (weights * ~positive)[order]
    if not hit.any() or not miss.any():
        return None
    rising = score[order]
    below = np.flatnonzero(np.append(True, rising[1:] > rising[:-1]))[::-1]  # rows under each distinct score
    false, true = (
        np.append(0, 1 - np.append(0, np.cumsum(part))[below] / part.sum()) for part in (miss, hit)
    )
    return false, true, float(np.trapezoid(true, false))
