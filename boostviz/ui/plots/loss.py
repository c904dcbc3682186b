"""The loss curves, with the training points sliding along the method's own."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent

from boostviz.explain.frame import Frame
from boostviz.explain.loss import MOST_DRAWN, LossCurve, LossPicture, loss_picture
from boostviz.explain.markers import Markers, mean_radius
from boostviz.explain.wording import NO_ROUNDS
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.motion import MOTION
from boostviz.ui.panel import has_many_rows
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.glyphs import reach_of, type_scale
from boostviz.ui.plots.legend import Entry, line_entry, swatch_entry
from boostviz.ui.plots.stairs import pull_palette
from boostviz.ui.plots.stamps import draw_shapes, radii
from boostviz.ui.plots.story import Story, parts_between
from boostviz.ui.plots.surface import Surface

_STYLES = (Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)  # of the other losses
_CURVE_POINTS = 241
_TANGENT_REACH = 0.24  # to either side, as a share of the plot
_BAR_HEIGHT = 0.22  # of the highest, as a share of the plot
_LEAST_MEAN_RADIUS = 3.0
_NEAR_PIXELS = 6


def _bar_colour() -> QColor:
    return theme.current().tint(theme.current().muted, 0.16)


def _step_colour() -> QColor:
    return theme.current().tint(theme.current().muted, 0.6)


def _others(picture: LossPicture) -> list[tuple[LossCurve, Qt.PenStyle]]:
    return list(zip(picture.others, _STYLES, strict=False))


class LossChart(Chart):
    title = "The loss of each point"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self._picture: LossPicture | None = None
        self._start: Markers | None = None  # of a movement
        self.easing = Story(self)
        self.easing.valueChanged.connect(lambda _: self.front.update())
        self.easing.stateChanged.connect(lambda *_: self.front.update())

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        loss_picture(frame)

    def show_frame(self, frame: Frame) -> None:
        before = self.shown
        start = self.markers() if self._picture else None
        hurried = self.easing.under_way
        self.easing.stop()
        super().show_frame(frame)
        if before and start and self._picture and self._may_move(before, frame):
            self._start = start
            # The points slide when those in the plot change their size.
            if hurried or not self.easing.tell(parts_between(before, frame)):
                self.easing.ease()

    def _may_move(self, before: Frame, after: Frame) -> bool:
        wanted = MOTION.enabled and self.isVisible() and not self.exporting
        return wanted and before.dataset is after.dataset and len(after.dataset.train) <= MOST_DRAWN

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.easing.stop()

    def draw(self, frame: Frame) -> None:
        picture = self._picture = loss_picture(frame)
        if picture is None:
            self.show_nothing(NO_ROUNDS)
            return
        colours = theme.current()
        self.set_window(picture.window)
        self.set_titles(picture.place_title, "loss")
        self.front.set(self._paint)
        entries = [line_entry(picture.own.label, colours.ink)]
        entries += [line_entry(curve.label, colours.muted, style) for curve, style in _others(picture)]
        if picture.counts_mistakes:
            entries.append(line_entry("0/1", _step_colour()))
        entries.append(swatch_entry("how many", [_bar_colour()]))
        self.set_legend([*entries, line_entry(picture.touch_text, colours.accent), Entry(picture.moral)])

    def markers(self) -> Markers:
        """As they are drawn at this moment."""
        picture, frame = self._picture, self.shown
        assert picture and frame
        places, sizes = picture.places, picture.sizes
        if self._start and self.easing.under_way:
            done = self.easing.moment.growth
            places = self._start.x + (places - self._start.x) * done
            sizes = self._start.size + (sizes - self._start.size) * np.float32(done)
        labels = frame.dataset.train.labels[picture.rows]
        markers = Markers(places, picture.own.value(places), sizes, labels, np.zeros(len(places), np.uint8))
        if frame.dataset.has_numbers:
            return replace(markers, kind=(places >= 0).view(np.uint8), palette=pull_palette())
        return markers

    def _mean_radius(self) -> float:
        assert self.shown
        usual = mean_radius(len(self.shown.dataset.train), self.box.width(), self.box.height())
        return max(usual, _LEAST_MEAN_RADIUS * type_scale(self.small_font))

    def _radii(self, markers: Markers) -> np.ndarray:
        return radii(markers, self._mean_radius(), type_scale(self.small_font))

    def _paint(self, surface: Surface) -> None:
        picture = self._picture
        assert picture
        colours = theme.current()
        left, right, _, top = picture.window
        heights = picture.bar_counts / picture.bar_counts.max() * _BAR_HEIGHT * top
        surface.bars(picture.bar_edges, heights, _bar_colour())
        surface.rule(0, True, colours.line)
        if picture.counts_mistakes:
            surface.steps(np.array([left, 0, right]), np.array([1.0, 0.0]), _step_colour(), 1.5)
        along = np.linspace(left, right, _CURVE_POINTS)
        for curve, style in _others(picture):
            surface.curve(along, curve.value(along), colours.muted, 1.3, style)
        surface.curve(along, picture.own.value(along), colours.ink, 2)
        markers = self.markers()
        draw_shapes(surface, markers, self._mean_radius(), len(markers.x))
        self._paint_touch(surface, picture, markers)

    def _paint_touch(self, surface: Surface, picture: LossPicture, markers: Markers) -> None:
        accent = theme.current().accent
        left, right, bottom, top = picture.window
        at = picture.touched
        place = float(markers.x[at])
        # However steep it is, it looks about as long.
        steepness = picture.own.slope(place) * (right - left) / (top - bottom)
        near = place + np.linspace(-1, 1, 31) * _TANGENT_REACH * (right - left) / np.hypot(1, steepness)
        surface.curve(near, picture.touching(place, near), accent, 2)
        reach = 1 if markers.palette else reach_of(int(markers.kind[at]))
        radius = float(self._radii(markers)[at]) * reach / surface.scale
        surface.dot(place, markers.y[at], accent, radius + 3, hollow=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._picture is None or event.button() != Qt.MouseButton.LeftButton:
            return
        markers = self.markers()
        x, y = self.plot_position(event.position())
        left, right, bottom, top = self.window_range
        across = (markers.x - x) / (right - left) * self.box.width()
        up = (markers.y - y) / (top - bottom) * self.box.height()
        distances = np.hypot(across, up)
        nearest = int(distances.argmin())
        is_hit = distances[nearest] < self._radii(markers)[nearest] + _NEAR_PIXELS
        self.intents.see(selected=int(self._picture.rows[nearest]) if is_hit else None)
