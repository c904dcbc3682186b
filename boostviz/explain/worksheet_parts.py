"""The pieces of HTML that every worksheet and key is made of."""

from collections.abc import Sequence
from html import escape

import numpy as np

from boostviz.datasets.label_kinds import label_text
from boostviz.datasets.typed import weight_text
from boostviz.explain.formula import formula_text
from boostviz.explain.frame import Frame
from boostviz.explain.markup import as_html
from boostviz.explain.narration import narrate
from boostviz.explain.sheets import Field, Sheet, feature_fields, row_fields, weights_sheet

GAP = "<div>&nbsp;</div>"
NEW_PAGE = 'style="page-break-before: always"'


def text_field(title: str, texts: Sequence[str]) -> Field:
    return Field(title, texts.__getitem__, lambda: np.arange(len(texts)), numeric=False)


def thresholds_text(frame: Frame, said: str) -> str:
    kind, *numbers = frame.document.settings.thresholds.split(":")
    if kind == "steps":
        return f"min + k·(max − min)/{numbers[0]} of each feature, for k = −1 … {numbers[0]}"
    if kind == "grid":
        return "the values from {} up to but without {}, in steps of {}".format(*numbers)
    return f"the midpoints between neighbouring values; a stump may also say one {said} everywhere"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def picture(frame: Frame) -> str:
    """The picture of round t is the image named “round:t”."""
    return f'<p align="center"><img src="round:{frame.round}"></p>'


def points_table(start: Frame, asked: list[Field]) -> str:
    name, *label = row_fields(start)
    if start.dataset.has_numbers:  # A student needs every digit.
        label = [text_field(start.dataset.label, list(map(label_text, start.dataset.train.labels)))]
    given = [name] if start.dataset.is_pool else [name, *feature_fields(start, 15), *label]
    if start.document.start_rows.weights is not None:
        given.append(_starting_weights(start))
    return GAP + as_html(Sheet(len(start.dataset.train), [*given, *asked]))


def _starting_weights(start: Frame) -> Field:
    """AdaBoost scales them to sum to 1. Against λ, they count as they were given."""
    if start.method.fits_residuals:
        return text_field(
            "Weight", list(map(weight_text, start.document.start_rows.weights_or_ones.tolist()))
        )
    return weights_sheet(start).fields[-1]


def heading(title: str) -> str:
    return f'<h2>{escape(title)}</h2><div align="right">Name: {"_" * 40}</div>'


def key_heading(start: Frame, title: str) -> str:
    return f"<h2>{escape(title)}: answer key</h2>" + paragraph(f"Data: {start.dataset.name}")


def round_page(frame: Frame, title: str, remark: str = "") -> str:
    """The top of a round's page in a key."""
    narration = narrate(frame)
    return "".join(
        [
            f"<h3 {NEW_PAGE}>{escape(title)}: round {frame.round}</h3>",
            paragraph(narration.sentence + remark),
            *(paragraph(formula_text(formula)) for formula in narration.formulas),
            picture(frame),
        ]
    )
