"""A scrolling wall of images with their predicted labels. Only what is in sight is painted."""

from functools import cache

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from boostviz.datasets.images.pixels import as_images
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import (
    caption,
    gallery_lanes,
    in_turn,
    lane_titles,
    shown_predictions,
    shown_rows,
    shown_weights,
    sides_of,
)
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.motion import MOTION
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.gallery_layout import GAP, grid_for
from boostviz.ui.plots.glyphs import draw_text, pen, type_scale
from boostviz.ui.plots.pixels import as_bytes, draw_rgb, fit_box, grey_rgb
from boostviz.ui.plots.scrolling import scrolled
from boostviz.ui.plots.story import Story, between
from boostviz.ui.widgets import scaled_font

_NOTCH_PIXELS = 120
_LEFT = 2
_EMPTY = -1  # a cell past the end of its lane


def _times(weight: float) -> str:
    if weight < 0.01:
        return "< ×0.01"
    return f"×{weight:,.0f}" if weight >= 10 else f"×{weight:.2g}"


class Gallery(Canvas):
    title = "Gallery of images"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.captions: dict[int, str] = {}  # of the images in sight
        self.pictures: dict[int, QRectF] = {}  # likewise
        self.bar = QScrollBar(self)
        self.bar.setAccessibleName("Scroll the gallery")
        self.bar.valueChanged.connect(lambda _: self.update())
        self.easing = Story(self)
        self.easing.valueChanged.connect(lambda _: self.update())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 120)
        self.setToolTip("Under each image is its predicted label. A mistake reads “predicted ≠ true”.")
        self._listing: object = None
        self._lanes = [np.zeros(0, int)]
        self._titles: tuple[str, ...] = ()
        self._names: tuple[str, ...] = ("?",)
        self._weights: np.ndarray | None = None
        self._sides = np.zeros(0)
        self._sides_before = self._sides
        self._arrange()

    @property
    def count(self) -> int:
        return sum(map(len, self._lanes))

    @property
    def rows(self) -> np.ndarray:
        """In reading order."""
        return self._table[self._table != _EMPTY]

    @property
    def top(self) -> int:
        """The height of the lanes' titles, under which the images scroll."""
        return self.fontMetrics().height() + 2 * GAP if self._titles else 0

    def cell(self, position: int) -> QRectF:
        line, column = np.argwhere(self._table != _EMPTY)[position].tolist()
        return self._cell_at(line, column)

    def _cell_at(self, line: int, column: int) -> QRectF:
        grid = self.grid
        down = self.top + line * grid.height - self.bar.value()
        return QRectF(_LEFT + column * grid.width, down, grid.width, grid.height)

    def show_frame(self, frame: Frame) -> None:
        view = frame.view
        listing = frame.dataset, view.test, view.only, view.cell, view.order
        is_same_listing = listing == self._listing
        self._listing = listing
        self._lanes = gallery_lanes(frame)
        self._titles = lane_titles(frame)
        self._names = tuple(map(frame.class_name, range(len(frame.dataset.classes)))) or ("?",)
        self._weigh(shown_weights(frame), eased=is_same_listing)
        if not is_same_listing:
            self.bar.setValue(0)
        self._arrange()
        super().show_frame(frame)

    def _weigh(self, weights: np.ndarray | None, eased: bool) -> None:
        self._sides_before = between(self._sides_before, self._sides, self.easing.moment.growth)
        self.easing.stop()
        self._weights = weights
        if weights is not None:
            self._sides = sides_of(weights)
            if eased and MOTION.enabled and self.isVisible() and not self.exporting:
                self.easing.ease()

    def _arrange(self) -> None:
        """Deal the lanes into a table of lines × columns that suits the widget's size."""
        bar_width = self.bar.sizeHint().width()
        side = 13 * max(round(self.fontMetrics().height() * max(self.width() / 1000, 0.95) / 4), 3)
        weight_lines = 0
        if self._weights is not None:
            side = round(1.2 * side)
            weight_lines = 1
        room = self.width() - bar_width - 2 * _LEFT
        font = scaled_font(self.font(), 0.92)
        self.grid = grid = grid_for(room, side, font, self._names, len(self._lanes), weight_lines)
        lanes = self._lanes if grid.lanes == len(self._lanes) else [in_turn(self._lanes)]
        lines = -(-max(map(len, lanes)) // grid.per_lane)
        cells = np.full((len(lanes), lines * grid.per_lane), _EMPTY)
        for places, lane in zip(cells, lanes, strict=True):
            places[: len(lane)] = lane
        self._table = np.hstack(list(cells.reshape(len(lanes), lines, grid.per_lane)))
        self.bar.setGeometry(self.width() - bar_width, 0, bar_width, self.height())
        self.bar.setRange(0, max(self.top + lines * grid.height - self.height(), 0))
        self.bar.setPageStep(self.height())
        self.bar.setSingleStep(grid.height // 2)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        shape = frame.dataset.image_shape
        self.captions = {}
        self.pictures = {}
        if not self.count or not shape:
            draw_text(painter, QRectF(self.rect()), "No image fits this filter at this round.", colours.muted)
            return
        first = self.bar.value() // self.grid.height
        in_sight = self._table[first : (self.bar.value() + self.height()) // self.grid.height + 1]
        rows = in_sight[in_sight != _EMPTY]
        samples = shown_rows(frame)
        predicted = shown_predictions(frame)
        images = as_bytes(grey_rgb(as_images(samples.columns.take(rows, axis=1), shape)))
        painter.setFont(self.grid.font)
        lines_of = cache(lambda said, true: self.grid.lines(caption(frame, said, true)))
        places = np.argwhere(in_sight != _EMPTY).tolist()
        for row, image, (line, column) in zip(rows.tolist(), images, places, strict=True):
            cell = self._cell_at(first + line, column)
            said = None if predicted is None else int(predicted[row])
            true = int(samples.labels[row])
            is_wrong = said is not None and said != true
            self._draw_cell(painter, cell, row, image, lines_of(said, true), is_wrong)
            self.captions[row] = " ".join(caption(frame, said, true))
            if row == frame.view.selected:
                painter.setPen(pen(colours.accent, 3 * type_scale(self.font())))
                painter.drawRect(cell.adjusted(1, 1, -1, -1))
        self._draw_titles(painter)

    def _draw_cell(
        self,
        painter: QPainter,
        cell: QRectF,
        row: int,
        image: np.ndarray,
        texts: list[str],
        is_wrong: bool,
    ) -> None:
        colours = theme.current()
        grid = self.grid
        side = float(grid.side)
        if self._weights is not None:
            before = self._sides_before if self.easing.under_way else self._sides
            side *= between(before[row], self._sides[row], self.easing.moment.growth)
        # A picture stands on its caption, and grows upwards.
        floor = cell.top() + GAP + grid.side
        picture = fit_box(QRectF(cell.center().x() - side / 2, floor - side, side, side), image.shape)
        ink = colours.ink
        if is_wrong and self._weights is None:
            painter.fillRect(cell.adjusted(1, 1, -1, -1), QColor(colours.alarm))
            ink = colours.paper
        elif is_wrong:  # A filled cell would outweigh the sizes.
            painter.fillRect(picture.adjusted(-2, -2, 2, 2), QColor(colours.alarm))
            ink = colours.alarm
        draw_rgb(painter, picture, image)
        lines = [(text, ink) for text in texts]
        if self._weights is not None:
            lines.append((_times(self._weights[row]), colours.muted))
        under = QRectF(cell.left(), floor + 1, cell.width(), grid.line)
        for text, colour in lines:
            draw_text(painter, under, text, colour)
            under.translate(0, under.height())
        self.pictures[row] = picture

    def _draw_titles(self, painter: QPainter) -> None:
        if len(self._titles) != self.grid.lanes:
            return
        colours = theme.current()
        painter.fillRect(QRectF(0, 0, self.width(), self.top), QColor(colours.paper))
        painter.setFont(scaled_font(self.font(), 0.92))
        width = self.grid.per_lane * self.grid.width
        for lane, title in enumerate(self._titles):
            box = QRectF(_LEFT + lane * width + GAP, 0, width - 2 * GAP, self.top - GAP)
            draw_text(painter, box, title, colours.ink)
            painter.setPen(pen(colours.muted, 1))
            painter.drawLine(box.bottomLeft(), box.bottomRight())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        line = int((at.y() - self.top + self.bar.value()) // self.grid.height)
        column = min(max(int((at.x() - _LEFT) // self.grid.width), 0), self.grid.across - 1)
        if at.y() >= self.top and line < len(self._table) and self._table[line, column] != _EMPTY:
            self._select(int(self._table[line, column]))

    def _select(self, row: int) -> None:
        assert self.shown
        view = self.shown.view
        focus = int(shown_rows(self.shown).labels[row])
        self.intents.see(selected=row, booster=focus, detail=view.detail if view.cell else "image")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down) or not self.shown or not self.count:
            event.ignore()
            return
        rows = self.rows
        now = np.flatnonzero(rows == self.shown.view.selected)
        position = int(now[0]) + (1 if event.key() == Qt.Key.Key_Down else -1) if len(now) else 0
        position = min(max(position, 0), len(rows) - 1)
        cell = self.cell(position)
        self.bar.setValue(
            self.bar.value() + round(min(cell.top() - self.top, 0) + max(cell.bottom() - self.height(), 0))
        )
        self._select(int(rows[position]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.setValue(self.bar.value() - round(scrolled(event, _NOTCH_PIXELS)))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
