"""The outline: the lessons of the course and the steps of this one, each a way to jump there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from boostviz.ui.shell.lecture.place import Place
from boostviz.ui.widgets import scaled_font

_WIDTH_IN_LINES = 28


def _add(menu: QMenu, text: str, current: bool, go: Callable[[], None]) -> None:
    metrics = menu.fontMetrics()
    text = " ".join(text.split())  # A tab would begin the column of shortcuts.
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, _WIDTH_IN_LINES * metrics.height())
    action = menu.addAction(text.replace("&", "&&"))
    action.triggered.connect(lambda: go())
    if current:
        action.setCheckable(True)
        action.setChecked(True)
        menu.setActiveAction(action)


def _add_steps(menu: QMenu, place: Place, go: Callable[[Place], None]) -> None:
    for at, step in enumerate(place.lesson.steps):
        text = f"Predict: {step.text}" if step.question else step.text
        _add(menu, f"{at + 1}. {text}", at == place.at, partial(go, replace(place, at=at)))


def fill_outline(menu: QMenu, place: Place, go: Callable[[Place], None]) -> None:
    if not place.course:
        _add_steps(menu, place, go)
        return

    def begin(chapter: int) -> None:
        go(Place.in_course(place.course, chapter))

    steps = menu.addMenu("Steps of this lesson")
    steps.setFont(menu.font())
    _add_steps(steps, place, go)
    for chapter, script in enumerate(place.course):
        if script.part:
            heading = menu.addAction(script.part.replace("&", "&&"))
            heading.setFont(scaled_font(menu.font(), 0.9, bold=True))
            heading.setEnabled(False)
        _add(menu, f"{chapter + 1}. {script.title}", chapter == place.chapter, partial(begin, chapter))
