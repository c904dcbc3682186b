"""A sheet as the model that Qt's tables read, in the order that the user has sorted it."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QTableView

from boostviz.explain.sheets import Field, Sheet
from boostviz.ui.widgets import plain_tip
from boostviz.ui.worker import Worker

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_DISPLAY, _ALIGNMENT, _TIP = (
    int(role)
    for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ToolTipRole)
)
_LEFT, _MIDDLE, _RIGHT = (
    int(side | Qt.AlignmentFlag.AlignVCenter)
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
)
LEAST_CUT_SHORT = 9  # digits: how narrow a column of words may get
_QUICK_ROWS = 20_000  # to sort


def alignment(field: Field) -> int:
    """Short text is centred: at the left, a label +1 would join the number before it, as “1/14 +1”."""
    if field.numeric:
        return _RIGHT
    return _LEFT if field.wraps else _MIDDLE


def _order_by(field: Field, count: int, order: Qt.SortOrder) -> np.ndarray:
    keys = field.values[:count].astype(float)
    return np.argsort(-keys if order == Qt.SortOrder.DescendingOrder else keys, kind="stable")


class SheetModel(QAbstractTableModel):
    """Many rows are sorted on a worker, and keep their old order until the new one is there."""

    arranged = Signal()  # the worker's order has arrived

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.sheet = Sheet(0, [])
        self._order: np.ndarray | None = None
        self._sorting = -1, Qt.SortOrder.AscendingOrder
        self._sorter = Worker(self)

    def set_sheet(self, sheet: Sheet) -> None:
        reshaped = (sheet.count, len(sheet.fields)) != (self.sheet.count, len(self.sheet.fields))
        # Rows that are only added leave the scroll position and an open editor alone.
        grown = len(sheet.fields) == len(self.sheet.fields) and 0 < sheet.count - self.sheet.count < 1000
        if grown:
            self.beginInsertRows(ROOT, self.sheet.count, sheet.count - 1)
        elif reshaped:
            self.beginResetModel()
        self.sheet = sheet
        self._arrange()
        if grown:
            self.endInsertRows()
        elif reshaped:
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorting = column, order
        self._arrange()
        self.endResetModel()

    def _arrange(self) -> None:
        column, order = self._sorting
        count = self.sheet.count
        self._sorter.abandon()
        if not self.is_sorted:
            self._order = None
            return
        field = self.sheet.fields[column]
        if count <= _QUICK_ROWS:
            self._order = _order_by(field, count, order)
            return
        if self._order is not None and len(self._order) != count:
            self._order = None
        self._sorter.start("Sorting", lambda *_: _order_by(field, count, order), self._take, lambda _: None)

    def _take(self, order: np.ndarray) -> None:
        self._order = order
        self.arranged.emit()

    @property
    def is_sorted(self) -> bool:
        return 0 <= self._sorting[0] < len(self.sheet.fields)

    def arrow(self, column: int) -> str:
        """It is part of the title, since Qt would paint its own over the letters."""
        sorted_column, order = self._sorting
        if column != sorted_column:
            return ""
        return "▾ " if order == Qt.SortOrder.DescendingOrder else "▴ "

    def source_row(self, position: int) -> int:
        return position if self._order is None else int(self._order[position])

    def position_of(self, row: int) -> int:
        return row if self._order is None else int(np.argmax(self._order == row))

    def rowCount(self, _parent: Index = ROOT) -> int:
        return self.sheet.count

    def columnCount(self, _parent: Index = ROOT) -> int:
        return len(self.sheet.fields)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return alignment(self.sheet.fields[index.column()])
        if role not in (_DISPLAY, _TIP):
            return None
        text = self.sheet.fields[index.column()].text(self.source_row(index.row()))
        if role == _DISPLAY:
            return text
        return plain_tip(text) if len(text) >= LEAST_CUT_SHORT else ""

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role not in (_DISPLAY, _ALIGNMENT, _TIP) or section >= len(self.sheet.fields):
            return None
        field = self.sheet.fields[section]
        tip = plain_tip(field.about or field.title)
        return {_DISPLAY: self.arrow(section) + field.title, _ALIGNMENT: alignment(field), _TIP: tip}[role]
