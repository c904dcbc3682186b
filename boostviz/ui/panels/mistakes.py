"""A list of the vote's mistakes, which a click on the confusion matrix filters."""

import numpy as np
from PySide6.QtWidgets import QWidget

from boostviz.explain.analysis import by_importance, order_is_slow
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import shows_test
from boostviz.explain.mistakes import chosen_cell, listed_rows, mistakes_heading, mistakes_sheet
from boostviz.ui.intents import Intents
from boostviz.ui.panel import TABLE, Group, Panel, PanelType, TableExport, has_many_rows, with_classes
from boostviz.ui.panels.judged_rows import JudgedRows
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import column, label, row, tool


class MistakeList(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._intents = intents
        self._rows = np.zeros(0, int)
        self._test = False
        self._frame: Frame | None = None
        self.heading = label(kind="muted", wrap=True)
        self.all = tool("All mistakes", lambda: intents.see(cell=None))
        self.why = tool("Why?", lambda: intents.see(detail="point"), tip="Open the selected row under Point")
        self.table = SheetView("List of mistakes", hint="No rows to list")
        self.table.picked.connect(self._select)
        self.table.reordered.connect(self._show_heading)
        self.judged = JudgedRows(intents)
        top = row(self.judged, None, self.all, self.why)
        self.setLayout(column(top, self.heading, self.table, grow=self.table, spacing=2))

    def _select(self, position: int) -> None:
        if self._test:
            self._intents.see(selected_test=int(self._rows[position]), test=True)  # so that it is in the plot
        else:
            self._intents.see(selected=int(self._rows[position]))

    def _show_heading(self) -> None:
        if self._frame:
            self.heading.setText(mistakes_heading(self._frame, self.table.rows.is_sorted))

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame) or order_is_slow(frame)

    def prepare(self, frame: Frame) -> None:
        listed_rows(frame)
        by_importance(frame)

    def show_frame(self, frame: Frame) -> None:
        self._rows = listed_rows(frame)
        self._test = shows_test(frame)
        selected = frame.selected_test if self._test else frame.selected
        self._frame = frame
        self.judged.show_frame(frame)
        self.all.setVisible(chosen_cell(frame) is not None)
        self.why.setEnabled(selected is not None)
        self.table.set_sheet(mistakes_sheet(frame))
        self._show_heading()
        self.table.mark(
            None if selected is None else next(iter(np.flatnonzero(self._rows == selected).tolist()), None)
        )


MISTAKES = PanelType(
    name="mistakes",
    title="Mistakes",
    tooltip="The rows that the vote gets wrong",
    build=MistakeList,
    needs=with_classes(TABLE),
    exports=(
        TableExport(
            "mistakes",
            mistakes_sheet,
            "Table of the mistakes",
            "The rows that the vote gets wrong, the surest first.",
            with_classes(TABLE),
        ),
    ),
    group=Group.QUALITY,
)
