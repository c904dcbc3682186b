"""What each learner says of one place, and what comes of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from boostviz.engine.decision import decide
from boostviz.engine.target import winners
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import Field, Sheet, number_field, places_of, whole
from boostviz.explain.wording import percent, signed


def _running_fields(
    frame: Frame, title: str, added: np.ndarray, running: np.ndarray, show: Callable[[float], str]
) -> tuple[int, list[Field]]:
    """The rows and the columns. `running` is from round 0, which gets a row if it has an F₀."""
    first = 0 if frame.has_residuals else 1
    steps = np.append(np.nan, added)
    return len(running) - first, [
        number_field("Round", lambda: np.arange(first, len(running)), whole),
        number_field("Adds", lambda: steps[first:], show),
        number_field(title, lambda: running[first:], frame.unit.text if frame.dataset.has_numbers else show),
    ]


def _verdict(frame: Frame, scores: np.ndarray, score_text: str) -> str:
    """The class that `predict` gives, and why."""
    threshold = frame.document.threshold
    decided = int(decide(frame.method, scores, threshold)[0])
    chances = frame.method.probabilities(scores)[:, 0].tolist()
    name = frame.class_name(decided)
    if not frame.document.has_own_threshold:
        return f"{name}, with score {score_text} and probability {percent(chances[decided])}"
    side = "above" if decided else "not above"
    return (
        f"{name}, as P({frame.class_name(1)}) = {percent(chances[1])} is {side} the threshold {threshold:g}"
    )


def probe_sheet(frame: Frame, row: np.ndarray) -> tuple[Sheet, str]:
    """Each learner's say so far, and the verdict in words.

    Of several boosters, the learners are those of the class that wins there.
    """
    model = frame.model.window(0, frame.voted)
    added, votes = model.says(row)
    running = np.cumsum(np.vstack([model.start, added]), axis=0)
    if frame.dataset.has_numbers:
        sheet = Sheet(*_running_fields(frame, "Prediction", added[:, 0], running[:, 0], frame.unit.signed))
        return sheet, frame.unit.text(running[-1, 0])
    winner = int(winners(running[-1][:, None])[0])
    output = winner if model.outputs > 1 else 0
    booster = winner if model.boosters > 1 else 0
    as_winner = replace(frame, view=replace(frame.view, booster=booster))
    scale, show = frame.scale, partial(signed, places=places_of(frame))

    def said(t: int) -> str:
        return as_winner.vote_name(int(votes[t, booster])) if t < model.lengths[booster] else "stopped"

    count, fields = _running_fields(
        frame, "Score", scale * added[:, output], scale * running[:, output], show
    )
    if not frame.has_residuals:  # A leaf of residuals corrects the score, and names no class.
        fields.insert(1, Field(f"{frame.noun.title()} says", said, lambda: votes[:, booster], numeric=False))
    verdict = _verdict(frame, running[-1][:, None], show(scale * float(running[-1, output])))
    return Sheet(count, fields), verdict if count else "No vote yet"
