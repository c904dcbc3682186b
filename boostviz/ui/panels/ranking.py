"""The ROC panel. With two classes it also has precision and recall, and the decision threshold."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from boostviz.engine.decision import HALF
from boostviz.explain.decision import outcome_of
from boostviz.explain.frame import Frame
from boostviz.explain.quality import rocs
from boostviz.ui.intents import Intents
from boostviz.ui.panel import (
    FEATURED,
    IMAGES,
    TABLE,
    Group,
    Need,
    Panel,
    PanelType,
    PictureExport,
    has_many_rows,
    with_classes,
)
from boostviz.ui.panels.judged_rows import JudgedRows
from boostviz.ui.plots.ranking import OutcomeBars, PrecisionChart, RankingChart, RocChart
from boostviz.ui.widgets import Choice, column, holder, label, row, tool

_LINES_FOR_BOTH = 19  # A lower panel has room for one curve at a time.
_RANKED = Need(
    lambda frame: (
        len(frame.dataset.classes) == 2 if IMAGES.met_by(frame) else with_classes(TABLE).met_by(frame)
    ),
    "It needs a table with classes, or images of two classes.",
)


class RankingPanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.roc = RocChart(intents)
        self.precision = PrecisionChart(intents)
        self.bars = OutcomeBars(intents)
        self.bars.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.threshold = label()
        self.threshold.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.threshold.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.threshold.setToolTip(
            "Drag the ring on a curve, or press ↑ and ↓ there. Predictions and the confusion matrix "
            "follow the threshold. The plot and the rounds' errors stay at ½."
        )
        self.reset = tool("Back to ½", tip="Predict the likelier class")
        self.reset.clicked.connect(lambda: intents.set_threshold(HALF, None))
        self._has_two = False
        self._probability = HALF
        self._alone: RankingChart = self.precision
        self.switch = Choice({self.roc: "ROC", self.precision: "PR"}, self._show_alone)
        self.switch.buttons[self.roc].setAccessibleName("Show the ROC curve")
        self.switch.buttons[self.precision].setAccessibleName("Show precision and recall")
        self.switch.select(self._alone)
        self.judged = JudgedRows(intents)
        line = row(self.judged, self.threshold, self.reset, self.switch, spacing=3)
        line.setStretchFactor(self.threshold, 1)
        self._threshold_row = holder(line)
        self._threshold_row.setFixedHeight(self.reset.sizeHint().height())
        charts = holder(row(self.roc, self.precision, spacing=0))
        self.setLayout(column(self._threshold_row, self.bars, charts, grow=charts, spacing=2))

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        rocs(frame)
        outcome_of(frame)

    def show_frame(self, frame: Frame) -> None:
        for view in (self.roc, self.precision, self.bars, self.judged):
            view.show_frame(frame)
        has_two = len(frame.dataset.classes) == 2
        self._has_two = has_two
        self._probability = frame.document.threshold
        self._arrange()
        self._threshold_row.setVisible(has_two)
        self.bars.setVisible(has_two or not frame.voted)
        self.reset.setVisible(frame.document.has_own_threshold)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _show_alone(self, chart: RankingChart) -> None:
        self._alone = chart
        self._arrange()

    def _arrange(self) -> None:
        is_low = self.height() < _LINES_FOR_BOTH * self.fontMetrics().height()
        shown = [self._alone] if is_low else [self.roc, self.precision]
        self.switch.setVisible(is_low)
        # Beside the switch of curves, the line has room for few words.
        self.reset.setText("½" if is_low else "Back to ½")
        if self._probability == HALF:
            self.threshold.setText("Threshold ½" if is_low else "Threshold ½: drag the ring")
        else:
            self.threshold.setText(f"{'At' if is_low else 'Threshold'} {self._probability:g}")
        self.roc.setVisible(self.roc in shown or not self._has_two)
        self.precision.setVisible(self.precision in shown and self._has_two)


ROC = PanelType(
    name="roc",
    title="ROC",
    tooltip="True against false positives; with two classes also precision, recall and the threshold",
    build=RankingPanel,
    needs=_RANKED,
    exports=(
        PictureExport("roc", RocChart, RocChart.title, with_classes(FEATURED)),
        PictureExport("precision", PrecisionChart, PrecisionChart.title, with_classes(FEATURED)),
    ),
    group=Group.QUALITY,
)
