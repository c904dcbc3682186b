"""The dialogs that are a few lines each: shortcuts and axis ranges."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from boostviz.datasets.typed import typed_number
from boostviz.errors import InputError
from boostviz.explain.regions import Bounds
from boostviz.explain.sheets import Field, Sheet
from boostviz.ui.dialogs.messages import dialog_buttons, present
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import button, column, form, label, row


def show_shortcuts(parent: QWidget, shortcuts: list[tuple[str, str]]) -> None:
    dialog = QDialog(parent)
    table = SheetView("Keyboard shortcuts")
    dialog.setWindowTitle("Keyboard shortcuts")

    def field(title: str, c: int) -> Field:
        return Field(title, lambda r: shortcuts[r][c], lambda: np.arange(len(shortcuts)), numeric=False)

    table.set_sheet(Sheet(len(shortcuts), [field("Action", 0), field("Keys", 1)]))
    hint = label(
        "Tab reaches every control. Up and Down move through tables and the gallery.", "muted", wrap=True
    )
    dialog.setLayout(column(table, hint, row(None, button("Close", dialog.accept)), margin=10))
    dialog.resize(480, 620)
    present(dialog)


class RangeDialog(QDialog):
    def __init__(self, parent: QWidget, window: Bounds, then: Callable[[Bounds], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Axis ranges")
        self._then = then
        self.fields = [QLineEdit(f"{value:.4g}") for value in window]
        self.problem = label(kind="alarm", wrap=True)
        for field, name in zip(self.fields, ("Left", "Right", "Bottom", "Top"), strict=True):
            field.setAccessibleName(name)
        self.setLayout(column(form(*self.fields), self.problem, dialog_buttons(self, "Apply"), margin=12))

    def accept(self) -> None:
        try:
            values = [value for field in self.fields if (value := typed_number(field.text())) is not None]
        except InputError as error:
            self.problem.setText(str(error))
            return
        if len(values) == 4 and values[0] < values[1] and values[2] < values[3]:
            left, right, bottom, top = values
            self._then((left, right, bottom, top))
            super().accept()
        else:
            self.problem.setText("Each range needs two numbers, the lower one first.")
