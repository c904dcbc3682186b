"""The details that are tables: the rounds and the heaviest rows."""

import numpy as np
from PySide6.QtWidgets import QWidget

from boostviz.explain.analysis import by_importance, order_is_slow
from boostviz.explain.frame import Frame
from boostviz.explain.residual_sheets import largest_misses_sheet
from boostviz.explain.sheets import Sheet, hardness, heaviest_heading, heaviest_sheet, rounds_sheet
from boostviz.explain.wording import NO_ROUNDS
from boostviz.ui.intents import Intents
from boostviz.ui.panel import (
    NUMBERS,
    TABLE,
    Group,
    Panel,
    PanelType,
    TableExport,
    has_many_rows,
    with_classes,
)
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import column, label

NO_POINTS = "Choose Edit above the plot to add points"


class RoundsTable(SheetView, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__("Rounds", hint=NO_ROUNDS)
        self._source: object = None
        self._whole = Sheet(0, [])
        self.picked.connect(lambda row: intents.go(row + 1))

    def show_frame(self, frame: Frame) -> None:
        if self._source != (source := (frame.run, frame.booster, frame.scale)):
            self._source = source
            self._whole = rounds_sheet(frame)
            self.set_sheet(self._whole)
        self.reveal(self._whole, frame.round, frame.view.future)
        self.mark(frame.round - 1)


class HeaviestRows(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.table = SheetView("Heaviest rows", hint=NO_POINTS)
        self._rows = np.zeros(0, int)
        self.table.picked.connect(lambda k: intents.see(selected=int(self._rows[k])))
        self.heading = label(kind="muted", wrap=True)
        self.setLayout(column(self.heading, self.table, spacing=2))

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame) or order_is_slow(frame)

    def prepare(self, frame: Frame) -> None:
        hardness(frame)
        by_importance(frame)

    def listed(self, frame: Frame) -> tuple[Sheet, np.ndarray]:
        return heaviest_sheet(frame)

    def subject(self, frame: Frame) -> str:
        return heaviest_heading(frame)

    def show_frame(self, frame: Frame) -> None:
        self.heading.setText(self.subject(frame))
        sheet, self._rows = self.listed(frame)
        self.table.set_sheet(sheet)
        self.table.mark(next(iter(np.flatnonzero(self._rows == frame.selected).tolist()), None))


class LargestMisses(HeaviestRows):
    def prepare(self, frame: Frame) -> None:
        frame.decided()
        by_importance(frame)

    def listed(self, frame: Frame) -> tuple[Sheet, np.ndarray]:
        return largest_misses_sheet(frame)

    def subject(self, frame: Frame) -> str:
        return "The largest residuals. Check their labels first."


ROUNDS = PanelType(
    name="rounds",
    title="Rounds",
    tooltip="Every round's learner and numbers",
    build=RoundsTable,
    exports=(
        TableExport("rounds", rounds_sheet, "Table of the rounds", "Every round's learner and numbers."),
    ),
    group=Group.VOTE,
)
HEAVIEST = PanelType(
    name="heaviest",
    title="Heaviest",
    tooltip="The hardest rows, which are the likely label errors",
    build=HeaviestRows,
    needs=with_classes(TABLE),
    group=Group.QUALITY,
)
LARGEST_MISSES = PanelType(
    name="heaviest",
    title="Largest misses",
    tooltip="The rows with the largest residuals, which are the likely outliers",
    build=LargestMisses,
    needs=NUMBERS,
    group=Group.QUALITY,
)
