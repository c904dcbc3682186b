"""The training rows as a table to type and paste into. The plot follows as they change."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QDialog, QWidget

from boostviz.datasets import edits, typed
from boostviz.errors import InputError
from boostviz.explain.sheets import Field, Sheet, feature_fields
from boostviz.ui.panels.sheet_view import Index, SheetModel, SheetView
from boostviz.ui.session import Session
from boostviz.ui.widgets import button, column, label, row


class _Editable(SheetModel):
    typed: Any = None  # called with (row, column, block of texts)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return super().data(index, Qt.ItemDataRole.DisplayRole if role == Qt.ItemDataRole.EditRole else role)

    def setData(self, index: Index, value: Any, _role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self.data(index):
            self.typed(index.row(), index.column(), [[value]])
        return True


class PointTable(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Points")
        self._session = session
        self.table, self.problem = SheetView("Points", _Editable), label(kind="alarm", wrap=True)
        assert isinstance(self.table.rows, _Editable)
        self.table.rows.typed = self._type
        self.table.setSortingEnabled(False)
        self.table.setShowGrid(True)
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
            (keys.Undo, session.history.undo),
            (keys.Redo, session.history.redo),
        ):
            QShortcut(key, self, action)
        session.edited.connect(self._show)
        self._show()

    def _show(self) -> None:
        frame = self._session.frame
        rows, classes, at = frame.dataset.train, frame.dataset.classes, self.table.currentIndex()
        fields = [
            *feature_fields(frame, 15),
            Field(frame.dataset.label, lambda r: classes[rows.labels[r]], lambda: rows.labels, False),
        ]

        def with_blank_row(field: Field) -> Field:
            return Field(
                field.title, lambda r: field.text(r) if r < len(rows) else "", field.keys, field.numeric
            )

        r, c = max(at.row(), 0), max(at.column(), 0)
        self.table.set_sheet(Sheet(len(rows) + 1, [with_blank_row(field) for field in fields]))
        if not self.table.currentIndex().isValid():
            self.table.setCurrentIndex(self.table.rows.index(min(r, len(rows)), c))

    def _type(self, r: int, c: int, block: list[list[str]]) -> None:
        document = self._session.document
        try:
            dataset = typed.set_cells(document.dataset, r, c, block)
        except InputError as error:
            self.problem.setText(str(error))
        else:
            self.problem.setText("")
            self._session.view = self._session.view.fitted()
            self._session.edit(document.with_rows(dataset), "typing", (self, r) if len(block) == 1 else None)

    def _paste(self) -> None:
        at = self.table.currentIndex()
        self._type(
            max(at.row(), 0),
            max(at.column(), 0),
            typed.pasted_block(QGuiApplication.clipboard().text(), self._session.document.dataset),
        )

    def _delete(self) -> None:
        document = self._session.document
        rows = {index.row() for index in self.table.selectedIndexes()} - {len(document.dataset.train)}
        if rows:
            self._session.edit(
                document.with_rows(edits.erase(document.dataset, np.array(sorted(rows)))), "erase"
            )
