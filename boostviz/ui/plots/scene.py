"""Paint the points plot's background: regions, boundary, this round's cuts and the score curve."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from boostviz.document.view import VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.explain.boundary import boundary_score, deciding_vote
from boostviz.explain.cells import Cells
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, plane_of
from boostviz.explain.regions import Border, Bounds, Regions, borders, learner_regions, vote_regions
from boostviz.ui import theme
from boostviz.ui.plots.shades import shaded
from boostviz.ui.plots.shapes import ShapeScene
from boostviz.ui.plots.stamps import image_of
from boostviz.ui.plots.surface import Surface


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    regions: Regions | None
    learner: Learner | None
    cuts: list[Border]
    of_vote: bool
    shapes: ShapeScene | None = None  # lines or circles, in place of `regions` and `cuts`

    @cached_property
    def borders(self) -> list[tuple[np.ndarray, ...]]:
        """Between the regions: at, start and end of the upright pieces, then of the level ones."""
        assert self.regions
        return [
            borders(self.regions.across, self.regions.up, self.regions.winner, upright)[:3]
            for upright in (True, False)
        ]


def scene_of(frame: Frame, preview: Learner | None, window: Bounds, size: tuple[int, int]) -> Scene:
    learner = preview or frame.learner
    regions = None
    cuts = list[Border]()
    if frame.run is None:
        return Scene(frame, None, None, cuts, False)
    of_vote = not (preview or frame.alone)
    if frame.family.has_pairs:
        return Scene(frame, None, learner, cuts, of_vote, ShapeScene(frame, learner, of_vote, window))
    plane = plane_of(frame)
    through = anchor(frame)
    if learner:
        regions, cuts = learner_regions(frame, learner, plane, through, window)
    if of_vote:
        regions = (
            vote_regions(deciding_vote(frame), plane, through, window, size)
            if frame.voted or frame.model.start.any()
            else None
        )
    return Scene(frame, regions, learner, cuts, of_vote)


def cell_colours(regions: Regions, classes: int) -> np.ndarray:
    return shaded(regions.winner, regions.confidence, classes)


def region_pixels(scene: Scene, window: Bounds, width: int, height: int) -> np.ndarray:
    if scene.shapes and scene.shapes.regions:
        return scene.shapes.pixels(width, height)
    regions = scene.regions
    if regions is None:
        return np.full((height, width), QColor(theme.current().paper).rgb(), np.uint32)
    colours = cell_colours(regions, len(scene.frame.dataset.classes))
    return cell_pixels(regions.across, regions.up, colours, window, (width, height))


def cell_pixels(
    across: Cells, up: Cells, colours: np.ndarray, window: Bounds, size: tuple[int, int]
) -> np.ndarray:
    width, height = size
    left, right, bottom, top = window
    x = left + (np.arange(width) + 0.5) / width * (right - left)
    y = top - (np.arange(height) + 0.5) / height * (top - bottom)
    columns = np.searchsorted(across.edges[1:-1], x)
    rows = np.searchsorted(up.edges[1:-1], y)
    return colours.take(columns, axis=1).take(rows, axis=0)


def draw_regions(surface: Surface, scene: Scene) -> None:
    """As areas, for an export."""
    if scene.shapes:
        scene.shapes.draw_regions(surface)
    elif regions := scene.regions:
        draw_cells(
            surface, regions.across, regions.up, cell_colours(regions, len(scene.frame.dataset.classes))
        )


def draw_cells(surface: Surface, across: Cells, up: Cells, colours: np.ndarray) -> None:
    """Each run of equal cells reaches a little under its neighbours, so that viewers show no seams."""
    x, y = surface.x(across.edges).tolist(), surface.y(up.edges).tolist()
    for r, line in enumerate(colours):
        starts = np.flatnonzero(np.append(True, line[1:] != line[:-1])).tolist()
        for first, end in zip(starts, [*starts[1:], len(line)], strict=True):
            box = QRectF(QPointF(x[first], max(y[r + 1] - 1, 0)), QPointF(min(x[end] + 1, x[-1]), y[r]))
            surface.painter.fillRect(box, QColor.fromRgb(int(line[first])))


def draw_ground_lines(surface: Surface, scene: Scene) -> None:
    plane = plane_of(scene.frame)
    for axis, upright in ((plane.x, True), (plane.y, False)):
        if axis and axis.has_missing:
            surface.rule(axis.gutter, upright, theme.current().muted, 1, Qt.PenStyle.DotLine)
    if scene.regions and plane.y is None:
        _draw_score(surface, scene.frame, scene.regions, scene.of_vote)


def draw_cuts(surface: Surface, scene: Scene, progress: float) -> None:
    """Short of a `progress` of 1, a single cut is still sweeping to its place, and several are fading in."""
    colours = theme.current()
    painter = surface.painter
    frame = scene.frame
    # Once the learner has joined the vote, its phases are about other things.
    quiet = scene.of_vote and frame.view.phases and frame.phase >= VOTE
    painter.save()
    if scene.shapes:
        scene.shapes.draw_learner(surface, progress, quiet)
    if len(scene.cuts) > 1:
        painter.setOpacity(progress)
    for cut in scene.cuts:
        line = _cut_line(surface, cut)
        if len(scene.cuts) == 1:
            at, length = (line.x1(), surface.width) if cut.upright else (line.y1(), surface.height)
            to_go = ((0 if at > length / 2 else length) - at) * (1 - progress)
            line.translate(QPointF(to_go, 0) if cut.upright else QPointF(0, to_go))
        if not quiet:
            for side, shift in ((cut.low_side, -3 * surface.scale), (cut.high_side, 3 * surface.scale)):
                band = colours.colour(side)
                band.setAlphaF(0.55)
                painter.setPen(surface.pen(band, 4))
                painter.drawLine(line.translated(shift, 0) if cut.upright else line.translated(0, -shift))
            painter.setPen(surface.pen(colours.paper, 2))
            painter.drawLine(line)
        painter.setPen(surface.pen(colours.ink, 1 if quiet else 1.6, Qt.PenStyle.DashLine))
        painter.drawLine(line)
    painter.restore()


def _cut_line(surface: Surface, cut: Border) -> QLineF:
    ends = [(cut.at, along) if cut.upright else (along, cut.at) for along in (cut.start, cut.end)]
    return QLineF(surface.point(*ends[0]), surface.point(*ends[1]))


def _boundary(surface: Surface, scene: Scene) -> np.ndarray:
    """The vote's, as rows of left, top, right and bottom in pixels."""
    regions = scene.regions
    if not regions or not scene.of_vote or regions.up.index is None:
        return np.zeros((0, 4))
    (x, bottom, top), (y, left, right) = scene.borders
    return np.column_stack(
        [
            surface.x(np.append(x, left)),
            surface.y(np.append(top, y)),
            surface.x(np.append(x, right)),
            surface.y(np.append(bottom, y)),
        ]
    )


