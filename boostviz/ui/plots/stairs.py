"""Numbers along one feature: the growing staircase above, and below it the residuals with their learner."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QResizeEvent

from boostviz.explain.frame import Frame
from boostviz.explain.markers import HOLLOW, Markers, held_out_look
from boostviz.explain.plane import anchor, fitted_width, label_axis, plane_of
from boostviz.explain.regions import Bounds, leaves_on
from boostviz.explain.staircase import Fit, Grid, fitted_height
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Drawing
from boostviz.ui.plots.glyphs import chip_size, draw_chip, draw_text, type_scale
from boostviz.ui.plots.legend import Entry, line_entry, marker_entry, sizes_entry, swatch_entry
from boostviz.ui.plots.number_plot import NumberPlot, Progress
from boostviz.ui.plots.scene import painting_on
from boostviz.ui.plots.story import Moment, between
from boostviz.ui.plots.surface import Surface

_DOWN, _UP, _PLAIN, _PAST = range(4)  # places in the palette
_MOST_STEMS = 300
_MOST_GHOSTS = 20_000  # among more, they would all be hidden
_LEAST_LINES = 11  # of captions; a brief plot that is lower has no room for the residuals


def pull_palette() -> tuple[int, ...]:
    colours = theme.current()
    return tuple(
        each.rgb()
        for each in (
            colours.colour(0),
            colours.colour(1),
            colours.colour(-1),
            colours.tint(colours.muted, 0.4),
        )
    )


def _veil(opacity: float) -> QColor:
    colour = QColor(theme.current().accent)
    colour.setAlphaF(opacity)
    return colour


def _draw_step(
    surface: Surface, edges: np.ndarray, base: np.ndarray, level: np.ndarray, opacity: float
) -> None:
    """The area from one staircase to another, given in pixels."""
    across = np.repeat(edges, 2)[1:-1]
    outline = np.append(across, across[::-1]), np.append(np.repeat(level, 2), np.repeat(base, 2)[::-1])
    surface.painter.setPen(Qt.PenStyle.NoPen)
    surface.painter.setBrush(_veil(opacity))
    surface.painter.drawPolygon(pg.functions.arrayToQPolygonF(*outline))


def _draw_stems(surface: Surface, points: Markers, feet: np.ndarray) -> None:
    if len(feet) <= _MOST_STEMS:
        colours = theme.current()
        for kind in (_DOWN, _UP):
            own = points.kind == kind
            across = surface.x(points.x[own])
            surface.painter.setPen(surface.pen(colours.tint(colours.colour(kind), 0.55), 1.2))
            surface.segments(across, surface.y(feet[own]), across, surface.y(points.y[own]))


def _as_boxes(surface: Surface, edges: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """The treads of a staircase, for labels to keep off."""
    x, y = surface.x(edges), surface.y(heights)
    return np.column_stack([x[:-1], y - 3, x[1:], y + 3])


class StairPlot(NumberPlot):
    title = "The numbers and their fitted staircase, over the residuals"

    def __init__(self, intents: Intents, brief: bool = False) -> None:
        self._earlier: np.ndarray | None = None  # the panes' bottoms and tops that a step starts from
        super().__init__(intents, brief, "left")
        self.second.setMouseEnabled(True, False)
        layout = self.plotItem.layout
        for item in (self.across, self.key):
            layout.removeItem(item)
        layout.addItem(self.second_axis, 3, 0)
        layout.addItem(self.second, 3, 1)
        layout.addItem(self.across, 4, 1)
        layout.addItem(self.key, 5, 0, 1, 3)
        layout.setRowStretchFactor(2, 54)
        self.second.sigResized.connect(self._place_second)

    def _lay_out(self, frame: Frame) -> None:
        has_room = not self._brief or self.height() >= _LEAST_LINES * self.caption_height
        both = has_room and self._expects_run(frame)
        if self.differs("room", (self.small_font, both)):
            layout = self.plotItem.layout
            self.second.setVisible(both)
            self.second_axis.setVisible(both)
            layout.setRowStretchFactor(3, 46 if both else 0)
            layout.setRowMaximumHeight(3, self.maximumHeight() if both else 0)
            layout.setRowSpacing(2, self.caption_height + 4 if both else 0)
            layout.setContentsMargins(2, 6, 10, 2)
        axis = plane_of(frame).x
        self.set_titles(axis.title, label_axis(frame.dataset).title)
        self.name_ticks(self.across, axis)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "second" in self.__dict__ and self.shown:  # pyqtgraph resizes a widget while making it.
            self._lay_out(self.shown)

    def show_frame(self, frame: Frame) -> None:
        earlier = np.array([self.box.viewRange()[1], self.second.viewRange()[1]])
        self._earlier = None
        super().show_frame(frame)
        if self.easing.under_way:
            self._earlier = earlier
            self._move()

    def _eased(self, pane: int, wanted: tuple[float, float]) -> tuple[float, float]:
        """A new scale comes gradually, or the residuals would seem to grow."""
        if self._earlier is None or not self.easing.under_way:
            return wanted
        moment = self.easing.moment
        done = moment.search if self.easing.parts else moment.growth
        bottom, top = between(self._earlier[pane], np.array(wanted), done).tolist()
        return bottom, top

    def _move(self) -> None:
        if self.shown and self._earlier is not None:
            self.set_window(self._wanted_window(self.shown))
            self._place_second()
        super()._move()

    def _wanted_window(self, frame: Frame) -> Bounds:
        if frame.view.zoom:
            return frame.view.zoom
        height = fitted_height(self.fit.frame if self.fit else frame)
        return fitted_width(frame, aspect=3) + self._eased(0, height)

    def _place_second(self) -> None:
        # The leaves' numbers lie along the edges, clear of the residuals.
        margins = 0.2 if self._brief else min(2 * self.caption_height / max(self.second.height(), 1), 0.4)
        reach = (self.fit.reach / self.fit.unit if self.fit else 1) / (1 - margins)
        self.second.setRange(xRange=self.window_range[:2], yRange=self._eased(1, (-reach, reach)), padding=0)
        unit = self.fit.unit if self.fit else 1
        self.set_title(self.second_axis, "residual" if unit == 1 else f"in units of {unit:.0e}")

    def _follow_second(self) -> None:
        self.box.setRange(xRange=self.second.viewRange()[0], padding=0)
        self.pin_zoom()

    def mean_radius(self) -> float:
        """Points along a curve have less room than points in a plane."""
        count = len(self.shown.dataset.train) if self.shown else 1
        usual = min(0.65 * super().mean_radius(), 0.55 * self.box.width() / max(count, 1) ** 0.92)
        return max(usual, min(super().mean_radius(), 2.4 * type_scale(self.small_font)))

    def _markers_at(self, frame: Frame, progress: Progress) -> tuple[list[Markers], list[Markers]]:
        dataset = frame.dataset
        plane = plane_of(frame)
        axis = label_axis(dataset)
        count = len(dataset.train)
        plain = np.full(count, _PLAIN, np.uint8)
        heights = axis.position(dataset.train.labels)
        points = Markers(
            plane.train_places[0],
            heights,
            np.ones(count, np.float32),
            plain,
            np.zeros(count, np.uint8),
            pull_palette(),
        )
        held_out = []
        if frame.view.test and (test := dataset.test):
            size, style = held_out_look(dataset)
            kind = np.full(len(test), _PLAIN, np.uint8)
            held_out = [
                Markers(plane.test_places[0], axis.position(test.labels), size, kind, style, pull_palette())
            ]
        fit = self.fit
        if fit is None:
            return [*held_out, points], []
        residuals = between(fit.before.residuals, fit.after.residuals, progress.renewal)
        if progress.renewal == 1:
            size = fit.after.sizes
        else:
            size = between(fit.before.sizes, fit.after.sizes, progress.renewal)
        points = replace(points, size=size, kind=(residuals >= 0).view(np.uint8))
        return [*held_out, points], [replace(points, y=residuals if fit.unit == 1 else residuals / fit.unit)]

    def _ghosts(self, fit: Fit, points: Markers) -> list[Markers]:
        """Where the residuals were when the learner was fitted to them."""
        count = len(points.x)
        if not self.progress.renewal or count > _MOST_GHOSTS:
            return []
        size = np.full(count, 0.6, np.float32)
        return [
            replace(
                points, y=fit.before.residuals / fit.unit, size=size, kind=np.full(count, _PAST, np.uint8)
            )
        ]

    def _entries(self, frame: Frame) -> list[Entry]:
        if self._brief:
            return []
        colours = theme.current()
        fit = self.fit
        learner = fit.learner if fit else None
        done = Progress.of(fit, Moment())
        ghosts = done.renewal > 0 and len(frame.dataset.train) <= _MOST_GHOSTS
        entries = [
            replace(line_entry("F, the sum", colours.ink), present=fit is not None),
            replace(line_entry(frame.noun, colours.accent), present=learner is not None and done.fit > 0),
            replace(
                swatch_entry("added to F", [colours.tint(colours.accent, 0.28)]), present=done.flight > 0
            ),
            replace(marker_entry("pulls F up", _UP, palette=pull_palette()), present=fit is not None),
            replace(marker_entry("pulls F down", _DOWN, palette=pull_palette()), present=fit is not None),
            replace(sizes_entry("area = size of the gradient"), present=fit is not None),
            replace(marker_entry("residual going in", _PAST, palette=pull_palette()), present=ghosts),
        ]
        if len(self._markers) > 1:
            entries.append(marker_entry("test point", -1, HOLLOW))
        return entries

    def _paint(self, surface: Surface) -> None:
        frame = self.shown
        if frame is None:
            return
        points, residuals = self._drawn_markers(frame)
        fit = self.fit
        if fit is None:
            with self._pane(self.box, surface) as pane:
                self._draw_points(pane, lambda under: self._draw_gutters(under, frame), points)
                self._draw_names(pane, frame, np.zeros((0, 4)))
            return
        grid = fit.grid(surface.window, self._pixel_counts(surface))
        with self._pane(self.box, surface) as pane:
            self._paint_sum(pane, fit, grid, points)
        if not self.second.isVisible():
            return
        with self._pane(self.second, surface) as pane:
            self._paint_residuals(pane, fit, residuals[-1])
        self._paint_captions(surface, fit)
        if 0 < self.progress.flight < 1:
            self._paint_flight(surface, fit, grid)

    def _draw_points(self, surface: Surface, under: Drawing, parts: list[Markers]) -> None:
        if not self._is_stamped(surface, parts):
            under(surface)
            self._draw_shapes(surface, parts)
            return
        pixels = np.full(self._pixel_counts(surface)[::-1], QColor(theme.current().paper).rgb(), np.uint32)
        with painting_on(pixels, surface, self._density()) as over:
            under(over)
        self._draw_pixels(surface, pixels, parts)

    def _draw_cuts(self, surface: Surface, fit: Fit) -> None:
        """A single cut sweeps to its place, and several fade in."""
        if fit.learner is None:
            return
        across, _, (leaves,) = fit.leaf_cells(surface.window)
        cuts = across.edges[1:-1][leaves[1:] != leaves[:-1]]
        progress = self.progress.search
        colour = _veil(0.75 if len(cuts) == 1 else 0.6 * progress)
        for cut in cuts.tolist():
            start = surface.window[0] if len(cuts) == 1 else cut
            surface.rule(start + (cut - start) * progress, True, colour, 1.2, Qt.PenStyle.DashLine)

    def _paint_sum(self, surface: Surface, fit: Fit, grid: Grid, parts: list[Markers]) -> None:
        axis = label_axis(fit.frame.dataset)
        progress = self.progress
        edges = grid.across.edges
        before = axis.position(grid.before[0])
        now = between(before, axis.position(grid.after[0]), progress.landing)
        feet = axis.position(between(fit.before.scores, fit.after.scores, progress.landing))

        def under(ground: Surface) -> None:
            self._draw_gutters(ground, fit.frame)
            if progress.flight == 1:
                _draw_step(ground, ground.x(edges), ground.y(before), ground.y(now), 0.28)
            _draw_stems(ground, parts[-1], feet)

        self._draw_points(surface, under, parts)
        self._draw_cuts(surface, fit)
        surface.steps(edges, now, theme.current().ink, 2.4)
        self._draw_names(surface, fit.frame, _as_boxes(surface, edges, now))

    def _paint_residuals(self, surface: Surface, fit: Fit, points: Markers) -> None:
        def under(ground: Surface) -> None:
            self._draw_gutters(ground, fit.frame)
            _draw_stems(ground, points, np.broadcast_to(0.0, len(points.x)))

        self._draw_points(surface, under, [*self._ghosts(fit, points), points])
        surface.rule(0, False, theme.current().ink, 1)
        self._draw_cuts(surface, fit)
        if growth := self.progress.fit:
            across, _, (leaves,) = fit.leaf_cells(surface.window)
            levels = self._levels(fit, leaves) * growth
            _draw_step(surface, surface.x(across.edges), surface.y(0 * levels), surface.y(levels), 0.14)
            surface.steps(across.edges, levels, theme.current().accent, 2.6)
            if not self._brief:
                surface.painter.setOpacity(growth)
                self._draw_leaves(surface, fit, across.edges, leaves)

    def _levels(self, fit: Fit, leaves: np.ndarray) -> np.ndarray:
        return np.asarray(fit.means[leaves] * fit.enlargement / fit.unit)

    def _draw_leaves(self, surface: Surface, fit: Fit, edges: np.ndarray, leaves: np.ndarray) -> None:
        """Each leaf's number, at the edge that it points to."""
        painter = surface.painter
        starts = np.flatnonzero(np.append(True, leaves[1:] != leaves[:-1]))
        ends = surface.x(edges[np.append(starts, len(leaves))]).tolist()
        boxes: list[QRectF] = []
        for leaf, left, right in zip(leaves[starts].tolist(), ends[:-1], ends[1:], strict=True):
            room = max(right - left, surface.width / 2 if len(starts) <= 2 else 0)
            texts = fit.leaf_texts(leaf)
            text = next(
                (each for each in texts if chip_size(painter, each, np.inf).width() < room), texts[-1]
            )
            box = QRectF(QPointF(), chip_size(painter, text, np.inf))
            half = box.width() / 2 + 1
            inset = box.height() / 2 + 2
            x = min(max((left + right) / 2, half), surface.width - half)
            box.moveCenter(QPointF(x, inset if fit.means[leaf] > 0 else surface.height - inset))
            if not any(box.intersects(other) for other in boxes):
                draw_chip(painter, box.center(), text, QColor(theme.current().accent), box.width())
                boxes.append(box)

    def _paint_captions(self, surface: Surface, fit: Fit) -> None:
        room = self._caption_room(self.second)
        notes = []
        if fit.magnification > 1:
            notes.append(f"magnified ×{fit.magnification:,g}")
        if fit.learner and self.progress.fit and fit.enlargement > 1:
            notes.append(f"{fit.frame.noun} drawn ×{fit.enlargement:,}")
        note = ", ".join(notes)
        draw_text(surface.painter, room, note, theme.current().accent, Qt.AlignmentFlag.AlignRight)
        room.setRight(room.right() - surface.painter.fontMetrics().horizontalAdvance(note + " "))
        self._draw_caption(surface, room, self.residuals_caption)

    def _paint_flight(self, surface: Surface, fit: Fit, grid: Grid) -> None:
        """The learner leaves the zero line, and bends to stand on the staircase so far."""
        assert fit.learner
        lower = self._surface_of(self.second, surface)
        drop = self._corner(self.second).y()
        axis = label_axis(fit.frame.dataset)
        levels = self._levels(fit, leaves_on(fit.learner, anchor(fit.frame), grid.across, grid.up)[0])
        flight = self.progress.flight
        base = between(drop + lower.y(0 * levels), surface.y(axis.position(grid.before[0])), flight)
        level = between(drop + lower.y(levels), surface.y(axis.position(grid.after[0])), flight)
        edges = surface.x(grid.across.edges)
        _draw_step(surface, edges, base, level, 0.28)
        in_pixels = replace(surface, window=(0, surface.width, surface.height, 0))
        in_pixels.steps(edges, level, theme.current().accent, 2.6)

    def _draw_probe(self, surface: Surface, x: float, y: float) -> None:
        """A place that is no point has no number, so it is marked on the staircase."""
        surface.rule(x, True, theme.current().accent, 1)
        if (fit := self.fit) and fit.frame.view.probe:
            frame = fit.frame
            score = frame.model.window(0, frame.voted).scores(np.array(frame.view.probe)[:, None])[0]
            super()._draw_probe(surface, x, float(label_axis(frame.dataset).position(score)[0]))
