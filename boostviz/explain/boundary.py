"""Where the plots part two classes: at the score of the decision threshold."""

from dataclasses import replace

from boostviz.engine.decision import score_at
from boostviz.engine.model import Model
from boostviz.explain.frame import Frame


def boundary_score(frame: Frame) -> float:
    return score_at(frame.method, frame.document.threshold)


def boundary_name(frame: Frame) -> str:
    score = f"{frame.boundary:.3g}".replace("-", "−")
    return f"threshold {frame.document.threshold:g}, at F = {score}"


def deciding_vote(frame: Frame) -> Model:
    """The vote so far, with its scores measured from the boundary."""
    vote = frame.model.window(0, frame.voted)
    return replace(vote, start=vote.start - boundary_score(frame))
