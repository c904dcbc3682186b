"""Several plots as one panel."""

from PySide6.QtWidgets import QWidget

from boostviz.explain.frame import Frame
from boostviz.ui.panel import Panel
from boostviz.ui.widgets import row


class SideBySide(QWidget, Panel):
    def __init__(self, *views: Panel) -> None:
        super().__init__()
        self.views = views
        layout = row(spacing=0)
        for view in views:
            layout.addWidget(view.as_widget(), 1)
        self.setLayout(layout)

    def show_frame(self, frame: Frame) -> None:
        for view in self.views:
            view.show_frame(frame)
