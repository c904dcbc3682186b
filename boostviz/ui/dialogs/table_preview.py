"""The first rows of a table, under a row of each column's role."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from boostviz.datasets.tables.roles import Guess, Role
from boostviz.datasets.tables.table import Table
from boostviz.ui import theme
from boostviz.ui.widgets import Combo

# Wide tables are shown this many columns at a time.
PAGE = 100
_ROWS = 30


class TablePreview(QTableWidget):
    def __init__(self, set_role: Callable[[int, Role], None]) -> None:
        super().__init__()
        self._set_role = set_role
        self._shown: tuple[Table, int] | None = None
        self.roles: dict[int, Combo] = {}
        self.setAccessibleName("Preview of the table")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setFrameShape(QTableWidget.Shape.NoFrame)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def show_nothing(self) -> None:
        self._shown, self.roles = None, {}
        self.setRowCount(0)
        self.setColumnCount(0)

    def show_table(self, table: Table, guesses: Sequence[Guess], first: int) -> None:
        columns = range(len(table.columns))[first : first + PAGE]
        if self._shown != (table, first):
            self.show_nothing()
            self._shown = table, first
            self._fill(table, columns)
        colours = theme.current()
        for position, c in enumerate(columns):
            role = guesses[c].role
            self.roles[c].select(role)
            for r in range(1, self.rowCount()):
                if item := self.item(r, position):
                    item.setForeground(
                        colours.tint(colours.muted, 0.6) if role == Role.IGNORED else QColor(colours.ink)
                    )
                    item.setBackground(QColor(colours.soft if role == Role.LABEL else colours.paper))

    def _fill(self, table: Table, columns: range) -> None:
        sample = table.layout.sample[:_ROWS]
        self.setRowCount(len(sample) + 1)
        self.setColumnCount(len(columns))
        self.setHorizontalHeaderLabels([table.columns[c].name for c in columns])
        self.setVerticalHeaderLabels(["role", *(str(line) for line, _ in sample)])
        self.setRowHeight(0, self.fontMetrics().height() + 14)
        width = self.fontMetrics().horizontalAdvance
        for position, c in enumerate(columns):
            box = self.roles[c] = Combo(
                f"Role of {table.columns[c].name}",
                {role: role.value for role in Role},
                partial(self._set_role, c),
            )
            self.setCellWidget(0, position, box)
            texts = [cells[c].strip()[:80] if c < len(cells) else "" for _, cells in sample]
            for r, text in enumerate(texts, 1):
                item = QTableWidgetItem(text)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                self.setItem(r, position, item)
            self.setColumnWidth(
                position,
                min(
                    max(
                        width("category") + 36,
                        *(width(text) + 16 for text in (table.columns[c].name, *texts)),
                    ),
                    220,
                ),
            )
