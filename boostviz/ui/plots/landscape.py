"""Numbers over two features: the fitted surface, and beside it the residuals with their learner."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from boostviz.explain.cells import Cells
from boostviz.explain.frame import Frame
from boostviz.explain.markers import EDGED, HOLLOW, Markers, held_out_look
from boostviz.explain.plane import fitted_window, label_axis, plane_of, slice_note
from boostviz.explain.regions import Bounds, borders
from boostviz.explain.staircase import Fit, Grid
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.glyphs import chip_size, draw_chip
from boostviz.ui.plots.legend import Entry, line_entry, marker_entry, sizes_entry
from boostviz.ui.plots.number_plot import NumberPlot, Progress
from boostviz.ui.plots.ramps import Ramp
from boostviz.ui.plots.scene import cell_pixels, draw_cells
from boostviz.ui.plots.story import between
from boostviz.ui.plots.surface import Surface

_TRUE_SIZE = 1.0  # of a point on the surface, where only its colour tells anything
_MOST_ON_SURFACE = 1500  # more would cover the fitted colours with the true ones
_MOST_EDGED = 20_000


def _stride(count: int) -> int:
    return max(math.ceil(count / _MOST_ON_SURFACE), 1)


def _thinned(points: Markers) -> Markers:
    """Every so many rows, larger for the room that the others leave."""
    stride = _stride(len(points.x))
    parts = points.x, points.y, points.size, points.kind, points.style
    x, y, size, kind, style = (part[::stride].copy() for part in parts)
    return Markers(x, y, size * np.float32(min(math.sqrt(stride), 3)), kind, style, points.palette)


def _short(value: float) -> str:
    return (f"{value:,.0f}" if 100 <= abs(value) < 1e7 else f"{value:.3g}").replace("-", "−")


class LandscapePlot(NumberPlot):
    """A brief one has the surface alone."""

    title = "The fitted surface, beside the residuals"

    def __init__(self, intents: Intents, brief: bool = False) -> None:
        self._grid: tuple[object, Grid] | None = None
        super().__init__(intents, brief, "bottom")
        layout = self.plotItem.layout
        layout.removeItem(self.key)
        layout.addItem(self.key, 4, 0, 1, 4)
        layout.addItem(self.second, 2, 3)
        layout.addItem(self.second_axis, 3, 3)
        layout.setColumnPreferredWidth(3, 0)

    def _lay_out(self, frame: Frame) -> None:
        both = not self._brief and self._expects_run(frame)
        if self.differs("room", (self.small_font, both)):
            layout = self.plotItem.layout
            self.second.setVisible(both)
            self.second_axis.setVisible(both)
            layout.setColumnStretchFactor(3, layout.columnStretchFactor(1) if both else 0)
            layout.setColumnMaximumWidth(3, self.maximumWidth() if both else 0)
            layout.setColumnSpacing(1, 14 if both else 0)
            layout.setContentsMargins(2, self.caption_height, 10, 2)
        plane = plane_of(frame)
        assert plane.y
        self.set_titles(plane.x.title, plane.y.title)
        self.set_title(self.second_axis, plane.x.title)
        for ticks, axis in ((self.across, plane.x), (self.second_axis, plane.x), (self.up, plane.y)):
            self.name_ticks(ticks, axis)

    def let_go(self, blank: Frame) -> None:
        super().let_go(blank)
        self._grid = None

    def _wanted_window(self, frame: Frame) -> Bounds:
        if frame.view.zoom and not frame.view.follow:
            return frame.view.zoom
        return fitted_window(frame, aspect=1)

    def _place_second(self) -> None:
        across, up = self.box.viewRange()
        self.second.setRange(xRange=across, yRange=up, padding=0)

    def _follow_second(self) -> None:
        across, up = self.second.viewRange()
        self.box.setRange(xRange=across, yRange=up, padding=0)
        self.pin_zoom()

    def mean_radius(self) -> float:
        return max(0.85 * super().mean_radius(), 0.7)

    def _nearest(self, points: Markers, x: float, y: float) -> tuple[float, int] | None:
        """Of the rows that are drawn, which on the surface may be only some."""
        if self._on_second:
            return super()._nearest(points, x, y)
        nearest = super()._nearest(_thinned(points), x, y)
        return (nearest[0], nearest[1] * _stride(len(points.x))) if nearest else None

    def _heights(self, frame: Frame) -> Ramp:
        """Over positions on the labels' axis."""
        axis = label_axis(frame.dataset)
        return Ramp.sequential(axis.low, axis.high)

    def _markers_at(self, frame: Frame, progress: Progress) -> tuple[list[Markers], list[Markers]]:
        dataset = frame.dataset
        plane = plane_of(frame)
        axis = label_axis(dataset)
        heights = self._heights(frame)
        count = len(dataset.train)
        size = np.full(count, _TRUE_SIZE, np.float32)
        kind = heights.levels(axis.position(dataset.train.labels))
        points = Markers(*plane.train_places, size, kind, np.full(count, EDGED, np.uint8), heights.palette)
        held_out = []
        if frame.view.test and (test := dataset.test):
            size, style = held_out_look(dataset)
            kind = heights.levels(axis.position(test.labels))
            held_out = [Markers(*plane.test_places, size, kind, style, heights.palette)]
        fit = self.fit
        if fit is None or self._brief:
            return [*held_out, points], []
        pulls = Ramp.diverging(fit.reach)
        kind = pulls.levels(between(fit.before.residuals, fit.after.residuals, progress.renewal))
        style = points.style if count <= _MOST_EDGED else np.zeros(count, np.uint8)
        size = between(fit.before.sizes, fit.after.sizes, progress.renewal)
        return [*held_out, points], [
            replace(points, size=size, kind=kind, style=style, palette=pulls.palette)
        ]

    def _entries(self, frame: Frame) -> list[Entry]:
        notes = [Entry(note) for note in [slice_note(frame)] if note]
        if (stride := _stride(len(frame.dataset.train))) > 1:
            notes.append(Entry(f"The surface shows 1 point in {stride:,}"))
        if self._brief:
            return notes
        palette = self._heights(frame).palette
        learner = self.fit.learner if self.fit else None
        enlargement = self.fit.enlargement if self.fit and learner else 1
        notes.append(Entry(f"The {frame.noun}'s colours are ×{enlargement:,}", present=enlargement > 1))
        entries = [
            marker_entry(f"true {frame.dataset.label}", 2 * len(palette) // 3, EDGED, palette),
            replace(sizes_entry("area = size of the gradient"), present=self.fit is not None),
            replace(
                line_entry(frame.noun, theme.current().ink, Qt.PenStyle.DotLine), present=learner is not None
            ),
        ]
        if len(self._markers) > 1:
            entries.append(marker_entry("test point", -1, HOLLOW))
        return entries + notes

    def _grid_key(self) -> object:
        return self.fit, self.window_range, self.box.size()

    def _paint(self, surface: Surface) -> None:
        frame = self.shown
        if frame is None:
            return
        points, residuals = self._drawn_markers(frame)
        with self._pane(self.box, surface) as pane:
            self._paint_sum(pane, frame, [_thinned(part) for part in points])
        axis = label_axis(frame.dataset)
        room = self._caption_room(self.box)
        ends = _short(axis.value(axis.low)), _short(axis.value(axis.high))
        room.setRight(self._heights(frame).draw_key(surface.painter, room, ends) - 6)
        self._draw_caption(
            surface, room, f"F, the fitted {frame.dataset.label}" if self.fit else frame.dataset.label
        )
        fit = self.fit
        if fit is None or self._brief:
            return
        with self._pane(self.second, surface) as pane:
            self._paint_residuals(pane, fit, residuals)
        room = self._caption_room(self.second)
        ends = _short(-fit.reach), "+" + _short(fit.reach)
        room.setRight(Ramp.diverging(fit.reach).draw_key(surface.painter, room, ends) - 6)
        caption = self.residuals_caption
        fits = surface.painter.fontMetrics().horizontalAdvance(caption) < room.width()
        self._draw_caption(surface, room, caption if fits else "Residuals")
        if 0 < self.progress.flight < 1:
            self._paint_flight(surface, fit)

    def _draw_ground(
        self, surface: Surface, across: Cells, up: Cells, colours: np.ndarray, parts: list[Markers]
    ) -> None:
        """Cells, and the markers on them."""
        stamped = self._is_stamped(surface, parts)
        if self.exporting and not stamped:
            draw_cells(surface, across, up, colours)
        else:
            pixels = cell_pixels(across, up, colours, surface.window, self._pixel_counts(surface))
            self._draw_pixels(surface, pixels, parts if stamped else [])
        if not stamped:
            self._draw_shapes(surface, parts)

    def _draw_on_paper(self, surface: Surface, parts: list[Markers]) -> None:
        across, up = (
            Cells(None, np.array(ends), np.zeros(1)) for ends in (surface.window[:2], surface.window[2:])
        )
        self._draw_ground(
            surface, across, up, np.full((1, 1), QColor(theme.current().paper).rgb(), np.uint32), parts
        )

    def _paint_sum(self, surface: Surface, frame: Frame, parts: list[Markers]) -> None:
        if self.fit is None:
            self._draw_on_paper(surface, parts)
        else:
            if self._grid is None or self._grid[0] != self._grid_key():
                self._grid = self._grid_key(), self.fit.grid(surface.window, self._pixel_counts(surface))
            grid = self._grid[1]
            heights = label_axis(frame.dataset).position(
                between(grid.before, grid.after, self.progress.landing)
            )
            self._draw_ground(surface, grid.across, grid.up, self._heights(frame).colours(heights), parts)
        self._draw_gutters(surface, frame)
        self._draw_names(surface, frame, np.zeros((0, 4)))

    def _learner_colours(self, fit: Fit, leaves: np.ndarray, strength: float) -> np.ndarray:
        return Ramp.diverging(fit.reach).colours(fit.means[leaves] * fit.enlargement * strength)

    def _paint_residuals(self, surface: Surface, fit: Fit, parts: list[Markers]) -> None:
        if fit.learner is None:
            self._draw_on_paper(surface, parts)
        else:
            across, up, leaves = fit.leaf_cells(surface.window)
            colours = self._learner_colours(fit, leaves, self.progress.fit)
            self._draw_ground(surface, across, up, colours, parts)
            surface.painter.setOpacity(self.progress.search)
            _draw_cuts(surface, across, up, leaves)
            surface.painter.setOpacity(self.progress.fit)
            _draw_leaves(surface, across, up, leaves, fit.leaf_texts)
            surface.painter.setOpacity(1)
        self._draw_gutters(surface, fit.frame)

    def _paint_flight(self, surface: Surface, fit: Fit) -> None:
        """The learner slides over the surface, and sinks into it."""
        assert fit.learner
        painter = surface.painter
        across, up, leaves = fit.leaf_cells(surface.window)
        painter.save()
        painter.translate(self._corner(self.second) * (1 - self.progress.flight))
        painter.setOpacity(0.8 * (1 - self.progress.landing))
        draw_cells(surface, across, up, self._learner_colours(fit, leaves, 1))
        _draw_cuts(surface, across, up, leaves)
        painter.setPen(surface.pen(theme.current().ink, 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(0, 0, surface.width, surface.height))
        painter.restore()


def _draw_cuts(surface: Surface, across: Cells, up: Cells, leaves: np.ndarray) -> None:
    surface.painter.setPen(surface.pen(theme.current().ink, 1.6, Qt.PenStyle.DashLine))
    for upright in (True, False):
        for at, start, end in zip(*borders(across, up, leaves, upright)[:3], strict=True):
            ends = [(at, along) if upright else (along, at) for along in (start, end)]
            surface.painter.drawLine(QLineF(surface.point(*ends[0]), surface.point(*ends[1])))


def _draw_leaves(
    surface: Surface, across: Cells, up: Cells, leaves: np.ndarray, texts: Callable[[int], list[str]]
) -> None:
    """Each leaf's number, at the top of its largest cell, if there is room."""
    painter = surface.painter
    x, y = surface.x(across.edges), surface.y(up.edges)
    areas = np.outer(-np.diff(y), np.diff(x))
    boxes: list[QRectF] = []
    for leaf in np.unique(leaves).tolist():
        row, column = np.unravel_index(np.where(leaves == leaf, areas, -1).argmax(), areas.shape)
        room = x[column + 1] - x[column]
        text = next(
            (each for each in texts(leaf) if chip_size(painter, each, np.inf).width() < room), texts(leaf)[-1]
        )
        box = QRectF(QPointF(), chip_size(painter, text, np.inf))
        half = box.width() / 2 + 1
        middle = min(max(x[column] + room / 2, half), surface.width - half)
        box.moveCenter(
            QPointF(middle, min(y[row + 1] + box.height() / 2 + 3, surface.height - box.height() / 2))
        )
        if not any(box.intersects(other) for other in boxes):
            draw_chip(painter, box.center(), text, QColor(theme.current().accent), box.width())
            boxes.append(box)
