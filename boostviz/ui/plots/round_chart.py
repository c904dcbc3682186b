"""What charts over the rounds share: curves, their legend, and a cursor that can be dragged."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QResizeEvent

from boostviz.explain.curves import (
    Curve,
    Quantity,
    error_ceiling,
)
from boostviz.explain.frame import Frame
from boostviz.explain.wording import NO_ROUNDS, error_name, error_text, number
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.legend import Entry, line_entry
from boostviz.ui.plots.surface import Surface

_BAND_OPACITY = 0.18
_ALL_BANDS_OPACITY = 0.3  # where they all overlap
_LOW_LINES = 15  # A chart of fewer lines of text gives its room to the curves.
_LEAST_HEIGHT = 0.02
_VEIL = 0.72  # how much of the rounds still to come is covered


def measured(curves: list[Curve]) -> list[Curve]:
    """A bound starts at 1 and would flatten the rest, so it gets no say in the scale, and no dot."""
    return [curve for curve in curves if curve.quantity is not Quantity.BOUND]


def _cover_after(surface: Surface, round: int, opacity: float) -> None:
    paper = QColor(theme.current().paper)
    paper.setAlphaF(opacity)
    corner = QPointF(surface.point(round, 0).x(), 0)
    surface.painter.fillRect(QRectF(corner, QPointF(surface.width, surface.height - 1)), paper)


class RoundChart(Chart):
    percentages = False
    nothing = NO_ROUNDS
    measure = ""  # the title of the vertical axis

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.across.whole = True
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._curves: list[Curve] = []

    @property
    def is_low(self) -> bool:
        return not self.exporting and self.height() < _LOW_LINES * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # pyqtgraph resizes a chart while it is still being built.
        if "_curves" in self.__dict__ and self.shown and self.differs("low", self.is_low):
            self.draw(self.shown)

    def curves(self, frame: Frame) -> list[Curve]:
        raise NotImplementedError

    def has_squares(self, frame: Frame) -> bool:
        """Whether it shows errors, and those are mean squared errors in place of shares."""
        return self.percentages and frame.dataset.has_numbers

    def measure_of(self, frame: Frame) -> str:
        if self.has_squares(frame):
            return error_name(frame) if self.is_low else "mean squared error"
        return self.measure

    def colour_of(self, curve: Curve) -> QColor | str:
        colours = theme.current()
        special = {
            Quantity.TEST_ERROR: colours.test,
            Quantity.VALIDATION_ERROR: colours.accent,
            Quantity.BOUND: colours.muted,
            Quantity.STEP: colours.accent,
        }
        return special.get(curve.quantity, colours.ink)

    def style_of(self, curve: Curve) -> Qt.PenStyle:
        return Qt.PenStyle.DashLine if curve.quantity is Quantity.BOUND else Qt.PenStyle.SolidLine

    def source(self, frame: Frame) -> object:
        """What the curves depend on."""
        return frame.run, frame.booster, frame.scale

    def extras(self, frame: Frame) -> list[Entry]:
        return []

    def decorate(self, surface: Surface, frame: Frame) -> None:
        """Draw more beside the cursor."""

    def cursor_round(self, frame: Frame) -> int:
        return frame.voted

    def draw(self, frame: Frame) -> None:
        round = self.cursor_round(frame)
        # A file must not hold what is hidden. On screen it is only covered, so that the cached curves stay.
        end = round if self.exporting and not frame.view.future else None
        if self.differs("back", (self.source(frame), end, error_name(frame), self.is_low)):
            self._curves = [curve for curve in self.curves(frame) if len(curve.values)]
            self._lay_out(frame, end)
        if not self._curves:
            self.show_nothing(self.nothing)
            return
        if self.differs("top", self.small_font):  # A number may stand at the very top of the axis.
            self.plotItem.layout.setContentsMargins(2, QFontMetrics(self.small_font).ascent() // 2, 10, 2)
        self.up.percent = self.percentages and not self.has_squares(frame)
        self._name_axes(frame)
        dotted = measured(self._curves)

        def cursor(surface: Surface) -> None:
            if not self.exporting:
                _cover_after(surface, round, _VEIL if frame.view.future else 1)
            self.decorate(surface, frame)
            surface.rule(round, True, theme.current().accent, 1.5)
            for curve in dotted:
                if (value := curve.at(round)) is not None:
                    surface.dot(min(round, curve.last), value, self.colour_of(curve))

        self.front.set(cursor)
        self.set_legend([self._entry(frame, curve, round) for curve in self._curves] + self.extras(frame))

    def _name_axes(self, frame: Frame) -> None:
        """On a low chart the word “round” stands in the place of the first number, which saves a line."""
        self.set_titles("" if self.is_low else "round", self.measure_of(frame))
        if self.is_low:
            self.set_names(self.across, [(0, "round")], 1)
        else:
            self.set_names(self.across, [], -np.inf)

    def error_label(self, frame: Frame, error: float) -> str:
        """With an arrow if it lies above the chart."""
        text = error_text(frame, error)
        return f"↑ {text}" if error > self.window_range[3] else text

    def _entry(self, frame: Frame, curve: Curve, round: int) -> Entry:
        value = curve.at(round)
        shown = ""
        if value is not None:
            shown = self.error_label(frame, value) if self.percentages else number(value)
        return line_entry(f"{curve.name} {shown}", self.colour_of(curve), self.style_of(curve))

    def _lay_out(self, frame: Frame, end: int | None) -> None:
        curves = self._curves
        if not curves:
            return
        low, high = self.value_range(frame)
        last = max(max(curve.last for curve in curves), 1)
        last = frame.document.settings.rounds if frame.run and frame.run.stopped is None else last
        left = -0.05 if self.is_low else -0.02  # The word “round” needs more room than a 0.
        self.set_window((left * last, 1.02 * last, low - 0.05 * (high - low), high + 0.08 * (high - low)))
        drawn = curves if end is None else [curve.until(end) for curve in curves if curve.first <= end]
        bands = sum(curve.spread is not None for curve in drawn)
        width = 2 if len(curves) < 9 else 1.2

        def lines(surface: Surface) -> None:
            surface.rule(0, False, theme.current().line)
            for curve in drawn:  # All bands go first, so that none tints a line.
                if curve.spread is not None:
                    tint = QColor(self.colour_of(curve))
                    tint.setAlphaF(min(_BAND_OPACITY, _ALL_BANDS_OPACITY / bands))
                    surface.band(curve.rounds, curve.lower, curve.upper, tint)
            for curve in reversed(drawn):
                surface.curve(curve.rounds, curve.values, self.colour_of(curve), width, self.style_of(curve))

        self.back.set(lines)

    def value_range(self, frame: Frame) -> tuple[float, float]:
        """The lowest and highest value to make room for."""
        curves = measured(self._curves)
        if self.has_squares(frame):
            return 0, error_ceiling(frame, curves)
        low = min(0, *(float(curve.lower.min()) for curve in curves))
        return low, max(_LEAST_HEIGHT, *(float(curve.upper.max()) for curve in curves))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._curves:
            self.intents.go(max(round(self.plot_position(event.position())[0]), 0))
