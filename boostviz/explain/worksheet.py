"""The text of a worksheet: an exercise with blank tables, and its answer key."""

from dataclasses import replace
from html import escape

import numpy as np

from boostviz.document.view import REWEIGHT, View
from boostviz.explain.candidates import search
from boostviz.explain.exact import exact_round
from boostviz.explain.formula import formula_text
from boostviz.explain.frame import Frame
from boostviz.explain.markup import as_html
from boostviz.explain.narration import narrate
from boostviz.explain.sheets import Field, Sheet, feature_fields, rounds_sheet, row_fields, weights_sheet
from boostviz.explain.wording import count_of

MOST_ROWS, MOST_ROUNDS = 20, 5
_NEW_PAGE = 'style="page-break-before: always"'


def suits_worksheet(frame: Frame) -> bool:
    settings, dataset = frame.document.settings, frame.dataset
    small = len(dataset.train) <= MOST_ROWS and len(dataset.features) <= 8 and len(dataset.classes) == 2
    plain = settings.split_by == "error" and frame.family.has_candidates and not settings.trim
    return small and plain and exact_round(frame, 1) is not None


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


def _candidates(frame: Frame) -> str:
    kind, *numbers = frame.document.settings.thresholds.split(":")
    if kind == "steps":
        return f"min + k·(max − min)/{numbers[0]} of each feature, for k = −1 … {numbers[0]}"
    if kind == "grid":
        return "the values from {} up to but without {}, in steps of {}".format(*numbers)
    return "the midpoints between neighbouring values; a stump may also say one class everywhere"


def worksheet_html(frames: list[Frame]) -> str:
    """The picture of round t is the image named “round:t”."""
    start, count, rounds = frames[0], len(frames[0].dataset.train), len(frames) - 1
    alpha = "½ ln((1 − ε)/ε)" if start.view.half_alpha else "ln((1 − ε)/ε)"
    names = row_fields(start)
    summary = rounds_sheet(start, by_hand=True).fields
    weights = [_blank(f"w after round {t}") for t in range(1, rounds + 1)]
    opening = f"Every weight starts at 1/{count}"
    if start.dataset.train.weights is not None:
        opening = "The weights start as in the table"
        weights.insert(0, weights_sheet(start).fields[-1])
    parts = [
        f"<h2>AdaBoost by hand: {escape(start.dataset.name)}</h2>",
        f"<p>Run {count_of(rounds, 'round')} of Discrete AdaBoost with stumps. "
        f"{opening}, "
        f"and “{escape(start.class_name(1))}” is the positive class. The thresholds "
        f"are {escape(_candidates(start))}. "
        "In a tie, take the first feature, then the lowest threshold, then the positive class above. "
        f"A stump counts with α = {alpha}. Give ε and the weights as fractions.</p>",
        '<p align="center"><img src="round:0"></p>',
        as_html(Sheet(count, [names[0], *feature_fields(start), names[1], *weights])),
        "<p>&nbsp;</p>",
        as_html(Sheet(rounds, [summary[0], *(_blank(field.title) for field in summary[1:])])),
    ]
    for frame in frames[1:]:
        narration, ties = narrate(frame), search(frame, list(range(len(frame.dataset.features)))).ties
        tied = f" {ties} candidates tie for the least error." if ties > 1 else ""
        parts += [
            f"<h2 {_NEW_PAGE}>Answer key: round {frame.round}</h2>",
            f"<p>{escape(narration.sentence)}{tied}</p>",
            *(f"<p>{escape(formula_text(formula))}</p>" for formula in narration.formulas),
            f'<p align="center"><img src="round:{frame.round}"></p>',
            as_html(weights_sheet(frame)),
        ]
    return "".join([*parts, "<h3>All rounds</h3>", as_html(Sheet(rounds, summary))])
