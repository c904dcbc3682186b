"""A legend that flows over a few lines. It is part of the scene, so exports have it."""

from collections.abc import Callable
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QSizePolicy

from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_marker, draw_text, pen, type_scale

_MOST_LINES = 4


@dataclass(frozen=True)
class Entry:
    text: str
    draw: Callable[[QPainter, QPointF], None] | None = None  # around a centre, for type of the usual size
    width: float = 14
    present: bool = True  # one that is not in the plot now is left out, but its room is kept


def line_entry(text: str, colour: QColor | str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Entry:
    def draw(painter: QPainter, at: QPointF) -> None:
        painter.setPen(pen(colour, 2, style))
        painter.drawLine(QLineF(at.x() - 9, at.y(), at.x() + 9, at.y()))

    return Entry(text, draw, 18)


def marker_entry(text: str, kind: int, style: int = 0, palette: tuple[int, ...] = ()) -> Entry:
    return Entry(text, lambda painter, at: draw_marker(painter, at.x(), at.y(), 5.5, kind, style, palette))


def sizes_entry(text: str) -> Entry:
    def draw(painter: QPainter, at: QPointF) -> None:
        draw_marker(painter, at.x() - 8, at.y(), 3, -1)
        draw_marker(painter, at.x() + 4, at.y(), 7, -1)

    return Entry(text, draw, 24)


def ring_entry(text: str, colour: QColor | str) -> Entry:
    def draw(painter: QPainter, at: QPointF) -> None:
        painter.setPen(pen(colour, 1.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, 4.5, 4.5)

    return Entry(text, draw, 11)


def swatch_entry(text: str, colours: list[QColor]) -> Entry:
    width = 12 if len(colours) == 1 else 7

    def draw(painter: QPainter, at: QPointF) -> None:
        for k, colour in enumerate(colours):
            painter.fillRect(QRectF(at.x() + width * (k - len(colours) / 2), at.y() - 6, width, 12), colour)

    return Entry(text, draw, width * len(colours))


class Legend(pg.GraphicsWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._lines = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_entries(self, entries: list[Entry], width: float, afresh: bool = False) -> None:
        """While only the texts change it never shrinks, so that the plot holds still from round to round."""
        lines = min(self._flow(entries, width)[-1][0] + 1, _MOST_LINES) if entries else 0
        self._lines = lines if afresh or len(entries) != len(self.entries) else max(lines, self._lines)
        self.entries = entries
        self.setFixedHeight(self._lines * self._line_height() + 2)
        self.update()

    def _line_height(self) -> float:
        return QFontMetricsF(self.font()).height() + 4

    def _flow(self, entries: list[Entry], width: float) -> list[tuple[int, float, float]]:
        """Each entry's line, left edge and text width."""
        metrics = QFontMetricsF(self.font())
        scale = type_scale(self.font())
        places = []
        line = 0
        x = 6.0
        for entry in entries:
            lead = (entry.width + 5) * scale if entry.draw else 0
            text = min(metrics.horizontalAdvance(entry.text) + 2, max(width - lead - 12, 10))
            if x + lead + text > width and x > 6:
                line = line + 1
                x = 6.0
            places.append((line, x, text))
            x += lead + text + 11 * scale
        return places

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        painter.setClipRect(self.rect())  # Qt's SVG writer would otherwise keep the plot area's clip.
        height = self._line_height()
        scale = type_scale(self.font())
        entries = [entry for entry in self.entries if entry.present]
        for entry, (line, x, text) in zip(entries, self._flow(entries, self.width()), strict=True):
            if line >= self._lines:
                break
            if entry.draw:
                painter.save()
                painter.translate(x, (line + 0.5) * height)
                painter.scale(scale, scale)
                entry.draw(painter, QPointF(entry.width / 2, 0))
                painter.restore()
                x += (entry.width + 5) * scale
            colour = theme.current().ink if entry.draw else theme.current().muted
            draw_text(
                painter,
                QRectF(x, line * height, text, height),
                entry.text,
                colour,
                Qt.AlignmentFlag.AlignLeft,
            )
