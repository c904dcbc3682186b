"""Paint features over an image: one of them large, or a whole field."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from boostviz.explain.images.depiction import Field, Mark
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import pen
from boostviz.ui.plots.pixels import draw_rgb, rgb_of

MARK_COLOUR = "#ff2d87"  # It must stand out on black and on white, in either theme, and is no class's.
_FAINT = 0.34
_MOST_STROKES = 28  # More would bury the figure.


def _on_screen(box: QRectF, places: np.ndarray) -> np.ndarray:
    return np.asarray(places[..., ::-1] * (box.width(), box.height()) + (box.center().x(), box.center().y()))


def _polygon(box: QRectF, places: np.ndarray) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in _on_screen(box, places).tolist()])


def _side(box: QRectF) -> float:
    return float(np.sqrt(box.width() * box.height()))


def draw_outlines(painter: QPainter, box: QRectF, mark: Mark) -> None:
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    style = Qt.PenStyle.DotLine if mark.is_soft else Qt.PenStyle.SolidLine
    painter.setPen(pen(MARK_COLOUR, max(_side(box) / 80, 1.4), style))
    for outline in mark.outlines:
        painter.drawPolygon(_polygon(box, outline))
    painter.restore()


def draw_mark(painter: QPainter, box: QRectF, mark: Mark) -> None:
    draw_outlines(painter, box, mark)
    if mark.sides is None:
        return
    halves = [_polygon(box, half) for half in mark.sides]
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.setPen(pen(MARK_COLOUR, max(_side(box) / 40, 2)))
    for half in halves:
        painter.drawPolygon(half)
    painter.setPen(Qt.PenStyle.NoPen)
    for half, tone in zip(halves, ("white", "black"), strict=True):
        painter.setBrush(QColor(tone))
        painter.drawPolygon(half)
    painter.restore()


def _faint_rgb(grey: np.ndarray) -> np.ndarray:
    """The figure in pale ink on the theme's paper, whether it was light on dark or dark on light."""
    colours = theme.current()
    figure = (grey - grey.min()) / (np.ptp(grey) or 1)
    if figure[:, [0, -1]].mean() > figure.mean():
        figure = 1 - figure
    paper = rgb_of(colours.paper)
    return np.asarray(paper + (rgb_of(colours.ink) - paper) * _FAINT * figure[..., None] ** 1.5)


def _draw_strokes(painter: QPainter, box: QRectF, field: Field, shares: np.ndarray) -> None:
    """Only the strongest. The stronger are wider, more opaque and on top."""
    assert field.strokes is not None
    used = np.flatnonzero(shares)
    strongest = used[np.argsort(np.abs(shares[used]))[-_MOST_STROKES:]]
    lines = _on_screen(box, field.strokes[strongest]).reshape(-1, 4)
    side = _side(box)
    inks = theme.current().colour(0), theme.current().colour(1)
    solid = pen(inks[0])
    dotted = pen(inks[0])
    dotted.setDashPattern([1, 1])
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    for stroke, share, line in zip(strongest, shares[strongest].tolist(), lines.tolist(), strict=True):
        is_absent = field.absent is not None and field.absent[stroke]
        style = dotted if is_absent else solid
        thinning = 0.6 if is_absent else 1
        ink = inks[share > 0]
        ink.setAlphaF(min(0.3 + abs(share), 1))
        style.setColor(ink)
        style.setWidthF(thinning * side * (0.012 + 0.03 * abs(share)))
        painter.setPen(style)
        painter.drawLine(QLineF(*line))
    painter.restore()


def draw_field(painter: QPainter, box: QRectF, under: np.ndarray, field: Field | None) -> None:
    """Over a faint image, in the positive class's colour for and the other's against."""
    colours = theme.current()
    rgb = _faint_rgb(under)
    if field is None:
        draw_rgb(painter, box, rgb)
        return
    shares = field.amounts / (np.abs(field.amounts).max() or 1)
    if field.strokes is None:
        full = np.where(shares[..., None] > 0, rgb_of(colours.colour(1)), rgb_of(colours.colour(0)))
        draw_rgb(painter, box, rgb + (full - rgb) * np.abs(shares)[..., None] ** 0.75)
    else:
        draw_rgb(painter, box, rgb)
        _draw_strokes(painter, box, field, shares)


def draw_border(painter: QPainter, box: QRectF, focused: bool = False) -> None:
    colours = theme.current()
    painter.setPen(pen(colours.accent, 2.5) if focused else pen(colours.line))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
