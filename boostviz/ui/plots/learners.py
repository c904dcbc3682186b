"""Learners as small pictures: the vote as a row of thumbnails, and one tree as a diagram."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QWheelEvent

from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, plane_of
from boostviz.explain.regions import Regions, learner_regions
from boostviz.explain.wording import fork_text, leaf_text, number, rule
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_chip, draw_text, pen, type_scale
from boostviz.ui.widgets import plain_tip, scaled_font

Cells = list[tuple[QRect, QColor]]
Thumbnails = dict[int, tuple[Learner, Cells]]  # by round


def _cells(regions: Regions, side: int) -> Cells:
    """In whole pixels, so that no seam shows between them."""
    x = regions.across.edges
    y = regions.up.edges
    colours = theme.current()
    across, down = (
        np.rint(side * share).astype(int).tolist()
        for share in ((x - x[0]) / (x[-1] - x[0]), (y[-1] - y) / (y[-1] - y[0]))
    )
    strength = 0.2 + 0.75 * regions.confidence
    return [
        (
            QRect(across[c], down[r + 1], across[c + 1] - across[c], down[r] - down[r + 1]),
            colours.tint(colours.colour(k), strength[r, c]),
        )
        for r, line in enumerate(regions.winner.tolist())
        for c, k in enumerate(line)
    ]


class VoteStrip(Canvas):
    title = "The vote, learner by learner"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.setMouseTracking(True)
        self.boxes: list[tuple[QRectF, int]] = []
        self._back = 0  # how many of the newest are scrolled out of sight
        self._hovered: int | None = None
        self._known: tuple[object, Thumbnails] = None, {}

    def show_frame(self, frame: Frame) -> None:
        self._back = 0
        self._hovered = None
        super().show_frame(frame)

    def _thumbnails(self, frame: Frame, rounds: range, side: int) -> Thumbnails:
        plane = plane_of(frame)
        through = anchor(frame)
        key = frame.document, frame.booster, plane, through.tobytes(), theme.current(), side
        known = self._known[1] if self._known[0] == key else {}
        window = plane.x.extent + (plane.y.extent if plane.y else (0.0, 1.0))
        for round in rounds:
            if round not in known and (learner := frame.model.learner(round, frame.booster)):
                regions, _ = learner_regions(frame, learner, plane, through, window)
                known[round] = learner, _cells(regions, side)
        self._known = key, {round: known[round] for round in rounds}
        return self._known[1]

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        line = painter.fontMetrics().height()
        self.boxes = []
        count = min(frame.voted, int(frame.model.lengths[frame.booster])) if frame.run else 0
        if not count:
            draw_text(
                painter,
                QRectF(self.rect()),
                f"The vote is empty. Each round adds one {frame.noun} here.",
                colours.muted,
            )
            return
        side = min(self.height() - line - 8, 90)
        pitch = side + 1.3 * line
        lead = 4.2 * line
        fitting = max(int((self.width() - lead) // pitch), 1)
        self._back = min(self._back, max(count - fitting, 0))
        rounds = range(max(count - self._back - fitting, 0) + 1, count - self._back + 1)
        opening = "F =" if rounds[0] == 1 else "F = … +"
        draw_text(painter, QRectF(0, 4, lead - 6, side), opening, colours.muted, Qt.AlignmentFlag.AlignRight)
        discrete = frame.method.casts_votes
        if discrete:
            draw_text(
                painter, QRectF(0, side + 5, lead - 6, line), "α", colours.muted, Qt.AlignmentFlag.AlignRight
            )
        in_plane = (None, *plane_of(frame).features)
        for position, (round, (learner, cells)) in enumerate(self._thumbnails(frame, rounds, side).items()):
            left = int(lead + position * pitch)
            box = QRectF(left, 4, side, side)
            for cell, colour in cells:
                painter.fillRect(cell.translated(left, 4), colour)
            if learner.feature not in in_plane:
                name = frame.document.features[learner.feature or 0].name.replace("_", " ")
                painter.save()
                painter.setFont(scaled_font(painter.font(), 0.75))
                painter.setPen(pen(colours.ink))
                elided = painter.fontMetrics().elidedText
                words = " ".join(
                    elided(word, Qt.TextElideMode.ElideRight, side - 2) for word in name.split()[:3]
                )
                painter.drawText(
                    box.adjusted(1, 1, -1, -1),
                    Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter,
                    words,
                )
                painter.restore()
            current = round == (self._hovered or frame.round)
            painter.setPen(pen(colours.accent if current else colours.line, 2 if current else 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)
            caption = number(frame.scale * learner.alpha, 2) if discrete else str(round)
            draw_text(
                painter, QRectF(box.left() - line / 2, side + 5, side + line, line), caption, colours.ink
            )
            if round < count:
                draw_text(painter, QRectF(box.right(), 4, pitch - side, side), "+", colours.muted)
            self.boxes.append((box, round))

    def _round_at(self, at: QPointF) -> int | None:
        return next((round for box, round in self.boxes if box.adjusted(-8, -4, 8, 20).contains(at)), None)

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
        self._back = max(self._back + (1 if event.angleDelta().y() + event.angleDelta().x() > 0 else -1), 0)
        self.update()


class TreeDiagram(Canvas):
    title = "This round's tree"

    def draw(self, painter: QPainter, frame: Frame) -> None:
        learner = frame.learner
        colours = theme.current()
        if learner is None:
            draw_text(painter, QRectF(self.rect()), "Step to a round to see its tree", colours.muted)
            return
        line = painter.fontMetrics().height()
        draw_text(
            painter, QRectF(0, 0, self.width(), line), "Up, solid: yes. Down, dotted: no.", colours.muted
        )
        leaves = learner.leaves[::-1]
        pitch = min((self.height() - line - 4) / len(leaves), 3 * line)
        levels = learner.level(max(leaves)) + 1
        width = (self.width() - 8) / (levels - 0.35)
        painter.setFont(
            scaled_font(painter.font(), max(min(1, pitch / (line + 3), width / (6 * line)), 0.62))
        )
        top = (self.height() + line - pitch * len(leaves)) / 2
        places = {
            m: QPointF(self.width() - 4 - 0.3 * width, top + (k + 0.5) * pitch) for k, m in enumerate(leaves)
        }
        for m in reversed(learner.forks):
            no, yes = learner.sides(m)
            middle = (places[no].y() + places[yes].y()) / 2
            places[m] = QPointF(4 + (learner.level(m) + 0.5) * width, middle)
            for child, style in ((yes, Qt.PenStyle.SolidLine), (no, Qt.PenStyle.DotLine)):
                path = QPainterPath(places[m])
                path.lineTo(places[m].x(), places[child].y())
                path.lineTo(places[child])
                painter.strokePath(path, pen(colours.muted, 1.3 * type_scale(painter.font()), style))
        for m in learner.forks:
            draw_chip(
                painter, places[m], fork_text(frame, learner, m), colours.tint(colours.muted, 0.5), width - 8
            )
        for m in leaves:
            k = frame.vote_class(learner.vote(m))
            draw_chip(
                painter,
                places[m],
                leaf_text(frame, learner, m),
                colours.colour(-1 if k is None else k),
                0.6 * width - 8,
            )
