"""One tree as a diagram."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath

from boostviz.explain.frame import Frame
from boostviz.explain.wording import fork_text, leaf_text
from boostviz.ui import theme
from boostviz.ui.plots.captions import wrapped
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_text, pen, type_scale
from boostviz.ui.widgets import scaled_font

_SHRINKING = (1, 0.92, 0.84, 0.76)


def _fitted(text: str, usual: QFont, room: QSizeF) -> tuple[QFont, list[str]]:
    """Wrapped, and then smaller. Only a crowded tree loses words, and never the number at the end."""
    ending = f"… {text.rpartition(' ')[2]}"
    for factor in _SHRINKING:
        font = scaled_font(usual, factor)
        metrics = QFontMetrics(font)
        least = metrics.horizontalAdvance(ending) if ending[-1].isdigit() else 0
        width = max(int(room.width()), least)
        lines = wrapped(text, metrics, width)
        most = max(int(room.height() / metrics.height()), 1)
        if len(lines) <= most and least <= room.width():
            return font, lines
    rest = " ".join(lines[most - 1 :])
    if len(lines) > most:
        lines[most - 1 :] = [metrics.elidedText(rest, Qt.TextElideMode.ElideLeft, width)]
    return font, lines


def _draw_node(painter: QPainter, centre: QPointF, text: str, colour: QColor, room: QSizeF) -> None:
    colours = theme.current()
    font, lines = _fitted(text, painter.font(), room)
    metrics = QFontMetrics(font)
    scale = type_scale(font)
    width = max(map(metrics.horizontalAdvance, lines))
    box = QRectF(0, 0, width + 10 * scale, len(lines) * metrics.height() + 2 * scale)
    box.moveCenter(centre)
    painter.save()
    painter.setFont(font)
    painter.setPen(pen(colour, 1.3 * scale))
    painter.setBrush(colours.tint(colour, 0.22))
    painter.drawRoundedRect(box, 5 * scale, 5 * scale)
    place = QRectF(box.left(), box.top() + scale, box.width(), metrics.height())
    for line in lines:
        draw_text(painter, place, line, colours.ink)
        place.translate(0, place.height())
    painter.restore()


def _leaf_colour(frame: Frame, vote: int) -> QColor:
    """On images, a class's own booster speaks for it or against it, in the colours of the maps."""
    colours = theme.current()
    if frame.dataset.image_shape and frame.boosters > 1:
        return colours.colour(vote)
    k = frame.vote_class(vote)
    return colours.colour(-1 if k is None else k)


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
        pitch = min((self.height() - line - 4) / len(leaves), 5 * line)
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
        grey = colours.tint(colours.muted, 0.5)
        for m in learner.forks:
            # The forks of one level are at least two leaves apart.
            _draw_node(
                painter, places[m], fork_text(frame, learner, m), grey, QSizeF(width - 12, 1.8 * pitch)
            )
        for m in leaves:
            colour = _leaf_colour(frame, learner.vote(m))
            _draw_node(
                painter, places[m], leaf_text(frame, learner, m), colour, QSizeF(0.6 * width - 8, pitch - 4)
            )
