"""The two kinds of picture: a chart with axes, and a free canvas."""

import html
from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent, QPicture, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy, QWidget

from boostviz.explain.frame import Frame
from boostviz.explain.plane import Axis
from boostviz.explain.regions import Bounds
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Plot
from boostviz.ui.plots.legend import Entry, Legend
from boostviz.ui.plots.surface import Surface
from boostviz.ui.resolution import usual_points
from boostviz.ui.widgets import scaled_font

Drawing = Callable[[Surface], None]
_FEW_NAMES = 26
_RIM = 120  # pixels
_RESTYLE = (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange)


class Layer(pg.GraphicsObject):
    """Covers a chart's plot area and runs a drawing there."""

    def __init__(self, chart: "Chart") -> None:
        super().__init__()
        self._chart = chart
        self._box = QRectF()
        self.drawing: Drawing | None = None
        self.setParentItem(chart.box)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        chart.box.sigResized.connect(self._fit)

    def _fit(self) -> None:
        self.prepareGeometryChange()
        self._box = QRectF(self._chart.box.rect())

    def set(self, drawing: Drawing | None) -> None:
        self.drawing = drawing
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.drawing and min(self._box.width(), self._box.height()) >= 8:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._chart.small_font)
            self.drawing(Surface(painter, self._box.width(), self._box.height(), self._chart.window_range))


class Rim(Layer):
    """A layer that may also draw outside the plot area."""

    def __init__(self, chart: "Chart") -> None:
        super().__init__(chart)
        self.setParentItem(chart.plotItem)
        self.setZValue(1)
        chart.box.geometryChanged.connect(self._fit)

    def _fit(self) -> None:
        super()._fit()
        self.setPos(self._chart.box.pos())

    def boundingRect(self) -> QRectF:
        return self._box.adjusted(-_RIM, -_RIM, _RIM, _RIM)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setClipRect(self.boundingRect())  # Qt's SVG writer would otherwise keep the plot area's clip.
        super().paint(painter)


def _tick_text(value: float, spacing: float) -> str:
    """Ticks that are millions apart would be rows of zeros."""
    if spacing < 1e6 or not value:
        return f"{value:.10g}"
    return np.format_float_scientific(value, 9, trim="-", exp_digits=1).replace("e+", "e")


