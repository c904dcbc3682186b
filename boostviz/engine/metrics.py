"""How good a set of scores is."""

import numpy as np

from boostviz.engine.layout import SCORE_TIE


def confusion(labels: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    """Counts as true class × predicted class."""
    cells = labels.astype(np.int64) * classes + predicted
    return np.bincount(cells, minlength=classes * classes).reshape(classes, classes)


def roc(score: np.ndarray, positive: np.ndarray) -> tuple[np.ndarray, np.ndarray, float] | None:
    """False and true positive rates, and the area under them, with tied scores counted as half."""
    score = np.rint(score / SCORE_TIE)
    hits, misses = np.sort(score[positive]), np.sort(score[~positive])
    if not len(hits) or not len(misses):
        return None
    both = np.concatenate([hits, misses])
    order = np.argsort(both, kind="stable")  # This only merges the two rising runs.
    rising = both[order]
    below = np.flatnonzero(np.append(True, rising[1:] > rising[:-1]))[::-1]  # rows under each distinct score
    hits_below = np.append(0, np.cumsum(order < len(hits)))[below]
    true = np.append(0, 1 - hits_below / len(hits))
    false = np.append(0, 1 - (below - hits_below) / len(misses))
    return false, true, float(np.trapezoid(true, false))
