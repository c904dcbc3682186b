"""The points plot: regions, cuts, and markers whose area is their weight."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QColor, QPainter

from boostviz._jit import ready
from boostviz.engine.learners.learner import Learner
from boostviz.explain import markers
from boostviz.explain.frame import Frame
from boostviz.explain.markers import Markers, held_out_markers, mean_radius, train_markers
from boostviz.explain.plane import fitted_window, plane_of, slice_note
from boostviz.explain.regions import Bounds
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots import scene
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.glyphs import REACH, draw_marker, pen
from boostviz.ui.plots.legend import Entry, line_entry, marker_entry, swatch_entry
from boostviz.ui.plots.stamps import LARGEST_RADIUS, draw_shapes, image_of, stamp_markers
from boostviz.ui.plots.surface import Surface
from boostviz.ui.worker import MANY_ROWS

_SHAPES_ON_SCREEN = 120
_SHAPES_IN_EXPORT = 20_000
_SHAPES_WHILE_COMPILING = 2000
_MOST_EASED = 20_000
_MOST_CLASS_ENTRIES = 26
_NEAR_PIXELS = 4


class DrawnPoint(NamedTuple):
    row: int
    test: bool


class FieldPlot(Chart):
    title = "Points and decision regions"

    def __init__(self, intents: Intents, brief: bool = False) -> None:
        super().__init__(intents)
        self._brief = brief
        self._preview: Learner | None = None
        self._markers: list[Markers] = []
        self._eased_from: np.ndarray | None = None
        self._background: tuple[object, scene.Scene, np.ndarray] | None = None
        self.easing = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=260)
        self.easing.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.easing.valueChanged.connect(lambda _: self.back.update())
        self._points_wait = False
        self._points_later = QTimer(self, singleShot=True, interval=2)
        self._points_later.timeout.connect(self.back.update)
        self.box.setMouseEnabled(True, True)
        self.box.setLimits(xMin=-1e30, xMax=1e30, yMin=-1e30, yMax=1e30)
        self.box.sigRangeChanged.connect(lambda *_: self.back.update())
        self.box.sigRangeChangedManually.connect(self.pin_zoom)
        self.box.sigResized.connect(
            lambda _: self.set_window(self._wanted_window(self.shown)) if self.shown else None
        )
        self.back.set(self._paint)
        self.front.set(self._paint_pointers)

    def pin_zoom(self) -> None:
        self.intents.see(zoom=self.window_range)

    def set_preview(self, learner: Learner | None) -> None:
        if learner is not self._preview and self.shown:
            self._preview = learner
            self._background = None
            self._markers = self._markers_of(self.shown)
            self.back.update()

    def draw(self, frame: Frame) -> None:
        plane = plane_of(frame)
        self.set_window(self._wanted_window(frame))
        # New data and new runs change every panel. Very many points on top of that would make a stall,
        # so they are painted in a turn of their own.
        crowded = len(frame.dataset.train) > MANY_ROWS and not self.exporting
        new_run = self.differs("run", frame.run)
        # A longer run of the same document has the same rounds, and zooming changes no marker.
        looking = replace(frame.view, zoom=None, detail="", booster=frame.booster)
        state = frame.document, frame.round, frame.phase, looking
        if self.differs("stamps", ready.is_ready()):
            self.back.update()
        if self.differs("state", state):
            old = self._sizes() if self._markers else None
            same_rows = not self.differs("rows", frame.dataset)
            self._points_wait |= self.differs("count", len(frame.dataset.train)) and crowded
            self._preview = self._background = None
            self._markers = self._markers_of(frame)
            self.easing.stop()
            if same_rows and old is not None and len(old) <= _MOST_EASED and not self.exporting:
                self._eased_from = old
                self.easing.start()
            (self._points_later.start if crowded and new_run else self.back.update)()
            self.front.update()
        self.set_titles(plane.x.title, plane.y.title if plane.y else "score F(x)")
        self.name_ticks(self.across, plane.x)
        self.name_ticks(self.up, plane.y)
        view = frame.view
        if self.differs("legend", (frame.document, view.test, view.predicted, slice_note(frame))):
            self.set_legend(self._legend(frame))

    def _markers_of(self, frame: Frame) -> list[Markers]:
        return [part for part in (held_out_markers(frame), train_markers(frame, self._preview)) if part]

    def _wanted_window(self, frame: Frame) -> Bounds:
        if frame.view.zoom and not frame.view.follow:
            return frame.view.zoom
        return fitted_window(frame, max(self.box.width(), 1) / max(self.box.height(), 1))

    def _legend(self, frame: Frame) -> list[Entry]:
        colours = theme.current()
        classes = range(len(frame.dataset.classes))
        template = "{} predicted" if frame.view.predicted else "{}"
        entries = [
            marker_entry(template.format(frame.class_name(k)), k) for k in classes[:_MOST_CLASS_ENTRIES]
        ]
        notes = [Entry(note) for note in [slice_note(frame)] if note]
        if self._brief:
            return entries + notes

        def sizes(painter: QPainter, at: QPointF) -> None:
            draw_marker(painter, at.x() - 8, at.y(), 3, -1)
            draw_marker(painter, at.x() + 4, at.y(), 7, -1)

        shades = scene.shade_table(colours, len(classes))[1, ::10].tolist()
        one_feature = plane_of(frame).y is None
        entries += [
            Entry("area = weight", sizes, 24),
            line_entry(frame.noun, colours.ink, Qt.PenStyle.DotLine),
            marker_entry("it misses", -1, markers.MISSED),
            line_entry("score" if one_feature else "vote", colours.ink),
            marker_entry("vote wrong", -1, markers.WRONG),
            swatch_entry("surer", [QColor.fromRgb(shade) for shade in shades]),
        ]
        if frame.view.test and frame.dataset.test:
            entries.append(marker_entry("test point", -1, markers.HOLLOW))
        return entries + notes

    def _sizes(self) -> np.ndarray:
        sizes = self._markers[-1].size
        if self.easing.state() != QVariantAnimation.State.Running or self._eased_from is None:
            return sizes
        return self._eased_from + (sizes - self._eased_from) * np.float32(self.easing.currentValue())

    def mean_radius(self) -> float:
        return mean_radius(
            len(self.shown.dataset.train) if self.shown else 1, self.box.width(), self.box.height()
        )

    def _paint(self, surface: Surface) -> None:
        frame = self.shown
        painter = surface.painter
        if frame is None:
            return
        parts = [*self._markers[:-1], replace(self._markers[-1], size=self._sizes())]
        count = sum(len(part.size) for part in parts)
        stamped = (
            count > _SHAPES_IN_EXPORT if self.exporting else count > _SHAPES_ON_SCREEN and ready.is_ready()
        )
        if self.exporting and not stamped:
            shown = scene.scene_of(frame, None, surface.window, (round(surface.width), round(surface.height)))
            if shown.regions:
                scene.draw_region_shapes(surface, shown.regions, len(frame.dataset.classes))
            scene.draw_lines(surface, shown)
        else:
            density = 2.0 if self.exporting else self.devicePixelRatioF()
            shown, pixels = self._painted_background(frame, surface, density)
            if self._points_wait:
                self._points_wait = False
                self._points_later.start()
            elif stamped:
                pixels = pixels.copy()
                for part in parts:
                    stamp_markers(pixels, density, surface, part, self.mean_radius())
            area = QRectF(0, 0, pixels.shape[1] / density, pixels.shape[0] / density)
            painter.drawImage(area, image_of(pixels, opaque=True))
        for part in [] if stamped else parts:
            draw_shapes(
                surface,
                part,
                self.mean_radius(),
                _SHAPES_IN_EXPORT if self.exporting else _SHAPES_WHILE_COMPILING,
            )
        scene.draw_boundary(surface, shown)
        scene.draw_side_names(surface, shown)

    def _painted_background(
        self, frame: Frame, surface: Surface, density: float
    ) -> tuple[scene.Scene, np.ndarray]:
        """Kept while only the markers' sizes ease."""
        width, height = round(surface.width * density), round(surface.height * density)
        key = surface.window, width, height
        if self._background is None or self._background[0] != key:
            shown = scene.scene_of(frame, self._preview, surface.window, (width, height))
            pixels = scene.region_pixels(shown, surface.window, width, height)
            image = image_of(pixels)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(density, density)
                scene.draw_lines(replace(surface, painter=painter), shown)
            self._background = key, shown, pixels
        return self._background[1:]

    def _paint_pointers(self, surface: Surface) -> None:
        frame = self.shown
        accent = theme.current().accent
        if frame and frame.selected is not None:
            self._ring(surface, self._markers[-1], frame.selected)
        elif frame and frame.selected_test is not None:
            self._ring(surface, self._markers[0], frame.selected_test)
        elif frame and frame.view.probe and len(frame.view.probe) == len(frame.dataset.features):
            x, y = plane_of(frame).places(np.array(frame.view.probe)[:, None], jitter=False)
            at = surface.point(x[0], y[0])
            surface.dot(x[0], y[0], accent, 6, hollow=True)
            surface.painter.setPen(pen(accent, 1.8))
            surface.painter.drawLines(
                [QLineF(at - arm, at + arm) for arm in (QPointF(12, 0), QPointF(0, 12))]
            )

    def _ring(self, surface: Surface, points: Markers, row: int) -> None:
        radius = min(float(points.size[row]) * self.mean_radius(), LARGEST_RADIUS) * REACH + 5
        surface.dot(points.x[row], points.y[row], theme.current().accent, radius, hollow=True)

    def _to_centres(self, points: Markers, x: float, y: float) -> np.ndarray:
        across, up = self.pixel_size()
        return np.hypot((points.x - x) / across, (points.y - y) / up)

    def _radii(self, points: Markers) -> np.ndarray:
        return np.minimum(points.size * self.mean_radius(), LARGEST_RADIUS)

    def distances(self, x: float, y: float) -> np.ndarray:
        """From a plot position to the rim of each training marker, in pixels."""
        return self._to_centres(self._markers[-1], x, y) - self._radii(self._markers[-1])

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
        nearest = self._nearest(self._markers[-1], x, y)
        return nearest[1] if nearest else None

    def point_at(self, x: float, y: float) -> DrawnPoint | None:
        """The training or test row that is drawn at a plot position."""
        train = self._nearest(self._markers[-1], x, y)
        test = self._nearest(self._markers[0], x, y) if len(self._markers) > 1 else None
        if test and (not train or test[0] < train[0]):
            return DrawnPoint(test[1], test=True)
        return DrawnPoint(train[1], test=False) if train else None

    def pixel_size(self) -> tuple[float, float]:
        left, right, bottom, top = self.window_range
        return (right - left) / max(self.box.width(), 1), (top - bottom) / max(self.box.height(), 1)
