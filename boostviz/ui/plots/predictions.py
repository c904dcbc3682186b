"""Predicted numbers against the true ones."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from boostviz.explain.agreement import Agreement, agreements
from boostviz.explain.frame import Frame
from boostviz.explain.wording import NO_ROUNDS
from boostviz.ui import theme
from boostviz.ui.panel import has_many_rows
from boostviz.ui.plots.chart import Chart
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
