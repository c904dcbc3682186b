"""Every row at its score, over this round's feature. The boundary is a level line."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics

from boostviz._jit import ready
from boostviz.document.view import SEARCH, VOTE, ScoreZoom
from boostviz.engine.learners.learner import Learner
from boostviz.explain.boundary import boundary_name
from boostviz.explain.draws import marked_counts
from boostviz.explain.frame import Frame
from boostviz.explain.markers import (
    HOLLOW,
    MISSED,
    Markers,
)
from boostviz.explain.regions import Bounds
from boostviz.explain.scores import (
    ScorePicture,
    Stretch,
    height_title,
    probe_height,
    score_picture,
)
from boostviz.explain.uneven_axis import Knots, UnevenAxis
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots import scene
from boostviz.ui.plots.chart import Rim
from boostviz.ui.plots.field_legend import area_entry, class_entries
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.legend import Entry, line_entry, marker_entry
from boostviz.ui.plots.pips import draw_pips
from boostviz.ui.plots.point_plot import PointPlot
from boostviz.ui.plots.score_markers import score_markers
from boostviz.ui.plots.stamps import draw_glow, image_of, stamp_markers
from boostviz.ui.plots.story import Moment, between, parts_between
from boostviz.ui.plots.surface import Surface
from boostviz.ui.plots.tags import draw_stretches, tag_room
from boostviz.ui.worker import MANY_ROWS

_TINT = 0.09
_NARROWEST_BRACKET = 20
_TICK_ROOM = "000000000"
_SHORTEST_NAME = 2  # in lines of type; with less room, the axis leaves names out


class _Before(NamedTuple):
    """What a movement starts from."""

    markers: list[Markers]
    window: Bounds


def _sides(frame: Frame) -> list[tuple[str, QColor]]:
    """What it means to lie above the line, and below."""
    colours = theme.current()
    if frame.dataset.has_numbers:
        return [("predicted too low", QColor(colours.paper)), ("predicted too high", QColor(colours.paper))]
    if len(frame.dataset.classes) > 2:
        return [("vote right", QColor(colours.paper)), ("vote wrong", colours.tint(colours.alarm, _TINT))]
    return [(f"vote says {frame.class_name(k)}", colours.tint(colours.colour(k), _TINT)) for k in (1, 0)]


def _mark_lanes(surface: Surface, knots: Knots) -> None:
    """A bracket on the axis says that all of a wide lane is one value."""
    foot = surface.height - 1
    head = foot - 6 * surface.scale
    surface.painter.setPen(surface.pen(theme.current().muted, 1.5))
    for start, end in zip(surface.x(knots.starts).tolist(), surface.x(knots.ends).tolist(), strict=True):
        if end - start > _NARROWEST_BRACKET * surface.scale:
            corners = (start + 2, head), (start + 2, foot), (end - 2, foot), (end - 2, head)
            surface.painter.drawPolyline([QPointF(*corner) for corner in corners])


class ScorePlot(PointPlot):
    title = "Each row's score, over this round's feature"

    def __init__(self, intents: Intents, brief: bool = False) -> None:
        super().__init__(intents, brief)
        self.picture: ScorePicture | None = None
        self._before: _Before | None = None
        self.rim = Rim(self)
        self.rim.set(self._paint_tags)
        self._coming: tuple[ScorePicture, list[Markers]] | None = None  # worked out, and not yet on show
        self._show_later = QTimer(self, singleShot=True, interval=0)
        self._show_later.timeout.connect(self._show_coming)
        self._points_wait = False  # for a second paint, since new data makes Qt paint at once
        self._paint_later = QTimer(self, singleShot=True, interval=2)
        self._paint_later.timeout.connect(self.back.update)
        self.box.sigResized.connect(self._name_values)
        self.box.sigRangeChanged.connect(self._follow_window)
        self.back.set(self._paint)
        self.front.set(self._paint_pointers)

    def let_go(self, blank: Frame) -> None:
        self.easing.stop()
        self.shown = None
        self.picture = None
        self._coming = None
        self._markers = []
        self._memo.clear()

    def set_preview(self, learner: Learner | None) -> None:
        if learner is not self._preview and self.shown:
            self.easing.stop()
            self._show(self.shown, learner)

    def show_frame(self, frame: Frame) -> None:
        last = self.shown
        resting = self.picture
        drawn = self._markers_at(self.easing.moment)
        window = self.window_range
        hurried = self.easing.under_way
        self.easing.stop()
        super().show_frame(frame)
        if not last or not resting or resting is self.picture or not self._may_move(last, frame):
            return
        if len(drawn) != len(self._markers) or not (last.run and frame.run):
            return
        worth_telling = not hurried and self._tells_stories(frame)
        if not (worth_telling and self.easing.tell(parts_between(last, frame))):
            self.easing.ease()
        if self.easing.under_way:
            self._before = _Before(drawn, window)
            self._move()

    def _move(self) -> None:
        if not self.easing.under_way:
            self._before = None
        if self.shown:
            self.set_window(self._wanted_window(self.shown))
        for layer in (self.back, self.front, self.rim):
            layer.update()

    def draw(self, frame: Frame) -> None:
        if self.differs("rim", self.small_font):
            self.plotItem.layout.setContentsMargins(2, tag_room(self.small_font)[0], 10, 2)
        if self.differs("stamps", ready.is_ready()):
            self.back.update()
        # A longer run of the same document has the same rounds, and a selection moves no marker.
        looking = frame.view.changed(selected=None, detail="", score_zoom=None, booster=frame.booster)
        new_look = self.differs("look", (frame.document, bool(frame.run), looking))
        if self.differs("moment", (frame.round, frame.phase)) or new_look:
            self._show(frame, None, may_wait=not new_look)
        self.set_window(self._wanted_window(frame))
        self.front.update()

    def _is_crowded(self, frame: Frame) -> bool:
        return len(frame.dataset.train) > MANY_ROWS and not self.exporting

    def _show(self, frame: Frame, preview: Learner | None, may_wait: bool = False) -> None:
        """To place very many points and paint them in one turn of the event loop would make a stall."""
        self._preview = preview
        picture = score_picture(frame, preview or frame.learner)
        self._coming = picture, score_markers(frame, picture, preview)
        if may_wait and self._is_crowded(frame):
            self._show_later.start()
        else:
            self._show_coming()

    def _show_coming(self) -> None:
        frame = self.shown
        if frame is None or self._coming is None:
            return
        self.picture, self._markers = self._coming
        self._coming = None
        self.set_window(self._wanted_window(frame))
        self.set_titles(self.picture.axis.title, height_title(frame, self._brief))
        self._name_values()
        entries = self._entries(frame, self.picture)
        if self.differs("legend", [(entry.text, entry.present) for entry in entries]):
            self.set_legend(entries)
        self._points_wait |= self.differs("count", len(frame.dataset.train)) and self._is_crowded(frame)
        self.back.update()
        self.front.update()
        self.rim.update()

    def _name_values(self) -> None:
        if self.picture is None:
            return
        axis = self.picture.axis
        left, right = self.window_range[:2]
        metrics = QFontMetrics(self.small_font)
        self.across.whole = axis.gap >= 1
        if isinstance(axis, UnevenAxis):
            count = int(self.box.width() / metrics.horizontalAdvance(_TICK_ROOM))
            missing = [(axis.gutter_centre, "missing")] if axis.has_missing else []
            self.set_names(self.across, [*missing, *axis.ticks(left, right, count)], np.inf)
            return
        column = self.box.width() / (right - left) - 4
        if axis.feature.categories and column > _SHORTEST_NAME * metrics.height():
            names = (
                metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(min(column, self.width())))
                for name in axis.feature.categories
            )
            axis = replace(axis, feature=replace(axis.feature, categories=tuple(names)))
        self.name_ticks(self.across, axis)

    def _entries(self, frame: Frame, picture: ScorePicture) -> list[Entry]:
        entries = class_entries(frame)
        if frame.document.has_own_threshold:
            entries.append(line_entry(boundary_name(frame), theme.current().ink))
        if self._brief:
            return entries
        learner = self._preview or frame.learner
        cut = f"{frame.noun}'s first cut" if learner and len(learner.forks) > 1 else frame.noun
        line = line_entry(cut, theme.current().ink, Qt.PenStyle.DotLine)
        entries.append(replace(line, present=len(picture.stretches) > 1))
        if not frame.dataset.has_numbers:
            misses = marker_entry(f"{frame.noun} misses", -1, MISSED)
            entries.append(replace(misses, present=bool((self._markers[-1].style & MISSED).any())))
            entries.append(area_entry(frame))
        if picture.test:
            entries.append(marker_entry("test point", -1, HOLLOW))
        return [*entries, Entry("Equal values are spread out")]

    def _wanted_window(self, frame: Frame) -> Bounds:
        if self.picture is None:
            return self.window_range
        zoom = frame.view.score_zoom
        if zoom is None:
            return *self.picture.window[:2], *self._heights(self.picture)
        across = zoom.across if zoom.feature == self.picture.axis.index else self.picture.window[:2]
        return *across, *zoom.up

    def _heights(self, picture: ScorePicture) -> tuple[float, float]:
        """The vertical scale changes as the points rise or fall."""
        if self._before is None:
            return picture.window[2:]
        old, new = np.array([self._before.window[2:], picture.window[2:]])
        bottom, top = between(old, new, self._risen(self.easing.moment)).tolist()
        return bottom, top

    def _risen(self, moment: Moment) -> float:
        return moment.drop if VOTE in self.easing.parts else moment.growth

    def pin_zoom(self) -> None:
        if self.picture:
            window = self.window_range
            self.intents.see(score_zoom=ScoreZoom(self.picture.axis.index, window[:2], window[2:]))

    def _follow_window(self) -> None:
        self._name_values()
        self.front.update()
        self.rim.update()

    def _probe_place(self, frame: Frame, row: np.ndarray) -> tuple[float, float] | None:
        height = probe_height(frame, row)
        if height is None or self.picture is None:
            return None
        axis = self.picture.axis
        return float(axis.position(row[axis.index : axis.index + 1], salt=0)[0]), height

    def _paint_pointers(self, surface: Surface) -> None:
        if not self.easing.under_way:  # A ring would wait at the end of its point's way.
            super()._paint_pointers(surface)

    def _markers_at(self, moment: Moment) -> list[Markers]:
        """Points line up along the new feature, then rise or fall with the vote, and then grow."""
        if self._before is None or self.picture is None:
            return self._markers
        along = moment.search if SEARCH in self.easing.parts else moment.growth
        old_left, old_right = self._before.window[:2]
        left, right = self.window_range[:2]
        return [
            replace(
                new,
                x=between(left + (old.x - old_left) / (old_right - old_left) * (right - left), new.x, along),
                y=between(old.y, new.y, self._risen(moment)),
                size=between(old.size, new.size, moment.growth),
                style=new.style if moment.misses > 0.3 else new.style & ~np.uint8(MISSED),
            )
            for old, new in zip(self._before.markers, self._markers, strict=True)
        ]

    def _paint(self, surface: Surface) -> None:
        frame = self.shown
        if frame is None or self.picture is None:
            return
        if self._points_wait:
            self._points_wait = False
            self._paint_later.start()
            return
        moment = self.easing.moment
        parts = self._markers_at(moment)
        if self._is_stamped(surface, parts):
            density = self._density()
            pixels = np.empty((round(surface.height * density), round(surface.width * density)), np.uint32)
            pixels.fill(QColor(theme.current().paper).rgb())
            with scene.painting_on(pixels, surface, density) as under:
                self._paint_ground(under, frame, parts[-1], moment)
            for part in parts:
                stamp_markers(pixels, density, surface, part, self.mean_radius())
            area = QRectF(0, 0, pixels.shape[1] / density, pixels.shape[0] / density)
            surface.painter.drawImage(area, image_of(pixels, opaque=True))
        else:
            self._paint_ground(surface, frame, parts[-1], moment)
            self._draw_shapes(surface, parts)
        if not frame.dataset.has_numbers and (counts := marked_counts(frame)) is not None:
            draw_pips(surface, parts[-1], self._radii(parts[-1]), counts, self.mean_radius())
        self._paint_lines(surface, frame, self.picture, moment)
        if frame.run:
            self._name_sides(surface, frame)

    def _paint_ground(self, surface: Surface, frame: Frame, train: Markers, moment: Moment) -> None:
        if frame.run:
            level = surface.point(0, frame.boundary).y()
            for (_, colour), edge in zip(_sides(frame), (0, surface.height), strict=True):
                half = QRectF(QPointF(0, edge), QPointF(surface.width, level))
                surface.painter.fillRect(half.normalized(), colour)
        if moment.glow:
            lit = replace(train, style=self._markers[-1].style)
            draw_glow(surface, lit, self.mean_radius(), moment.glow)

    def _paint_lines(self, surface: Surface, frame: Frame, picture: ScorePicture, moment: Moment) -> None:
        colours = theme.current()
        if picture.axis.has_missing:
            surface.rule(picture.axis.gutter, True, colours.muted, 1, Qt.PenStyle.DotLine)
        if isinstance(picture.axis, UnevenAxis):
            _mark_lanes(surface, picture.axis.knots)
        surface.rule(frame.boundary, False, colours.ink, 2)
        surface.painter.setOpacity(moment.search**3)
        for stretch in picture.stretches[1:]:
            surface.rule(stretch.start, True, colours.ink, 1.6, Qt.PenStyle.DashLine)
        surface.painter.setOpacity(1)

    def _name_sides(self, surface: Surface, frame: Frame) -> None:
        line = surface.painter.fontMetrics().height() + 4
        level = surface.point(0, frame.boundary).y()
        depths = level, surface.height - level  # A zoom can leave a side out.
        for (text, _), top, depth in zip(_sides(frame), (0, surface.height - line), depths, strict=True):
            if depth >= line:
                room = QRectF(6, top, surface.width - 12, line)
                draw_text(surface.painter, room, text, theme.current().ink, Qt.AlignmentFlag.AlignRight)

    def _paint_tags(self, surface: Surface) -> None:
        if self.shown and self.picture and (learner := self._preview or self.shown.learner):
            surface.painter.setOpacity(self.easing.moment.search**6)
            left, right = surface.window[:2]
            in_sight = [
                Stretch(max(start, left), min(end, right), node)
                for start, end, node in self.picture.stretches
                if start < right and end > left
            ]
            draw_stretches(surface, self.shown, learner, in_sight)
