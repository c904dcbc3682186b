"""A round's draws as tables: the cumulative weights, and the rows that were drawn by them."""

import numpy as np

from boostviz.engine.resampling import Draw
from boostviz.explain.draws import draw_of, typed_draws
from boostviz.explain.exact import exact_round
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import (
    Sheet,
    feature_fields,
    number_field,
    picked,
    row_fields,
    whole,
    with_fractions,
)
from boostviz.explain.wording import count_of

_MOST_FEATURES = 20


def cumulative_sheet(frame: Frame) -> Sheet:
    draw = draw_of(frame)
    if draw is None:
        return Sheet(0, [])
    exact = exact_round(frame)
    weights = number_field("Weight", lambda: frame.weights_before, about="The weight going into this round")
    # In decimals, since they are compared with the random numbers.
    sums = number_field(
        "Cumulative",
        lambda: np.cumsum(frame.weights_before),
        about="A random number draws the first row whose cumulative weight reaches it",
    )
    times = number_field("Drawn", lambda: draw.counts, _times, "How often the row was drawn")
    weights = with_fractions(weights, lambda row: exact.before[row] if exact else None)
    return Sheet(draw.population, [*row_fields(frame), weights, sums, times])


def _times(count: float) -> str:
    return f"{whole(count)}×" if count else ""


def drawn_sheet(frame: Frame) -> Sheet:
    draw = draw_of(frame)
    if draw is None:
        return Sheet(0, [])
    fields = [number_field("Draw", lambda: np.arange(1, len(draw.rows) + 1), whole)]
    if (numbers := draw.numbers) is not None:
        fields.append(number_field("Number", lambda: numbers, about="The random number, from 0 to 1"))
    features = [] if frame.dataset.is_pool else feature_fields(frame)[:_MOST_FEATURES]
    about_rows = [*row_fields(frame), *features]
    return Sheet(len(draw.rows), [*fields, *(picked(field, draw.rows) for field in about_rows)])


def draw_summary(frame: Frame, draw: Draw) -> str:
    source = "Your" if typed_draws(frame) else "The"
    reached = f"{np.count_nonzero(draw.counts):,} of {count_of(draw.population, 'row')}"
    sentences = [f"{source} {len(draw.rows):,} draws hit {reached}."]
    if draw.attempt > 1:
        sentences.append(f"This is try {draw.attempt}: no earlier one beat chance.")
    if frame.chosen_by_user:
        sentences.append(f"Your own {frame.noun} ignores them.")
    return " ".join(sentences)
