"""Several plots as one panel."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from boostviz.explain.frame import Frame
from boostviz.ui.panel import Panel
from boostviz.ui.widgets import column


class PlotGroup(QWidget, Panel):
    """One above the other, unless there is far more width than height."""

    def __init__(self, *views: Panel) -> None:
        super().__init__()
        self.views = views
        self._box = column(spacing=0)
        for view in views:
            self._box.addWidget(view.as_widget(), 1)
        self.setLayout(self._box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() > 1.7 * self.height()
        self._box.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)

    def show_frame(self, frame: Frame) -> None:
        for view in self.views:
            view.show_frame(frame)
