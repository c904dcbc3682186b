"""What a stump says on each side, written along the plot's top or right edge, where it hides nothing."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of
from boostviz.explain.scores import Stretch
from boostviz.explain.wording import leaf_text, rule
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import chip_size, draw_chip, draw_text, type_scale
from boostviz.ui.plots.surface import Surface

_WIDEST = 200


def tag_room(font: QFont) -> tuple[float, float]:
    """Above the plot and right of it."""
    metrics = QFontMetricsF(font)
    scale = type_scale(font)
    return metrics.height() + 6 * scale, metrics.horizontalAdvance("+1") + 15 * scale


def _colour(frame: Frame, learner: Learner, leaf: int) -> QColor:
    k = frame.vote_class(learner.vote(leaf))
    return theme.current().colour(-1 if k is None else k)


def _draw_bar(surface: Surface, line: QLineF, colour: QColor) -> None:
    surface.painter.setPen(surface.pen(colour, 3))
    surface.painter.drawLine(line)


def draw_tags(surface: Surface, frame: Frame, learner: Learner) -> None:
    if learner.feature is None:
        _draw_constant(surface, frame, learner)
        return
    if isinstance(shape := learner.question(), Shape):
        _draw_places(surface, frame, learner, shape)
        return
    plane = plane_of(frame)
    axis = next((axis for axis in (plane.x, plane.y) if axis and axis.index == learner.feature), None)
    threshold = learner.threshold
    if len(learner.forks) != 1:
        return
    if axis is None:
        above, _ = tag_room(surface.painter.font())
        name = frame.document.features[learner.feature].name
        note = f"This {frame.noun} cuts {name}, which is on neither axis"
        draw_text(surface.painter, QRectF(0, -above, surface.width, above), note, theme.current().muted)
    elif threshold is not None and axis.feature.categories is None and np.isfinite(threshold):
        place = float(axis.position(np.array([threshold]))[0])
        # The strip of missing values may be on either side, so the bar stops short of it.
        if axis is plane.x:
            start, at = (surface.point(x, 0).x() for x in (axis.gutter, place))
            _draw_sides(surface, frame, learner, (max(start, 0), at, surface.width), on_top=True)
        else:
            start, at = (surface.point(0, y).y() for y in (axis.gutter, place))
            _draw_sides(surface, frame, learner, (min(start, surface.height), at, 0), on_top=False)


def draw_stretches(surface: Surface, frame: Frame, learner: Learner, stretches: list[Stretch]) -> None:
    """Along the top. A category or the missing values can give one side of a stump several stretches."""
    painter = surface.painter
    above, _ = tag_room(painter.font())
    if learner.feature is None:
        _draw_constant(surface, frame, learner)
        return
    if len(learner.forks) > 1:
        room = QRectF(0, -above, surface.width, above)
        draw_text(painter, room, rule(frame, learner), theme.current().muted)
        return
    edge = -1.5 * surface.scale
    widest = min(_WIDEST * surface.scale, surface.width / 3)
    for stretch in stretches:
        start, end = (surface.point(x, 0).x() for x in (stretch.start, stretch.end))
        colour = _colour(frame, learner, stretch.node)
        _draw_bar(surface, QLineF(start, edge, end, edge), colour)
        alike = [each for each in stretches if each.node == stretch.node]
        if stretch is max(alike, key=lambda each: each.end - each.start):
            text = leaf_text(frame, learner, stretch.node)
            half = chip_size(painter, text, widest).width() / 2
            centre = min(max((start + end) / 2, half), surface.width - half)
            draw_chip(painter, QPointF(centre, -above / 2), text, colour, widest)


def _draw_places(surface: Surface, frame: Frame, learner: Learner, shape: Shape) -> None:
    """A line's or a circle's sides lie along no edge, so they are named."""
    painter = surface.painter
    above, _ = tag_room(painter.font())
    widest = surface.width / 2 - 15 * surface.scale
    for leaf, place, towards in zip(learner.sides(), shape.sides, (1, -1), strict=True):
        text = f"{leaf_text(frame, learner, leaf)} {place} the {shape.kind}"
        shift = towards * (chip_size(painter, text, widest).width() / 2 + 3 * surface.scale)
        draw_chip(
            painter,
            QPointF(surface.width / 2 + shift, -above / 2),
            text,
            _colour(frame, learner, leaf),
            widest,
        )


def _draw_constant(surface: Surface, frame: Frame, learner: Learner) -> None:
    """With no cut, one colour goes all the way round."""
    painter = surface.painter
    colour = _colour(frame, learner, learner.leaves[-1])
    above, _ = tag_room(painter.font())
    painter.setPen(surface.pen(colour, 3))
    painter.setBrush(QColor(0, 0, 0, 0))
    out = 1.5 * surface.scale
    painter.drawRect(QRectF(0, 0, surface.width, surface.height).adjusted(-out, -out, out, out))
    text = f"no cut: {rule(frame, learner)}"
    draw_chip(painter, QPointF(surface.width / 2, -above / 2), text, colour, surface.width)


def _draw_sides(
    surface: Surface, frame: Frame, learner: Learner, marks: tuple[float, float, float], on_top: bool
) -> None:
    """`marks` are in pixels along the edge: the low side's start, the cut, and the high side's end."""
    painter = surface.painter
    above, beside = tag_room(painter.font())
    start, at, end = marks
    at = min(max(at, min(start, end)), max(start, end))
    edge = -1.5 * surface.scale if on_top else surface.width + 1.5 * surface.scale
    widest = min(_WIDEST * surface.scale, abs(end - start) / 2)
    gap = 3 * surface.scale
    sides = list(zip(learner.sides(), (start, end), strict=True))
    sizes = [chip_size(painter, leaf_text(frame, learner, leaf), widest) for leaf, _ in sides]
    turned = not on_top and any(size.width() > beside - 2 for size in sizes)
    lengths = [size.width() if on_top or turned else size.height() for size in sizes]
    # Near an end of the edge the tags move inwards together, since a number cut short would mislead.
    low, high = (length + gap for length in (lengths if start < end else reversed(lengths)))
    meeting = min(max(at, min(start, end) + low), max(start, end) - high)
    for (leaf, far), size, length in zip(sides, sizes, lengths, strict=True):
        colour = _colour(frame, learner, leaf)
        _draw_bar(surface, QLineF(at, edge, far, edge) if on_top else QLineF(edge, at, edge, far), colour)
        if far == at:
            continue
        text = leaf_text(frame, learner, leaf)
        along = meeting + np.sign(far - at) * (length / 2 + gap)
        depth = size.height() if turned else size.width()
        centre = QPointF(along, -above / 2) if on_top else QPointF(surface.width + depth / 2 + 1, along)
        painter.save()
        if turned:
            painter.translate(centre)
            painter.rotate(90)
            painter.translate(-centre)
        draw_chip(painter, centre, text, colour, widest)
        painter.restore()
