"""The training rows as a table to type and paste into. The plot follows as they change."""

from collections.abc import Callable
from dataclasses import replace
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QShortcut,
)
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QDialog, QWidget

from boostviz.datasets import edits, label_kinds, typed
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.pasted import paste
from boostviz.datasets.tables.roles import listing
from boostviz.document.catalogue import TYPED
from boostviz.engine.settings import Settings
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.homework.kinds import is_small_exercise
from boostviz.explain.regions import Bounds
from boostviz.explain.sheets import Field, Sheet, feature_fields
from boostviz.ui import theme
from boostviz.ui.cell_editing import ENTER_KEYS, CellEditing
from boostviz.ui.dialogs.feature_names import FeatureNames
from boostviz.ui.intents import Intents, RowEdit
from boostviz.ui.sheet_model import Index, SheetModel
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import Choice, button, column, label, row

_Hint = QAbstractItemDelegate.EndEditHint
_HINT = (
    "Type each point in the last row, with Enter after each cell, or all at once as (1,2)+, or paste rows. "
    "A label is a class (+ or −, 1 or 0, a word) or a number. Names and weights (such as 1/8) are optional: "
    "Tab reaches them."
)
_ROOM_TO_TYPE = "0" * 6
_INSET = 10


class _Editable(SheetModel):
    typed: Callable[[int, int, str], bool]  # (row, column, text): whether it was taken
    numbers: list[int]  # of the rows that are points
    refused = False  # whether the text last typed was

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical and role == Qt.ItemDataRole.DisplayRole:
            return self.numbers[section] if section < len(self.numbers) else "new"
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return super().data(index, Qt.ItemDataRole.DisplayRole if role == Qt.ItemDataRole.EditRole else role)

    def setData(self, index: Index, value: Any, _role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.refused = value != self.data(index) and not self.typed(index.row(), index.column(), value)
        return not self.refused


class _Fault(NamedTuple):
    """A refused text, which stays in its cell until it is put right."""

    text: str
    why: str


class _Grid(SheetView):
    """Enter moves on to the next cell that needs filling, and from a row's last to the next row."""

    rows: _Editable
    scrolls_sideways = True  # Typing and pasting run through every column.

    def __init__(self) -> None:
        super().__init__("Points", _Editable)
        self.unused: set[int] = set()  # the columns that Enter passes over
        self.took_whole_row = False  # from the text last typed, so that Enter has no cell left to visit
        self.faults: dict[tuple[int, int], _Fault] = {}  # by row and column
        self.setItemDelegate(CellEditing(self))
        self.setSortingEnabled(False)
        self.setShowGrid(True)
        self.verticalHeader().show()
        self.setTabKeyNavigation(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        refused = self.rows.refused
        self.rows.refused = False
        super().closeEditor(editor, _Hint.NoHint if refused else hint)
        if hint == _Hint.SubmitModelCache and not refused:  # The hint that Enter gives.
            self._move_on()
        self.took_whole_row = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._move_on()
        else:
            super().keyPressEvent(event)

    def _move_on(self) -> None:
        at = self.currentIndex()
        if at.row() == self.rows.rowCount() - 1:  # Nothing is typed in the new row yet.
            return
        later = [c for c in range(at.column() + 1, self.rows.columnCount()) if c not in self.unused]
        if later and not self.took_whole_row:
            self.setCurrentIndex(self.rows.index(at.row(), later[0]))
        else:
            self.setCurrentIndex(self.rows.index(at.row() + 1, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QPen(QColor(theme.current().alarm), 2))
            for r, c in self.faults:
                painter.drawRect(self.visualRect(self.rows.index(r, c)).adjusted(1, 1, -1, -1))


def _point_fields(frame: Frame) -> list[Field]:
    rows = frame.dataset.train
    label_title, name_title, weight_title = typed.titles(frame.dataset)[-3:]

    def name(r: int) -> str:
        return "" if rows.names is None else str(rows.names[r].decode(errors="replace"))

    def label_text(r: int) -> str:
        if frame.dataset.has_numbers:
            return label_kinds.label_text(rows.labels[r])
        return frame.class_name(rows.labels[r])

    def weight(r: int) -> str:
        return "" if rows.weights is None else typed.weight_text(float(rows.weights[r]))

    return [
        *feature_fields(frame, 15),
        Field(label_title, label_text, lambda: rows.labels),
        Field(name_title, name, lambda: rows.lines, about="Optional: what the point is called"),
        Field(weight_title, weight, lambda: rows.weights_or_ones, about="Optional: its starting weight"),
    ]


class PointTable(QDialog):
    def __init__(self, parent: QWidget, intents: Intents, frame: Frame) -> None:
        super().__init__(parent)
        self.setWindowTitle("Points")
        self._intents = intents
        self._frame = frame
        self._usual_classes = frame.dataset.classes
        self._guesses_kind = frame.document.origin == TYPED or not len(frame.dataset.train)
        self._settings_for_classes: Settings | None = None  # to go back to, since numbers rule AdaBoost out
        self._last_typed = -1, -1
        self._gesture = object()
        self.table = _Grid()
        self.table.rows.typed = self._type
        self.features = FeatureNames(self._name_features)
        self.kind = Choice({False: "Classes", True: "Numbers"}, self._set_kind)
        self.problem = label(kind="alarm", wrap=True)
        self.news = label(wrap=True)
        self.remove = button("Delete rows", self._delete_rows)
        self.check = button("Check my work", lambda: self._leave(checking=True))
        self.check.setObjectName("invitation")
        leave = button(
            "Show the solution" if frame.view.checking else "Close", lambda: self._leave(checking=False)
        )
        self.setLayout(
            column(
                label(_HINT, "muted", wrap=True),
                self.features,
                row(label("The labels are"), self.kind, None),
                self.table,
                self.problem,
                self.news,
                row(self.remove, None, leave, self.check),
                grow=self.table,
                margin=10,
            )
        )
        self.resize(460, 480)
        # Over the panel, since the plot is where the points appear.
        self.move(parent.mapToGlobal(QPoint(parent.width() - self.width() - _INSET, 4 * _INSET)))
        keys = QKeySequence.StandardKey
        for key, action in (
            (keys.Paste, self._paste),
            (keys.Delete, self._delete),
            (keys.Undo, self._undo),
            (keys.Redo, intents.redo),
        ):
            QShortcut(key, self, action)
        self._show()
        self.table.setFocus()

    def done(self, result: int) -> None:
        self.setFocus()  # A cell that is still being typed in is taken as it stands.
        super().done(result)
        if window := self.parentWidget():
            window.activateWindow()  # Not every desktop hands the keyboard back.

    def _leave(self, checking: bool) -> None:
        self.accept()
        self._intents.check_work(checking)

    def show_frame(self, frame: Frame) -> None:
        edited = frame.document is not self._frame.document
        if frame.dataset.features != self._frame.dataset.features:
            self.table.faults.clear()
        self._frame = frame
        if edited:
            self._show()

    def _news(self) -> str:
        dataset = self._frame.dataset
        if self._usual_classes and len(dataset.classes) > len(self._usual_classes):
            added = listing([name for name in dataset.classes if name not in self._usual_classes])
            return f"With {added} there are now {len(dataset.classes)} classes."
        if dataset.train.weights is not None:
            return f"The weights add up to {dataset.train.weights.sum():.6g}. Each is divided by that sum."
        if dataset.has_numbers and self._settings_for_classes:
            return "The labels are taken as numbers, which gradient boosting fits."
        return ""

    def _show(self) -> None:
        dataset = self._frame.dataset
        rows = dataset.train
        places = typed.places_of(dataset)
        faults = self.table.faults

        def as_typed(c: int, field: Field) -> Field:
            def text(r: int) -> str:
                if (r, c) in faults:
                    return faults[r, c].text
                return field.text(r) if r < len(rows) else ""

            return replace(field, text=text, rare_text=_ROOM_TO_TYPE)

        at = self.table.currentIndex()
        r, c = max(at.row(), 0), max(at.column(), 0)
        optional = {places.name: rows.names, places.weight: rows.weights}
        self.table.unused = {place for place, values in optional.items() if values is None}
        self.table.rows.numbers = dataset.row_numbers().tolist()
        self.table.set_sheet(
            Sheet(len(rows) + 1, list(starmap(as_typed, enumerate(_point_fields(self._frame)))))
        )
        self.table.rows.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows))
        if not self.table.currentIndex().isValid():
            self.table.setCurrentIndex(self.table.rows.index(min(r, len(rows)), min(c, places.weight)))
        self.features.show_dataset(dataset)
        self.kind.select(dataset.has_numbers)
        self.check.setEnabled(is_small_exercise(self._frame.document) and not faults)
        self.news.setText(self._news())
        self.problem.setText(next((fault.why for fault in reversed(faults.values())), ""))

    def _edit(self, dataset: Dataset, name: str, zoom: Bounds | None, gesture: object = None) -> None:
        before = self._frame.document
        if dataset.has_numbers and not before.dataset.has_numbers:
            self._settings_for_classes = before.settings
        if not dataset.has_numbers:
            dataset = edits.without_empty_classes(dataset, self._usual_classes)
        is_back = before.dataset.has_numbers and not dataset.has_numbers
        settings = self._settings_for_classes if is_back else None
        self._intents.edit_rows(RowEdit(dataset, name, zoom, gesture, settings))

    def _entered(self, edit: Callable[[Dataset], Dataset]) -> Dataset:
        dataset = self._frame.dataset
        return label_kinds.with_guessed_kind(dataset, edit) if self._guesses_kind else edit(dataset)

    def _set_kind(self, has_numbers: bool) -> None:
        self._guesses_kind = False
        self.table.setFocus()
        convert = label_kinds.as_numbers if has_numbers else label_kinds.as_classes
        try:
            dataset = convert(self._frame.dataset)
        except InputError as error:
            self.problem.setText(str(error))
        else:
            if dataset is not self._frame.dataset:
                self.table.faults.clear()
                self._edit(dataset, "change of labels", zoom=None)
        self.kind.select(self._frame.dataset.has_numbers)

    def _type(self, r: int, c: int, text: str) -> bool:
        self.table.faults.pop((r, c), None)
        try:
            cells = typed.whole_row(self._frame.dataset, text) if c == 0 else None
            typed.refuse_lone_signs(self._frame.dataset.features[c:], cells or [text])
            if cells:
                dataset = self._entered(lambda before: paste(before, r, c, "\t".join(cells)))
            else:
                dataset = self._entered(lambda before: typed.set_cells(before, r, c, [[text]]))
        except InputError as error:
            self.table.faults[r, c] = _Fault(text, str(error))
            self._show()
            return False
        # The cells of a new point are one step to undo, and a later correction is another.
        if r == len(self._frame.dataset.train) or (r, c) <= self._last_typed or r != self._last_typed[0]:
            self._gesture = object()
        self._last_typed = r, c
        self.table.took_whole_row = cells is not None
        self._edit(dataset, "typing", zoom=None, gesture=self._gesture)
        return True

    def _paste(self) -> None:
        at = self.table.currentIndex()
        text = QGuiApplication.clipboard().text()
        try:
            dataset = self._entered(lambda before: paste(before, max(at.row(), 0), max(at.column(), 0), text))
        except InputError as error:
            self.problem.setText(f"Nothing was pasted. {error}")
            return
        if dataset is not self._frame.dataset:
            self.table.faults.clear()
            self._edit(dataset, "paste", zoom=None)

    def _name_features(self, names: list[str]) -> None:
        try:
            dataset = typed.with_feature_names(self._frame.dataset, names)
        except InputError as error:
            self.problem.setText(str(error))
        else:
            self._edit(dataset, "change of features", zoom=None)

    def _undo(self) -> None:
        if self.table.faults:
            self.table.faults.popitem()
            self._show()
        else:
            self._intents.undo()

    def _selected_rows(self) -> list[int]:
        return sorted(
            {index.row() for index in self.table.selectedIndexes()} - {len(self._frame.dataset.train)}
        )

    def _delete(self) -> None:
        """Names and weights can be emptied. Without any other of its cells, a point has to go."""
        dataset = self._frame.dataset
        rows = self._selected_rows()
        columns = sorted({index.column() for index in self.table.selectedIndexes()})
        at = self.table.currentIndex()
        if self.table.faults.pop((at.row(), at.column()), None):
            self._show()
        elif rows and columns[0] > typed.places_of(dataset).label:
            blanks = [[""] * len(columns)] * len(rows)
            self._edit(typed.set_columns(dataset, rows[0], columns, blanks), "typing", self._frame.view.zoom)
        else:
            self._delete_rows()

    def _delete_rows(self) -> None:
        if rows := self._selected_rows():
            self.table.faults.clear()
            self._edit(edits.erase(self._frame.dataset, np.array(rows)), "erase", self._frame.view.zoom)
