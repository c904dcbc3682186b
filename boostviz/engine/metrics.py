"""How good a set of scores is."""

from typing import NamedTuple

import numpy as np

from boostviz.engine.rounding import SCORE_TIE


def confusion(
    labels: np.ndarray, predicted: np.ndarray, classes: int, weights: np.ndarray | None
) -> np.ndarray:
    """Rows, or their weights, as true class × predicted class."""
    cells = labels.astype(np.int64) * classes + predicted
    return np.bincount(cells, weights, classes * classes).reshape(classes, classes)


class Ranking(NamedTuple):
    """What happens as ever more rows are called positive: none at first, then those of each next score."""

    false_rates: np.ndarray
    true_rates: np.ndarray  # also called recall
    area: float  # under the ROC curve, with tied scores counted as half
    scores: np.ndarray  # the distinct ones, falling
    positive_share: float

    @property
    def precisions(self) -> np.ndarray:
        """The share of positives among the rows called so; 1 where there are none."""
        hits = self.true_rates * self.positive_share
        called = hits + self.false_rates * (1 - self.positive_share)
        return np.divide(hits, called, out=np.ones(len(hits)), where=called > SCORE_TIE)


def roc(score: np.ndarray, positive: np.ndarray, weights: np.ndarray | None = None) -> Ranking | None:
    """None unless there are rows of both kinds."""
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
    share = float(hit.sum() / (hit.sum() + miss.sum()))
    return Ranking(false, true, float(np.trapezoid(true, false)), rising[below] * SCORE_TIE, share)
