"""With resampling: a dot on a point's rim for each time that it was drawn."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from boostviz.explain.markers import Markers
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import pen
from boostviz.ui.plots.surface import Surface

_WIDEST = 5.0  # pixels, for type of the usual size
_PITCH = 1.35  # from one dot to the next, in their widths


def _draw_dots(painter: QPainter, x: np.ndarray, y: np.ndarray, width: float) -> None:
    colours = theme.current()
    for colour, share in ((colours.paper, _PITCH), (colours.ink, 1)):
        stroke = pen(colour, share * width)
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(stroke)
        painter.drawPoints(pg.functions.arrayToQPolygonF(x, y))


def draw_pips(surface: Surface, points: Markers, radii: np.ndarray, counts: np.ndarray, mean: float) -> None:
    """They fan out from the bottom, and close up once they go all the way round. `mean` is a radius."""
    width = min(_WIDEST * surface.scale, 0.55 * mean)
    rows = np.repeat(np.arange(len(counts)), counts)
    from_middle = np.arange(len(rows)) - (np.cumsum(counts) - (counts + 1) / 2)[rows]
    orbit = radii[rows] + 0.8 * width
    angles = from_middle * np.minimum(_PITCH * width / orbit, 2 * np.pi / counts[rows])
    x = surface.x(points.x[rows]) + orbit * np.sin(angles)
    y = surface.y(points.y[rows]) + orbit * np.cos(angles)
    _draw_dots(surface.painter, x, y, width)


def draw_legend_pip(painter: QPainter, at: QPointF) -> None:
    _draw_dots(painter, np.array([at.x()]), np.array([at.y()]), _WIDEST)
