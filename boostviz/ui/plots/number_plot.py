"""What the plots of numbers share: a pane for the sum and one for the residuals, and a round's progress."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from boostviz._jit import ready
from boostviz.document.view import MISTAKES, REWEIGHT, VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.labels import MOST_NAMED, Label
from boostviz.explain.markers import Markers
from boostviz.explain.names import row_name
from boostviz.explain.plane import plane_of
from boostviz.explain.regions import Bounds
from boostviz.explain.staircase import Fit
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Layer, Rim, Ticks
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.labels import draw_labels, place_labels
from boostviz.ui.plots.legend import Entry
from boostviz.ui.plots.point_plot import PointPlot
from boostviz.ui.plots.stamps import image_of, stamp_markers
from boostviz.ui.plots.story import Moment, parts_between
from boostviz.ui.plots.surface import Surface

_LANDING = 0.3  # the last share of the learner's flight, in which the sum gives way to it


@dataclass(frozen=True)
class Progress:
    """How far each phase of the round has got, from 0 to 1."""

    search: float = 0.0
    fit: float = 0.0
    flight: float = 0.0
    renewal: float = 0.0

    @classmethod
    def of(cls, fit: Fit | None, moment: Moment) -> "Progress":
        if fit is None or fit.learner is None:
            return cls()
        phase = fit.frame.phase
        return cls(
            moment.search,
            moment.misses if phase >= MISTAKES else 0,
            moment.drop if phase >= VOTE else 0,
            moment.growth if phase == REWEIGHT else 0,
        )

    @property
    def landing(self) -> float:
        return max(1 - (1 - self.flight) / _LANDING, 0)


class _OverPanes(Rim):
    def boundingRect(self) -> QRectF:
        return QRectF(self._chart.plotItem.rect()).translated(-self.pos())


class NumberPlot(PointPlot):
    """`box` has the numbers and their sum. `second` has the residuals and the learner."""

    def __init__(self, intents: Intents, brief: bool, side: str) -> None:
        super().__init__(intents, brief)
        self.fit: Fit | None = None  # None while there is no run
        self._residuals: list[Markers] = []  # at rest
        self._on_second = False
        self.second = pg.ViewBox(enableMenu=False)
        self.second.disableAutoRange()
        self.second.setLimits(xMin=-1e30, xMax=1e30, yMin=-1e30, yMax=1e30)
        self.second.sigRangeChangedManually.connect(self._follow_second)
        self.second.geometryChanged.connect(self.back.update)
        self.box.sigRangeChanged.connect(self._place_second)
        self.second_axis = Ticks(side)
        self.second_axis.linkToView(self.second)
        self.axes.append(self.second_axis)
        self._restyle()
        self.back.set(self._paint)
        self.front.set(self._paint_pointers)

    def new_layer(self) -> Layer:
        return _OverPanes(self)

    def _lay_out(self, frame: Frame) -> None:
        """Give the axes their titles and their room."""
        raise NotImplementedError

    def _place_second(self) -> None:
        raise NotImplementedError

    def _follow_second(self) -> None:
        """The user has panned or zoomed the residuals."""
        raise NotImplementedError

    def _markers_at(self, frame: Frame, progress: Progress) -> tuple[list[Markers], list[Markers]]:
        """Of each pane."""
        raise NotImplementedError

    def _entries(self, frame: Frame) -> list[Entry]:
        raise NotImplementedError

    def _paint(self, surface: Surface) -> None:
        raise NotImplementedError

    def _expects_run(self, frame: Frame) -> bool:
        """A run that is on its way keeps its pane, or the plot would jump at every edit."""
        return frame.run is not None or not (frame.view.checking or self.exporting)

    @property
    def progress(self) -> Progress:
        return Progress.of(self.fit, self.easing.moment)

    @property
    def caption_height(self) -> float:
        return QFontMetricsF(self.small_font).height() + 8

    @property
    def residuals_caption(self) -> str:
        if self.fit is None:
            return "Residuals"
        round = self.fit.frame.round
        if self.fit.learner is None:
            return "Residuals at the start"
        return (
            f"Residuals after round {round:,}"
            if self.progress.renewal > 0.5
            else f"Residuals going into round {round:,}"
        )

    def set_preview(self, learner: Learner | None) -> None:
        if learner is not self._preview and self.shown:
            self.easing.stop()
            self._show(self.shown, learner)

    def show_frame(self, frame: Frame) -> None:
        before = self.shown
        hurried = self.easing.under_way
        self.easing.stop()
        super().show_frame(frame)
        parts = parts_between(before, frame) if before and self._may_move(before, frame) else ()
        told = not hurried and self._tells_stories(frame) and self.easing.tell(parts)
        if not told and REWEIGHT in parts:
            self.easing.ease()

    def let_go(self, blank: Frame) -> None:
        self.easing.stop()
        self.shown = self.fit = None
        self._markers = []
        self._residuals = []
        self._memo.clear()

    def _move(self) -> None:
        self.back.update()
        self.front.update()

    def draw(self, frame: Frame) -> None:
        self._lay_out(frame)
        # A longer run of the same document has the same rounds, and zooming changes no marker.
        looking = replace(frame.view, zoom=None, detail="")
        state = frame.document, frame.run is None, frame.round, frame.phase, looking, ready.is_ready()
        if self.differs("state", state):
            self._show(frame, None)
        else:
            self.set_window(self._wanted_window(frame))

    def _show(self, frame: Frame, preview: Learner | None) -> None:
        self._preview = preview
        self.fit = Fit.of(frame, preview) if frame.run else None
        self._markers, self._residuals = self._markers_at(frame, Progress.of(self.fit, Moment()))
        self.set_window(self._wanted_window(frame))
        self._place_second()
        entries = self._entries(frame)
        if self.differs("legend", [(entry.text, entry.present) for entry in entries]):
            self.set_legend(entries)
        self.back.update()
        self.front.update()

    def _drawn_markers(self, frame: Frame) -> tuple[list[Markers], list[Markers]]:
        if self.easing.under_way:
            return self._markers_at(frame, self.progress)
        return self._markers, self._residuals

    def _corner(self, box: pg.ViewBox) -> QPointF:
        return QPointF(box.pos() - self.box.pos())

    def _surface_of(self, box: pg.ViewBox, surface: Surface) -> Surface:
        (left, right), (bottom, top) = box.viewRange()
        window: Bounds = left, right, bottom, top
        return Surface(surface.painter, max(box.width(), 1), max(box.height(), 1), window)

    @contextmanager
    def _pane(self, box: pg.ViewBox, surface: Surface) -> Iterator[Surface]:
        """Paint inside one pane."""
        surface.painter.save()
        surface.painter.translate(self._corner(box))
        surface.painter.setClipRect(QRectF(0, 0, box.width(), box.height()), Qt.ClipOperation.IntersectClip)
        yield self._surface_of(box, surface)
        surface.painter.restore()
        # Qt's SVG writer would otherwise keep the pane's clip, and hide the captions.
        surface.painter.setClipRect(self.back.boundingRect())

    def _caption_room(self, box: pg.ViewBox) -> QRectF:
        return QRectF(0, -self.caption_height, box.width(), self.caption_height).translated(self._corner(box))

    def _draw_caption(self, surface: Surface, room: QRectF, text: str) -> None:
        draw_text(surface.painter, room, text, theme.current().ink, Qt.AlignmentFlag.AlignLeft)

    def _pixel_counts(self, surface: Surface) -> tuple[int, int]:
        return max(round(surface.width * self._density()), 1), max(round(surface.height * self._density()), 1)

    def _draw_pixels(self, surface: Surface, pixels: np.ndarray, stamped: list[Markers]) -> None:
        density = self._density()
        for part in stamped:
            stamp_markers(pixels, density, surface, part, self.mean_radius())
        area = QRectF(0, 0, pixels.shape[1] / density, pixels.shape[0] / density)
        surface.painter.drawImage(area, image_of(pixels, opaque=True))

    def _draw_gutters(self, surface: Surface, frame: Frame) -> None:
        plane = plane_of(frame)
        for axis, upright in ((plane.x, True), (plane.y, False)):
            if axis and axis.has_missing:
                surface.rule(axis.gutter, upright, theme.current().muted, 1, Qt.PenStyle.DotLine)

    def _draw_names(self, surface: Surface, frame: Frame, lines: np.ndarray) -> None:
        count = len(frame.dataset.train)
        if 0 < count <= MOST_NAMED:
            labels = [Label(row_name(frame, row), "") for row in range(count)]
            circles = replace(self._markers[-1], kind=np.zeros(count, np.uint8))
            placed = place_labels(surface, labels, circles, self._radii(circles), lines)
            draw_labels(surface, placed, np.zeros(count))

    def _paint_pointers(self, surface: Surface) -> None:
        frame = self.shown
        if frame is None or self.exporting:
            return
        with self._pane(self.box, surface) as pane:
            super()._paint_pointers(pane)
        if frame.selected is not None and self._residuals and self.second.isVisible():
            with self._pane(self.second, surface) as pane:
                self._ring(pane, self._drawn_markers(frame)[1][-1], frame.selected, theme.current().accent)

    def aim(self, at: QPointF, editing: bool) -> bool:
        inside = self.second.sceneBoundingRect().contains(self.mapToScene(at.toPoint()))
        self._on_second = bool(inside and self._residuals and self.second.isVisible() and not editing)
        return self._on_second or super().aim(at, editing)

    @property
    def _aimed(self) -> tuple[pg.ViewBox, list[Markers]]:
        return (self.second, self._residuals) if self._on_second and self._residuals else super()._aimed
