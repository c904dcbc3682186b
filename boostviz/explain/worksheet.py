"""A worksheet: an exercise with blank tables, and its answer key. Each kind of boosting has its own text."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.document.work import Page
from boostviz.explain import adaboost_worksheet, gradient_worksheet
from boostviz.explain.frame import Frame

MOST_ROWS, MOST_ROUNDS = 20, 5
_MOST_CLASSIFIERS = 24


class _Kind(NamedTuple):
    suits: Callable[[Frame], bool]
    has_round: Callable[[Frame, int], bool]
    worksheet_html: Callable[[list[Frame], str], str]
    key_html: Callable[[list[Frame], str], str]


def _kind(frame: Frame) -> _Kind:
    text = gradient_worksheet if frame.method.fits_residuals else adaboost_worksheet
    return _Kind(text.suits, text.has_round, text.worksheet_html, text.key_html)


def suits_worksheet(frame: Frame) -> bool:
    settings, dataset = frame.document.settings, frame.dataset
    most_features = _MOST_CLASSIFIERS if dataset.is_pool else 8
    small = len(dataset.train) <= MOST_ROWS and len(dataset.features) <= most_features
    return small and not settings.family.is_grown and not settings.trim and _kind(frame).suits(frame)


def worksheet_frames(frame: Frame) -> list[Frame]:
    """Round 0, then the rounds that are asked for."""
    document = replace(frame.document, choices={})  # The key answers the exercise, not the user's own stumps.
    frame = replace(frame, document=document, run=document.train())
    view = View(frame.view.x, frame.view.y, half_alpha=frame.view.half_alpha, plane=True)
    return [
        replace(frame, round=t, phase=REWEIGHT, view=view)
        for t in range(MOST_ROUNDS + 1)
        if not t or _kind(frame).has_round(frame, t)
    ]


def worksheet_html(frames: list[Frame], title: str) -> str:
    return _kind(frames[0]).worksheet_html(frames, title)


def key_html(frames: list[Frame], title: str) -> str:
    return _kind(frames[0]).key_html(frames, title)


def student_page(frames: list[Frame], title: str) -> Page:
    """The exercise with no model, and with no seed from which to write its key."""
    start = frames[0]
    settings = start.document.settings.changed(rounds=len(frames) - 1)
    document = Document(replace(start.dataset, name=title), settings)
    return Page(document, replace(start.view, future=False, checking=True))
