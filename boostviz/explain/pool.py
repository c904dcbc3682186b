"""What a pool of classifiers shows: each one's ε, those that are dominated, and the vote on each point."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

import numpy as np

from boostviz.datasets.pools import missed_points
from boostviz.document.view import REWEIGHT
from boostviz.engine.learners.pool import best_classifiers
from boostviz.engine.rounding import SCORE_TIE, tie_tolerance
from boostviz.explain.dominance import dominated
from boostviz.explain.exact import exact_weights
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.wording import count_of, number

_MOST_LISTED = 6


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    TIED = "tied"  # which counts as wrong


@dataclass(frozen=True, eq=False)
class Shares:
    """Parts of the whole weight."""

    values: np.ndarray
    exact: list[Fraction] | None

    def text(self, at: int) -> str:
        return str(self.exact[at]) if self.exact else number(float(self.values[at]))


def weights_before(frame: Frame) -> Shares:
    return Shares(frame.weights_before, exact_weights(frame, max(frame.round - 1, 0)))


def weights_after(frame: Frame) -> Shares:
    return Shares(frame.weights_after, exact_weights(frame, frame.round))


def errors_under(frame: Frame, weights: Shares) -> Shares:
    """Each classifier's ε."""
    misses = frame.dataset.train.columns
    if weights.exact is None:
        return Shares(misses @ weights.values, None)
    exact = [sum((weights.exact[point] for point in np.flatnonzero(row)), Fraction(0)) for row in misses]
    return Shares(misses @ weights.values, exact)


@per_frame
def never_picked(frame: Frame) -> np.ndarray:
    """Which classifiers are dominated. If a high ε is as good as a low one, that takes one on each side."""
    misses = frame.dataset.train.columns > 0
    return dominated(misses) & dominated(~misses) if frame.method.reverses else dominated(misses)


def dominance_text(frame: Frame) -> str:
    if frame.method.reverses:
        return "dominated: its ε always lies between two others'"
    return "dominated: it misses all that another does, and more"


def misses_text(frame: Frame, classifier: int) -> str:
    """Such as “B, E”."""
    points = missed_points(frame.dataset, classifier)
    if not points:
        return "no point"
    return ", ".join(points) if len(points) <= _MOST_LISTED else count_of(len(points), "point")


def classifier_in(frame: Frame, round: int) -> int | None:
    learner = frame.run.model.learner(round) if frame.run else None
    return learner.feature if learner else None


def ties(frame: Frame) -> int:
    """How many classifiers this round could have picked."""
    errors = errors_under(frame, weights_before(frame)).values
    return len(best_classifiers(errors, frame.method.reverses, tie_tolerance(len(frame.dataset.train))))


def says_so_far(frame: Frame) -> dict[int, float]:
    """The α of each classifier in the vote, summed over the rounds that picked it."""
    if not frame.run:
        return {}
    picked = frame.model.first_features(0)[: frame.voted]
    sums = frame.scale * np.bincount(picked, frame.model.alpha[: frame.voted, 0])
    return {classifier: float(sums[classifier]) for classifier in np.unique(picked).tolist()}


def outcomes(frame: Frame) -> list[tuple[Outcome, float]]:
    """Of the vote on each point, with its y·F. Empty before there is a vote."""
    if not frame.run or not frame.voted:
        return []
    return [(_outcome(lead), frame.scale * lead) for lead in frame.scores()[0].tolist()]


def _outcome(lead: float) -> Outcome:
    if abs(lead) <= SCORE_TIE:
        return Outcome.TIED
    return Outcome.RIGHT if lead > 0 else Outcome.WRONG


def describe(frame: Frame, classifier: int | None, point: int | None) -> str:
    """A row of the grid, a column, or both."""
    sentences = []
    if classifier is not None and not frame.view.checking:
        name = frame.dataset.features[classifier].name
        error = errors_under(frame, weights_before(frame)).text(classifier)
        sentences.append(f"“{name}” misses {misses_text(frame, classifier)}: ε = {error}.")
        if never_picked(frame)[classifier]:
            sentences.append(f"It is {dominance_text(frame)}.")
    if point is not None:
        weights = weights_after(frame) if frame.phase == REWEIGHT else weights_before(frame)
        sentences.append(f"{frame.dataset.row_name(point)} weighs {weights.text(point)}.")
        if voted := outcomes(frame):
            sentences.append(f"The vote is {voted[point][0]} on it.")
    return " ".join(sentences)
