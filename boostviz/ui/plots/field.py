"""The points plot: regions, cuts, and markers whose area is their weight."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, QTimer
from PySide6.QtGui import QHideEvent, QImage, QWheelEvent

from boostviz._jit import ready
from boostviz.document.view import VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.explain.draws import marked_counts
from boostviz.explain.frame import Frame
from boostviz.explain.labels import point_labels
from boostviz.explain.markers import MISSED, WRONG, Markers, held_out_markers, mean_radius, train_markers
from boostviz.explain.names import defining_rows
from boostviz.explain.plane import fitted_window, plane_of
from boostviz.explain.regions import Bounds
from boostviz.ui import theme
from boostviz.ui.intents import Drop, Intents
from boostviz.ui.motion import MOTION
from boostviz.ui.plots import scene
from boostviz.ui.plots.chart import Chart, Rim
from boostviz.ui.plots.field_legend import field_legend
from boostviz.ui.plots.glyphs import reach_of, type_scale
from boostviz.ui.plots.labels import Placed, draw_labels, place_labels
from boostviz.ui.plots.pips import draw_pips
from boostviz.ui.plots.scrolling import NOTCH, scrolled
from boostviz.ui.plots.stamps import draw_glow, draw_shapes, image_of, radii, stamp_markers
from boostviz.ui.plots.story import Moment, Story, parts_between
from boostviz.ui.plots.surface import Surface
from boostviz.ui.plots.tags import draw_tags, tag_room
from boostviz.ui.worker import MANY_ROWS

_SHAPES_ON_SCREEN = 120
_SHAPES_IN_EXPORT = 20_000
_SHAPES_IN_RASTER = 2000
_EXPORT_DENSITY = 2.0
_SHAPES_WHILE_COMPILING = 2000
_MOST_EASED = 20_000
_MOST_IN_A_STORY = 2000
_NEAR_PIXELS = 4
_RING_GAP = 5


def _most_exported_shapes(surface: Surface) -> int:
    """Shapes are slow to draw, and only a vector file or a very large picture is the better for them."""
    painter = surface.painter
    if isinstance(painter.device(), QImage) and painter.deviceTransform().m11() <= 1.5 * _EXPORT_DENSITY:
        return _SHAPES_IN_RASTER
    return _SHAPES_IN_EXPORT


class _Before(NamedTuple):
    """What a movement starts from."""

    frame: Frame
    markers: list[Markers]
    backdrop: scene.Backdrop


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
        self._backdrop: scene.Backdrop | None = None
        self._before: _Before | None = None
        self._labels: tuple[object, list[Placed]] = None, []
        self.easing = Story(self)
        self.easing.valueChanged.connect(self._move)
        self.easing.stateChanged.connect(self._move)
        self.rim = Rim(self)
        self.rim.set(self._paint_tags)
        self._points_wait = False
        self._points_later = QTimer(self, singleShot=True, interval=2)
        self._points_later.timeout.connect(self.back.update)
        self.box.setMouseEnabled(True, True)
        self.box.setLimits(xMin=-1e30, xMax=1e30, yMin=-1e30, yMax=1e30)
        self.box.sigRangeChanged.connect(lambda *_: (self.back.update(), self.rim.update()))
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
            self.easing.stop()
            self._show(self.shown, learner)
            self._name_marks(self.shown)
            self.back.update()

    def show_frame(self, frame: Frame) -> None:
        before = self._as_drawn()
        resting = self._markers
        # Someone who steps on before a step has been told does not want to wait for the next one.
        hurried = self.easing.under_way
        self.easing.stop()
        super().show_frame(frame)
        if before is None or not self._may_move(before.frame, frame):
            return
        worth_telling = not (self._brief or hurried) and len(frame.dataset.train) <= _MOST_IN_A_STORY
        told = worth_telling and self.easing.tell(parts_between(before.frame, frame))
        if not told and not np.array_equal(resting[-1].size, self._markers[-1].size):
            self.easing.ease()
        if self.easing.under_way:
            self._before = before

    def _as_drawn(self) -> _Before | None:
        if self.shown is None or self._backdrop is None:
            return None
        return _Before(self.shown, self._markers_at(self.easing.moment), self._backdrop)

    def _may_move(self, before: Frame, after: Frame) -> bool:
        wanted = MOTION.enabled and self.isVisible() and not self.exporting
        return wanted and before.dataset is after.dataset and len(after.dataset.train) <= _MOST_EASED

    def _move(self) -> None:
        story = self.easing
        if not story.under_way:
            self._before = None
        if VOTE in story.parts:
            area = self.box.sceneBoundingRect().translated(self.viewport().mapToGlobal(QPointF()))
            drop = story.moment.drop
            self.intents.drop(Drop(area, drop) if drop < 1 else None)
        self.back.update()
        self.rim.update()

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

    def _show(self, frame: Frame, preview: Learner | None) -> None:
        self._preview = preview
        self._backdrop = scene.Backdrop(frame, preview)
        self._markers = self._markers_of(frame)
        self._labels = None, []
        self.rim.update()

    def draw(self, frame: Frame) -> None:
        plane = plane_of(frame)
        if self.differs("rim", self.small_font):
            above, beside = tag_room(self.small_font)
            self.plotItem.layout.setContentsMargins(2, above, beside, 2)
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
            self._points_wait |= self.differs("count", len(frame.dataset.train)) and crowded
            self._show(frame, None)
            self._name_marks(frame)
            (self._points_later.start if crowded and new_run else self.back.update)()
            self.front.update()
        self.set_titles(plane.x.title, plane.y.title if plane.y else "score F(x)")
        self.name_ticks(self.across, plane.x)
        self.name_ticks(self.up, plane.y)

    def _name_marks(self, frame: Frame) -> None:
        entries = field_legend(frame, self._preview, self._markers, self._brief)
        if self.differs("legend", [(entry.text, entry.present) for entry in entries]):
            self.set_legend(entries)

    def _markers_of(self, frame: Frame) -> list[Markers]:
        return [part for part in (held_out_markers(frame), train_markers(frame, self._preview)) if part]

    def _wanted_window(self, frame: Frame) -> Bounds:
        if frame.view.zoom and not frame.view.follow:
            return frame.view.zoom
        return fitted_window(frame, max(self.box.width(), 1) / max(self.box.height(), 1))

    def _markers_at(self, moment: Moment) -> list[Markers]:
        if self._before is None:
            return self._markers
        *held_out, new = self._markers
        old = self._before.markers[-1]
        train = replace(new, size=old.size + (new.size - old.size) * np.float32(moment.growth))
        # Marks come in their turn: the misses once there is a cut, the vote's mistakes once it has changed.
        waiting = (0 if moment.misses > 0.3 else MISSED) | (0 if moment.regions > 0.5 else WRONG)
        parts = [*held_out, train]
        if waiting & WRONG:
            parts = [
                replace(part, kind=was.kind) for part, was in zip(parts, self._before.markers, strict=True)
            ]
        return [replace(part, style=part.style & ~np.uint8(waiting)) for part in parts]

    def mean_radius(self) -> float:
        return mean_radius(
            len(self.shown.dataset.train) if self.shown else 1, self.box.width(), self.box.height()
        )

    def _paint(self, surface: Surface) -> None:
        frame = self.shown
        if frame is None:
            return
        moment = self.easing.moment
        parts = self._markers_at(moment)
        count = sum(len(part.size) for part in parts)
        stamped = (
            count > _most_exported_shapes(surface)
            if self.exporting
            else count > _SHAPES_ON_SCREEN and ready.is_ready()
        )
        if self.exporting and not stamped:
            shown = scene.scene_of(frame, None, surface.window, (round(surface.width), round(surface.height)))
            scene.draw_regions(surface, shown)
            scene.draw_ground_lines(surface, shown)
            scene.draw_cuts(surface, shown, 1)
        else:
            shown = self._paint_pixels(surface, moment, parts, stamped)
        most = _SHAPES_IN_EXPORT if self.exporting else _SHAPES_WHILE_COMPILING
        for part in [] if stamped else parts:
            draw_shapes(surface, part, self.mean_radius(), most)
        if self._before and moment.regions < 1:
            old, _ = self._before.backdrop.on(surface, self._density())
            scene.draw_boundary(surface, old, 1 - moment.regions)
        scene.draw_boundary(surface, shown, moment.regions)
        if (counts := marked_counts(frame)) is not None:
            draw_pips(surface, parts[-1], self._radii(parts[-1]), counts, self.mean_radius())
        for row in defining_rows(frame, shown.learner):
            self._ring(surface, parts[-1], row, theme.current().ink)
        self._paint_labels(surface, shown, parts[-1])

    def _density(self) -> float:
        return _EXPORT_DENSITY if self.exporting else self.devicePixelRatioF()

    def _paint_pixels(
        self, surface: Surface, moment: Moment, parts: list[Markers], stamped: bool
    ) -> scene.Scene:
        assert self._backdrop
        density = self._density()
        shown, regions = self._backdrop.on(surface, density)
        area = QRectF(0, 0, regions.shape[1] / density, regions.shape[0] / density)
        if not stamped:
            surface.painter.drawImage(area, image_of(regions, opaque=True))
            self._paint_over_regions(surface, area, shown, moment)
            return shown
        pixels = regions.copy()
        with scene.painting_on(pixels, surface, density) as over:
            self._paint_over_regions(over, area, shown, moment)
        if self._points_wait:
            self._points_wait = False
            self._points_later.start()
        else:
            for part in parts:
                stamp_markers(pixels, density, surface, part, self.mean_radius())
        surface.painter.drawImage(area, image_of(pixels, opaque=True))
        return shown

    def _paint_over_regions(self, surface: Surface, area: QRectF, shown: scene.Scene, moment: Moment) -> None:
        if self._before and moment.regions < 1:
            _, old = self._before.backdrop.on(surface, self._density())
            surface.painter.setOpacity(1 - moment.regions)
            surface.painter.drawImage(area, image_of(old, opaque=True))
            surface.painter.setOpacity(1)
        scene.draw_cuts(surface, shown, moment.search)
        if moment.glow:
            lit = self._markers_at(replace(moment, misses=1))[-1]
            draw_glow(surface, lit, self.mean_radius(), moment.glow)

    def _paint_labels(self, surface: Surface, shown: scene.Scene, moving: Markers) -> None:
        """They are placed for the markers at rest, and ride on their rims until then."""
        resting = self._markers[-1]
        if self._labels[0] != (key := (surface.window, surface.width, surface.height)):
            placed = []
            if labels := point_labels(shown.frame, self._preview):
                lines = scene.lines_of(surface, shown)
                room = self._radii(resting)
                room[defining_rows(shown.frame, shown.learner)] += _RING_GAP * surface.scale
                placed = place_labels(surface, labels, resting, room, lines)
            self._labels = key, placed
        if placed := self._labels[1]:
            draw_labels(surface, placed, self._radii(moving) - self._radii(resting))

    def _paint_tags(self, surface: Surface) -> None:
        if self.shown and (learner := self._preview or self.shown.learner):
            surface.painter.setOpacity(self.easing.moment.search**6)
            draw_tags(surface, self.shown, learner)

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
            x, y = plane_of(frame).places(np.array(frame.view.probe)[:, None], jitter=False)
            at = surface.point(x[0], y[0])
            surface.dot(x[0], y[0], accent, 6, hollow=True)
            surface.painter.setPen(surface.pen(accent, 1.8))
            arms = QPointF(12 * surface.scale, 0), QPointF(0, 12 * surface.scale)
            surface.painter.drawLines([QLineF(at - arm, at + arm) for arm in arms])

    def _ring(self, surface: Surface, points: Markers, row: int, colour: str) -> None:
        (radius,) = self._radii(replace(points, size=points.size[row : row + 1]))
        around = float(radius) * reach_of(int(points.kind[row])) / surface.scale + _RING_GAP
        surface.dot(points.x[row], points.y[row], colour, around, hollow=True)

    def _to_centres(self, points: Markers, x: float, y: float) -> np.ndarray:
        across, up = self.pixel_size()
        return np.hypot((points.x - x) / across, (points.y - y) / up)

    def _radii(self, points: Markers) -> np.ndarray:
        return radii(points, self.mean_radius(), type_scale(self.small_font))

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
