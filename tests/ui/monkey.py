"""A seeded user who does anything, and the scenes that chance alone would seldom lead to."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QTableView,
)

import boostviz
from boostviz.datasets.images.copies import COPYINGS
from boostviz.datasets.images.features import KINDS
from boostviz.datasets.images.sources import handwriting
from boostviz.document import storage
from boostviz.document.catalogue import PRESETS, built_in
from boostviz.document.document import Document
from boostviz.document.lessons import course
from boostviz.document.work import Page, Work
from boostviz.engine.settings import Settings
from boostviz.ui.dialogs.export import ExportDialog
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.shell.actions import menus
from boostviz.ui.shell.menus import Item
from boostviz.ui.widgets import Spin
from tests.cli.test_pictures import digit
from tests.datasets.test_tables import CLEAN
from tests.ui.driver import LEFT, NONE, RIGHT

KEYS = ["Right"] * 6 + ["Left", "Home", "End", "Space", "Esc", "PgDown", "S", "P", "T", "F", "F5", "F5"]
KEYS += ["B", "W", "C", "Up", "Down", "Return", "Delete"]
KEYS += [f"Ctrl+{key}" for key in "ZZZYS11123T0EG"] + [f"Alt+{key}" for key in range(1, 8)]
TEXTS = ["", "0", "1", "2", "-3.5", "0,25", "1/3", "1e999", "nan", "red", "<b>&"]
# With all the built-in digits. On the few of `images`, nothing is.
SLOW = ("Best accuracy", "Features", "Copies", "Resample", "Cross-validate", "Depth", "Algorithm", "Rounds")
FEW_IMAGES = 40
# Their files take seconds to write, and have tests of their own.
LONG_EXPORTS = ("animation", "page")


class Monkey:
    def __init__(self, user, rng, folder):
        self.user, self.rng, self.folder = user, rng, folder
        self.saved = folder / "saved.boostviz"
        self.scene = folder / "scene.boostviz"
        self.pictures = folder / "pictures"
        self.pictures.mkdir()
        for k in (0, 1):
            digit(k).save(self.pictures / f"{k}.png")
        (folder / "table.csv").write_text(CLEAN, "utf-8")
        (folder / "bad.csv").write_bytes(b"\0\1\2" * 50)
        self.files = [self.saved, folder / "table.csv", folder / "bad.csv", self.pictures / "0.png"]

    def any(self, *kinds):
        tab = self.user.space.tab
        # A panel's few controls would be lost among the window's many.
        parts = [self.user.window, getattr(tab, "details", tab)]
        top = self.user.dialog or QApplication.activePopupWidget() or self.rng.choice(parts)
        found = [w for kind in kinds for w in top.findChildren(kind) if w.isVisible() and w.isEnabled()]
        dataset = tab.session.document.dataset
        if dataset.image_shape and len(dataset.train) > FEW_IMAGES:
            found = [w for w in found if w.accessibleName() not in SLOW]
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

    def type(self, field=None):
        if field := field or self.any(QLineEdit):
            field.selectAll()
            QTest.keyClicks(field, self.rng.choice(TEXTS))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _surface(self):
        view = self.any(Chart, Canvas)
        return view.viewport() if isinstance(view, Chart) else view

    def _place(self, target):
        return QPointF(self.rng.random() * target.width(), self.rng.random() * target.height())

    def stroke(self):
        if target := self._surface():
            path = [self._place(target) for _ in range(self.rng.choice([1, 1, 3]))]
            target.setFocus()
            self.user.hover(target, path[0])
            self.user.stroke(target, path, self.rng.choice([LEFT, LEFT, RIGHT]), wait=False)

    def wheel(self):
        if target := self._surface():
            at, turn = self._place(target), QPoint(0, self.rng.choice([-2400, -120, 120, 240, 2400]))
            held = self.rng.choice([Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier])
            how = QPoint(), turn, NONE, held, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(target, QWheelEvent(at, target.mapToGlobal(at), *how))

    def row(self):
        table = self.any(QTableView)
        if not table or not (table.model().rowCount() and table.model().columnCount()):
            return
        at = self.rng.randrange(table.model().rowCount()), self.rng.randrange(table.model().columnCount())
        self.user.click_cell(table, *at, double=self.rng.random() < 0.4)
        if editors := [each for each in table.findChildren(QLineEdit) if each.isVisible()]:
            self.type(editors[0])
        else:
            QTest.mouseClick(table.horizontalHeader().viewport(), LEFT)

    def panel(self):
        tab = self.user.space.tab
        if hasattr(tab, "details"):
            tab.intents.see(detail=self.rng.choice(list(panels_for(tab.session.frame).values())).name)

    def menu(self):
        """Not Help, which can install the app, and not Quit."""
        entries = menus(self.user.window)[self.rng.choice(["&File", "&File", "&Edit", "&View"])]
        items = [each for each in entries if isinstance(each, Item) and each.keys != "Ctrl+Q"]
        self.rng.choice([item for item in items if item.enabled()]).run()

    def open(self):
        self.user.window.files.open(self.rng.choice(self.files))

    def lesson(self):
        self.user.window.lecture.begin((self.rng.choice(course()),), 0)

    def _show(self, document):
        storage.save(self.scene, Work.of(Page.finished(document, document.train())))
        self._open_scene()

    def _open_scene(self):
        self.user.window.files.open(self.scene)
        self.user.settle()
        if self.user.dialog:
            self.user.click("Discard")

    def numbers(self):
        self._show(built_in(self.rng.choice(["wave", "outliers", "surface", "ten-numbers"])))

    def images(self):
        digits = handwriting()
        few = np.arange(FEW_IMAGES)
        dataset = replace(digits, train=digits.train.take(few), test=digits.test.take(few))
        self._show(Document(dataset, Settings(rounds=4)))
        if self.user.window.presenting:
            return
        self.user.pick("Filter", "Sized by weight")
        if self.rng.random() < 0.3:
            self.user.click(self.rng.choice(list(PRESETS.values())).title)
        else:
            self.user.pick("Features", self.rng.choice(list(KINDS.values())).title)
            self.user.pick("Copies", self.rng.choice(list(COPYINGS.values())).title)

    def table(self):
        """Wide enough for the score view, with weights, gaps, categories and test rows."""
        numbers = np.random.default_rng(self.rng.randrange(1000))
        X = numbers.normal(size=(80, 5)).round(2)
        y = np.digitize(X[:, :3].sum(axis=1), self.rng.choice([[1], [1], [-1, 1]]))
        X[:, 3] = numbers.integers(3, size=80)
        X[::9, 1] = np.nan
        options = {"categorical": [3], "sample_weight": numbers.integers(4, size=60), "rounds": 6}
        boostviz.fit(X[:60], y[:60], test=(X[60:], y[60:]), **options).save(self.scene)
        self._open_scene()

    def comparison(self):
        self.user.space.switch("compare")

    def _choose_file(self, chooser):
        if chooser.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
            self.user.choose_file(self.saved.with_suffix(f".{chooser.defaultSuffix()}"))
        elif chooser.fileMode() == QFileDialog.FileMode.Directory:
            self.user.choose_file(self.pictures)
        else:
            self.user.choose_file(self.rng.choice([path for path in self.files if path.exists()]))

    @property
    def is_free(self):
        return not (self.user.dialog or QApplication.activePopupWidget())

    def act(self):
        dialog = self.user.dialog
        if isinstance(dialog, QFileDialog):
            export = dialog.parent()
            is_long = isinstance(export, ExportDialog) and export.what.value in LONG_EXPORTS
            if is_long or self.rng.random() < 0.15:
                dialog.reject()
            else:
                self._choose_file(dialog)
        elif isinstance(dialog, QMessageBox):
            self.rng.choice(dialog.buttons()).click()
        elif isinstance(menu := QApplication.activePopupWidget(), QMenu):
            if offered := [action for action in menu.actions() if action.isEnabled() and action.text()]:
                self.rng.choice(offered).trigger()
            menu.close()
        elif popup := QApplication.activePopupWidget():
            self.rng.choice([self.click, self.click, self.choose, self.spin, popup.close])()
        elif dialog:
            self.rng.choice([self.click, self.choose, self.row, self.type, dialog.accept, dialog.reject])()
        else:
            chances = {
                self.click: 30,
                self.key: 20,
                self.stroke: 20,
                self.panel: 10,
                self.choose: 8,
                self.row: 6,
                self.wheel: 5,
                self.spin: 4,
                self.menu: 4,
                self.type: 3,
                self.open: 1,
                self.lesson: 0.5,
            }
            self.rng.choices(list(chances), list(chances.values()))[0]()
        QApplication.processEvents()
        if self.rng.random() < 0.7:
            self.user.settle()
