"""The vote as a sum of small pictures: F = 0.42 ▯ + 0.65 ▯ + 0.92 ▯."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QHideEvent, QMouseEvent, QPainter, QWheelEvent

from boostviz.explain.amounts import amount
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, plane_of
from boostviz.explain.scores import shows_scores
from boostviz.explain.wording import number, rule
from boostviz.ui import theme
from boostviz.ui.intents import Drop, Intents
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_text, type_scale
from boostviz.ui.plots.scrolling import scrolled
from boostviz.ui.plots.thumbnail_drawing import Flyer, draw_thumbnail
from boostviz.ui.plots.thumbnails import Thumbnail, thumbnail_of
from boostviz.ui.widgets import plain_tip, scaled_font

_ASPECT = 1.1
_TALLEST_LINES = 4.6


@dataclass(frozen=True)
class _Layout:
    """In pixels. A term is its sign, its α and its picture."""

    font: QFont  # of the equation
    picture: QSize
    sign: float
    lead: float  # for “F =”
    pitch: float
    line: float  # from one line of terms to the next
    across: int  # terms in a line
    lines: int


def _short(value: float) -> str:
    return number(value, 2) if abs(value) < 100 else amount(value)


def _has_factors(frame: Frame) -> bool:
    """Whether a term is a number times a picture: α, or for numbers the size of the largest leaf."""
    return frame.method.casts_votes or frame.dataset.has_numbers


def _opening(frame: Frame) -> str:
    if frame.run and frame.has_residuals:
        return f"F = {_short(float(frame.model.start[frame.booster]))}"
    return "F ="


def _plus(frame: Frame, round: int) -> str:
    return "+" if round > 1 or frame.has_residuals else ""


class VoteStrip(Canvas):
    title = "The vote, learner by learner"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.setMouseTracking(True)
        self.boxes: list[tuple[QRectF, int]] = []  # the pictures in sight, and their rounds
        self.flyer: Flyer | None = None
        self._back = 0.0  # how many of the newest are scrolled out of sight
        self._hovered: int | None = None
        self._drop: Drop | None = None
        self._known: tuple[object, dict[int, Thumbnail]] = None, {}
        intents.drop_asked.connect(self._show_drop)

    def show_frame(self, frame: Frame) -> None:
        self._back = 0.0
        self._hovered = None
        super().show_frame(frame)

    def _count(self, frame: Frame) -> int:
        return min(frame.voted, int(frame.model.lengths[frame.booster])) if frame.run else 0

    def _layout(self, frame: Frame) -> _Layout:
        scale = type_scale(self.font())
        font = scaled_font(self.font(), 1.05)
        metrics = QFontMetricsF(font)
        small = self.fontMetrics().height()
        factor = "0.000" if _has_factors(frame) else "00"
        if frame.run and frame.dataset.has_numbers:
            factor = max("0.0000", _short(float(frame.model.alpha.max(initial=0))), key=len)
        under = 8 * scale
        height = max(int(min(self.height() - under, _TALLEST_LINES * small)), 8)
        picture = QSize(round(_ASPECT * height), height)
        sign = 1.2 * metrics.horizontalAdvance("+")
        term = sign + picture.width() + metrics.horizontalAdvance(factor) + 3 * scale
        lead = (
            metrics.horizontalAdvance(_opening(frame) + (" + …" if frame.has_residuals else " …")) + 8 * scale
        )
        room = max(self.width() - lead - 4 * scale, term)
        across = int(room // term)
        line = height + under + small / 2
        lines = max(int(self.height() // line), 1) if self.exporting else 1
        return _Layout(font, picture, sign, lead, room / across, line, across, lines)

    def _first(self, frame: Frame, layout: _Layout) -> float:
        """How many terms have gone out of sight on the left. They slide to make room for a new one."""
        coming = 1 - self._drop.progress if self._drop else 0
        return max(self._count(frame) - coming - self._back - layout.across * layout.lines, 0)

    def _box(self, layout: _Layout, position: float) -> QRectF:
        line = int(max(position, 0) // layout.across) if layout.lines > 1 else 0
        right = layout.lead + (position - line * layout.across + 1) * layout.pitch
        top = (self.height() - layout.lines * layout.line + self.fontMetrics().height() / 2) / 2
        top += line * layout.line + 4 * type_scale(self.font())
        return QRectF(QPointF(round(right) - layout.picture.width(), round(top)), layout.picture)

    def _thumbnails(self, frame: Frame, rounds: range) -> dict[int, Thumbnail]:
        sliced = None if shows_scores(frame) else (plane_of(frame), anchor(frame).tobytes())
        key = frame.document, frame.booster, sliced, theme.current()
        known = self._known[1] if self._known[0] == key else {}
        self._known = key, {round: known.get(round) or thumbnail_of(frame, round) for round in rounds}
        return self._known[1]

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        layout = self._layout(frame)
        count = self._count(frame)
        first = self._first(frame, layout)
        self.boxes = []
        level = self._box(layout, 0)
        small = painter.font()
        painter.setFont(layout.font)
        # The first term needs no sign unless F₀ stands before it.
        signless = not first and not _plus(frame, 1)
        opening = QRectF(0, level.top(), layout.lead + (layout.sign if signless else 0), level.height())
        text = f"{_opening(frame)} {_plus(frame, 1)} …".replace("  ", " ") if first else _opening(frame)
        draw_text(painter, opening, text, colours.ink, Qt.AlignmentFlag.AlignRight)
        painter.setFont(small)
        if not count:
            rest = QRectF(opening.topRight(), QPointF(self.width(), opening.bottom()))
            state = "The sum starts at F₀" if frame.has_residuals else "The vote is empty"
            empty = f"  {state}. Each round adds one {frame.noun} here."
            draw_text(painter, rest, empty, colours.muted, Qt.AlignmentFlag.AlignLeft)
            return
        if first % 1:
            painter.setClipRect(QRectF(layout.lead, 0, self.width(), self.height()))
        rounds = range(int(first) + 1, min(math.ceil(first) + layout.across * layout.lines, count) + 1)
        largest = float(np.abs(frame.model.alpha[:, frame.booster]).max())
        for round, thumbnail in self._thumbnails(frame, rounds).items():
            box = self._box(layout, round - 1 - first)
            painter.save()
            if self._drop and round == frame.round:
                painter.setOpacity(self._drop.progress**2)
            else:
                current = round == (self._hovered or frame.round) and not self.exporting
                draw_thumbnail(painter, box, thumbnail, current)
            if _has_factors(frame):
                self._draw_alpha(painter, layout, box, frame, round, largest)
            else:
                foot = QRectF(0, 0, layout.pitch - box.width(), painter.fontMetrics().height())
                foot.moveBottomRight(box.bottomLeft() - QPointF(3, -2))
                draw_text(painter, foot, str(round), colours.muted, Qt.AlignmentFlag.AlignRight)
                self._draw_sign(painter, layout, box, box.left(), _plus(frame, round))
            painter.restore()
            self.boxes.append((box, round))

    def _draw_sign(self, painter: QPainter, layout: _Layout, box: QRectF, end: float, sign: str) -> None:
        start = box.right() - layout.pitch
        painter.setFont(layout.font)
        draw_text(painter, QRectF(start, box.top(), end - start, box.height()), sign, theme.current().muted)

    def _draw_alpha(
        self, painter: QPainter, layout: _Layout, box: QRectF, frame: Frame, round: int, largest: float
    ) -> None:
        """The number, and under it a bar that is full for the run's largest."""
        colours = theme.current()
        scale = type_scale(self.font())
        alpha = float(frame.model.alpha[round - 1, frame.booster])
        text = _short(abs(frame.scale * alpha))
        metrics = QFontMetricsF(layout.font)
        width = metrics.horizontalAdvance(text)
        end = box.left() - 4 * scale
        self._draw_sign(painter, layout, box, end - width, "−" if alpha < 0 else _plus(frame, round))
        draw_text(painter, QRectF(end - width, box.top(), width, box.height()), text, colours.ink)
        length = metrics.horizontalAdvance("0.00")
        track = QRectF(end - length, box.center().y() + 0.55 * metrics.height(), length, 5 * scale)
        painter.fillRect(track, QColor(colours.line))
        track.setWidth(length * abs(alpha) / (largest or 1))
        painter.fillRect(track, QColor(colours.accent))

    def _show_drop(self, drop: Drop | None) -> None:
        if drop == self._drop:
            return
        self._drop = drop
        self.update()
        frame = self.shown
        if not (drop and drop.progress and frame and self.isVisible()):
            self._ground()
            return
        layout = self._layout(frame)
        slot = self._box(layout, min(frame.round, layout.across) - 1)
        self.flyer = self.flyer or Flyer(self.window(), thumbnail_of(frame, frame.round))
        self.flyer.fly(drop.start, slot.translated(self.mapToGlobal(QPointF())), drop.progress)

    def _ground(self) -> None:
        if self.flyer:
            self.flyer.hide()
            self.flyer.deleteLater()
        self.flyer = None

    def hideEvent(self, _event: QHideEvent) -> None:
        self._ground()

    def _round_at(self, at: QPointF) -> int | None:
        if not self.shown:
            return None
        layout = self._layout(self.shown)
        left = layout.pitch - layout.picture.width()
        return next((round for box, round in self.boxes if box.adjusted(-left, -4, 0, 20).contains(at)), None)

    def _hover(self, round: int | None) -> None:
        frame = self.shown
        if round != self._hovered and frame and frame.run:
            self._hovered = round
            learner = frame.model.learner(round or 0, frame.booster)
            self.setToolTip(plain_tip(f"Round {round}: {rule(frame, learner)}") if learner else "")
            self.intents.preview(learner)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._round_at(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if round := self._round_at(event.position()):
            self.intents.go(round)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.shown:
            layout = self._layout(self.shown)
            back = self._back + scrolled(event, layout.pitch) / layout.pitch
            self._back = max(min(back, self._count(self.shown) - layout.across), 0)
            self.update()
