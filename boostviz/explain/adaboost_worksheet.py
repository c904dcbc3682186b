"""A worksheet on AdaBoost, and its key, in fractions."""

from collections.abc import Callable
from itertools import count

import numpy as np

from boostviz.engine.resampling import look_up
from boostviz.explain import pool
from boostviz.explain.candidates import search
from boostviz.explain.draws import draw_of, resamples
from boostviz.explain.exact import exact_round
from boostviz.explain.frame import Frame
from boostviz.explain.markup import as_html
from boostviz.explain.sheets import Field, Sheet, rounds_sheet, weights_sheet
from boostviz.explain.wording import count_of
from boostviz.explain.worksheet_parts import (
    GAP,
    NEW_PAGE,
    heading,
    key_heading,
    paragraph,
    picture,
    points_table,
    round_page,
    text_field,
    thresholds_text,
)

_LINES_ON_A_PAGE = 17  # of tables, below the picture
_RULE_LETTERS = 50
_NUMBER_LETTERS = 14


def suits(frame: Frame) -> bool:
    settings = frame.document.settings
    described = settings.learner in _RULES and len(frame.dataset.classes) == 2
    return settings.split_by == "error" and described and has_round(frame, 1)


def has_round(frame: Frame, round: int) -> bool:
    """Whether it can be worked in fractions."""
    return exact_round(frame, round) is not None


def _blank(title: str) -> Field:
    return Field(title, lambda _: "", lambda: np.empty(0))


def _stump_rules(frame: Frame) -> str:
    return (
        f"The thresholds are {thresholds_text(frame, 'class')}. "
        "In a tie, take the first feature, then the lowest threshold, then the positive class above."
    )


def _pool_rules(frame: Frame) -> str:
    best = "the ε furthest from ½" if frame.method.reverses else "the least ε"
    return f"Each round takes the listed classifier with {best}. In a tie, take the first."


_PAIR_TIES = "In a tie, take the pair whose first point comes first in the table, then likewise its second"
# By the settings' learner: which candidates there are, and which wins a tie.
_RULES: dict[str, Callable[[Frame], str]] = {
    "stump": _stump_rules,
    "pool": _pool_rules,
    "line": lambda _: (
        "A line runs from one of the points through another, and may say either class on its left, "
        "seen in that direction. Points on the line count as on its left. "
        f"{_PAIR_TIES}, then the positive class on the left."
    ),
    "circle": lambda _: (
        "A circle has one of the points as its centre and a second on its edge, and may say either class "
        f"inside. Points on the edge count as inside. {_PAIR_TIES}, then the positive class inside."
    ),
}


def _task(start: Frame, rounds: int) -> str:
    dataset = start.dataset
    alpha = "½ ln((1 − ε)/ε)" if start.view.half_alpha else "ln((1 − ε)/ε)"
    weights = f"Every weight starts at 1/{len(dataset.train)}"
    if start.document.start_rows.weights is not None:
        weights = "The weights start as in the table"
    if not dataset.is_pool:
        weights += f", and “{start.class_name(1)}” is the positive class"
    return (
        f"Run {count_of(rounds, 'round')} of Discrete AdaBoost with {start.noun}s. {weights}. "
        f"{_RULES[start.document.settings.learner](start)} "
        f"A {start.noun} counts with α = {alpha}. Give ε and the weights as fractions. "
        "Z is the sum of the new weights before they are scaled to add up to 1, "
        "and Train is the share of the points that the vote so far gets wrong."
    )


def _weights_title(frame: Frame) -> str:
    return f"w after round {frame.round}"


def _draws_text(frame: Frame) -> str:
    """The random numbers where there are any, since the rows that they draw would hint at the weights."""
    draw = draw_of(frame)
    assert draw
    if draw.numbers is None:
        return "rows " + ", ".join(map(frame.dataset.row_name, draw.rows))
    weights = frame.weights_before[frame.document.start_rows.weights_or_ones > 0]
    drawn = look_up(draw.numbers, weights)
    # As short as they can be and still draw the same rows.
    places = next(p for p in count(2) if np.array_equal(look_up(draw.numbers.round(p), weights), drawn))
    return ", ".join(f"{number:.{places}f}" for number in draw.numbers)


def _resampling(rounds: list[Frame]) -> str:
    if not resamples(rounds[0]):
        return ""
    fields = [
        text_field("Round", [str(frame.round) for frame in rounds]),
        text_field("Draws", [_draws_text(frame) for frame in rounds]),
    ]
    rules = (
        f"Each round draws a new table, and finds its {rounds[0].noun} as if those rows were the data. "
        "Its ε comes from the weights of all rows. "
        "A number draws the first row whose cumulative weight reaches it."
    )
    return paragraph(rules) + GAP + as_html(Sheet(len(rounds), fields))


def worksheet_html(frames: list[Frame], title: str) -> str:
    start, *rounds = frames
    is_long = resamples(start) or len(start.dataset.train) + len(rounds) > _LINES_ON_A_PAGE
    number, *asked = rounds_sheet(start, by_hand=True).fields
    # Empty columns would all be as narrow as their titles, and a rule takes the most writing.
    blanks = [
        _blank(field.title.center(_NUMBER_LETTERS if field.numeric else _RULE_LETTERS, "\N{NO-BREAK SPACE}"))
        for field in asked
    ]
    return "".join(
        [
            heading(title),
            paragraph(_task(start, len(rounds))),
            picture(start),
            points_table(start, [_blank(_weights_title(frame)) for frame in rounds]),
            f"<div {NEW_PAGE}>&nbsp;</div>" if is_long else "",
            _resampling(rounds),
            GAP,
            as_html(Sheet(len(rounds), [number, *blanks])),
        ]
    )


def _ties(frame: Frame) -> str:
    if frame.dataset.is_pool and not frame.document.settings.bootstrap:
        return f" {tied} classifiers tie." if (tied := pool.ties(frame)) > 1 else ""
    if not frame.family.has_candidates:
        return ""
    ties = search(frame, list(range(len(frame.dataset.features)))).ties
    return f" {ties} candidates tie for the least error." if ties > 1 else ""


def _drawn_rows(frame: Frame) -> str:
    draw = draw_of(frame)
    return f" The drawn rows are {', '.join(map(frame.dataset.row_name, draw.rows))}." if draw else ""


def key_html(frames: list[Frame], title: str) -> str:
    """First the worksheet's tables filled in, to mark by. Then a page on each round."""
    start, *rounds = frames
    weights = [
        text_field(_weights_title(frame), [str(weight) for weight in exact.after])
        for frame in rounds
        if (exact := exact_round(frame))
    ]
    parts = [
        key_heading(start, title),
        points_table(start, weights),
        GAP,
        as_html(Sheet(len(rounds), rounds_sheet(start, by_hand=True).fields)),
    ]
    for frame in rounds:
        parts += [
            round_page(frame, title, _ties(frame) + _drawn_rows(frame)),
            GAP,
            as_html(weights_sheet(frame)),
        ]
    return "".join(parts)
