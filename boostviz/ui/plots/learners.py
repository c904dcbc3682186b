"""One tree as a diagram."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from boostviz.explain.frame import Frame
from boostviz.explain.wording import fork_text, leaf_text
from boostviz.ui import theme
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_chip, draw_text, pen, type_scale
from boostviz.ui.widgets import scaled_font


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
