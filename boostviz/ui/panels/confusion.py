"""A table's confusion matrix, of its test rows or its training rows."""

from PySide6.QtWidgets import QWidget

from boostviz.explain.frame import Frame
from boostviz.ui.intents import Intents
from boostviz.ui.panel import FEATURED, TABLE, Group, Panel, PanelType, PictureExport, with_classes
from boostviz.ui.panels.judged_rows import JudgedRows
from boostviz.ui.plots.quality import ConfusionGrid
from boostviz.ui.widgets import column, row


class ConfusionPanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.judged = JudgedRows(intents)
        self.matrix = ConfusionGrid(intents)
        self.setLayout(column(row(self.judged, None), self.matrix, grow=self.matrix, spacing=2))

    def show_frame(self, frame: Frame) -> None:
        self.judged.show_frame(frame)
        self.matrix.show_frame(frame)


CONFUSION = PanelType(
    name="confusion",
    title="Confusion",
    tooltip="Each true class against the predicted one",
    build=ConfusionPanel,
    needs=with_classes(TABLE),
    exports=(PictureExport("confusion", ConfusionGrid, ConfusionGrid.title, with_classes(FEATURED)),),
    group=Group.QUALITY,
)
