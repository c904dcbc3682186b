"""The ROC panel. With two classes it also has precision and recall, and the decision threshold."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from boostviz.engine.decision import HALF
from boostviz.explain.decision import outcome_of
from boostviz.explain.frame import Frame
from boostviz.explain.quality import rocs
from boostviz.ui.intents import Intents
from boostviz.ui.panel import (
    FEATURED,
    TABLE,
    Group,
    Panel,
    PanelType,
    PictureExport,
    has_many_rows,
    with_classes,
)
from boostviz.ui.plots.ranking import OutcomeBars, PrecisionChart, RocChart
from boostviz.ui.widgets import column, holder, label, row, tool


class RankingPanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.roc = RocChart(intents)
        self.precision = PrecisionChart(intents)
        self.bars = OutcomeBars(intents)
        self.bars.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.threshold = label()
        self.threshold.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.threshold.setToolTip(
            "Drag the ring on a curve, or press ↑ and ↓ there. Predictions and the confusion matrix "
            "follow the threshold. The plot and the rounds' errors stay at ½."
        )
        self.reset = tool("Back to ½", tip="Predict the likelier class")
        self.reset.clicked.connect(lambda: intents.set_threshold(HALF, None))
        line = row(self.threshold, self.reset, margin=0)
        line.setStretchFactor(self.threshold, 1)
        line.setContentsMargins(4, 0, 4, 0)
        self._threshold_row = holder(line)
        self._threshold_row.setFixedHeight(self.reset.sizeHint().height())
        charts = holder(row(self.roc, self.precision, spacing=0))
        self.setLayout(column(self.bars, charts, self._threshold_row, grow=charts, spacing=2))

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        rocs(frame)
        outcome_of(frame)

    def show_frame(self, frame: Frame) -> None:
        for view in (self.roc, self.precision, self.bars):
            view.show_frame(frame)
        has_two = len(frame.dataset.classes) == 2
        self.precision.setVisible(has_two)
        self._threshold_row.setVisible(has_two)
        self.bars.setVisible(has_two or not frame.voted)
        document = frame.document
        self.reset.setVisible(document.has_own_threshold)
        if document.has_own_threshold:
            self.threshold.setText(f"Threshold {document.threshold:g}")
        else:
            self.threshold.setText("Threshold ½. Drag a ring to move it.")


ROC = PanelType(
    name="roc",
    title="ROC",
    tooltip="True against false positives; with two classes also precision, recall and the threshold",
    build=RankingPanel,
    needs=with_classes(TABLE),
    exports=(
        PictureExport("roc", RocChart, RocChart.title, with_classes(FEATURED)),
        PictureExport("precision", PrecisionChart, PrecisionChart.title, with_classes(FEATURED)),
    ),
    group=Group.QUALITY,
)
