"""Paint the points plot's background: regions, boundary, this round's cuts and the score curve."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, plane_of
from boostviz.explain.regions import Border, Bounds, Regions, borders, learner_regions, vote_regions
from boostviz.explain.wording import leaf_text
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_chip, pen
from boostviz.ui.plots.surface import Surface

_SHADES = 32


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    regions: Regions | None
    learner: Learner | None
    cuts: list[Border]
    of_vote: bool


def scene_of(frame: Frame, preview: Learner | None, window: Bounds, size: tuple[int, int]) -> Scene:
    learner = preview or frame.learner
    regions = None
    cuts = list[Border]()
    if frame.run is None:
        return Scene(frame, None, None, cuts, False)
    plane = plane_of(frame)
    through = anchor(frame)
    if learner:
        regions, cuts = learner_regions(frame, learner, plane, through, window)
    of_vote = not (preview or frame.alone)
    if of_vote:
        regions = (
            vote_regions(frame.model.window(0, frame.voted), plane, through, window, size)
            if frame.voted
            else None
        )
    return Scene(frame, regions, learner, cuts, of_vote)


@lru_cache(maxsize=8)
def shade_table(colours: theme.Theme, classes: int) -> np.ndarray:
    """Classes × shades of opaque ARGB, with the rest last."""
    strengths = np.linspace(0.07, 0.42, _SHADES).tolist()
    tints = [[colours.tint(colours.colour(k), s).rgb() for s in strengths] for k in (*range(classes), -1)]
    return np.array(tints, np.uint32)


def cell_colours(regions: Regions, classes: int) -> np.ndarray:
    shade = np.minimum((regions.confidence * _SHADES).astype(int), _SHADES - 1)
    return shade_table(theme.current(), classes)[regions.winner, shade]


def region_pixels(scene: Scene, window: Bounds, width: int, height: int) -> np.ndarray:
    regions = scene.regions
    if regions is None:
        return np.full((height, width), QColor(theme.current().paper).rgb(), np.uint32)
    left, right, bottom, top = window
    x = left + (np.arange(width) + 0.5) / width * (right - left)
    y = top - (np.arange(height) + 0.5) / height * (top - bottom)
    columns = np.searchsorted(regions.across.edges[1:-1], x)
    rows = np.searchsorted(regions.up.edges[1:-1], y)
    return cell_colours(regions, len(scene.frame.dataset.classes)).take(columns, axis=1).take(rows, axis=0)


def draw_region_shapes(surface: Surface, regions: Regions, classes: int) -> None:
    """Each run of equal cells reaches a little under its neighbours, so that viewers show no seams."""
    colours = cell_colours(regions, classes)
    x, y = surface.x(regions.across.edges).tolist(), surface.y(regions.up.edges).tolist()
    for r, line in enumerate(colours):
        starts = np.flatnonzero(np.append(True, line[1:] != line[:-1])).tolist()
        for first, end in zip(starts, [*starts[1:], len(line)], strict=True):
            box = QRectF(QPointF(x[first], max(y[r + 1] - 1, 0)), QPointF(min(x[end] + 1, x[-1]), y[r]))
            surface.painter.fillRect(box, QColor.fromRgb(int(line[first])))


def draw_lines(surface: Surface, scene: Scene) -> None:
    colours = theme.current()
    plane = plane_of(scene.frame)
    painter = surface.painter
    for axis, upright in ((plane.x, True), (plane.y, False)):
        if axis and axis.has_missing:
            surface.rule(axis.gutter, upright, colours.muted, 1, Qt.PenStyle.DotLine)
    if scene.regions and plane.y is None:
        _draw_score(surface, scene.frame, scene.regions, scene.of_vote)
    for cut in scene.cuts:
        line = _cut_line(surface, cut)
        for side, shift in ((cut.low_side, -3.5), (cut.high_side, 3.5)):
            band = colours.colour(side)
            band.setAlphaF(0.6)
            painter.setPen(pen(band, 5))
            painter.drawLine(line.translated(shift, 0) if cut.upright else line.translated(0, -shift))
        painter.setPen(pen(colours.paper, 2))
        painter.drawLine(line)
        painter.setPen(pen(colours.ink, 2, Qt.PenStyle.DashLine))
        painter.drawLine(line)


def _cut_line(surface: Surface, cut: Border) -> QLineF:
    ends = [(cut.at, along) if cut.upright else (along, cut.at) for along in (cut.start, cut.end)]
    return QLineF(surface.point(*ends[0]), surface.point(*ends[1]))


def draw_boundary(surface: Surface, scene: Scene) -> None:
    """It goes over the markers, since the heaviest of them gather along it."""
    painter = surface.painter
    regions = scene.regions
    if not regions or not scene.of_vote or regions.up.index is None:
        return
    at, start, end, *_ = borders(regions, regions.winner, upright=True)
    stroke = pen(theme.current().tint(theme.current().ink, 0.85), 2 if len(at) < 1500 else 1)
    stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.setPen(stroke)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    surface.segments(surface.x(at), surface.y(start), surface.x(at), surface.y(end))
    at, start, end, *_ = borders(regions, regions.winner, upright=False)
    surface.segments(surface.x(start), surface.y(at), surface.x(end), surface.y(at))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _draw_score(surface: Surface, frame: Frame, regions: Regions, of_vote: bool) -> None:
    colours = theme.current()
    surface.rule(0, False, colours.muted)
    curves = regions.scores[:, 0]
    for k, scores in enumerate(curves):
        colour = colours.colour(k) if of_vote and len(curves) > 1 else QColor(colours.ink)
        steps = np.append(True, scores[1:] != scores[:-1])  # Most edges are those of other classes.
        surface.steps(regions.across.edges[np.append(steps, True)], frame.scale * scores[steps], colour, 2.5)


def draw_side_names(surface: Surface, scene: Scene) -> None:
    """What a stump says on each side of its cut."""
    learner = scene.learner
    frame = scene.frame
    painter = surface.painter
    if not learner or len(learner.forks) != 1:
        return
    plane = plane_of(frame)
    axis = next((axis for axis in (plane.x, plane.y) if axis and axis.index == learner.feature), None)
    if (
        axis is None
        or axis.feature.categories is not None
        or not scene.cuts
        or scene.cuts[-1].at == axis.gutter
    ):
        return
    cut = scene.cuts[-1]
    height = painter.fontMetrics().height()
    end = _cut_line(surface, cut).p2()
    for node, side, sign in ((1, cut.low_side, -1), (2, cut.high_side, 1)):
        text = leaf_text(frame, learner, node)
        half = min(painter.fontMetrics().horizontalAdvance(text), 160) / 2 + 5
        offset = (
            QPointF(sign * (half + 10), height)
            if cut.upright
            else QPointF(-half - 8, -sign * (height / 2 + 11))
        )
        at = end + offset
        if half <= at.x() <= surface.width - half and height / 2 <= at.y() <= surface.height - height / 2:
            draw_chip(painter, at, text, theme.current().colour(side), 160)