class Ticks(pg.AxisItem):
    """An axis whose numbers can be whole or percentages, or be replaced by names."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=3)
        self.whole = self.percent = False
        self.names: tuple[tuple[float, str], ...] = ()
        self.numbers_from = -float("inf")
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, hideOverlappingLabels=side == "bottom" and 12)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        across = self.orientation == "bottom"
        span = abs(high - low)
        short = not self.names and span >= 2 and max(abs(low), abs(high)) < min(3 * span, 100)  # Two digits.
        room = usual_points(self.style["tickFont"]) * (2.3 if not across else 3.5 if short else 7)
        wanted = span * max(room / max(size, 1), 0.09) or 1.0
        base = 10.0 ** int(f"{wanted:e}".split("e")[1])
        step = next(base * factor for factor in (1, 2, 5, 10) if base * factor >= 0.9 * wanted)
        step = max(step, 1) if self.whole else step
        numbers = [
            k * step
            for k in range(int(-(-low // step)), int(high // step) + 1)
            if k * step >= self.numbers_from
        ]
        named = [at for at, _ in self.names if low <= at <= high]
        name_room = room / 2
        if len(named) > _FEW_NAMES:  # Some must go anyway, so the rest get room to be read.
            letters = max(len(text) for _, text in self.names) + 2
            name_room = 0.85 * letters * usual_points(self.style["tickFont"]) if across else room
        return [(step, numbers + named[:: int(len(named) * name_room / max(size, 1)) + 1])]

    def tickStrings(self, values: list[float], _scale: float, spacing: float) -> list[str]:
        names = dict(self.names)
        texts = (f"{100 * value:g}%" if self.percent else _tick_text(value, spacing) for value in values)
        return [names.get(value, text.replace("-", "−")) for value, text in zip(values, texts, strict=True)]


class Chart(pg.PlotWidget, Plot):
    """`back` holds what stays while the round changes, and is cached; `front` holds the rest."""

    def __init__(self, intents: Intents) -> None:
        across, up = Ticks("bottom"), Ticks("left")
        super().__init__(axisItems={"bottom": across, "left": up}, enableMenu=False)
        self.intents = intents
        self.across = across
        self.up = up
        self.axes = [across, up]
        self.box = self.plotItem.getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(2, 4, 10, 2)
        self.key = Legend()
        self.key.setZValue(2)  # over the rim
        self.plotItem.layout.addItem(self.key, 4, 0, 1, 3)
        self.back = self.new_layer()
        self.front = self.new_layer()
        self.back.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.setAccessibleName(self.title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(120, 110)
        self._memo: dict[str, Any] = {}
        self.shown: Frame | None = None
        self._restyle()

    def new_layer(self) -> Layer:
        return Layer(self)

    @property
    def window_range(self) -> Bounds:
        (left, right), (bottom, top) = self.box.viewRange()
        return left, right, bottom, top

    def show_frame(self, frame: Frame) -> None:
        self.shown = frame
        self.draw(frame)

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def differs(self, name: str, value: object) -> bool:
        """Whether a value has changed since this was last asked. A new theme changes them all."""
        changed = name not in self._memo or self._memo[name] != value
        self._memo[name] = value
        return changed

    def set_window(self, window: Bounds) -> None:
        if self.differs("window", window):
            self.box.setRange(xRange=window[:2], yRange=window[2:], padding=0)
            self.back.update()

    def set_titles(self, across: str, up: str = "") -> None:
        self.set_title(self.across, across)
        self.set_title(self.up, up)

    def set_title(self, axis: Ticks, text: str) -> None:
        if self.differs(f"title {id(axis)}", text):
            axis.label.setFont(self.small_font)
            axis.setLabel(html.escape(text if len(text) < 70 else text[:68] + "…"), color=theme.current().ink)
            axis.resizeEvent()  # Only this centres the title.

    def set_names(self, axis: Ticks, names: list[tuple[float, str]], numbers_from: float) -> None:
        if self.differs(f"names {id(axis)}", (names, numbers_from)):
            axis.names = tuple((at, text if len(text) < 16 else text[:14] + "…") for at, text in names)
            axis.numbers_from = numbers_from
            axis.picture = None
            axis.update()

    def name_ticks(self, ticks: Ticks, axis: Axis | None) -> None:
        categories = axis.feature.categories if axis else None
        names = [(axis.gutter_centre, "missing")] if axis and axis.has_missing else []
        lowest = (
            -np.inf if axis is None else np.inf if categories is not None else axis.low if names else -np.inf
        )
        self.set_names(ticks, [*names, *enumerate(categories or ())], lowest)

    def set_legend(self, entries: list[Entry]) -> None:
        self.key.set_entries(entries, self.width() - 12)
        self.setAccessibleDescription(", ".join(entry.text for entry in entries if entry.present))

    def show_nothing(self, why: str = "") -> None:
        for name in ("back", "legend"):
            self._memo.pop(name, None)
        self.back.set(None)
        self.front.set(None)
        self.set_window((0, 1, 0, 1))
        self.set_titles("")
        self.set_names(self.across, [], -np.inf)
        self.set_legend([Entry(why)])

    def plot_position(self, at: QPointF) -> tuple[float, float]:
        place = self.box.mapSceneToView(self.mapToScene(at.toPoint()))
        return place.x(), place.y()

    def paint_to(self, painter: QPainter) -> None:
        # Axes learn how much room they need by measuring their numbers, and only then can the layout follow.
        for _ in range(2):
            scrap = QPicture()
            with QPainter(scrap) as rehearsal:
                for axis in self.axes:
                    axis.generateDrawSpecs(rehearsal)
            self.plotItem.layout.activate()
        cached: list[QGraphicsItem] = [self.back, self.key, *self.axes]
        for item in cached:
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        area = QRectF(self.rect())
        painter.fillRect(area, QColor(theme.current().paper))
        self.scene().render(painter, area, area)

    def _restyle(self) -> None:
        colours = theme.current()
        self._style = colours, QFont(self.font())
        self._memo.clear()
        self.small_font = scaled_font(self.font(), 0.92)
        self.setBackground(colours.paper)
        self.key.setFont(self.small_font)
        self.key.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        for axis in self.axes:
            axis.setPen(colours.tint(colours.muted, 0.5))
            axis.setTextPen(colours.muted)
            axis.setTickFont(self.small_font)
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.key.entries = []
        if self.shown:
            self.draw(self.shown)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # One change of theme sends several events, and each would draw the chart again.
        if (
            event.type() in _RESTYLE
            and "shown" in self.__dict__
            and self._style != (theme.current(), self.font())
        ):
            self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "shown" in self.__dict__:
            self.key.set_entries(self.key.entries, self.width() - 12, afresh=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


class Canvas(QWidget, Plot):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.intents = intents
        self.shown: Frame | None = None
        self.setAccessibleName(self.title)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_frame(self, frame: Frame) -> None:
        self.shown = frame
        self.update()

    def draw(self, painter: QPainter, frame: Frame) -> None:
        raise NotImplementedError

    def paint_to(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(theme.current().paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(scaled_font(self.font(), 0.92))
        if self.shown:
            self.draw(painter, self.shown)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_to(painter)
