"""Where the plots part two classes: at the score of the decision threshold."""

from dataclasses import replace

import numpy as np

from boostviz.engine.decision import decide, score_at
from boostviz.engine.model import Model
from boostviz.explain.frame import Frame


def boundary_score(frame: Frame) -> float:
    document = frame.document
    return score_at(frame.method, document.threshold) if document.has_own_threshold else 0.0


def boundary_name(frame: Frame) -> str:
    score = f"{frame.scale * boundary_score(frame):.3g}".replace("-", "−")
    return f"threshold {frame.document.threshold:g}, at F = {score}"


def deciding_vote(frame: Frame) -> Model:
    """The vote so far, with its scores measured from the boundary."""
    vote = frame.model.window(0, frame.voted)
    return replace(vote, start=vote.start - boundary_score(frame))


def decided(frame: Frame, test: bool) -> np.ndarray:
    """Each row's class at the decision threshold."""
    if frame.document.has_own_threshold:
        return decide(frame.method, frame.scores(test), frame.document.threshold)
    return frame.predicted_test if test else frame.predicted
