"""Paint lines and circles: the regions of one or of their vote, the boundary, and this round's outline."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPolygonF, QTransform

from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.engine.target import winners
from boostviz.explain.arrangement import Arrangement, Pieces, learner_arrangement, leaves_of, vote_arrangement
from boostviz.explain.boundary import deciding_vote
from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of
from boostviz.explain.regions import Bounds, leaf_confidence, leaf_sides, vote_confidence
from boostviz.explain.winning import decide
from boostviz.ui import theme
from boostviz.ui.plots.paths import bulge, filled, in_pixels, leftwards, stroked
from boostviz.ui.plots.shades import shaded
from boostviz.ui.plots.stamps import image_of
from boostviz.ui.plots.surface import Surface

_BLEED = 0.0137  # past the window, and uneven so that no line of round numbers runs along the cut
_EXPORT_DENSITY = 3
_MOST_BOLD = 1000  # pieces of boundary; more would blot out the points
_MOST_FILLED = 150  # outlines; the file of more would hold a hundred thousand pieces


def drawn_window(frame: Frame, window: Bounds) -> Bounds:
    """A little more than the window, short of the strips for missing values."""
    plane = plane_of(frame)
    assert plane.y
    left, right, bottom, top = window
    across, up = _BLEED * (right - left), _BLEED * (top - bottom)
    return max(left - across, plane.x.gutter), right + across, max(bottom - up, plane.y.gutter), top + up


@dataclass(frozen=True, eq=False)
class ShapeScene:
    frame: Frame
    learner: Learner | None
    of_vote: bool  # else the regions are the learner's
    window: Bounds

    @cached_property
    def _own(self) -> Arrangement | None:
        return learner_arrangement(self.learner, plane_of(self.frame)) if self.learner else None

    @cached_property
    def regions(self) -> Arrangement | None:
        frame = self.frame
        if not self.of_vote:
            return self._own
        return vote_arrangement(deciding_vote(frame), plane_of(frame)) if frame.voted else None

    @cached_property
    def outline(self) -> Pieces | None:
        """The learner's, with its leaves as the kinds."""
        return self._own.borders(leaves_of, drawn_window(self.frame, self.window)) if self._own else None

    @cached_property
    def boundary(self) -> Pieces | None:
        if not (self.of_vote and self.regions and self.regions.traceable):
            return None
        return self.regions.borders(winners, drawn_window(self.frame, self.window))

    def colours(self, scores: np.ndarray) -> np.ndarray:
        classes = len(self.frame.dataset.classes)
        if self.of_vote:
            winner, lead = decide(scores.copy())
            return shaded(winner, vote_confidence(lead), classes)
        assert self.learner
        leaf = leaves_of(scores)
        sides = leaf_sides(self.frame, self.learner)
        return shaded(sides[leaf], leaf_confidence(self.frame, self.learner, leaf), classes)

    def pixels(self, width: int, height: int) -> np.ndarray:
        assert self.regions
        pixels = self.regions.pixels(self.colours, self.window, width, height)
        left, _, bottom, _ = drawn_window(self.frame, self.window)
        corner = complex(in_pixels(np.array([left, bottom]), self.window, width, height))
        (missing,) = self.colours(self.regions.if_missing[:, None])
        pixels[:, : max(round(corner.real), 0)] = missing
        pixels[max(round(corner.imag), 0) :] = missing
        return pixels

    def draw_regions(self, surface: Surface) -> None:
        """As areas for an export. Each reaches a little under its neighbours, so that no seams show."""
        regions, painter = self.regions, surface.painter
        if regions is None:
            return
        area = QRectF(0, 0, surface.width, surface.height)
        if len(regions.outlines) > _MOST_FILLED:
            pixels = self.pixels(
                round(_EXPORT_DENSITY * surface.width), round(_EXPORT_DENSITY * surface.height)
            )
            painter.drawImage(area, image_of(pixels, opaque=True))
            return
        (missing,) = self.colours(regions.if_missing[:, None])
        painter.fillRect(area, QColor.fromRgb(int(missing)))
        window = drawn_window(self.frame, self.window)
        parts = [regions.borders(self.colours, window), regions.rim(self.colours, window)]
        for rgb, path in filled(parts, self.window, surface.width, surface.height).items():
            painter.setPen(surface.pen(QColor.fromRgb(rgb), 0.5))
            painter.setBrush(QColor.fromRgb(rgb))
            painter.drawPath(path)

    def _on(self, surface: Surface, pieces: Pieces) -> np.ndarray:
        return in_pixels(pieces.curves, self.window, surface.width, surface.height)

    def draw_boundary(self, surface: Surface, colour: QColor) -> None:
        if self.boundary is None:
            return
        curves = self._on(surface, self.boundary)
        stroke = surface.pen(colour, 2 if len(curves) < _MOST_BOLD else 1)
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
        # Most arcs of a large vote are too short to bend, and Qt draws straight pieces far faster.
        flat = bulge(curves) < 0.02
        starts, ends = curves[flat, 0], curves[flat, -1]
        surface.painter.setPen(stroke)
        surface.segments(starts.real, starts.imag, ends.real, ends.imag)
        surface.painter.strokePath(stroked(curves[~flat]), stroke)

    def draw_learner(self, surface: Surface, progress: float, quiet: bool) -> None:
        """Short of a `progress` of 1, it is still growing out of its first point."""
        if not (self.learner and self.outline):
            return
        colours, painter = theme.current(), surface.painter
        shape = self.learner.question()
        assert isinstance(shape, Shape)
        x, y = plane_of(self.frame).places(shape.points, jitter=False)
        first, second = surface.point(x[0], y[0]), surface.point(x[1], y[1])
        growth = QTransform().translate(first.x(), first.y()).scale(progress, progress)
        growth.translate(-first.x(), -first.y())
        curves = self._on(surface, self.outline)
        path = growth.map(stroked(curves))
        if not quiet and len(curves):
            sides = leaf_sides(self.frame, self.learner)
            for leaf, shift in ((self.outline.left[0], 3), (self.outline.right[0], -3)):
                band = colours.colour(int(sides[leaf]))
                band.setAlphaF(0.55)
                beside = stroked(leftwards(curves, shift * surface.scale))
                painter.strokePath(growth.map(beside), surface.pen(band, 4))
            painter.strokePath(path, surface.pen(colours.paper, 2))
        painter.strokePath(path, surface.pen(colours.ink, 1 if quiet else 1.6, Qt.PenStyle.DashLine))
        _draw_arrow(surface, QLineF(first, growth.map(second)))

    def boxes(self, surface: Surface) -> np.ndarray:
        """Spots along the outline and the boundary, as rows of left, top, right and bottom."""
        spots = [np.zeros(0, complex)]
        for pieces in filter(None, (self.outline, self.boundary)):
            for start, end in self._on(surface, pieces)[:, [0, -1]].tolist():
                spots.append(np.linspace(start, end, int(abs(end - start) / 8) + 1))
        every = np.concatenate(spots)
        return np.column_stack([every.real, every.imag] * 2)


def _draw_arrow(surface: Surface, line: QLineF) -> None:
    """From the first point to the second: a line's direction, or a circle's radius."""
    painter, ink = surface.painter, QColor(theme.current().ink)
    if line.length() < 1:
        return
    painter.setPen(surface.pen(ink, 1))
    painter.drawLine(line)
    along = (line.p2() - line.p1()) * (6 * surface.scale / line.length())
    aside = QPointF(-along.y(), along.x()) * 0.75
    head = QPainterPath()
    head.addPolygon(QPolygonF([line.center() + offset for offset in (along, aside - along, -aside - along)]))
    painter.fillPath(head, ink)
