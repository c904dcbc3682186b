"""The picture that suits the data: scores, regions, a staircase, a surface or a pool's grid."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStackedWidget

from boostviz.document.catalogue import built_in
from boostviz.document.view import View
from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.scores import shows_scores
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Plot, has_many_rows
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.landscape import LandscapePlot
from boostviz.ui.plots.point_plot import PointPlot, prepare_points
from boostviz.ui.plots.pool_grid import PoolGrid
from boostviz.ui.plots.score_plot import ScorePlot
from boostviz.ui.plots.stairs import StairPlot
from boostviz.ui.worker import Worker

PointPlotType = type[ScorePlot] | type[FieldPlot] | type[StairPlot] | type[LandscapePlot]


def _point_plot_for(frame: Frame) -> PointPlotType:
    dataset = frame.dataset
    if shows_scores(frame):
        return ScorePlot
    if not dataset.has_numbers:
        return FieldPlot
    return StairPlot if len(dataset.features) == 1 else LandscapePlot


def picture_for(frame: Frame) -> PointPlotType | type[PoolGrid]:
    return PoolGrid if frame.dataset.is_pool else _point_plot_for(frame)


def _moment(frame: Frame) -> object:
    """Frames that agree in this have their points in the same places."""
    return bool(frame.run), frame.round, frame.phase, frame.booster, picture_for(frame)


class MainPicture(QStackedWidget, Plot):
    title = "The points and the model"
    switched = Signal(object)  # to another plot of points

    def __init__(self, intents: Intents, brief: bool = False) -> None:
        super().__init__()
        self._intents = intents
        self._brief = brief
        self.plot: PointPlot = FieldPlot(intents, brief)
        self._plots = {type(self.plot): self.plot}  # each is made when it is first needed
        self.grid = PoolGrid(intents, brief)
        self.addWidget(self.plot)
        self.addWidget(self.grid)
        self.worker = Worker(self)
        self._drawn: Frame | None = None
        self._newest: Frame | None = None

    @property
    def _front(self) -> PointPlot | PoolGrid:
        return self.grid if self.currentWidget() is self.grid else self.plot

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        prepare_points(frame)

    def show_frame(self, frame: Frame) -> None:
        """With many rows, another round follows when it is ready, and skips those that came meanwhile."""
        self._newest = frame
        if not self._must_wait(frame):
            self.worker.abandon()
            self._draw(frame)
        elif not self.worker.busy:
            self.worker.start("", lambda *_: self.prepare(frame), lambda _: self._take(frame), self._catch_up)

    def _catch_up(self, _problem: str) -> None:
        """After a failure on the worker, the plot must not stay at a round that the window has left."""
        if self._newest:
            self._draw(self._newest)

    def _must_wait(self, frame: Frame) -> bool:
        drawn = self._drawn
        if self.exporting or not (drawn and frame.run and self.is_slow(frame)):
            return False
        # The mouse must never act on the points of another document.
        return drawn.document is frame.document and _moment(drawn) != _moment(frame)

    def _take(self, frame: Frame) -> None:
        self._draw(frame)
        if self._newest and self._newest is not frame:
            self.show_frame(self._newest)

    def _draw(self, frame: Frame) -> None:
        self._drawn = frame
        if type(self._front) is not picture_for(frame):
            self._switch(frame)
        self._front.exporting = self.exporting
        self._front.show_frame(frame)

    def _switch(self, frame: Frame) -> None:
        focused = self._front.hasFocus()
        if self._front is self.plot:
            # Out of sight, it would keep the last run that it drew, which can be hundreds of megabytes.
            self.plot.let_go(Frame(built_in("empty"), None, 0, frame.phase, View()))
        if frame.dataset.is_pool:
            self.setCurrentWidget(self.grid)
            return
        kind = _point_plot_for(frame)
        if kind not in self._plots:
            self._plots[kind] = kind(self._intents, self._brief)
            self.addWidget(self._plots[kind])
            self._fit_fonts()
        self.plot = self._plots[kind]
        self.plot.setGeometry(self.rect())  # An export is painted before the layout would do it.
        self.setCurrentWidget(self.plot)
        if focused:
            self.plot.setFocus()
        self.switched.emit(self.plot)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_fonts()

    def _fit_fonts(self) -> None:
        """Under a style sheet, a plot that is added later does not inherit the font."""
        for plot in self._plots.values():
            plot.setFont(self.font())

    def set_preview(self, learner: Learner | None) -> None:
        self._front.set_preview(learner)

    def paint_to(self, painter: QPainter) -> None:
        self._front.paint_to(painter)
