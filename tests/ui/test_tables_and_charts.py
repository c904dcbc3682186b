"""Panels by themselves, at the sizes of a card."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton
from shiboken6 import delete

from boostviz.document import catalogue
from boostviz.document.view import REWEIGHT, View
from boostviz.explain.frame import Frame
from boostviz.ui import theme
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import scaled_font


def frame_of(name, round, rounds=8, **view):
    document = catalogue.built_in(name)
    document = document.with_settings(document.settings.changed(rounds=rounds))
    return Frame(document, document.train(), round, REWEIGHT, View(**view))


@pytest.fixture
def card(app, qtbot):
    usual = app.font()
    panels = []

    def show(name, frame, width=400, text=1.0):
        theme.apply("light")
        app.setFont(scaled_font(usual, text))
        panel = panels_for(frame)[name].build(Mock())
        panels.append(panel)
        panel.resize(width, 430)
        panel.show()
        panel.show_frame(frame)
        app.processEvents()
        return panel

    yield show
    for panel in panels:
        delete(panel)
    app.setFont(usual)


def in_sight(table):
    fields = table.rows.sheet.fields
    return {field.title: c for c, field in enumerate(fields) if not table.isColumnHidden(c)}


@pytest.mark.parametrize("data", ["breast-cancer", "wine"])
@pytest.mark.parametrize("name", ["rounds", "weights", "heaviest"])
def test_every_column_is_reached_without_scrolling_sideways(card, name, data):
    panel = card(name, frame_of(data, 5), 340, 1.25)
    table = panel.findChild(SheetView) or panel
    seen = {}
    for _ in table.rows.sheet.fields:
        assert table.horizontalHeader().length() <= table.viewport().width()
        assert not table.horizontalScrollBar().isVisible()
        seen |= in_sight(table)
        if table.pager.isVisible():
            assert table.pager.y() >= table.viewport().geometry().bottom()
            QTest.mouseClick(table.pager, Qt.MouseButton.LeftButton)
    assert len(seen) == len(table.rows.sheet.fields)


def test_the_chosen_candidate_is_marked_in_sight(card):
    panel = card("search", frame_of("breast-cancer", 5), 340, 1.25)
    QTest.mouseClick(panel.form.buttons[True], Qt.MouseButton.LeftButton)
    QGuiApplication.processEvents()
    table = panel.table
    assert table.horizontalHeader().length() <= table.viewport().width()
    assert table.columnWidth(2) > table.fontMetrics().horizontalAdvance("chosen")


def test_a_textbooks_numbers_are_whole_in_a_narrow_card(card):
    table = card("rounds", frame_of("ten-line", 3, rounds=3), 340, 1.25)
    cells = table.rows.sheet.cells(1)
    for title, text in {"Stump": "+1 where x ≤ 8.5", "ε": "3/14", "α": "0.649641"}.items():
        c = in_sight(table)[title]
        assert cells[c] == text and table.columnWidth(c) >= table.fontMetrics().horizontalAdvance(text) + 6


def darkest(picture):
    return min(picture.pixelColor(x, y).lightness() for x, y in np.ndindex(picture.width(), picture.height()))


def test_rounds_to_come_are_faint_or_hidden_in_the_table(card):
    frame = frame_of("hill", 3)
    table = card("rounds", frame)
    past, coming = (table.viewport().grab(table.visualRect(table.rows.index(r, 1))).toImage() for r in (1, 3))
    assert darkest(past) + 60 < darkest(coming) < 230
    table.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    table.show_frame(replace(frame, view=View(future=False)))
    assert sorted(table.rows.index(r, 0).data() for r in range(table.rows.rowCount())) == ["1", "2", "3"]


def test_rounds_to_come_are_faint_or_hidden_in_a_chart(card):
    def right_part(chart):
        area = chart.mapFromScene(chart.box.sceneBoundingRect()).boundingRect()
        return chart.viewport().grab(area.adjusted(area.width() * 3 // 4, 4, -4, -4)).toImage()

    done, early, hidden = (
        darkest(right_part(card("errors", frame_of("hill", round, future=future)).chart))
        for round, future in ((8, True), (2, True), (2, False))
    )
    assert done + 60 < early < hidden == QColor(theme.current().paper).lightness()


def test_the_vote_is_read_and_copied(card):
    panel = card("formula", frame_of("ten-line", 2))
    assert "h₂(x) = +1 if x ≤ 8.5, else −1" in panel.text.toPlainText()
    buttons = {button.text(): button for button in panel.findChildren(QToolButton)}
    for name, due in {"Copy": "sign(0.4236 h₁(x) + 0.6496 h₂(x))", "Copy LaTeX": r"0.6496\,h_{2}(x)"}.items():
        QTest.mouseClick(buttons[name], Qt.MouseButton.LeftButton)
        assert due in QGuiApplication.clipboard().text()
