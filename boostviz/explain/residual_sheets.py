"""The rows under gradient boosting: one round's residuals, all rounds', and the largest."""

from dataclasses import replace

import numpy as np

from boostviz.engine.losses import Squared
from boostviz.explain import fit
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import (
    ESSENTIAL,
    EXTRA,
    USEFUL,
    Field,
    Sheet,
    first_rows,
    number_field,
    row_fields,
)
from boostviz.explain.weight_sheets import every_round


def _label_field(frame: Frame) -> Field:
    if frame.dataset.has_numbers:
        return replace(row_fields(frame)[1], title="y", about=frame.dataset.label, priority=ESSENTIAL)
    about = f"+1 is {frame.vote_name(1)}"
    return number_field("y", lambda: frame.targets * 2.0 - 1, lambda y: "+1" if y > 0 else "−1", about)


def _residual_field(frame: Frame, round: int, title: str) -> Field:
    about = f"The negative gradient of the loss, which round {round + 1} fits"
    return number_field(title, lambda: frame.residuals_at(round), fit.residual_unit(frame).signed, about)


def residuals_sheet(frame: Frame) -> Sheet:
    """From the scores before this round to those after it."""
    if not frame.run:
        return Sheet(0, [])
    unit, learner = frame.unit, frame.learner
    before = max(frame.round - 1, 0)
    fields = [
        row_fields(frame)[0],
        _label_field(frame),
        number_field("F before" if learner else "F", lambda: frame.scores_at(before), unit.text),
        _residual_field(frame, before, "Residual"),
    ]
    if frame.dataset.has_numbers and not isinstance(fit.before(frame).method.objective, Squared):
        misses = number_field(
            "y − F", lambda: frame.dataset.train.labels - frame.scores_at(before), unit.signed
        )
        fields.insert(3, replace(misses, about="The leaves are worked out from these", priority=EXTRA))
    if learner:
        fields += [
            number_field(
                "Leaf" if frame.method.rate == 1 else f"{frame.method.rate:g} · leaf",
                lambda: learner.values_at(frame.leaves(frame.rows(test=False), learner)),
                unit.signed,
                f"What this round's {frame.noun} adds",
                USEFUL,
            ),
            number_field("F after", lambda: frame.scores_at(frame.round), unit.text, priority=USEFUL),
        ]
    return Sheet(len(frame.dataset.train), fields)


def all_residuals_sheet(frame: Frame, rounds: range | None = None) -> Sheet:
    if not frame.run:
        return Sheet(0, [])
    fields = [
        _residual_field(frame, round, f"After {round}" if round else "Start")
        for round in rounds or every_round(frame)
    ]
    return Sheet(len(frame.dataset.train), [row_fields(frame)[0], *fields])


def largest_misses_sheet(frame: Frame) -> tuple[Sheet, np.ndarray]:
    """The rows whose numbers the sum is furthest from, and their places among the training rows."""
    if not frame.run:
        return Sheet(0, []), np.zeros(0, int)
    misses = frame.dataset.train.labels - frame.predicted
    fields = [
        row_fields(frame)[0],
        _label_field(frame),
        number_field("Predicted", lambda: frame.predicted, frame.unit.text, priority=USEFUL),
        number_field("y − F", lambda: misses, frame.unit.signed),
    ]
    return first_rows(frame, np.abs(misses), fields)
