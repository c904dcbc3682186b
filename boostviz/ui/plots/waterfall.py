"""One row's score, feature by feature."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from boostviz.explain.contributions import breakdown, change_text, score_name, score_text
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import selection_text
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_text, pen

_RIGHT = Qt.AlignmentFlag.AlignRight


def push_colours(frame: Frame, output: int) -> tuple[QColor, QColor]:
    """For what lowers a score, and for what raises it."""
    colours = theme.current()
    if frame.model.outputs == 1:
        return colours.colour(0), colours.colour(1)
    return QColor(colours.muted), colours.colour(output)


class Waterfall(Canvas):
    """From the mean score to the row's, each bar starting where the last one ends."""

    title = "The selected point's score, feature by feature"
    picked = Signal(int)

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.rows: list[tuple[QRectF, int]] = []
        self.setToolTip(
            "How far each value moves the score from the training rows' mean. Click one to edit it."
        )

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        found = breakdown(frame)
        self.rows = []
        if found is None:
            draw_text(painter, QRectF(self.rect()), "Click a point to take its score apart", colours.muted)
            return
        metrics = painter.fontMetrics()
        line = metrics.height() + 5
        top = 0
        if self.exporting:  # In the window, the panel names the row.
            heading = selection_text(frame) or "A typed row"
            draw_text(painter, QRectF(0, 0, self.width(), line), heading, colours.muted)
            top = line
        ends = [(score_name(frame, found.output), found.prediction, colours.ink)]
        if found.unedited is not None:
            ends.append(("before the edit", found.unedited, colours.muted))
        if frame.document.has_own_threshold:
            ends.append((f"threshold {frame.document.threshold:g}", frame.boundary, colours.accent))
        parts = found.leading(max((self.height() - top) // line - 1 - len(ends), 1))
        mean_name = "mean prediction" if frame.dataset.has_numbers else "mean score"
        texts = [
            (mean_name, score_text(frame, found.mean)),
            *((part.name, change_text(frame, part.value)) for part in parts),
            *((name, score_text(frame, score)) for name, score, _ in ends),
        ]
        left = min(max(metrics.horizontalAdvance(name) for name, _ in texts) + 16, 0.55 * self.width())
        room = self.width() - left - max(metrics.horizontalAdvance(value) for _, value in texts) - 20
        levels = (found.mean + np.cumsum([0, *(part.value for part in parts)])).tolist()
        has_boundary = len(frame.dataset.classes) == 2
        spanned = [*levels, *(score for _, score, _ in ends)]
        if has_boundary:
            spanned.append(frame.boundary)
        low = min(spanned)
        span = max(spanned) - low or 1

        def x(score: float) -> float:
            return left + room * (score - low) / span

        def box(k: int, start: float, end: float) -> QRectF:
            return QRectF(start, top + k * line, end - start, line).normalized()

        if has_boundary:
            painter.setPen(pen(colours.tint(colours.muted, 0.6), 1))
            painter.drawLine(QLineF(x(frame.boundary), top, x(frame.boundary), top + len(texts) * line))
        for k, (name, value) in enumerate(texts):
            # The value at the end of a long name must stay in sight.
            fitted = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, int(left - 12))
            draw_text(painter, box(k, 4, left - 8), fitted, colours.ink, _RIGHT)
            draw_text(painter, box(k, left + room, self.width() - 6), value, colours.ink, _RIGHT)
        painter.setPen(pen(colours.muted, 1, Qt.PenStyle.DotLine))
        for k, level in enumerate(levels):
            painter.drawLine(QLineF(x(level), top + (k + 0.5) * line, x(level), top + (k + 1.5) * line))
        down, up = push_colours(frame, found.output)
        for k, part in enumerate(parts, 1):
            bar = box(k, x(levels[k - 1]), x(levels[k])).adjusted(0, 4, 0, -4)
            painter.fillRect(bar, up if part.value > 0 else down)
            if part.feature is not None:
                self.rows.append((box(k, 0, self.width()), part.feature))
        marks = {0: (found.mean, colours.ink)}
        marks |= {k: (score, colour) for k, (_, score, colour) in enumerate(ends, len(levels))}
        for k, (score, colour) in marks.items():
            painter.fillRect(box(k, x(score), x(score)).adjusted(-1.5, 3, 1.5, -3), QColor(colour))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, feature in self.rows:
            if box.contains(event.position()):
                self.picked.emit(feature)
