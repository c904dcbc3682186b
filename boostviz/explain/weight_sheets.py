"""Two more tables of the weights: a round's before they are normalised, and many rounds' side by side."""

from dataclasses import replace
from functools import cache

import numpy as np

from boostviz.explain.exact import exact_weights
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import (
    EXTRA,
    Field,
    Sheet,
    number_field,
    row_fields,
    weight_fields,
    weights_sheet,
    with_fractions,
)
from boostviz.explain.wording import number

MOST_WEIGHTS = 2_000_000  # in one table
_MOST_ON_SCREEN = 50  # rounds


def unnormalised_sheet(frame: Frame) -> Sheet:
    learner = frame.learner
    if learner is None:
        return weights_sheet(frame)
    name, *labels = row_fields(frame)
    before, vote, _, after = weight_fields(frame, learner)
    scaled = number_field(
        "Scaled", lambda: frame.weights_after * learner.z, about="The new weight before it is divided by Z"
    )
    fields = [name, *(replace(label, priority=EXTRA) for label in labels), before, vote, scaled, after]
    return Sheet(len(frame.dataset.train), fields)


def normalising_note(frame: Frame) -> str:
    if frame.learner is None:
        return ""
    return f"The scaled weights sum to Z = {number(frame.learner.z, 4)}."


def every_round(frame: Frame) -> range:
    """From 0, the start, to the booster's last."""
    return range(int(frame.model.lengths[frame.booster]) + 1 if frame.run else 1)


def rounds_on_screen(frame: Frame) -> range:
    """All that may be seen, or if they are too many, the stretch that holds this round."""
    rounds = every_round(frame) if frame.view.future else every_round(frame)[: frame.round + 1]
    width = max(min(_MOST_ON_SCREEN + 1, MOST_WEIGHTS // max(len(frame.dataset.train), 1)), 1)
    first = min(frame.round, rounds[-1]) // width * width
    return rounds[first : first + width]


def stretch_note(frame: Frame, rounds: range) -> str:
    last = every_round(frame)[-1]
    return "" if len(rounds) > last else f"After rounds {rounds[0]:,} to {rounds[-1]:,} of {last:,}."


def _after(frame: Frame, round: int) -> Field:
    title = f"After {round}" if round else "Start"
    about = f"The weight going into round {round + 1}"
    fractions = cache(lambda: exact_weights(frame, round))

    def weights() -> np.ndarray:
        return replace(frame, round=round).weights_after

    return with_fractions(
        number_field(title, weights, about=about), lambda row: exact[row] if (exact := fractions()) else None
    )


def all_weights_sheet(frame: Frame, rounds: range | None = None) -> Sheet:
    fields = [_after(frame, round) for round in rounds or every_round(frame)]
    return Sheet(len(frame.dataset.train), [row_fields(frame)[0], *fields])


def fits_one_table(frame: Frame) -> bool:
    return len(every_round(frame)) * len(frame.dataset.train) <= MOST_WEIGHTS
