"""What every plot of points does: pan, zoom, move with a step, and find the point under the mouse."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPoint, QPointF
from PySide6.QtGui import QHideEvent, QImage, QWheelEvent

from boostviz._jit import ready
from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.markers import Markers, mean_radius
from boostviz.explain.plane import plane_of
from boostviz.explain.regions import Bounds
from boostviz.explain.scores import score_picture, shows_scores
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.motion import MOTION
from boostviz.ui.panel import has_many_rows
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.glyphs import reach_of, type_scale
from boostviz.ui.plots.scrolling import NOTCH, scrolled
from boostviz.ui.plots.stamps import draw_shapes, radii
from boostviz.ui.plots.story import Story
from boostviz.ui.plots.surface import Surface

_SHAPES_ON_SCREEN = 120
_SHAPES_IN_EXPORT = 20_000
_SHAPES_IN_RASTER = 2000
_EXPORT_DENSITY = 2.0
_SHAPES_WHILE_COMPILING = 2000
_MOST_EASED = 20_000
_MOST_IN_A_STORY = 2000
_NEAR_PIXELS = 4
RING_GAP = 5


def _most_exported_shapes(surface: Surface) -> int:
    """Shapes are slow to draw, and only a vector file or a very large picture is the better for them."""
    painter = surface.painter
    if isinstance(painter.device(), QImage) and painter.deviceTransform().m11() <= 1.5 * _EXPORT_DENSITY:
        return _SHAPES_IN_RASTER
    return _SHAPES_IN_EXPORT


def prepare_points(frame: Frame) -> None:
    """The passes over the rows that any plot of points needs. The frame remembers them."""
    _ = frame.weights, frame.missed, frame.decided()
    if shows_scores(frame):
        score_picture(frame, frame.learner)


class DrawnPoint(NamedTuple):
    row: int
    test: bool


class PointPlot(Chart):
    def __init__(self, intents: Intents, brief: bool) -> None:
        super().__init__(intents)
        self._brief = brief
        self._preview: Learner | None = None
        self._markers: list[Markers] = []  # the test points if they are shown, and last the training points
        self.easing = Story(self)
        self.easing.valueChanged.connect(self._move)
        self.easing.stateChanged.connect(self._move)
        self.box.setMouseEnabled(True, True)
        self.box.setLimits(xMin=-1e30, xMax=1e30, yMin=-1e30, yMax=1e30)
        self.box.sigRangeChanged.connect(lambda *_: self.back.update())
        self.box.sigRangeChangedManually.connect(self.pin_zoom)
        self.box.sigResized.connect(
            lambda _: self.set_window(self._wanted_window(self.shown)) if self.shown else None
        )

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        prepare_points(frame)

    def set_preview(self, learner: Learner | None) -> None:
        raise NotImplementedError

    def _wanted_window(self, frame: Frame) -> Bounds:
        raise NotImplementedError

    def _move(self) -> None:
        """The story of a step has gone on, or ended."""
        raise NotImplementedError

    def pin_zoom(self) -> None:
        self.intents.see(zoom=self.window_range)

    def _may_move(self, before: Frame, after: Frame) -> bool:
        wanted = MOTION.enabled and self.isVisible() and not self.exporting
        return wanted and before.dataset is after.dataset and len(after.dataset.train) <= _MOST_EASED

    def _tells_stories(self, frame: Frame) -> bool:
        return not self._brief and len(frame.dataset.train) <= _MOST_IN_A_STORY

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.easing.stop()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """pyqtgraph zooms by the angle alone, so it is given the distance scrolled as one."""
        angle = QPoint(0, round(scrolled(event, NOTCH)))
        places = event.position(), event.globalPosition()
        super().wheelEvent(
            QWheelEvent(*places, QPoint(), angle, event.buttons(), event.modifiers(), event.phase(), False)
        )

    def mean_radius(self) -> float:
        return mean_radius(
            len(self.shown.dataset.train) if self.shown else 1, self.box.width(), self.box.height()
        )

    def _density(self) -> float:
        return _EXPORT_DENSITY if self.exporting else self.devicePixelRatioF()

    def _is_stamped(self, surface: Surface, parts: list[Markers]) -> bool:
        count = sum(len(part.size) for part in parts)
        if self.exporting:
            return count > _most_exported_shapes(surface)
        return count > _SHAPES_ON_SCREEN and ready.is_ready()

    def _draw_shapes(self, surface: Surface, parts: list[Markers]) -> None:
        most = _SHAPES_IN_EXPORT if self.exporting else _SHAPES_WHILE_COMPILING
        for part in parts:
            draw_shapes(surface, part, self.mean_radius(), most)

    def _paint_pointers(self, surface: Surface) -> None:
        frame = self.shown
        accent = theme.current().accent
        if frame is None or self.exporting:
            return
        if frame.selected is not None:
            self._ring(surface, self._markers[-1], frame.selected, accent)
        elif frame.selected_test is not None:
            self._ring(surface, self._markers[0], frame.selected_test, accent)
        elif frame.view.probe and len(frame.view.probe) == len(frame.dataset.features):
            place = self._probe_place(frame, np.array(frame.view.probe))
            if place:
                self._draw_probe(surface, *place)

    def _probe_place(self, frame: Frame, row: np.ndarray) -> tuple[float, float] | None:
        x, y = plane_of(frame).places(row[:, None], jitter=False)
        return x[0], y[0]

    def _draw_probe(self, surface: Surface, x: float, y: float) -> None:
        accent = theme.current().accent
        at = surface.point(x, y)
        surface.dot(x, y, accent, 6, hollow=True)
        surface.painter.setPen(surface.pen(accent, 1.8))
        arms = QPointF(12 * surface.scale, 0), QPointF(0, 12 * surface.scale)
        surface.painter.drawLines([QLineF(at - arm, at + arm) for arm in arms])

    def _ring(self, surface: Surface, points: Markers, row: int, colour: str) -> None:
        (radius,) = self._radii(replace(points, size=points.size[row : row + 1]))
        around = (
            float(radius) * (1 if points.palette else reach_of(int(points.kind[row]))) / surface.scale
            + RING_GAP
        )
        surface.dot(points.x[row], points.y[row], colour, around, hollow=True)

    def aim(self, at: QPointF, editing: bool) -> bool:
        """Whether a gesture can start here. Plot positions are then those of the pane that it started in."""
        return bool(self.box.sceneBoundingRect().contains(self.mapToScene(at.toPoint())))

    @property
    def _aimed(self) -> tuple[pg.ViewBox, list[Markers]]:
        return self.box, self._markers

    def plot_position(self, at: QPointF) -> tuple[float, float]:
        place = self._aimed[0].mapSceneToView(self.mapToScene(at.toPoint()))
        return place.x(), place.y()

    def _to_centres(self, points: Markers, x: float, y: float) -> np.ndarray:
        across, up = self.pixel_size()
        return np.hypot((points.x - x) / across, (points.y - y) / up)

    def _radii(self, points: Markers) -> np.ndarray:
        return radii(points, self.mean_radius(), type_scale(self.small_font))

    def distances(self, x: float, y: float) -> np.ndarray:
        """From a plot position to the rim of each training marker, in pixels."""
        _, parts = self._aimed
        return self._to_centres(parts[-1], x, y) - self._radii(parts[-1])

    def _nearest(self, points: Markers, x: float, y: float) -> tuple[float, int] | None:
        """Where markers overlap, the one whose centre is nearest is meant: its distance and its row."""
        centres = self._to_centres(points, x, y)
        near = np.flatnonzero(centres - self._radii(points) < _NEAR_PIXELS)
        if not len(near):
            return None
        row = int(near[centres[near].argmin()])
        return float(centres[row]), row

    def row_at(self, x: float, y: float, prefer: int | None = None) -> int | None:
        """The training row that is drawn at a plot position."""
        if prefer is not None and self.distances(x, y)[prefer] < _NEAR_PIXELS:
            return prefer
        nearest = self._nearest(self._aimed[1][-1], x, y)
        return nearest[1] if nearest else None

    def point_at(self, x: float, y: float) -> DrawnPoint | None:
        """The training or test row that is drawn at a plot position."""
        _, parts = self._aimed
        train = self._nearest(parts[-1], x, y)
        test = self._nearest(parts[0], x, y) if len(parts) > 1 else None
        if test and (not train or test[0] < train[0]):
            return DrawnPoint(test[1], test=True)
        return DrawnPoint(train[1], test=False) if train else None

    def pixel_size(self) -> tuple[float, float]:
        box, _ = self._aimed
        (left, right), (bottom, top) = box.viewRange()
        return (right - left) / max(box.width(), 1), (top - bottom) / max(box.height(), 1)
