"""A scrolling wall of images with their predicted labels. Only what is in sight is painted."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from boostviz.datasets.images.pixels import as_images
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import gallery_rows, shown_predictions, shown_rows
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.glyphs import draw_text, pen, type_scale
from boostviz.ui.plots.pixels import draw_rgb, fit_box, grey_rgb
from boostviz.ui.plots.scrolling import scrolled
from boostviz.ui.widgets import scaled_font

_NOTCH_PIXELS = 120


class Gallery(Canvas):
    title = "Gallery of images"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.rows = np.zeros(0, int)
        self.captions: dict[int, str] = {}  # of the images in sight
        self.bar = QScrollBar(self)
        self.bar.setAccessibleName("Scroll the gallery")
        self.bar.valueChanged.connect(lambda _: self.update())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 120)
        self.setToolTip("Under each image is its predicted label. A mistake reads “predicted ≠ true”.")
        self._listing: object = None

    def _grid(self) -> tuple[int, float, int]:
        """Images in a line, the width of a cell and its height."""
        line = self.fontMetrics().height()
        room = self.width() - self.bar.sizeHint().width() - 4
        side = 13 * max(round(line * max(self.width() / 1000, 0.95) / 4), 3)
        across = max(room // (side + 8), 1)
        return across, room / across, side + line + 8

    def cell(self, position: int) -> QRectF:
        across, width, height = self._grid()
        return QRectF(
            2 + position % across * width, position // across * height - self.bar.value(), width, height
        )

    def show_frame(self, frame: Frame) -> None:
        self.rows = gallery_rows(frame)
        view = frame.view
        if self._listing != (listing := (frame.dataset, view.test, view.only, view.cell, view.order)):
            self._listing = listing
            self.bar.setValue(0)
        self._fit_bar()
        super().show_frame(frame)

    def _fit_bar(self) -> None:
        across, _, height = self._grid()
        self.bar.setGeometry(
            self.width() - self.bar.sizeHint().width(), 0, self.bar.sizeHint().width(), self.height()
        )
        self.bar.setRange(0, max(-(-len(self.rows) // across) * height - self.height(), 0))
        self.bar.setPageStep(self.height())
        self.bar.setSingleStep(height // 2)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        shape = frame.dataset.image_shape
        self.captions = {}
        if not len(self.rows) or not shape:
            draw_text(painter, QRectF(self.rect()), "No image fits this filter at this round.", colours.muted)
            return
        across, _, height = self._grid()
        first = self.bar.value() // height * across
        rows = self.rows[first : first + across * (self.height() // height + 2)]
        samples = shown_rows(frame)
        predicted = shown_predictions(frame)
        line = self.fontMetrics().height()
        images = grey_rgb(as_images(samples.columns.take(rows, axis=1), shape))
        painter.setFont(scaled_font(self.font(), bold=True))
        origin = self.cell(0)
        picture = fit_box(QRectF(0, 4, origin.width(), height - line - 8), shape)
        for j, row in enumerate(rows.tolist()):
            cell = origin.translated((first + j) % across * origin.width(), (first + j) // across * height)
            true = int(samples.labels[row])
            said = None if predicted is None else int(predicted[row])
            wrong = said not in (None, true)
            if wrong:
                painter.fillRect(cell.adjusted(1, 1, -1, -1), QColor(colours.alarm))
            draw_rgb(painter, picture.translated(cell.topLeft()), images[j])
            if said is None:
                caption = "?"
            elif wrong:
                caption = f"{frame.class_name(said)} ≠ {frame.class_name(true)}"
            else:
                caption = frame.class_name(said)
            under = QRectF(cell.left() + 1, cell.bottom() - line - 3, cell.width() - 2, line)
            draw_text(painter, under, caption, colours.paper if wrong else colours.ink)
            self.captions[row] = caption
            if row == frame.view.selected:
                painter.setPen(pen(colours.accent, 3 * type_scale(self.font())))
                painter.drawRect(cell.adjusted(1, 1, -1, -1))

    def _position_at(self, at: QPointF) -> int:
        across, width, height = self._grid()
        return int((at.y() + self.bar.value()) // height) * across + min(
            max(int((at.x() - 2) // width), 0), across - 1
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if 0 <= (position := self._position_at(event.position())) < len(self.rows):
            self._select(position)

    def _select(self, position: int) -> None:
        assert self.shown
        view = self.shown.view
        row = int(self.rows[position])
        focus = int(shown_rows(self.shown).labels[row])
        self.intents.see(selected=row, booster=focus, detail=view.detail if view.cell else "image")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down) or not self.shown or not len(self.rows):
            event.ignore()
            return
        now = np.flatnonzero(self.rows == self.shown.view.selected)
        position = int(now[0]) + (1 if event.key() == Qt.Key.Key_Down else -1) if len(now) else 0
        position = min(max(position, 0), len(self.rows) - 1)
        cell = self.cell(position)
        self.bar.setValue(
            self.bar.value() + round(min(cell.top(), 0) + max(cell.bottom() - self.height(), 0))
        )
        self._select(position)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.setValue(self.bar.value() - round(scrolled(event, _NOTCH_PIXELS)))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_bar()
