"""The first rows of a table, under a row of each column's role."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from boostviz.datasets.tables.roles import Guess, Role
from boostviz.datasets.tables.table import Table
from boostviz.ui import theme
from boostviz.ui.widgets import Combo

# Wide tables are shown this many columns at a time.
PAGE = 100
_ROWS = 30
# A column takes milliseconds to build, so the window gets a turn after every few.
_COLUMNS_A_TURN = 3


class TablePreview(QTableWidget):
    def __init__(self, set_role: Callable[[int, Role], None]) -> None:
        super().__init__()
        self._set_role = set_role
        self._shown: tuple[Table, range] | None = None
        self._guesses: Sequence[Guess] = ()
        self.roles: dict[int, Combo] = {}
        self._filler = QTimer(self, singleShot=True, interval=1)
        self._filler.timeout.connect(self._fill_some)
        self.setAccessibleName("Preview of the table")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setFrameShape(QTableWidget.Shape.NoFrame)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def show_nothing(self) -> None:
        self._filler.stop()
        self._shown, self.roles = None, {}
        self.setRowCount(0)
        self.setColumnCount(0)

    def show_table(self, table: Table, guesses: Sequence[Guess], first: int) -> None:
        columns, self._guesses = range(len(table.columns))[first : first + PAGE], guesses
        if self._shown != (table, columns):
            self.show_nothing()
            self._shown, sample = (table, columns), table.layout.sample[:_ROWS]
            self.setRowCount(len(sample) + 1)
            self.setVerticalHeaderLabels(["role", *(str(line) for line, _ in sample)])
            self.setRowHeight(0, self.fontMetrics().height() + 14)
            self._filler.start()
        for position, c in enumerate(self.roles):
            self._show_role(position, c)

    def _show_role(self, position: int, c: int) -> None:
        role, colours = self._guesses[c].role, theme.current()
        ink = colours.tint(colours.muted, 0.6) if role == Role.IGNORED else QColor(colours.ink)
        self.roles[c].select(role)
        for r in range(1, self.rowCount()):
            if item := self.item(r, position):
                item.setForeground(ink)
                item.setBackground(QColor(colours.soft if role == Role.LABEL else colours.paper))

    def _fill_some(self) -> None:
        assert self._shown
        table, columns = self._shown
        for c in columns[len(self.roles) :][:_COLUMNS_A_TURN]:
            self._add_column(table, c)
        if len(self.roles) < len(columns):
            self._filler.start()

    def _add_column(self, table: Table, c: int) -> None:
        position, name, width = (
            self.columnCount(),
            table.columns[c].name,
            self.fontMetrics().horizontalAdvance,
        )
        texts = [cells[c].strip()[:80] if c < len(cells) else "" for _, cells in table.layout.sample[:_ROWS]]
        needed = max(width("category") + 36, *(width(text) + 16 for text in (name, *texts)))
        self.insertColumn(position)
        self.setHorizontalHeaderItem(position, QTableWidgetItem(name))
        self.setColumnWidth(position, min(needed, 220))
        self.roles[c] = Combo(
            f"Role of {name}", {role: role.value for role in Role}, partial(self._set_role, c)
        )
        self.setCellWidget(0, position, self.roles[c])
        for r, text in enumerate(texts, 1):
            item = QTableWidgetItem(text)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.setItem(r, position, item)
        self._show_role(position, c)
