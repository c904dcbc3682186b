"""All features' step functions as small multiples."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from boostviz.explain.amounts import rounded_to
from boostviz.explain.analysis import focus_importances, sample_note
from boostviz.explain.effects import Steps, distribution, effects, meaning, reach
from boostviz.explain.frame import Frame
from boostviz.explain.plane import Axis, axis_of
from boostviz.explain.wording import percent
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.quality import NO_VOTE
from boostviz.ui.plots.surface import Surface
from boostviz.ui.plots.waterfall import push_colours
from boostviz.ui.widgets import scaled_font

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
# In lines of text:
_HEADING = 3
_LEAST_WIDTH = 9
_LEAST_HEIGHT = 7
_MOST_NAMED = 4  # categories under one plot


def _shade(surface: Surface, edges: np.ndarray, heights: np.ndarray, colour: QColor) -> None:
    """Between the steps and 0, as one shape: separate bars would show seams."""
    across = surface.x(np.repeat(edges, 2))
    down = surface.y(np.r_[0, np.repeat(heights, 2), 0])
    surface.painter.setPen(Qt.PenStyle.NoPen)
    surface.painter.setBrush(colour)
    surface.painter.drawPolygon(pg.functions.arrayToQPolygonF(across, down))


def _draw_ticks(surface: Surface, axis: Axis, steps: Steps, line: float) -> None:
    """A number's range, or the categories: of many, the one that lowers and the one that raises the most."""

    def write(text: str, left: float, right: float, align: Qt.AlignmentFlag) -> None:
        box = QRectF(left, surface.height, right - left - 2, line)
        draw_text(surface.painter, box, text, theme.current().muted, align)

    start = surface.point(axis.low, 0).x()
    end = surface.point(axis.high, 0).x()
    middle = (start + end) / 2
    categories = axis.feature.categories
    if axis.has_missing:
        write("?", 0, surface.point(axis.gutter, 0).x(), Qt.AlignmentFlag.AlignCenter)
    if categories is None:
        write(axis.feature.text(axis.value(axis.low), 5), start, middle, _LEFT)
        write(axis.feature.text(axis.value(axis.high), 5), middle, end, _RIGHT)
    elif len(categories) <= _MOST_NAMED:
        for k, name in enumerate(categories):
            left, right = (surface.point(k + side, 0).x() for side in (-0.5, 0.5))
            write(name, left, right, Qt.AlignmentFlag.AlignCenter)
    else:
        heights = steps.heights[np.searchsorted(steps.edges[1:-1], range(len(categories)))]
        lowest = np.flatnonzero(heights == heights.min())
        highest = np.flatnonzero(heights == heights.max())
        # A name that ties with others would seem to be singled out.
        named = [
            f"{arrow} {categories[ends[0]]}"
            for arrow, ends in (("↑", highest), ("↓", lowest))
            if len(ends) == 1
        ]
        write("  ".join(named) or f"{len(categories):,} categories", start, end, Qt.AlignmentFlag.AlignCenter)


class EffectGrid(Canvas):
    title = "Every feature's step function"
    picked = Signal(int)

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.tiles: list[tuple[QRectF, int]] = []
        self.setToolTip(
            "In order of importance, over histograms of the rows. ? is missing. Click to see one alone."
        )

    def _columns(self, width: int, count: int) -> int:
        fitting = max(width // (_LEAST_WIDTH * self.fontMetrics().height()), 1)
        return min(fitting, int(np.ceil(np.sqrt(count))))

    def height_for_all(self, width: int) -> int:
        if not self.shown or not self.shown.voted:
            return 0
        count = len(self.shown.dataset.features)
        rows = -(-count // self._columns(width, count))
        return int(np.ceil((_HEADING + rows * _LEAST_HEIGHT) * self.fontMetrics().height()))

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        self.tiles = []
        if not frame.run or not frame.voted:
            draw_text(painter, QRectF(self.rect()), NO_VOTE, colours.muted)
            return
        line = self.fontMetrics().height()
        shares = focus_importances(frame)
        columns = max(self._columns(self.width(), len(shares)), 1)
        room = self.height() - _HEADING * line
        rows = min(max(int(room / (_LEAST_HEIGHT * line)), 1), -(-len(shares) // columns))
        order = np.argsort(-shares, kind="stable")[: rows * columns].tolist()
        scale = reach(frame)
        heading = f"{meaning(frame)}. One scale, ±{rounded_to(scale, scale / 10)}."
        if frame.model.outputs > 1:
            heading += " Percentages are for this class."
        if len(order) < len(shares):
            heading += f" Top {len(order)} of {len(shares):,}."
        if note := sample_note(frame):
            heading += f" {note}"
        painter.setPen(QColor(colours.muted))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(QRectF(4, 0, self.width() - 8, _HEADING * line), flags, heading)
        width = self.width() / columns
        height = room / rows
        in_sight = QRectF(self.rect() if self.exporting else self.visibleRegion().boundingRect())
        for position, f in enumerate(order):
            down, across = divmod(position, columns)
            tile = QRectF(across * width, _HEADING * line + down * height, width, height)
            if tile.intersects(in_sight):
                self.tiles.append((tile, f))
                painter.save()
                self._draw_tile(painter, frame, f, tile.adjusted(6, 2, -6, -9))
                painter.restore()

    def _draw_tile(self, painter: QPainter, frame: Frame, f: int, box: QRectF) -> None:
        colours = theme.current()
        line = painter.fontMetrics().height()
        axis = axis_of(frame.dataset, f)
        steps = effects(frame).get(f) or Steps(np.array(axis.extent), np.zeros(1))
        painter.translate(box.topLeft())
        draw_text(
            painter, QRectF(0, 0, box.width() - 3.1 * line, line), axis.feature.name, colours.ink, _LEFT
        )
        share = percent(float(focus_importances(frame)[f]))
        draw_text(painter, QRectF(0, 0, box.width(), line), share, colours.muted, _RIGHT)
        painter.translate(0, line)
        height = box.height() - 2 * line
        rows = distribution(frame.dataset, axis)
        floor = Surface(painter, box.width(), height, (*axis.extent, 0, 4 * (rows.heights.max() or 1)))
        floor.bars(rows.edges, rows.heights, colours.tint(colours.muted, 0.28))
        limit = 1.1 * reach(frame)
        surface = Surface(painter, box.width(), height, (*axis.extent, -limit, limit))
        down, up = push_colours(frame, frame.focus)
        for heights, colour in ((steps.heights.clip(max=0), down), (steps.heights.clip(min=0), up)):
            colour.setAlphaF(0.45)
            _shade(surface, steps.edges, heights, colour)
        surface.rule(0, False, colours.line)
        surface.steps(steps.edges, steps.heights, colours.ink, 1.4)
        painter.setFont(scaled_font(painter.font(), 0.88))
        _draw_ticks(surface, axis, steps, line)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, feature in self.tiles:
            if box.contains(event.position()):
                self.picked.emit(feature)
