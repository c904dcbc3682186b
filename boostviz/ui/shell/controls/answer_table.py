"""The table that a student fills in. It handles keys as a spreadsheet does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from boostviz import limits
from boostviz.document.answers import Cell
from boostviz.explain.homework.exercise import FIRST_ROUNDS, Line, Marking, Verdict
from boostviz.ui import theme
from boostviz.ui.cell_editing import ENTER_KEYS, CellEditing
from boostviz.ui.widgets import plain_tip

Index = QModelIndex | QPersistentModelIndex
Write = Callable[[Mapping[Cell, str]], None]
Role = Qt.ItemDataRole
Key = Qt.Key
_NO_PARENT = QModelIndex()
_ORANGE, _GREEN = 1, 2  # among the theme's class colours
_SIGNS = {
    Verdict.RIGHT: ("✓", "right"),
    Verdict.UP_TO_SCALE: ("÷Z", "right up to scaling"),
    Verdict.FOLLOWS: ("(✓)", "right, given an earlier slip"),
    Verdict.WRONG: ("✗", "wrong"),
    Verdict.SAME_SLIP: ("(✗)", "the same slip"),
    Verdict.UNREADABLE: ("?", "unreadable"),
}
LEGEND = "   ".join(
    f"{sign} {meaning}".replace(" ", "\N{NO-BREAK SPACE}") for sign, meaning in _SIGNS.values()
)
_MOVING_KEYS = (Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End, Key.Key_PageUp, Key.Key_PageDown)
_COLUMN_LINES = 7  # a column's usual width, in heights of a line
_NARROWEST_LINES = 4
_WIDEST_LINES = 15
_TITLE_LINES = 13


@dataclass(frozen=True)
class Filled:
    """All that the table shows."""

    lines: tuple[Line, ...] = ()
    rounds: int = 0
    answers: Mapping[Cell, str] = field(default_factory=dict)
    marking: Marking = field(default_factory=Marking)
    revealed: Mapping[Cell, str] = field(default_factory=dict)

    def cell(self, index: Index) -> Cell:
        return self.lines[index.row()].cell(index.column() + 1)

    def text(self, cell: Cell) -> str:
        return " → ".join(texts[cell] for texts in (self.answers, self.revealed) if cell in texts)


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget, write: Write) -> None:
        super().__init__(parent)
        self._write = write
        self.filled = Filled()

    def show(self, filled: Filled) -> None:
        """A column comes or goes without a reset, which would lose the user's place."""
        before = self.filled.rounds
        if filled.lines != self.filled.lines:
            self.beginResetModel()
            self.filled = filled
            self.endResetModel()
        elif filled.rounds > before:
            self.beginInsertColumns(_NO_PARENT, before, filled.rounds - 1)
            self.filled = filled
            self.endInsertColumns()
        elif filled.rounds < before:
            self.beginRemoveColumns(_NO_PARENT, filled.rounds, before - 1)
            self.filled = filled
            self.endRemoveColumns()
        else:
            self.filled = filled
        if filled.lines:
            self.dataChanged.emit(self.index(0, 0), self.index(len(filled.lines) - 1, filled.rounds - 1))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.filled.lines)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return self.filled.rounds

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not self.filled.lines[index.row()].is_in(index.column() + 1):
            return Qt.ItemFlag.NoItemFlags
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation is Qt.Orientation.Horizontal:
            return f"Round {section + 1}"
        line = self.filled.lines[section]
        return f"{line.title} after round" if line.is_after else line.title

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        filled = self.filled
        cell = filled.cell(index)
        mark = filled.marking.marks.get(cell)
        match role:
            case Role.DisplayRole:
                return filled.text(cell)
            case Role.EditRole:
                return filled.answers.get(cell, "")
            case Role.ForegroundRole if cell in filled.revealed:
                return QColor(theme.current().accent)
            case Role.BackgroundRole if not filled.lines[index.row()].is_in(cell.round):
                return QGuiApplication.palette().window()
            case Role.ToolTipRole:
                return plain_tip(f"{filled.text(cell)} {mark.remark if mark else ''}".strip())
            case Role.AccessibleDescriptionRole if mark:
                return _SIGNS[mark.verdict][1]
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self._write({self.filled.cell(index): value})
        return True


class _Marked(CellEditing):
    """A mark is a sign as well as a colour."""

    def __init__(self, table: QTableView, model: _Model) -> None:
        super().__init__(table)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        filled = self._model.filled
        mark = filled.marking.marks.get(filled.cell(index))
        if mark is None:
            super().paint(painter, option, index)
            return
        colours = theme.current()
        ink = colours.colour(_GREEN) if mark.is_right else QColor(colours.alarm)
        if mark.verdict is Verdict.UP_TO_SCALE:
            ink = colours.colour(_ORANGE)
        sign = _SIGNS[mark.verdict][0]
        painter.save()
        painter.fillRect(option.rect, colours.tint(ink, 0.24 if mark.verdict is Verdict.WRONG else 0.08))
        painter.setPen(option.palette.text().color() if mark.verdict is Verdict.UP_TO_SCALE else ink)
        painter.drawText(
            option.rect.adjusted(0, 0, -4, 0),
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
            sign,
        )
        painter.restore()
        beside = QStyleOptionViewItem(option)
        beside.rect = option.rect.adjusted(0, 0, -option.fontMetrics.horizontalAdvance(sign) - 6, 0)
        super().paint(painter, beside, index)


