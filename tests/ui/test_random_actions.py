"""A seeded user who does anything. BOOSTVIZ_ACTIONS sets for how long."""

import gc
import os
import random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QMenu,
    QMessageBox,
    QTableView,
    QWidget,
)

from boostviz.document import storage
from boostviz.document.catalogue import built_in
from boostviz.document.lessons import course
from boostviz.document.work import Page, Work
from boostviz.engine.run import Run
from boostviz.explain.narration import narrate
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.widgets import Spin
from tests.datasets.test_tables import CLEAN
from tests.ui.driver import LEFT, RIGHT

KEYS = ["Right"] * 6 + ["Left", "Home", "End", "Space", "Esc", "PgDown", "S", "P", "T", "F", "F5", "F5"]
KEYS += ["B", "W", "C"]
KEYS += [f"Ctrl+{key}" for key in "ZZZYS11123T0E"] + [f"Alt+{key}" for key in range(1, 8)]
SLOW = ("Best accuracy", "Rectangle features", "Shifted copies")
LARGE = (
    "panel.MANY_ROWS",
    "panels.details.MANY_ROWS",
    "plots.field.MANY_ROWS",
    "shell.session._PATIENCE_SECONDS",
)


class Monkey:
    def __init__(self, user, rng, files):
        self.user, self.rng, self.files = user, rng, files

    def any(self, *kinds):
        top = self.user.dialog or QApplication.activePopupWidget() or self.user.window
        found = [w for kind in kinds for w in top.findChildren(kind) if w.isVisible() and w.isEnabled()]
        slow = (*SLOW, "Resample") if self.user.space.name == "digits" else SLOW
        found = [w for w in found if w.accessibleName() not in slow]
        return self.rng.choice(found) if found else None

    def click(self):
        if button := self.any(QAbstractButton):
            button.click()

    def key(self):
        self.user.press(self.rng.choice(KEYS), wait=False)

    def choose(self):
        if (box := self.any(QComboBox)) and box.count():
            box.setCurrentIndex(self.rng.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def spin(self):
        if box := self.any(Spin):
            box.setValue(self.rng.choice([0, 0.3, 1, 5, 30, 150]))

    def stroke(self):
        if view := self.any(Chart, Canvas):
            target = view.viewport() if isinstance(view, Chart) else view
            path = [
                QPointF(self.rng.random() * target.width(), self.rng.random() * target.height())
                for _ in range(self.rng.choice([1, 1, 3]))
            ]
            self.user.hover(target, path[0])
            self.user.stroke(target, path, self.rng.choice([LEFT, LEFT, RIGHT]), wait=False)

    def row(self):
        if (table := self.any(QTableView)) and table.model().rowCount() and table.model().columnCount():
            self.user.click_cell(
                table, self.rng.randrange(table.model().rowCount()), double=self.rng.random() < 0.3
            )
            QTest.mouseClick(table.horizontalHeader().viewport(), LEFT)

    def open(self):
        self.user.window.files.open(self.rng.choice(self.files))

    def open_numbers(self):
        """Chance alone seldom leads to them."""
        document = built_in(self.rng.choice(["wave", "outliers", "surface", "ten-numbers"]))
        path = self.files[0].with_name("numbers.boostviz")
        storage.save(path, Work.of(Page.finished(document, document.train())))
        self.user.window.files.open(path)

    def lesson(self):
        self.user.window.lecture.begin((self.rng.choice(course()),), 0)

    def act(self):
        dialog = self.user.dialog
        if isinstance(dialog, QFileDialog):
            if dialog.selectedFiles() and dialog.defaultSuffix() == "boostviz":
                dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
                self.user.choose_file(self.files[0])
            else:
                dialog.reject()
        elif isinstance(dialog, QMessageBox):
            self.rng.choice(dialog.buttons()).click()
        elif isinstance(menu := QApplication.activePopupWidget(), QMenu):
            if offered := [action for action in menu.actions() if action.isEnabled() and action.text()]:
                self.rng.choice(offered).trigger()
            menu.close()
        elif popup := QApplication.activePopupWidget():
            self.rng.choice([self.click, self.click, self.choose, self.spin, popup.close])()
        elif dialog:
            self.rng.choice([self.click, self.choose, self.row, dialog.accept, dialog.reject])()
        else:
            actions = [
                self.click,
                self.key,
                self.stroke,
                self.choose,
                self.spin,
                self.row,
                self.open,
                self.lesson,
            ]
            self.rng.choices(actions, [30, 30, 20, 8, 5, 4, 1.5, 0.5])[0]()
        QApplication.processEvents()
        if self.rng.random() < 0.7:
            self.user.settle()


def has_rows_of(columns, document):
    """Images are trained on features of their pixels, which are followed by those of their copies."""
    own = document.dataset.train.columns
    if not document.dataset.image_shape:
        return columns is own
    return (columns[:, :3] == document.columns(own[:, :3])).all()


def check(user):
    tab = user.space.tab
    for session in tab.sessions:
        frame, document = session.frame, session.document
        assert frame.document is document and (frame.untried or frame).run is (
            None if frame.view.checking else session.run
        )
        if frame.run:
            assert frame.model.settings == document.settings and has_rows_of(
                frame.run.train.columns, document
            )
            assert frame.round == min(tab.playhead.round, frame.run.rounds)
    assert user.window.transport.timeline.value() == tab.playhead.round
    if user.space.name != "compare" and tab.narration.isVisible():
        assert user.sentence == narrate(tab.session.frame).sentence


@pytest.mark.parametrize("as_if_large", [False, True])
def test_no_exception_leak_or_stale_frame(user, write, tmp_path, monkeypatch, as_if_large):
    for limit in LARGE * as_if_large:
        monkeypatch.setattr(f"boostviz.ui.{limit}", 0)
    files = [tmp_path / "saved.boostviz", write(CLEAN), write(b"\0\1\2" * 50, "bad.csv")]
    monkey = Monkey(user, random.Random(int(os.environ.get("BOOSTVIZ_SEED", 0))), files)
    actions = int(os.environ.get("BOOSTVIZ_ACTIONS", 300))
    for action in range(actions):
        if action >= actions // 2 and action % 100 == 50:
            monkey.open_numbers()
        monkey.act()
        check(user)
    while popup := QApplication.activePopupWidget():
        popup.close()
    user.leave()
    gc.collect()
    # A hidden panel may keep the frame that it last drew, but nothing may pile up.
    assert sum(isinstance(each, Run) for each in gc.get_objects()) < 60
    assert len(user.window.findChildren(QWidget)) < 2500
