"""Painting a thumbnail, at rest or on its way from the plot into the vote."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from boostviz.ui import theme
from boostviz.ui.plots.glyphs import pen, type_scale
from boostviz.ui.plots.thumbnails import Thumbnail
from boostviz.ui.widgets import scaled_font


def _draw_words(painter: QPainter, room: QRectF, words: list[str]) -> None:
    """In as many lines as fit, each cut short where it must be."""
    painter.save()
    painter.setFont(scaled_font(painter.font(), 0.85))
    painter.setPen(pen(theme.current().ink))
    metrics = painter.fontMetrics()
    width = int(room.width()) - 2
    most = max(round(room.height() / metrics.height()), 1)
    lines = words[:1]
    for word in words[1:]:
        if len(lines) < most and metrics.horizontalAdvance(f"{lines[-1]} {word}") > width:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    text = "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)
    painter.drawText(room, Qt.TextFlag.TextDontClip | Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def draw_thumbnail(painter: QPainter, box: QRectF, thumbnail: Thumbnail, current: bool) -> None:
    colours = theme.current()
    scale = type_scale(painter.font())
    # In whole pixels, so that no seam shows between the cells.
    x = np.rint(box.left() + box.width() * thumbnail.across).tolist()
    y = np.rint(box.top() + box.height() * thumbnail.down).tolist()
    for r, line in enumerate(thumbnail.colours):
        for c, colour in enumerate(line):
            painter.fillRect(QRectF(x[c], y[r], x[c + 1] - x[c], y[r + 1] - y[r]), colour)
    onto_box = QTransform(x[-1] - x[0], 0, 0, y[-1] - y[0], x[0], y[0])
    for path, colour in thumbnail.areas:
        painter.fillPath(onto_box.map(path), colour)
    if thumbnail.words:
        room = QRectF(box.left(), box.top(), box.width(), thumbnail.words_share * box.height())
        _draw_words(painter, room, thumbnail.words)
    if current:
        painter.setPen(pen(colours.ink, 2 * scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)


class Flyer(QWidget):
    """It lies over the whole window, since it must cross from one widget to another."""

    def __init__(self, window: QWidget, thumbnail: Thumbnail) -> None:
        super().__init__(window)
        self._window = window
        self._thumbnail = thumbnail
        self._progress = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def fly(self, start: QRectF, end: QRectF, progress: float) -> None:
        """Between two places on the screen."""
        self._progress = progress

        def between(first: QPointF, last: QPointF) -> QPointF:
            return self._window.mapFromGlobal(first + (last - first) * progress)

        box = QRectF(between(start.topLeft(), end.topLeft()), between(start.bottomRight(), end.bottomRight()))
        self.setGeometry(box.toRect())
        self.show()
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # While it is large, the points must show through.
            painter.setOpacity(0.15 + 0.85 * self._progress**4)
            draw_thumbnail(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), self._thumbnail, current=True)
