"""The text of a worksheet: an exercise with blank tables, and its answer key."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from itertools import count

import numpy as np

from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.document.work import Page
from boostviz.engine.resampling import look_up
from boostviz.explain import pool
from boostviz.explain.candidates import search
from boostviz.explain.draws import draw_of, resamples
from boostviz.explain.exact import exact_round
from boostviz.explain.formula import formula_text
from boostviz.explain.frame import Frame
from boostviz.explain.markup import as_html
from boostviz.explain.narration import narrate
from boostviz.explain.sheets import Field, Sheet, feature_fields, rounds_sheet, row_fields, weights_sheet
from boostviz.explain.wording import count_of

MOST_ROWS, MOST_ROUNDS = 20, 5
_MOST_CLASSIFIERS = 24
_LINES_ON_A_PAGE = 17  # of tables, below the picture
_RULE_LETTERS = 50
_NUMBER_LETTERS = 14
_GAP = "<div>&nbsp;</div>"
_NEW_PAGE = 'style="page-break-before: always"'


def suits_worksheet(frame: Frame) -> bool:
    settings, dataset = frame.document.settings, frame.dataset
    most_features = _MOST_CLASSIFIERS if dataset.is_pool else 8
    small = len(dataset.train) <= MOST_ROWS and len(dataset.features) <= most_features
    plain = settings.split_by == "error" and not frame.family.is_grown and not settings.trim
    described = settings.learner in _RULES and len(dataset.classes) == 2
    return small and plain and described and exact_round(frame, 1) is not None


def worksheet_frames(frame: Frame) -> list[Frame]:
    """Round 0, then the rounds that can be worked in fractions."""
    document = replace(frame.document, choices={})  # The key answers the exercise, not the user's own stumps.
    frame = replace(frame, document=document, run=document.train())
    view = View(frame.view.x, frame.view.y, half_alpha=frame.view.half_alpha)
    return [
        replace(frame, round=t, phase=REWEIGHT, view=view)
        for t in range(MOST_ROUNDS + 1)
        if not t or exact_round(frame, t)
    ]


def _blank(title: str) -> Field:
    return Field(title, lambda _: "", lambda: np.empty(0))


def _text_field(title: str, texts: Sequence[str]) -> Field:
    return Field(title, texts.__getitem__, lambda: np.arange(len(texts)), numeric=False)


def _thresholds(frame: Frame) -> str:
    kind, *numbers = frame.document.settings.thresholds.split(":")
    if kind == "steps":
        return f"min + k·(max − min)/{numbers[0]} of each feature, for k = −1 … {numbers[0]}"
    if kind == "grid":
        return "the values from {} up to but without {}, in steps of {}".format(*numbers)
    return "the midpoints between neighbouring values; a stump may also say one class everywhere"


def _stump_rules(frame: Frame) -> str:
    return (
        f"The thresholds are {_thresholds(frame)}. "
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
    if dataset.train.weights is not None:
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


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _picture(frame: Frame) -> str:
    """The picture of round t is the image named “round:t”."""
    return f'<p align="center"><img src="round:{frame.round}"></p>'


def _points_table(start: Frame, weights: list[Field]) -> str:
    name, *label = row_fields(start)
    given = [name] if start.dataset.is_pool else [name, *feature_fields(start, 15), *label]
    if start.dataset.train.weights is not None:
        given.append(weights_sheet(start).fields[-1])
    return _GAP + as_html(Sheet(len(start.dataset.train), [*given, *weights]))


def _weights_title(frame: Frame) -> str:
    return f"w after round {frame.round}"


def _draws_text(frame: Frame) -> str:
    """The random numbers where there are any, since the rows that they draw would hint at the weights."""
    draw = draw_of(frame)
    assert draw
    if draw.numbers is None:
        return "rows " + ", ".join(map(frame.dataset.row_name, draw.rows))
    weights = frame.weights_before[frame.dataset.train.weights_or_ones > 0]
    drawn = look_up(draw.numbers, weights)
    # As short as they can be and still draw the same rows.
    places = next(p for p in count(2) if np.array_equal(look_up(draw.numbers.round(p), weights), drawn))
    return ", ".join(f"{number:.{places}f}" for number in draw.numbers)


def _resampling(rounds: list[Frame]) -> str:
    if not resamples(rounds[0]):
        return ""
    fields = [
        _text_field("Round", [str(frame.round) for frame in rounds]),
        _text_field("Draws", [_draws_text(frame) for frame in rounds]),
    ]
    rules = (
        f"Each round draws a new table, and finds its {rounds[0].noun} as if those rows were the data. "
        "Its ε comes from the weights of all rows. "
        "A number draws the first row whose cumulative weight reaches it."
    )
    return _paragraph(rules) + _GAP + as_html(Sheet(len(rounds), fields))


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
            f"<h2>{escape(title)}</h2>",
            f'<div align="right">Name: {"_" * 40}</div>',
            _paragraph(_task(start, len(rounds))),
            _picture(start),
            _points_table(start, [_blank(_weights_title(frame)) for frame in rounds]),
            f"<div {_NEW_PAGE}>&nbsp;</div>" if is_long else "",
            _resampling(rounds),
            _GAP,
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
        _text_field(_weights_title(frame), [str(weight) for weight in exact.after])
        for frame in rounds
        if (exact := exact_round(frame))
    ]
    parts = [
        f"<h2>{escape(title)}: answer key</h2>",
        _paragraph(f"Data: {start.dataset.name}"),
        _points_table(start, weights),
        _GAP,
        as_html(Sheet(len(rounds), rounds_sheet(start, by_hand=True).fields)),
    ]
    for frame in rounds:
        narration = narrate(frame)
        parts += [
            f"<h3 {_NEW_PAGE}>{escape(title)}: round {frame.round}</h3>",
            _paragraph(narration.sentence + _ties(frame) + _drawn_rows(frame)),
            *(_paragraph(formula_text(formula)) for formula in narration.formulas),
            _picture(frame),
            _GAP,
            as_html(weights_sheet(frame)),
        ]
    return "".join(parts)


def student_page(frames: list[Frame], title: str) -> Page:
    """The exercise with no model, and with no seed from which to write its key."""
    start = frames[0]
    settings = start.document.settings.changed(rounds=len(frames) - 1)
    document = Document(replace(start.dataset, name=title), settings)
    return Page(document, replace(start.view, future=False, checking=True))
