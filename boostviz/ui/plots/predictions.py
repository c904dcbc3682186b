"""Predicted numbers: all of them against the true ones, and one of them feature by feature."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from boostviz.explain.agreement import Agreement, agreements
from boostviz.explain.contributions import breakdown
from boostviz.explain.frame import Frame
from boostviz.explain.wording import NO_ROUNDS
from boostviz.ui import theme
from boostviz.ui.panel import has_many_rows
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.plots.glyphs import draw_text, pen
from boostviz.ui.plots.legend import line_entry, swatch_entry
from boostviz.ui.plots.surface import Surface

_FEW_DOTS = 60


def _colour(rows: Agreement) -> QColor:
    colours = theme.current()
    colour = QColor(colours.test if rows.test else colours.ink)
    colour.setAlphaF(0.9 if len(rows.true) <= _FEW_DOTS else 0.5)
    return colour


class AgreementChart(Chart):
    title = "Predicted against true"

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        agreements(frame)

    def draw(self, frame: Frame) -> None:
        if not frame.run:
            self.show_nothing(NO_ROUNDS)
            return
        found, colours = agreements(frame), theme.current()
        every = np.concatenate([part for rows in found for part in (rows.true, rows.predicted)])
        margin = 0.06 * (float(np.ptp(every)) or abs(float(every[0])) or 1)
        ends = np.array([every.min() - margin, every.max() + margin])
        self.set_window((ends[0], ends[1], ends[0], ends[1]))
        self.set_titles(f"true {frame.dataset.label}", "predicted")

        def paint(surface: Surface) -> None:
            surface.curve(ends, ends, colours.muted, 1, Qt.PenStyle.DotLine)
            for rows in found:
                surface.dots(
                    rows.true, rows.predicted, _colour(rows), 3.5 if len(rows.true) <= _FEW_DOTS else 2.2
                )
            if (row := frame.selected) is not None:
                surface.dot(
                    frame.dataset.train.labels[row], frame.predicted[row], colours.accent, 7, hollow=True
                )

        self.front.set(paint)
        entries = [swatch_entry(rows.summary, [_colour(rows)]) for rows in found]
        self.set_legend([*entries, line_entry("exact", colours.muted, Qt.PenStyle.DotLine)])


class ContributionBars(Canvas):
    """A waterfall from the mean prediction, each bar starting where the last one ends."""

    title = "The selected point's prediction, feature by feature"

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours, unit = theme.current(), frame.unit
        found = breakdown(frame)
        if found is None:
            draw_text(
                painter, QRectF(self.rect()), "Click a point to take its prediction apart", colours.muted
            )
            return
        metrics = painter.fontMetrics()
        line = metrics.height() + 7
        parts = found.leading(max(self.height() // line - 2, 1))
        levels = found.mean + np.cumsum([0, *(part.value for part in parts)])
        names = ["mean prediction", *(part.name for part in parts), "prediction"]
        values = [
            unit.text(found.mean),
            *(unit.signed(part.value) for part in parts),
            unit.text(found.prediction),
        ]
        left = min(max(map(metrics.horizontalAdvance, names)) + 16, 0.45 * self.width())
        room = self.width() - left - max(map(metrics.horizontalAdvance, values)) - 20
        places = (left + room * (levels - levels.min()) / (np.ptp(levels) or 1)).tolist()
        for k, (name, value) in enumerate(zip(names, values, strict=True)):
            draw_text(
                painter, QRectF(4, k * line, left - 12, line), name, colours.ink, Qt.AlignmentFlag.AlignRight
            )
            box = QRectF(left + room, k * line, self.width() - left - room - 6, line)
            draw_text(painter, box, value, colours.ink, Qt.AlignmentFlag.AlignRight)
        painter.setPen(pen(colours.muted, 1, Qt.PenStyle.DotLine))
        for k, x in enumerate(places):
            painter.drawLine(QLineF(x, (k + 0.5) * line, x, (k + 1.5) * line))
        for k, part in enumerate(parts):
            bar = QRectF(places[k], (k + 1) * line + 4, places[k + 1] - places[k], line - 8)
            painter.fillRect(bar.normalized(), colours.colour(int(part.value > 0)))
        for k, x in ((0, places[0]), (len(parts) + 1, places[-1])):
            painter.fillRect(QRectF(x - 1.5, k * line + 4, 3, line - 8), QColor(colours.ink))
