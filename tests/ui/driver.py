"""A user at the window: clicks, types, and reads what is shown."""

import time
import warnings
from contextlib import suppress

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QWidget,
)

from boostviz.ui.openers import MenuOpener, Popup
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.plots.gestures import TOOLS
from boostviz.ui.shell.window import Window
from boostviz.ui.worker import Worker

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton


def called(widget, name, kind):
    text = widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else ""
    return isinstance(widget, kind) and name in (widget.accessibleName(), text)


class User:
    def __init__(self):
        self.window = Window()
        self.window.resize(1364, 736)
        self.window.show()
        self.space, self.points = self.window.workspace, self.window.workspace.points
        self.settle()

    def until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if condition():
                return
            assert time.monotonic() < deadline, "the window never got there"
            time.sleep(0.002)

    def settle(self):
        for _ in range(2):  # The last of the work may have posted events that start more.
            self.until(lambda: not self._is_working())

    def _is_working(self):
        """On a worker, or spread over several turns of the event loop. Each may start the other."""
        return any(worker.busy for worker in self.window.findChildren(Worker)) or any(
            timer.isActive() and timer.interval() < 5 for timer in self.window.findChildren(QTimer)
        )

    def leave(self):
        while self.dialog:
            self.dialog.reject()
        self.window.close()
        if self.dialog:
            self.click("Discard", wait=False)
        assert not self.window.isVisible()

    @property
    def dialog(self):
        return next(
            (dialog for dialog in reversed(self.window.findChildren(QDialog)) if dialog.isVisible()), None
        )

    @property
    def message(self):
        assert isinstance(self.dialog, QMessageBox)
        return self.dialog.text()

    @property
    def title(self):
        return self.space.tab.narration.title.text()

    @property
    def sentence(self):
        return self.space.tab.narration.sentence.text()

    @property
    def formulas(self):
        return self.space.tab.narration.formulas.accessibleDescription()

    @property
    def data_name(self):
        return self.space.tab.heading.data.caption.removeprefix("Data: ")

    @property
    def data_size(self):
        return self.space.tab.heading.summary.text()

    @property
    def errors(self):
        return self.window.transport.timeline.accessibleDescription()

    @property
    def detail(self):
        return self.space.tab.details.page

    @property
    def detail_titles(self):
        return [chip.text() for chip in self.space.tab.details.chooser.switch.buttons.values()]

    def find(self, name, kind=QWidget, within=None):
        for widget in (within or self.dialog or self.window).findChildren(QWidget):
            if widget.isVisible() and called(widget, name, kind):
                return widget
        raise AssertionError(f"nothing visible is called {name}")

    def _reach(self, name, kind=QWidget, within=None):
        """Find a control, after the click that brings it into sight if it needs one."""
        with suppress(AssertionError):
            return self.find(name, kind, within)
        if not self.dialog and (way := self._way_to(name, kind, within or self.space.tab)):
            QTest.mouseClick(way, LEFT)
            self.until(lambda: True)
        return self.find(name, kind, within)

    def look_at(self, name):
        """A control as the user would find it, even in a pop-up."""
        control = self._reach(name)
        self._put_away(control)
        return control

    def _way_to(self, name, kind, within):
        tab = self.space.tab
        for popup in within.findChildren(Popup):
            if popup.opener.isVisible() and any(
                called(each, name, kind) for each in popup.findChildren(QWidget)
            ):
                return popup.opener
        if tab is self.points and name in (title for title, _ in TOOLS.values()):
            return tab.bar.editing.toggle
        if hasattr(tab, "details"):
            for panel in panels_for(tab.session.frame).values():
                if panel.title == name and panel.group:
                    return tab.details.chooser.tabs.buttons[panel.group]
        return None

    def _put_away(self, control):
        """Close the pop-up that a control is in."""
        if isinstance(popup := control.window(), Popup) and popup.isVisible():
            QTest.keyClick(popup, Qt.Key.Key_Escape)

    def click(self, name, wait=True):
        button = self._reach(name, QAbstractButton)
        popup = button.window()
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self._put_away(popup)
        if wait:
            self.settle()

    def choose(self, name, text):
        """Click a button that opens a menu, and then one of its items."""
        self.click(name)
        menu = self.find(name, MenuOpener).choices
        action = next(action for action in menu.actions() if action.text() == text)
        assert menu.isVisible() and action.isEnabled()
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def _activate(self):
        """Whether the window on top has the keyboard. A worker can open a dialog while we wait for that."""
        top = self.dialog or self.window
        if QApplication.focusWindow() is top.windowHandle():
            return True
        top.activateWindow()
        return False

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            enter = QDragEnterEvent(QPoint(9, 9), *how)  # Qt 6.8 takes no QPointF.
        target = self.dialog or self.window
        for event in (enter, QDropEvent(QPointF(9, 9), *how)):
            QApplication.sendEvent(target, event)
        self.settle()

    def press(self, *keys, wait=True):
        for key in keys:
            if not self._activate():
                self.until(self._activate, 5)
            top = self.dialog or self.window
            combination = QKeySequence(key)[0]
            QTest.keyClick(top.focusWidget() or top, combination.key(), combination.keyboardModifiers())
            if wait:
                self.settle()

    def type(self, name, text, enter=True, wait=True):
        field = self._reach(name, (QLineEdit, QAbstractSpinBox, QComboBox))
        field = field if isinstance(field, QLineEdit) else field.findChild(QLineEdit)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
            self._put_away(field)
        if wait:
            self.settle()

    def pick(self, name, text, within=None):
        box = self._reach(name, QComboBox, within)
        assert box.findText(text) >= 0, f"{name} does not offer {text}"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self._put_away(box)
        self.settle()

    def menu(self, *path):
        holder = self.window.menuBar()
        for text in path:
            if isinstance(holder, QMenu):
                holder.aboutToShow.emit()
            action = next(action for action in holder.actions() if action.text().replace("&", "") == text)
            assert action.isEnabled()
            if isinstance(holder, QMenu):
                holder.aboutToHide.emit()
            holder = next(
                (menu for menu in self.window.findChildren(QMenu) if menu.menuAction() is action), None
            )
        action.trigger()
        self.settle()

    def choose_file(self, path):
        chooser = self.dialog
        assert isinstance(chooser, QFileDialog)
        field = chooser.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def open(self, path):
        self.press("Ctrl+O")
        self.choose_file(path)

    def mouse(self, widget, kind, at, button=NONE, held=NONE):
        at = QPointF(at)
        QApplication.sendEvent(
            widget,
            QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, Qt.KeyboardModifier.NoModifier),
        )

    def stroke(self, widget, path, button=LEFT, wait=True):
        self.mouse(widget, QEvent.Type.MouseButtonPress, path[0], button, button)
        for at in path[1:]:
            self.mouse(widget, QEvent.Type.MouseMove, at, held=button)
        self.mouse(widget, QEvent.Type.MouseButtonRelease, path[-1], button)
        if wait:
            self.settle()

    def hover(self, widget, at):
        self.mouse(widget, QEvent.Type.MouseMove, at)
        self.settle()

    def pixel(self, x, y, chart=None):
        chart = chart or self.points.plot
        return chart.mapFromScene(chart.box.mapViewToScene(QPointF(x, y)))

    def drag(self, *places, button=LEFT, chart=None):
        """Press, move and release at plot coordinates; one place is a click."""
        chart = chart or self.points.plot
        self.stroke(chart.viewport(), [self.pixel(x, y, chart) for x, y in places], button)

    def picture(self, chart=None):
        chart = chart or self.points.plot
        chart.easing.stop()
        chart.back.update()
        self.settle()
        return chart.viewport().grab().toImage()

    def side(self, x, y):
        """The class whose colour the plot has at a place: orange is +1 and blue is −1."""
        colour = self.picture().pixelColor(self.pixel(x, y))
        return (colour.red() > colour.blue()) - (colour.red() < colour.blue())

    def column(self, table, title):
        model = table.model()
        titles = [model.headerData(c, Qt.Orientation.Horizontal) for c in range(model.columnCount())]
        at = [each.lstrip("▴▾ ") for each in titles].index(title.lstrip("▴▾ "))
        return [model.index(r, at).data() for r in range(model.rowCount())]

    def cell(self, table, row, column=0):
        index = table.model().index(row, column)
        table.scrollTo(index)
        return table.visualRect(index).center()

    def click_cell(self, table, row, column=0, double=False):
        QTest.mouseClick(table.viewport(), LEFT, pos=self.cell(table, row, column))
        if double:
            QTest.mouseDClick(table.viewport(), LEFT, pos=self.cell(table, row, column))
        self.settle()
