"""Draw in a plot's coordinates with pens in pixels, so that screens of any density and exports agree."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from shiboken6 import wrapInstance

from boostviz.explain.regions import Bounds
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import pen, type_scale

_FAR = 1e5  # pixels; Qt cannot draw to a point much further out


@dataclass(frozen=True)
class Surface:
    painter: QPainter
    width: float
    height: float
    window: Bounds

    @cached_property
    def scale(self) -> float:
        """The widths and radii that a surface is given grow with its type."""
        return type_scale(self.painter.font())

    def pen(self, colour: QColor | str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        return pen(colour, width * self.scale, style)

    def x(self, values: np.ndarray) -> np.ndarray:
        return _pixels(values, self.window[0], self.window[1], self.width)

    def y(self, values: np.ndarray) -> np.ndarray:
        return _pixels(values, self.window[3], self.window[2], self.height)

    def point(self, x: float, y: float) -> QPointF:
        left, right, bottom, top = self.window
        return QPointF(_pixel(x, left, right, self.width), _pixel(y, top, bottom, self.height))

    def curve(
        self,
        x: np.ndarray,
        y: np.ndarray,
        colour: QColor | str,
        width: float = 2,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        """A line through points whose x rises."""
        if len(x) > 2 * self.width:
            x, y = _thinned(x, y, np.linspace(*self.window[:2], int(self.width) + 1))
        across, down = self.x(x), self.y(y)
        stroke = self.pen(colour, width, style)
        if style != Qt.PenStyle.SolidLine or len(across) < 60:
            self.painter.setPen(stroke)
            self.painter.drawPolyline(pg.functions.arrayToQPolygonF(across, down))
            return
        # Qt fills the outline of a long jagged line very slowly, and separate pieces quickly.
        stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
        self.painter.setPen(stroke)
        self.segments(across[:-1], down[:-1], across[1:], down[1:])

    def band(self, x: np.ndarray, low: np.ndarray, high: np.ndarray, colour: QColor) -> None:
        """The area between two curves, from at most about one point a pixel."""
        kept = np.linspace(0, len(x) - 1, min(len(x), int(self.width) + 2)).astype(int)
        across = self.x(np.append(x[kept], x[kept][::-1]))
        down = self.y(np.append(low[kept], high[kept][::-1]))
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawPolygon(pg.functions.arrayToQPolygonF(across, down))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def steps(self, edges: np.ndarray, heights: np.ndarray, colour: QColor | str, width: float = 2) -> None:
        self.curve(np.repeat(edges, 2)[1:-1], np.repeat(heights, 2), colour, width)

    def segments(self, *ends: np.ndarray) -> None:
        """Lines from (x₁, y₁) to (x₂, y₂), in pixels, with the painter's pen."""
        if len(ends[0]):
            lines = np.ascontiguousarray(np.column_stack(ends), float)  # laid out as Qt's array of QLineF
            self.painter.drawLines(cast(QLineF, wrapInstance(lines.ctypes.data, QLineF)), len(lines))

    def rule(
        self,
        at: float,
        upright: bool,
        colour: QColor | str,
        width: float = 1,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        self.painter.setPen(self.pen(colour, width, style))
        place = self.point(at, 0).x() if upright else self.point(0, at).y()
        self.painter.drawLine(
            QLineF(place, 0, place, self.height) if upright else QLineF(0, place, self.width, place)
        )

    def dot(
        self, x: float, y: float, colour: QColor | str, radius: float = 3.5, hollow: bool = False
    ) -> None:
        self.painter.setPen(self.pen(colour, 1.8) if hollow else self.pen(theme.current().paper))
        self.painter.setBrush(Qt.BrushStyle.NoBrush if hollow else QColor(colour))
        self.painter.drawEllipse(self.point(x, y), radius * self.scale, radius * self.scale)

    def dots(self, x: np.ndarray, y: np.ndarray, colour: QColor | str, radius: float = 3) -> None:
        """Any number of plain dots. Of those within a radius of each other, one stands for the rest."""
        across, down = self.x(x), self.y(y)
        kept = np.unique(np.rint(across / radius) + 1j * np.rint(down / radius), return_index=True)[1]
        stroke = self.pen(colour, 2 * radius)
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.painter.setPen(stroke)
        self.painter.drawPoints(pg.functions.arrayToQPolygonF(across[kept], down[kept]))

    def bars(self, edges: np.ndarray, heights: np.ndarray, colour: QColor) -> None:
        for left, right, height in zip(
            edges[:-1].tolist(), edges[1:].tolist(), heights.tolist(), strict=True
        ):
            if height:
                self.painter.fillRect(
                    QRectF(self.point(left, height), self.point(right, 0)).adjusted(0.5, 0, -0.5, 0), colour
                )


def _pixels(values: np.ndarray, first: float, last: float, length: float) -> np.ndarray:
    with np.errstate(over="ignore"):
        return np.minimum(np.maximum((values - first) / (last - first) * length, -_FAR), _FAR)


def _pixel(value: float, first: float, last: float, length: float) -> float:
    """For one number, numpy would take ten times as long."""
    return min(max((float(value) - float(first)) / float(last - first) * length, -_FAR), _FAR)


def _thinned(x: np.ndarray, y: np.ndarray, pixel_edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """With more points than pixels, each pixel's lowest and highest stand for the rest."""
    inside = np.searchsorted(x, pixel_edges)
    # The points next to either end of the plot stand alone, since the line enters and leaves by them.
    starts = np.concatenate([[0, max(inside[0] - 1, 0)], inside, [inside[-1] + 1]]).clip(max=len(x) - 1)
    starts = starts[np.append(True, starts[1:] > starts[:-1])]
    low, high = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
    rising = y[starts] < y[np.append(starts[1:], len(y)) - 1]
    return np.repeat(x[starts], 2), np.column_stack(
        [np.where(rising, low, high), np.where(rising, high, low)]
    ).ravel()
