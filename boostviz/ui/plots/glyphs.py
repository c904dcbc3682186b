"""The markers' shapes and look. Screen, legend and exports all draw them here."""

import math
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QPainter, QPen, QPolygonF, qGray

from boostviz.explain.markers import EDGED, FINE, HOLLOW, MISSED, WRONG
from boostviz.ui import theme

# Corners and their first angle, in degrees; None is the circle.
_SHAPES = (None, (3, -90), (4, 45), (4, 0), (3, 90), (5, -90), (3, 0), (6, 0), (3, 180))
_USUAL_TYPE_PIXELS = 12
_LARGEST_SCALE = 3.0
_ONE_LINE = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip)


def type_scale(font: QFont) -> float:
    """What lines and marks are multiplied by beside this type, so that a hall sees what a desk does."""
    return min(max(QFontInfo(font).pixelSize() / _USUAL_TYPE_PIXELS, 1.0), _LARGEST_SCALE)


def pen(colour: QColor | str, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


@cache
def _corners(count: int, first: int) -> list[tuple[float, float]]:
    """Of a regular polygon with the unit circle's area, so that area means weight in every class."""
    reach = math.sqrt(2 * math.pi / (count * math.sin(2 * math.pi / count)))
    angles = (math.radians(first + 360 * corner / count) for corner in range(count))
    return [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]


def _shape(kind: int) -> tuple[int, int] | None:
    return _SHAPES[kind % len(_SHAPES)] if kind >= 0 else None


def reach_of(kind: int) -> float:
    """From a marker's centre to its furthest corner, in radii."""
    shape = _shape(kind)
    return math.hypot(*_corners(*shape)[0]) if shape else 1.0


def stroke_width(radius: float) -> float:
    """Of a bold outline. It grows more slowly than the marker, so that it never takes it over."""
    return min(radius / 4.5, 0.45 * math.sqrt(radius))


def draw_marker(
    painter: QPainter,
    x: float,
    y: float,
    radius: float,
    kind: int,
    style: int = 0,
    palette: tuple[int, ...] = (),
) -> None:
    colours = theme.current()
    fill = QColor.fromRgb(palette[kind]) if palette else colours.colour(kind)
    width = stroke_width(radius)
    ink = QColor(colours.ink)
    if style & FINE:
        ink.setAlphaF(0.72)
    mark = pen(ink, 0.7 * width if style & FINE else width)
    if style & HOLLOW:
        painter.setPen(pen(fill, max(width, min(radius / 2, 1))))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        if style & MISSED:
            painter.setPen(mark)
        elif style & EDGED and radius > 1.5:
            painter.setPen(pen("white" if qGray(fill.rgb()) < 150 else "#333333", max(0.6 * width, 0.8)))
        else:
            painter.setPen(pen(colours.paper, 0.6 * width) if radius > 2.5 else QPen(Qt.PenStyle.NoPen))
        fill.setAlphaF(1 if style & EDGED else 0.86)
        painter.setBrush(fill)
    shape = None if palette else _shape(kind)
    if shape is None:
        painter.drawEllipse(QPointF(x, y), radius, radius)
    else:
        painter.drawPolygon(
            QPolygonF([QPointF(x + radius * dx, y + radius * dy) for dx, dy in _corners(*shape)])
        )
    if style & WRONG and radius > 2:
        arm = min(0.45 * radius, 4 * width)
        painter.setPen(mark)
        painter.drawLines(
            [QLineF(x - arm, y - arm, x + arm, y + arm), QLineF(x - arm, y + arm, x + arm, y - arm)]
        )


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: QColor | str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter,
) -> None:
    """One line, cut short with … if the box is too narrow."""
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()) + 1)
    painter.drawText(box, int(align) | _ONE_LINE, fitted)


def chip_size(painter: QPainter, text: str, widest: float) -> QSizeF:
    scale = type_scale(painter.font())
    metrics = painter.fontMetrics()
    return QSizeF(min(metrics.horizontalAdvance(text), widest) + 10 * scale, metrics.height() + 2 * scale)


def draw_chip(painter: QPainter, centre: QPointF, text: str, colour: QColor, widest: float) -> None:
    scale = type_scale(painter.font())
    box = QRectF(QPointF(), chip_size(painter, text, widest))
    box.moveCenter(centre)
    painter.setPen(pen(colour, 1.3 * scale))
    painter.setBrush(theme.current().tint(colour, 0.22))
    painter.drawRoundedRect(box, 5 * scale, 5 * scale)
    draw_text(painter, box.adjusted(4, 0, -4, 0), text, theme.current().ink)
