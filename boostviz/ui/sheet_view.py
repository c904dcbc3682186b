"""A sheet as a table that can be sorted, selected, hovered and copied."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from boostviz.explain.markup import as_csv
from boostviz.explain.sheets import Sheet
from boostviz.ui import theme
from boostviz.ui.widgets import plain_tip, scaled_font

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_DISPLAY, _ALIGNMENT, _TIP = (
    int(role)
    for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ToolTipRole)
)
_SIDES = tuple(
    int(side | Qt.AlignmentFlag.AlignVCenter)
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
_AT_END = Qt.TextElideMode.ElideRight
_ONE_LINE = int(Qt.TextFlag.TextSingleLine)


class SheetModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.sheet = Sheet(0, [])
        self._order: np.ndarray | None = None
        self._sorting = -1, Qt.SortOrder.AscendingOrder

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
        self._order = None
        if 0 <= column < len(self.sheet.fields):
            keys = self.sheet.fields[column].values.astype(float)
            kind: Any = "stable" if len(keys) < 50_000 else None
            self._order = np.argsort(-keys if order == Qt.SortOrder.DescendingOrder else keys, kind=kind)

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
            return _SIDES[self.sheet.fields[index.column()].numeric]
        if role not in (_DISPLAY, _TIP):
            return None
        text = self.sheet.fields[index.column()].text(self.source_row(index.row()))
        if role == _DISPLAY:
            return text
        return plain_tip(text) if len(text) > 16 else ""

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role not in (_DISPLAY, _ALIGNMENT, _TIP) or section >= len(self.sheet.fields):
            return None
        field = self.sheet.fields[section]
        return {_DISPLAY: field.title, _ALIGNMENT: _SIDES[field.numeric], _TIP: plain_tip(field.about)}[role]


def _sections(header: QHeaderView, low: int, high: int) -> list[tuple[int, int, int]]:
    """The rows or columns between two pixels, as (number, first pixel, size)."""
    first = header.logicalIndexAt(low)
    last = header.logicalIndexAt(high)
    numbers = range(first, last + 1 if last >= 0 else header.count()) if first >= 0 else []
    return [(k, header.sectionViewportPosition(k), header.sectionSize(k)) for k in numbers]


class SheetView(QTableView):
    picked = Signal(int)  # rows of the sheet, whatever the order on screen
    opened = Signal(int)
    hovered = Signal(int)  # −1 when the mouse leaves

    def __init__(self, name: str, model: type[SheetModel] = SheetModel) -> None:
        super().__init__()
        self.rows = model(self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setFont(scaled_font(self.font(), 0.92))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setMinimumHeight(70)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(20)
        header.setFont(self.font())
        self.setSortingEnabled(True)
        header.setSortIndicatorShown(False)
        header.sortIndicatorChanged.connect(self._sorted)
        self._widths: list[int] = []
        self._titles: list[str] = []
        self._marked: int | None = None
        self._quiet = False
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.activated.connect(lambda index: self.opened.emit(self.rows.source_row(index.row())))
        self.entered.connect(lambda index: self.hovered.emit(self.rows.source_row(index.row())))

    def _selection_changed(self) -> None:
        index = self.currentIndex()
        if self.selectionModel().isSelected(index) and not self._quiet and self.hasFocus():
            self.picked.emit(self.rows.source_row(index.row()))

    def _sorted(self, column: int) -> None:
        self.horizontalHeader().setSortIndicatorShown(column >= 0)
        self.scrollToTop()

    def set_sheet(self, sheet: Sheet) -> None:
        titles = [field.title for field in sheet.fields]
        resized = sheet.count != self.rows.sheet.count
        self.rows.set_sheet(sheet)
        width = self.fontMetrics().horizontalAdvance
        sample = {*range(min(sheet.count, 10)), sheet.count - 1} - {-1}
        slack = width("0") * (len(sample) < sheet.count)  # for a longer text in a row that is not measured
        needs = [
            min(
                max(map(width, (field.title, *map(field.text, sample)))) + 9 + slack * (not field.numeric),
                230,
            )
            for field in sheet.fields[:60]
        ]
        # Widths only grow while the table stays the same one, so that columns hold still between rounds.
        self._widths = needs if titles != self._titles or resized else list(map(max, needs, self._widths))
        if titles != self._titles:
            self._titles = titles
            self.horizontalHeader().viewport().update()
        self._fit_columns()
        self.viewport().update()

    def _fit_columns(self) -> None:
        spare = max(self.viewport().width() - sum(self._widths), 0) // max(len(self._widths), 1)
        for c, width in enumerate(self._widths):
            self.setColumnWidth(c, width + spare)

    def mark(self, row: int | None, follow: bool = False) -> None:
        """Highlight a row. The table scrolls to it if it is a new one, or with `follow`."""
        self._quiet = True
        if row is None or not 0 <= row < self.rows.sheet.count:
            self.selectionModel().clear()
        else:
            across, down = self.horizontalScrollBar().value(), self.verticalScrollBar().value()
            self.setCurrentIndex(self.rows.index(self.rows.position_of(row), 0))
            self.horizontalScrollBar().setValue(across)
            if row == self._marked and not follow:
                self.verticalScrollBar().setValue(down)
        self._marked = row
        self._quiet = False

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own asks the model for seven roles a cell, which for a full table is a third of a step."""
        colours = theme.current()
        area = event.rect()
        model = self.rows
        down = _sections(self.verticalHeader(), area.top(), area.bottom())
        with QPainter(self.viewport()) as painter:
            painter.setClipRegion(self.visualRegionForSelection(self.selectionModel().selection()))
            painter.fillRect(area, QColor(colours.soft))
            painter.setClipping(False)
            elided = painter.fontMetrics().elidedText
            for c, x, width in _sections(self.horizontalHeader(), area.left(), area.right()):
                field = model.sheet.fields[c]
                flags = _SIDES[field.numeric] | _ONE_LINE
                painter.setPen(QColor(colours.ink))
                for r, y, height in down:
                    text = elided(field.text(model.source_row(r)), _AT_END, width - 6)
                    painter.drawText(x + 3, y, width - 6, height, flags, text)
                painter.setPen(QColor(colours.line))
                for _, y, height in down if self.showGrid() else []:
                    painter.drawRect(x - 1, y - 1, width, height)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QColor(colours.accent))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.hovered.emit(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.rows.sheet.count <= 20_000:
            QGuiApplication.clipboard().setText(as_csv(self.rows.sheet, separator="\t"))
        else:
            super().keyPressEvent(event)