class AnswerTable(QTableView):
    def __init__(self, write: Write) -> None:
        super().__init__()
        self.setAccessibleName("My answers")
        self._write = write
        self._model = _Model(self, write)
        self._entered_round = 0  # the furthest that Enter has led into
        self.setModel(self._model)
        self.setItemDelegate(_Marked(self, self._model))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        line = self.fontMetrics().height()
        self.verticalHeader().setMaximumWidth(_TITLE_LINES * line)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setMinimumSectionSize(line)
        self.verticalHeader().setDefaultSectionSize(line + 9)

    @property
    def cell(self) -> Cell:
        """Where the user is."""
        return self._model.filled.cell(self.currentIndex())

    def show_filled(self, filled: Filled) -> None:
        self._model.show(filled)
        if self._entered_round > filled.rounds:
            self._entered_round = 0
        if not self.currentIndex().isValid():
            self.setCurrentIndex(self._model.index(0, 0))
        self._fit_columns()

    def _column_widths(self) -> list[int]:
        """Of the columns to keep in sight. Typed text has no say, or cells would move under the mouse."""
        filled = self._model.filled
        metrics = self.fontMetrics()
        line = metrics.height()
        worked = max([self._entered_round, *(cell.round for cell in filled.answers)])
        rounds = max([FIRST_ROUNDS, worked, *(cell.round for cell in filled.revealed)])
        widths = [(_NARROWEST_LINES if worked > FIRST_ROUNDS else _COLUMN_LINES) * line] * rounds
        for cell in filled.revealed:
            needed = min(metrics.horizontalAdvance(filled.text(cell)) + 2 * line, _WIDEST_LINES * line)
            widths[cell.round - 1] = max(widths[cell.round - 1], needed)
        return widths

    @property
    def wanted_width(self) -> int:
        return sum(self._column_widths()) + self.verticalHeader().maximumWidth() + self.fontMetrics().height()

    def _fit_columns(self) -> None:
        widths = self._column_widths()
        # A scroll bar may come at any time, and must not move the cells either.
        room = self.width() - self.verticalHeader().width() - self.verticalScrollBar().sizeHint().width()
        spare = max(room - sum(widths), 0) // len(widths)
        for column in range(self._model.columnCount()):
            self.setColumnWidth(column, spare + (widths[column] if column < len(widths) else min(widths)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and _is_for_table(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste(QGuiApplication.clipboard().text())
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in (Key.Key_Delete, Key.Key_Backspace):
            self._write(dict.fromkeys(map(self._model.filled.cell, self.selectedIndexes()), ""))
        elif event.key() in ENTER_KEYS:
            self._go_down()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint is QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self._go_down()

    def _go_down(self) -> None:
        """A round's last cell is followed by the next round's first."""
        here = self.currentIndex()
        next_round = (here.sibling(row, here.column() + 1) for row in range(self._model.rowCount()))
        for then in (here.siblingAtRow(here.row() + 1), *next_round):
            if then.flags() & Qt.ItemFlag.ItemIsEnabled:
                self._entered_round = max(self._entered_round, then.column() + 1)
                self._fit_columns()  # First, or the earlier rounds would be scrolled away.
                self.setCurrentIndex(then)
                return

    def _paste(self, text: str) -> None:
        """A block goes in from the current cell. Its columns may be rounds that are not on show yet."""
        here = self.currentIndex()
        lines = self._model.filled.lines[here.row() :]
        rounds = range(here.column() + 1, limits.CHECKED_ROUNDS + 1)
        self._write(
            {
                line.cell(round): typed
                for line, record in zip(lines, text.splitlines(), strict=False)
                for round, typed in zip(rounds, record.split("\t"), strict=False)
                if line.is_in(round)
            }
        )

    def _copy(self) -> None:
        block = sorted(self.selectedIndexes(), key=lambda index: (index.row(), index.column()))
        records = ("\t".join(index.data() for index in line) for _, line in groupby(block, QModelIndex.row))
        QGuiApplication.clipboard().setText("\n".join(records))


def _is_for_table(event: QKeyEvent) -> bool:
    """Whether the window must not take it as a shortcut."""
    if event.matches(QKeySequence.StandardKey.Paste):
        return True
    if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
        return False
    return event.key() in _MOVING_KEYS or (bool(event.text()) and event.text().isprintable())
