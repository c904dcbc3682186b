"""What each feature contributes: its importance, and its step function."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from boostviz.explain.analysis import importances, sample_note, step_function
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, axis_of, plane_of
from boostviz.explain.wording import percent
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.legend import line_entry
from boostviz.ui.plots.quality import NO_VOTE
from boostviz.ui.plots.surface import Surface


class ImportanceBars(Canvas):
    title = "Feature importance"
    picked = Signal(int)

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.rows: list[tuple[QRectF, int]] = []
        self.setToolTip("Click a feature to see its step function.")

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        line = painter.fontMetrics().height() + 5
        self.rows = []
        if not frame.run or not frame.voted:
            draw_text(painter, QRectF(self.rect()), NO_VOTE, colours.muted)
            return
        shares = importances(frame)
        note = sample_note(frame)
        headings = 2 if note else 1
        order = np.argsort(-shares, kind="stable")[: max(self.height() // line - headings, 1)].tolist()
        heading = f"Share of what moves the {'predictions' if frame.dataset.has_numbers else 'scores'}"
        if len(order) < len(shares):
            heading += f" (top {len(order)} of {len(shares):,})"
        draw_text(painter, QRectF(0, 0, self.width(), line), heading, colours.muted)
        if note:
            draw_text(painter, QRectF(0, line, self.width(), line), note, colours.muted)
        names = 0.42 * self.width()
        room = 0.58 * self.width() - 3.2 * line
        for position, f in enumerate(order, headings):
            top = position * line
            length = room * float(shares[f] / (shares.max() or 1))
            draw_text(
                painter,
                QRectF(4, top, names - 10, line),
                frame.document.features[f].name,
                colours.ink,
                Qt.AlignmentFlag.AlignRight,
            )
            painter.fillRect(QRectF(names, top + 4, length, line - 8), colours.tint(colours.accent, 0.75))
            draw_text(
                painter,
                QRectF(names + length + 5, top, 3 * line, line),
                percent(float(shares[f])),
                colours.muted,
                Qt.AlignmentFlag.AlignLeft,
            )
            self.rows.append((QRectF(0, top, self.width(), line), f))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, feature in self.rows:
            if box.contains(event.position()):
                self.picked.emit(feature)


def _meaning(frame: Frame) -> str:
    additive = frame.family.additive
    if frame.dataset.has_numbers:
        return (
            "What it adds to the mean prediction" if additive else "A slice of the prediction, less its mean"
        )
    name = frame.class_name(frame.focus)
    if additive:
        return f"Above 0: more likely {name} than the average row"
    return f"A slice of the score for {name}, less its mean"


class StepChart(Chart):
    title = "A feature's step function"
    feature: int | None = None

    def draw(self, frame: Frame) -> None:
        if not frame.run or not frame.voted:
            self.show_nothing(NO_VOTE)
            return
        axis = plane_of(frame).x if self.feature is None else axis_of(frame.dataset, self.feature)
        line, scores = step_function(frame, axis, anchor(frame))
        least = 10.0 ** (3 - frame.unit.places)  # a tenth of the label's spread, or of a score of 1
        reach = 1.15 * max(float(np.abs(scores).max()), least)
        colours = theme.current()
        self.set_window((*axis.extent, -reach, reach))
        self.set_titles(axis.title, frame.dataset.label if frame.dataset.has_numbers else "score")
        self.name_ticks(self.across, axis)

        def paint(surface: Surface) -> None:
            surface.rule(0, False, colours.line)
            surface.steps(line.edges, scores, colours.ink)

        self.front.set(paint)
        self.set_legend([line_entry(_meaning(frame), colours.ink)])
