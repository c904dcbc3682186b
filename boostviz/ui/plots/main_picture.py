"""The points plot, or in its place a pool's grid."""

from PySide6.QtWidgets import QStackedWidget

from boostviz.document.catalogue import built_in
from boostviz.document.view import View
from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Panel
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.pool_grid import PoolGrid


class MainPicture(QStackedWidget, Panel):
    def __init__(self, intents: Intents, brief: bool = False) -> None:
        super().__init__()
        self.field = FieldPlot(intents, brief)
        self.grid = PoolGrid(intents, brief)
        self.addWidget(self.field)
        self.addWidget(self.grid)

    @property
    def _front(self) -> FieldPlot | PoolGrid:
        return self.grid if self.currentWidget() is self.grid else self.field

    def show_frame(self, frame: Frame) -> None:
        if frame.dataset.is_pool and self._front is self.field:
            # Out of sight, it would keep the last run that it drew, which can be hundreds of megabytes.
            self.field.let_go(Frame(built_in("empty"), None, 0, frame.phase, View()))
        self.setCurrentWidget(self.grid if frame.dataset.is_pool else self.field)
        self._front.show_frame(frame)

    def set_preview(self, learner: Learner | None) -> None:
        self._front.set_preview(learner)
