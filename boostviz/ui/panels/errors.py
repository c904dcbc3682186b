"""The error curves, over what cross-validation makes of them."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from boostviz.document.view import ErrorGuides
from boostviz.explain.frame import Frame
from boostviz.explain.validation import advice, suggested_round
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Panel
from boostviz.ui.panels.folds_bar import FoldsBar
from boostviz.ui.plots.curves import ErrorChart
from boostviz.ui.widgets import button, column, row

_LINES_FOR_ADVICE = 19  # A lower panel says it briefly, to leave room for the chart.


class ErrorsPanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._suggested = 0
        self.chart = ErrorChart(intents)
        self.bar = FoldsBar(intents, lambda: intents.go(self._suggested), "Show the suggested round")
        self._more = button(
            "More curves",
            lambda: intents.see(error_guides=ErrorGuides.ALL),
            "Show what the lesson leaves out, such as cross-validation",
        )
        self._more.setObjectName("quiet")
        self.setLayout(column(self.chart, self.bar, row(None, self._more), grow=self.chart, spacing=2))

    def show_frame(self, frame: Frame) -> None:
        self._suggested = suggested_round(frame) or 0
        self.chart.show_frame(frame)
        self._advise(frame)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        # Without a result the bar might ask for folds, on behalf of a frame that is out of date.
        if self.chart.shown and self.chart.shown.folds.result:
            self._advise(self.chart.shown)

    def _advise(self, frame: Frame) -> None:
        plain = frame.view.error_guides is not ErrorGuides.ALL
        self._more.setVisible(plain)
        if plain:
            self.bar.hide()
            return
        brief = self.height() < _LINES_FOR_ADVICE * self.fontMetrics().height()
        self.bar.show_frames([frame], advice(frame, brief), f"Go to round {self._suggested:,}")
        self.bar.text.setToolTip(advice(frame) if brief else "")
