"""The round slider, whose track is the error curves."""

from math import ceil

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QSlider

from boostviz.explain.curves import Curve, Quantity, error_ceiling, error_curves
from boostviz.explain.frame import Frame
from boostviz.explain.wording import error_text
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_text, pen
from boostviz.ui.plots.surface import Surface
from boostviz.ui.widgets import name_control, scaled_font

_KNOB = 7  # its radius, and so the room at both ends of the track
_FAINT = 0.22
_HEADROOM = 1.12
_PROBES = 40  # places along a curve at which the readings look for it


def _colour(curve: Curve) -> str:
    colours = theme.current()
    return colours.test if curve.quantity is Quantity.TEST_ERROR else colours.ink


class Timeline(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        name_control(self, "Round", "The error, round by round. Click or drag to go to a round.")
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._curves: list[Curve] = []
        self._readings: list[tuple[str, Curve]] = []  # each curve's name and present value
        self._top = 1.0
        self._voted = 0
        self._future = True
        self._source: object = None
        self._picture: QPixmap | None = None  # of the curves, which stay while the round changes

    def sizeHint(self) -> QSize:
        return QSize(200, round(3.4 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_position(self, round: int, last: int, frame: Frame | None) -> None:
        """Without a frame it is a plain slider."""
        with QSignalBlocker(self):
            self.setRange(0, last)
            self.setValue(round)
        run = frame.run if frame else None
        source = run, last, frame and frame.document.has_own_threshold  # which renames the curves
        if self._source != source:
            self._source = source
            curves = error_curves(frame) if frame else []
            self._curves = [curve for curve in curves if curve.quantity is not Quantity.BOUND]
            self._picture = None
        if frame:
            self._voted = frame.voted
            self._future = frame.view.future
            self._top = error_ceiling(frame, self._curves)
        self._readings = [self._reading(frame, curve) for curve in self._curves] if frame else []
        self.setAccessibleDescription(", ".join(text for text, _ in self._readings))
        self.update()

    def _reading(self, frame: Frame, curve: Curve) -> tuple[str, Curve]:
        value = curve.at(self._voted)
        return curve.name if value is None else f"{curve.name} {error_text(frame, value)}", curve

    def _track(self) -> QRectF:
        """The room of the curves. The knob runs along its lower edge, which is an error of 0."""
        track = QRectF(self.rect()).adjusted(_KNOB + 1, 0, -_KNOB - 1, -_KNOB - 1)
        if not self._curves:
            track.setBottom(self.height() / 2)
        return track

    def x_of(self, round: int) -> float:
        track = self._track()
        return track.left() + track.width() * round / max(self.maximum(), 1)

    def _surface(self, painter: QPainter) -> Surface:
        track = self._track()
        painter.translate(track.topLeft())
        return Surface(
            painter, track.width(), track.height(), (0, max(self.maximum(), 1), 0, _HEADROOM * self._top)
        )

    def _curves_picture(self) -> QPixmap:
        density = self.devicePixelRatioF()
        size = QSize(ceil(density * self.width()), ceil(density * self.height()))
        if self._picture is None or self._picture.size() != size:
            self._picture = QPixmap(size)
            self._picture.setDevicePixelRatio(density)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                surface = self._surface(painter)
                for curve in reversed(self._curves):
                    surface.curve(np.arange(curve.first, curve.last + 1), curve.values, _colour(curve), 1.8)
        return self._picture

    def _draw_curves(self, painter: QPainter) -> None:
        painter.save()
        if self._future:
            painter.setOpacity(_FAINT)
            painter.drawPixmap(0, 0, self._curves_picture())
            painter.setOpacity(1)
        painter.setClipRect(QRectF(0, 0, self.x_of(self._voted), self.height()))
        painter.drawPixmap(0, 0, self._curves_picture())
        painter.setClipping(False)
        surface = self._surface(painter)
        for curve in reversed(self._curves):
            if (value := curve.at(self._voted)) is not None:
                surface.dot(self._voted, value, _colour(curve))
        painter.restore()

    def _clearest_top(self, left: float, height: float) -> float:
        """Of a line of text from `left` on: the highest place where it covers the least of the curves."""
        track = self._track()
        first = self.maximum() * (left - track.left()) / track.width()
        rounds = np.linspace(first, self.maximum(), _PROBES)
        errors = [
            np.interp(rounds, curve.rounds, curve.values, right=np.nan)
            for curve in self._curves
            if len(curve.values)
        ]
        ys = track.bottom() - track.height() * np.array(errors) / (_HEADROOM * self._top)
        tops = np.linspace(0, track.bottom() - height - _KNOB / 2, 3)
        return float(min(tops, key=lambda top: np.count_nonzero((top <= ys) & (ys <= top + height))))

    def _draw_readings(self, painter: QPainter) -> None:
        """At the right: above curves that have come down, and below those that stay high."""
        painter.setFont(scaled_font(self.font(), 0.95))
        metrics = painter.fontMetrics()
        widths = [metrics.horizontalAdvance(text) + metrics.height() for text, _ in self._readings]
        left = self._track().right() - _KNOB - sum(widths)
        top = self._clearest_top(left, metrics.height())
        backing = QColor(theme.current().paper)
        backing.setAlphaF(0.85)
        for (text, curve), width in zip(self._readings, widths, strict=True):
            box = QRectF(left, top, width, metrics.height())
            painter.fillRect(box, backing)
            draw_text(painter, box, text, _colour(curve))
            left += width

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme.current()
        track = self._track()
        knob = QPointF(self.x_of(self.value()), track.bottom())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colours.line, 3))
            painter.drawLine(QLineF(track.bottomLeft(), track.bottomRight()))
            painter.setPen(pen(colours.tint(colours.accent, 0.55), 3))
            painter.drawLine(QLineF(track.bottomLeft(), knob))
            if self._curves:
                painter.setPen(pen(colours.accent, 1.5))
                painter.drawLine(QLineF(knob, QPointF(knob.x(), 0)))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.ink if self.hasFocus() else colours.accent))
            painter.drawEllipse(knob, _KNOB, _KNOB)
            if self._curves:
                self._draw_curves(painter)
                self._draw_readings(painter)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._picture = None
        super().changeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            track = self._track()
            self.setValue(round(self.maximum() * (event.position().x() - track.left()) / track.width()))
