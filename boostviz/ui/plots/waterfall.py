"""One row's score, feature by feature."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QWheelEvent

from boostviz.explain.contributions import Breakdown, Part, breakdown, change_text, score_name, score_text
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import selection_text
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_text, pen
from boostviz.ui.plots.scrolling import scrolled

_RIGHT = Qt.AlignmentFlag.AlignRight
_PADDING = 5  # around a line of text, where there is room
_FEWEST_PARTS = 3  # one feature between two sums


def push_colours(frame: Frame, output: int) -> tuple[QColor, QColor]:
    """For what lowers a score, and for what raises it."""
    colours = theme.current()
    if frame.model.outputs == 1:
        return colours.colour(0), colours.colour(1)
    return QColor(colours.muted), colours.colour(output)


class Line(NamedTuple):
    """A bar from one score to another, or a mark at a score."""

    name: str
    number: str
    start: float
    end: float
    colour: QColor | str
    part: Part | None = None  # None for a mark


def _mark(frame: Frame, name: str, score: float, colour: str) -> Line:
    return Line(name, score_text(frame, score), score, score, colour)


def _closing_marks(frame: Frame, found: Breakdown) -> list[Line]:
    colours = theme.current()
    marks = [_mark(frame, score_name(frame, found.output), found.prediction, colours.ink)]
    if found.unedited is not None:
        marks.append(_mark(frame, "before the edit", found.unedited, colours.muted))
    if frame.document.has_own_threshold:
        marks.append(_mark(frame, f"threshold {frame.document.threshold:g}", frame.boundary, colours.accent))
    return marks


def _steps(frame: Frame, found: Breakdown, parts: list[Part]) -> list[Line]:
    """The mean, and the bars that lead away from it."""
    down, up = push_colours(frame, found.output)
    name = "mean prediction" if frame.dataset.has_numbers else "mean score"
    lines = [_mark(frame, name, found.mean, theme.current().ink)]
    for part in parts:
        start = lines[-1].end
        colour = up if part.value > 0 else down
        lines.append(Line(part.name, change_text(frame, part.value), start, start + part.value, colour, part))
    return lines


class Waterfall(Canvas):
    """From the mean score to the row's, each bar starting where the last one ends.

    Only the features scroll, so that both ends stay in sight.
    """

    title = "The selected point's score, feature by feature"
    picked = Signal(int)

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.rows: list[tuple[QRectF, Part]] = []
        self._scrolled = 0.0  # in lines
        self.setToolTip(
            "How far each value moves the score from the training rows' mean. "
            "Click one to edit it, and scroll for the others."
        )

    def show_frame(self, frame: Frame) -> None:
        if self.shown and _subject(self.shown) != _subject(frame):
            self._scrolled = 0.0
        super().show_frame(frame)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        found = breakdown(frame)
        self.rows = []
        if found is None:
            draw_text(painter, QRectF(self.rect()), "Click a point to take its score apart", colours.muted)
            return
        tight = painter.fontMetrics().height()
        top = 0
        if self.exporting:  # In the window, the panel names the row.
            top = tight + _PADDING
            heading = selection_text(frame) or "A typed row"
            draw_text(painter, QRectF(0, 0, self.width(), top), heading, colours.muted)
        closing = _closing_marks(frame, found)
        most = max((self.height() - top) // tight - 1 - len(closing), _FEWEST_PARTS)
        self._scrolled = max(min(self._scrolled, len(found.parts) - most), 0)
        lines = _steps(frame, found, found.leading(most, int(self._scrolled))) + closing
        pitch = min((self.height() - top) / len(lines), tight + _PADDING)
        self._draw_lines(painter, frame, lines, top, pitch)

    def _draw_lines(self, painter: QPainter, frame: Frame, lines: list[Line], top: int, pitch: float) -> None:
        colours = theme.current()
        metrics = painter.fontMetrics()
        left = min(max(metrics.horizontalAdvance(line.name) for line in lines) + 16, 0.55 * self.width())
        room = self.width() - left - max(metrics.horizontalAdvance(line.number) for line in lines) - 20
        boundaries = [frame.boundary] if len(frame.dataset.classes) == 2 else []
        spanned = [line.end for line in lines] + boundaries
        low = min(spanned)
        span = max(spanned) - low or 1

        def x(score: float) -> float:
            return left + room * (score - low) / span

        def box(k: int, start: float, end: float) -> QRectF:
            return QRectF(start, top + k * pitch, end - start, pitch).normalized()

        painter.setPen(pen(colours.tint(colours.muted, 0.6), 1))
        for score in boundaries:
            painter.drawLine(QLineF(x(score), top, x(score), top + len(lines) * pitch))
        for k, line in enumerate(lines):
            scrolls = line.part and line.part.feature is None and not self.exporting
            # The value at the end of a long name must stay in sight.
            fitted = metrics.elidedText(line.name, Qt.TextElideMode.ElideMiddle, int(left - 12))
            draw_text(
                painter, box(k, 4, left - 8), fitted, colours.accent if scrolls else colours.ink, _RIGHT
            )
            draw_text(painter, box(k, left + room, self.width() - 6), line.number, colours.ink, _RIGHT)
            bar = box(k, x(line.start), x(line.end)).adjusted(0, 0.18 * pitch, 0, -0.18 * pitch)
            if k == 0 or line.part:
                painter.setPen(pen(colours.muted, 1, Qt.PenStyle.DotLine))
                painter.drawLine(QLineF(x(line.end), bar.bottom(), x(line.end), bar.top() + pitch))
            if line.part:
                self.rows.append((box(k, 0, self.width()), line.part))
            else:
                bar.adjust(-1.5, -1, 1.5, 1)
            painter.fillRect(bar, QColor(line.colour))

    def _scroll(self, lines: float) -> None:
        self._scrolled += lines
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        line = self.fontMetrics().height()
        self._scroll(-scrolled(event, line) / line)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        page = len(self.rows) - 2  # all but the two sums
        for k, (box, part) in enumerate(self.rows):
            if not box.contains(event.position()):
                continue
            if part.feature is None:
                self._scroll(page if k else -page)
            else:
                self.picked.emit(part.feature)


def _subject(frame: Frame) -> object:
    """The row on show. A missing value is NaN, which would differ from itself."""
    return frame.dataset, frame.selected, frame.selected_test, repr(frame.view.probe)