def lines_of(surface: Surface, scene: Scene) -> np.ndarray:
    """The cuts, the boundary and the score's levels as thin boxes, for labels to keep off."""
    cuts = (_cut_line(surface, cut) for cut in scene.cuts)
    boxes = [QRectF(line.p1(), line.p2()).normalized() for line in cuts]
    corners = np.reshape([(box.left(), box.top(), box.right(), box.bottom()) for box in boxes], (-1, 4))
    lines = [corners, _boundary(surface, scene)]
    if scene.shapes:
        lines.append(scene.shapes.boxes(surface))
    if scene.regions and scene.regions.up.index is None:
        edges = surface.x(scene.regions.across.edges)
        for heights in surface.y(_score_curves(scene.frame, scene.regions, scene.of_vote)):
            lines.append(np.column_stack([edges[:-1], heights, edges[1:], heights]))
    return np.vstack(lines) + 3 * surface.scale * np.array([-1, -1, 1, 1])


def draw_boundary(surface: Surface, scene: Scene, opacity: float) -> None:
    """It goes over the markers, since the heaviest of them gather along it."""
    painter = surface.painter
    pieces = _boundary(surface, scene)
    stroke = surface.pen(theme.current().tint(theme.current().ink, 0.92), 2 if len(pieces) < 3000 else 1)
    stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.save()
    painter.setOpacity(opacity)
    if scene.shapes:
        scene.shapes.draw_boundary(surface, stroke.color())
    painter.setPen(stroke)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    surface.segments(*pieces.T)
    painter.restore()


def _score_curves(frame: Frame, regions: Regions, of_vote: bool) -> np.ndarray:
    """The vote's regions measure their scores from the boundary, and the plot's axis from 0."""
    return frame.scale * (regions.scores[:, 0] + (boundary_score(frame) if of_vote else 0))


def _draw_score(surface: Surface, frame: Frame, regions: Regions, of_vote: bool) -> None:
    colours = theme.current()
    surface.rule(0, False, colours.muted)
    if of_vote and frame.document.has_own_threshold:
        surface.rule(frame.scale * boundary_score(frame), False, colours.ink, 1, Qt.PenStyle.DashDotLine)
    curves = _score_curves(frame, regions, of_vote)
    for k, scores in enumerate(curves):
        colour = colours.colour(k) if of_vote and len(curves) > 1 else QColor(colours.ink)
        steps = np.append(True, scores[1:] != scores[:-1])  # Most edges are those of other classes.
        surface.steps(regions.across.edges[np.append(steps, True)], scores[steps], colour, 2.5)


class Backdrop:
    """A frame's scene and the pixels of its regions, kept while only what lies over them moves."""

    def __init__(self, frame: Frame, preview: Learner | None) -> None:
        self._frame = frame
        self._preview = preview
        self._known: tuple[object, Scene, np.ndarray] | None = None

    def on(self, surface: Surface, density: float) -> tuple[Scene, np.ndarray]:
        width, height = round(surface.width * density), round(surface.height * density)
        key = surface.window, width, height
        if self._known is None or self._known[0] != key:
            shown = scene_of(self._frame, self._preview, surface.window, (width, height))
            pixels = region_pixels(shown, surface.window, width, height)
            with painting_on(pixels, surface, density) as over:
                draw_ground_lines(over, shown)
            self._known = key, shown, pixels
        return self._known[1:]


@contextmanager
def painting_on(pixels: np.ndarray, surface: Surface, density: float) -> Iterator[Surface]:
    image = image_of(pixels)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(surface.painter.font())
        painter.scale(density, density)
        yield replace(surface, painter=painter)
