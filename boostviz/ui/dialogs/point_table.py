"""The training rows as a table to type and paste into. The plot follows as they change."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QDialog, QWidget

from boostviz.datasets import edits, typed
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.tables.roles import listing
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.regions import Bounds
from boostviz.explain.sheets import Field, Sheet, feature_fields
from boostviz.ui.intents import Intents, RowEdit
from boostviz.ui.sheet_view import Index, SheetModel, SheetView
from boostviz.ui.widgets import button, column, label, row

_Hint = QAbstractItemDelegate.EndEditHint


class _Editable(SheetModel):
    typed: Callable[[int, int, list[list[str]]], bool]  # (row, column, texts): whether they were taken
    refused = False  # whether the text last typed was
    dataset: Dataset

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical and role == Qt.ItemDataRole.DisplayRole:
            return self.dataset.row_name(section) if section < len(self.dataset.train) else "new"
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return super().data(index, Qt.ItemDataRole.DisplayRole if role == Qt.ItemDataRole.EditRole else role)

    def setData(self, index: Index, value: Any, _role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.refused = value != self.data(index) and not self.typed(index.row(), index.column(), [[value]])
        return not self.refused


class _Grid(SheetView):
    """Enter moves on to the next cell, and from a row's last to the next row."""

    rows: _Editable
    scrolls_sideways = True  # Typing and pasting run through every column.

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        refused = self.rows.refused
        self.rows.refused = False
        # After a refusal the cursor stays, or the next cell's success would wipe the message away.
        super().closeEditor(editor, _Hint.NoHint if refused else hint)
        if hint == _Hint.SubmitModelCache and not refused:  # The hint that Enter gives.
            self._move_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.state() != QAbstractItemView.State.EditingState:
            self._move_on()

    def _move_on(self) -> None:
        at = self.currentIndex()
        down, c = divmod(at.column() + 1, self.rows.columnCount())
        self.setCurrentIndex(self.rows.index(min(at.row() + down, self.rows.rowCount() - 1), c))


class PointTable(QDialog):
    def __init__(self, parent: QWidget, intents: Intents, frame: Frame) -> None:
        super().__init__(parent)
        self.setWindowTitle("Points")
        self._intents = intents
        self._frame = frame
        self._usual_classes = frame.dataset.classes
        self.table = _Grid("Points", _Editable)
        self.problem = label(kind="alarm", wrap=True)
        self.news = label(wrap=True)
        self.table.rows.typed = self._type
        self.table.setSortingEnabled(False)
        self.table.setShowGrid(True)
        self.table.rows.dataset = frame.dataset
        self.table.verticalHeader().setMaximumWidth(140)
        self.table.verticalHeader().show()
        self.table.setTabKeyNavigation(True)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        hint = label(
            "Type in the last row to add a point, or paste rows from a spreadsheet.", "muted", wrap=True
        )
        self.remove = button("Delete rows", self._delete)
        self.setLayout(
            column(
                hint,
                self.table,
                self.problem,
                self.news,
                row(self.remove, None, button("Close", self.accept)),
                grow=self.table,
                margin=10,
            )
        )
        self.resize(420, 480)
        keys = QKeySequence.StandardKey
        for key, action in (
            (keys.Paste, self._paste),
            (keys.Delete, self._delete),
            (keys.Undo, intents.undo),
            (keys.Redo, intents.redo),
        ):
            QShortcut(key, self, action)
        self._show()

    def show_frame(self, frame: Frame) -> None:
        edited = frame.document is not self._frame.document
        self._frame = frame
        if edited:
            self._show()

    def _show(self) -> None:
        frame = self._frame
        rows = frame.dataset.train
        classes = frame.dataset.classes
        at = self.table.currentIndex()
        if len(classes) > len(self._usual_classes):
            added = listing([name for name in classes if name not in self._usual_classes])
            self.news.setText(f"With {added} there are now {len(classes)} classes.")
        else:
            self.news.clear()
        fields = [
            *feature_fields(frame, 15),
            Field(frame.dataset.label, lambda r: classes[rows.labels[r]], lambda: rows.labels, False),
        ]

        def with_blank_row(field: Field) -> Field:
            return Field(
                field.title, lambda r: field.text(r) if r < len(rows) else "", field.keys, field.numeric
            )

        r, c = max(at.row(), 0), max(at.column(), 0)
        self.table.rows.dataset = frame.dataset
        self.table.set_sheet(Sheet(len(rows) + 1, [with_blank_row(field) for field in fields]))
        self.table.rows.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(rows))
        if not self.table.currentIndex().isValid():
            self.table.setCurrentIndex(self.table.rows.index(min(r, len(rows)), c))

    def _edit(self, dataset: Dataset, name: str, zoom: Bounds | None, gesture: object = None) -> None:
        dataset = edits.without_empty_classes(dataset, self._usual_classes)
        self._intents.edit_rows(RowEdit(dataset, name, zoom, gesture))

    def _type(self, r: int, c: int, block: list[list[str]]) -> bool:
        try:
            dataset = typed.set_cells(self._frame.dataset, r, c, block)
        except InputError as error:
            self.problem.setText(str(error))
            return False
        self.problem.setText("")
        self._edit(dataset, "typing", zoom=None, gesture=(self, r) if len(block) == 1 else None)
        return True

    def _paste(self) -> None:
        at = self.table.currentIndex()
        r, c = max(at.row(), 0), max(at.column(), 0)
        try:
            block = typed.pasted_block(QGuiApplication.clipboard().text(), self._frame.dataset, c)
        except InputError as error:
            self.problem.setText(str(error))
        else:
            self._type(r, c, block)

    def _delete(self) -> None:
        dataset = self._frame.dataset
        rows = {index.row() for index in self.table.selectedIndexes()} - {len(dataset.train)}
        if rows:
            self._edit(edits.erase(dataset, np.array(sorted(rows))), "erase", self._frame.view.zoom)
