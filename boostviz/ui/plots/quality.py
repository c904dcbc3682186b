"""How good the vote is: margins, ROC and the confusion matrix."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from boostviz.explain.frame import Frame
from boostviz.explain.quality import confusion_of, margin_steps
from boostviz.explain.wording import margin_name
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.panel import has_many_rows
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.plots.glyphs import draw_text, pen
from boostviz.ui.plots.legend import Entry, line_entry
from boostviz.ui.plots.pixels import draw_rgb, rgb_of
from boostviz.ui.plots.surface import Surface
from boostviz.ui.widgets import scaled_font

NO_VOTE = "Press Play to add the first learner"
_LEGIBLE_PIXELS = 6
_MARGIN_TICKS = [(-1.0, "−1"), (-0.5, "−0.5"), (0.0, "0"), (0.5, "0.5"), (1.0, "1")]


class MarginChart(Chart):
    title = "Distribution of the margins"

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        margin_steps(frame)

    def draw(self, frame: Frame) -> None:
        self.up.percent = True
        self.set_titles(margin_name(frame), "points at or below")
        if not frame.run or not frame.voted:
            self.show_nothing(NO_VOTE)
            return
        margins = margin_steps(frame)
        colours = theme.current()
        self.set_window((-1.05, 1.05, -0.04, 1.04))
        self.set_names(self.across, _MARGIN_TICKS, np.inf)

        def paint(surface: Surface) -> None:
            surface.bars(np.array([-1.05, 0]), np.array([1.04]), colours.tint(colours.alarm, 0.08))
            surface.steps(margins.edges, margins.shares, colours.ink)

        self.front.set(paint)
        wrong = "below 0: wrong"
        if frame.document.has_own_threshold:
            wrong = "below 0: wrong at the threshold ½"
        self.set_legend([line_entry(margins.summary, colours.ink), Entry(wrong)])


def _tints(strengths: np.ndarray) -> np.ndarray:
    """The confusion matrix as a picture, with a pixel for each cell."""
    colours = theme.current()
    paper, right, wrong = (rgb_of(colour) for colour in (colours.paper, colours.accent, colours.alarm))
    ink = np.where(np.eye(len(strengths), dtype=bool)[:, :, None], right, wrong)
    return paper + (ink - paper) * strengths[:, :, None]


def _outline(painter: QPainter, cell: QRectF) -> None:
    if not cell.isEmpty():
        painter.setPen(pen(theme.current().ink, 2))
        painter.drawRect(cell)


class ConfusionGrid(Canvas):
    title = "Confusion matrix"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.grid = QRectF()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip("Click a cell to see what is in it, or step through the cells with Up and Down.")

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        confusion = confusion_of(frame)
        line = painter.fontMetrics().height() + 2
        if confusion is None:
            draw_text(painter, QRectF(self.rect()), NO_VOTE, colours.muted)
            return
        counts = confusion.counts
        classes = len(counts)
        names = [frame.class_name(k) for k in range(classes)]
        margin = min(max(map(painter.fontMetrics().horizontalAdvance, names)) + 10, self.width() / 4)
        draw_text(painter, QRectF(0, 0, self.width(), line), confusion.heading, colours.muted)
        width = min((self.width() - margin - 8) / classes, 130)
        height = min((self.height() - 2 * line - 4) / classes, 130)
        left = max((self.width() - width * classes + margin) / 2, margin)
        self.grid = QRectF(left, 2 * line, width * classes, height * classes)
        painter.setFont(
            scaled_font(painter.font(), max(min(1, height / (line - 3), width / (1.5 * line)), 0.3))
        )
        strengths = 0.06 + 0.36 * counts / (confusion.commonest_mistake or 1)
        np.fill_diagonal(strengths, 0.3)
        if frame.view.cell:
            true, said = frame.view.cell
            picked = QRectF(left + said * width, 2 * line + true * height, width, height)
        else:
            picked = QRectF()
        if height < _LEGIBLE_PIXELS:
            # Without smoothing, a grid of more rows than pixels would lose whole rows.
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, height < 1)
            # No number has to be read on these cells, and specks need more colour to be seen.
            draw_rgb(painter, self.grid, _tints(np.where(counts, 0.5 + strengths, 0)))
            _outline(painter, picked)
            return
        for k, name in enumerate(names):
            draw_text(painter, QRectF(left + k * width, line, width, line), name, colours.ink)
            draw_text(
                painter,
                QRectF(left - margin, 2 * line + k * height, margin - 5, height),
                name,
                colours.ink,
                Qt.AlignmentFlag.AlignRight,
            )
        for true, said in np.argwhere((counts > 0) | (classes <= 4)).tolist():
            count = float(counts[true, said])
            cell = QRectF(left + said * width, 2 * line + true * height, width, height).adjusted(
                0.5, 0.5, -0.5, -0.5
            )
            strength = float(strengths[true, said])
            painter.fillRect(cell, colours.tint(colours.accent if true == said else colours.alarm, strength))
            draw_text(painter, cell, f"{count:.10g}" if count % 1 == 0 else f"{count:.3g}", colours.ink)
        _outline(painter, picked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown and self.grid.contains(event.position()):
            at = event.position() - self.grid.topLeft()
            classes = len(self.shown.dataset.classes)
            true, said = (
                min(int(share * classes), classes - 1)
                for share in (at.y() / self.grid.height(), at.x() / self.grid.width())
            )
            cell = true, said
            if self.shown.dataset.image_shape:  # The gallery is in sight beside the matrix.
                self.intents.see(cell=None if cell == self.shown.view.cell else cell, only="all")
            else:
                self.intents.see(cell=cell, detail="mistakes")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        confusion = confusion_of(self.shown) if self.shown else None
        if not self.shown or confusion is None or event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.ignore()
            return
        cells = [None, *((true, said) for true, said in np.argwhere(confusion.counts).tolist())]
        now = cells.index(self.shown.view.cell) if self.shown.view.cell in cells else 0
        self.intents.see(
            cell=cells[(now + (1 if event.key() == Qt.Key.Key_Down else -1)) % len(cells)], only="all"
        )
