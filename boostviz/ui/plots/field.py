"""The points plot: regions, cuts, and markers whose area is their weight."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QTimer

from boostviz._jit import ready
from boostviz.document.view import VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.explain.draws import marked_counts
from boostviz.explain.frame import Frame
from boostviz.explain.labels import point_labels
from boostviz.explain.markers import MISSED, WRONG, Markers, held_out_markers, train_markers
from boostviz.explain.names import defining_rows
from boostviz.explain.plane import fitted_window, kept_round, plane_of
from boostviz.explain.regions import Bounds
from boostviz.ui import theme
from boostviz.ui.intents import Drop, Intents
from boostviz.ui.plots import scene
from boostviz.ui.plots.chart import Rim
from boostviz.ui.plots.field_legend import field_legend
from boostviz.ui.plots.labels import Placed, draw_labels, place_labels
from boostviz.ui.plots.pips import draw_pips
from boostviz.ui.plots.point_plot import RING_GAP, PointPlot
from boostviz.ui.plots.stamps import draw_glow, image_of, stamp_markers
from boostviz.ui.plots.story import Moment, parts_between
from boostviz.ui.plots.surface import Surface
from boostviz.ui.plots.tags import draw_tags, tag_room
from boostviz.ui.worker import MANY_ROWS


class _Before(NamedTuple):
    """What a movement starts from."""

    frame: Frame
    markers: list[Markers]
    backdrop: scene.Backdrop


class FieldPlot(PointPlot):
    title = "Points and decision regions"

    def __init__(self, intents: Intents, brief: bool = False) -> None:
        super().__init__(intents, brief)
        self._backdrop: scene.Backdrop | None = None
        self._before: _Before | None = None
        self._labels: tuple[object, list[Placed]] = None, []
        self.rim = Rim(self)
        self.rim.set(self._paint_tags)
        self._points_wait = False
        self._points_later = QTimer(self, singleShot=True, interval=2)
        self._points_later.timeout.connect(self.back.update)
        self.box.sigRangeChanged.connect(lambda *_: self.rim.update())
        self.back.set(self._paint)
        self.front.set(self._paint_pointers)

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
        worth_telling = not hurried and self._tells_stories(frame)
        told = worth_telling and self.easing.tell(parts_between(before.frame, frame))
        if not told and not np.array_equal(resting[-1].size, self._markers[-1].size):
            self.easing.ease()
        if self.easing.under_way:
            self._before = before

    def _as_drawn(self) -> _Before | None:
        if self.shown is None or self._backdrop is None:
            return None
        return _Before(self.shown, self._markers_at(self.easing.moment), self._backdrop)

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
        aspect = max(self.box.width(), 1) / max(self.box.height(), 1)
        if frame.view.zoom and not frame.view.follow:
            return kept_round(frame, frame.view.zoom, aspect)
        return fitted_window(frame, aspect)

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

    def _paint(self, surface: Surface) -> None:
        frame = self.shown
        if frame is None:
            return
        moment = self.easing.moment
        parts = self._markers_at(moment)
        stamped = self._is_stamped(surface, parts)
        if self.exporting and not stamped:
            shown = scene.scene_of(frame, None, surface.window, (round(surface.width), round(surface.height)))
            scene.draw_regions(surface, shown)
            scene.draw_ground_lines(surface, shown)
            scene.draw_cuts(surface, shown, 1)
        else:
            shown = self._paint_pixels(surface, moment, parts, stamped)
        if not stamped:
            self._draw_shapes(surface, parts)
        if self._before and moment.regions < 1:
            old, _ = self._before.backdrop.on(surface, self._density())
            scene.draw_boundary(surface, old, 1 - moment.regions)
        scene.draw_boundary(surface, shown, moment.regions)
        if (counts := marked_counts(frame)) is not None:
            draw_pips(surface, parts[-1], self._radii(parts[-1]), counts, self.mean_radius())
        for row in defining_rows(frame, shown.learner):
            self._ring(surface, parts[-1], row, theme.current().ink)
        self._paint_labels(surface, shown, parts[-1])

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
                room[defining_rows(shown.frame, shown.learner)] += RING_GAP * surface.scale
                placed = place_labels(surface, labels, resting, room, lines)
            self._labels = key, placed
        if placed := self._labels[1]:
            draw_labels(surface, placed, self._radii(moving) - self._radii(resting))

    def _paint_tags(self, surface: Surface) -> None:
        if self.shown and (learner := self._preview or self.shown.learner):
            surface.painter.setOpacity(self.easing.moment.search**6)
            draw_tags(surface, self.shown, learner)
