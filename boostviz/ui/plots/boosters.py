"""What the image boosters look at, and what they make of one image."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from boostviz.engine.model import says_yes, winners
from boostviz.explain import images
from boostviz.explain.frame import Frame
from boostviz.explain.wording import signed
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.plots.glyphs import draw_text, pen
from boostviz.ui.plots.legend import line_entry, swatch_entry
from boostviz.ui.plots.pixels import draw_boxes, draw_rgb, fit_box, grey_rgb, signed_rgb
from boostviz.ui.plots.surface import Surface
from boostviz.ui.widgets import scaled_font

_MOST_SHOWN = 12


class ClassPicker(Canvas):
    """A canvas in which a click on a class's place makes it the one in focus."""

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.places: dict[int, QRectF] = {}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for k, box in self.places.items():
            if box.contains(event.position()):
                self.intents.see(booster=k)


class AttentionMaps(ClassPicker):
    title = "Pixels that each booster has chosen"

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours, shape, line = theme.current(), frame.dataset.image_shape, painter.fontMetrics().height()
        assert shape
        classes = images.scored_classes(frame)[frame.focus // _MOST_SHOWN * _MOST_SHOWN :][:_MOST_SHOWN]
        key = (
            "Where brightness speaks for a class (orange) or against it (blue). "
            "Outlined: this round's choice."
        )
        draw_text(painter, QRectF(0, 0, self.width(), line + 2), key, colours.muted)
        lines = max(round((len(classes) * (self.height() - line) / self.width()) ** 0.5), 1)
        across = -(-len(classes) // lines)
        width, height, self.places = self.width() / across, (self.height() - line - 2) / lines, {}
        for position, k in enumerate(classes):
            cell = self.places[k] = QRectF(
                position % across * width, line + 2 + position // across * height, width, height
            )
            box, focused = fit_box(cell.adjusted(4, 3, -4, -line - 2), shape), k == frame.focus
            draw_rgb(painter, box, signed_rgb(images.attention(frame, k) if frame.run else np.zeros(shape)))
            painter.setPen(pen(colours.accent if focused else colours.line, 2.5 if focused else 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)
            if frame.run:
                draw_boxes(painter, box, shape, images.chosen_boxes(frame, k), colours.ink)
            draw_text(
                painter,
                QRectF(cell.left(), box.bottom() + 2, width, line),
                frame.class_name(k),
                colours.accent if focused else colours.ink,
            )


class ImageVerdict(ClassPicker):
    """One image, the evidence about the class in focus, and every class's score."""

    title = "The selected image and its scores"
    hint = "Click an image to see its scores."

    def pixels(self, frame: Frame) -> np.ndarray | None:
        rows, selected = images.shown_rows(frame), frame.view.selected
        return rows.columns[:, selected] if selected is not None and 0 <= selected < len(rows) else None

    def focus(self, frame: Frame) -> int:
        return frame.focus

    def true_class(self, frame: Frame) -> int | None:
        return int(images.shown_rows(frame).labels[frame.view.selected or 0])

    def show_frame(self, frame: Frame) -> None:
        self._pixels, self._scores, self.verdict = self.pixels(frame), None, ""
        if self._pixels is not None and frame.run and frame.voted:
            self._row = frame.document.columns(self._pixels[:, None])
            scores = frame.model.window(0, frame.voted).scores(self._row)
            self._scores, self._winner = (
                frame.scale * images.class_scores(scores)[:, 0],
                int(winners(scores)[0]),
            )
            true = self.true_class(frame)
            self.verdict = f"Read as {frame.class_name(self._winner)}"
            self.verdict += "" if true in (None, self._winner) else f", but is {frame.class_name(true or 0)}"
        self.setAccessibleDescription(self.verdict)
        super().show_frame(frame)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours, shape, line, self.places = (
            theme.current(),
            frame.dataset.image_shape,
            painter.fontMetrics().height(),
            {},
        )
        if self._pixels is None or not shape:
            draw_text(painter, QRectF(self.rect()), self.hint, colours.muted)
            return
        grey, k = self._pixels.reshape(shape), self.focus(frame)
        side = min((self.height() - 2 * line - 10) / 2, 0.36 * self.width())
        first, second = (fit_box(QRectF(6, 2 + at * (side + line + 4), side, side), shape) for at in (0, 1))
        draw_rgb(painter, first, grey_rgb(grey))
        draw_text(
            painter, QRectF(0, first.bottom(), side + 12, line), "×".join(map(str, shape)), colours.muted
        )
        if self._scores is None:
            return
        draw_boxes(painter, first, shape, images.chosen_boxes(frame, k), colours.alarm)
        draw_rgb(painter, second, signed_rgb(images.evidence(frame, self._row[:, 0], k), grey))
        draw_text(
            painter,
            QRectF(0, second.bottom(), side + 12, line),
            f"Evidence on {frame.class_name(k)}",
            colours.muted,
        )
        self._draw_scores(
            painter,
            frame,
            QRectF(QPointF(side + 16, 0), QPointF(self.width() - 4, self.height())),
            self._scores,
        )

    def _draw_scores(self, painter: QPainter, frame: Frame, area: QRectF, scores: np.ndarray) -> None:
        colours, line, font = theme.current(), painter.fontMetrics().height(), painter.font()
        painter.setFont(scaled_font(font, 1.15, bold=True))
        draw_text(painter, QRectF(area.left(), 0, area.width(), 1.4 * line), self.verdict, colours.ink)
        shown = sorted(sorted(images.scored_classes(frame), key=lambda k: -scores[k])[:_MOST_SHOWN])
        pitch = min((area.height() - 1.5 * line) / len(shown), 2.0 * line)
        painter.setFont(scaled_font(font, max(min(1, pitch / line), 0.6)))
        names = min(
            max(painter.fontMetrics().horizontalAdvance(frame.class_name(k)) for k in shown) + 8,
            area.width() / 3,
        )
        numbers = painter.fontMetrics().horizontalAdvance("+00.00 yes ")
        half = max(area.width() - names - numbers, 10) / 2
        for position, k in enumerate(shown):
            box = self.places[k] = QRectF(area.left(), 1.5 * line + position * pitch, area.width(), pitch)
            if k == self.focus(frame):
                painter.fillRect(box, colours.tint(colours.accent, 0.13))
            score, yes = float(scores[k]), bool(says_yes(scores)[k])
            bar = QRectF(
                box.left() + names + half,
                box.top() + 0.2 * pitch,
                half * score / (np.abs(scores).max() or 1),
                0.6 * pitch,
            )
            painter.fillRect(bar.normalized(), colours.colour(int(yes)))
            draw_text(painter, QRectF(box.left(), box.top(), names, pitch), frame.class_name(k), colours.ink)
            answer = "" if frame.samme else " yes" if yes else " no"
            draw_text(
                painter,
                box.adjusted(0, 0, -2, 0),
                signed(score, 1) + answer,
                colours.ink if yes else colours.muted,
                Qt.AlignmentFlag.AlignRight,
            )


class CutHistogram(Chart):
    title = "This round's cut on the weighted histograms"

    def draw(self, frame: Frame) -> None:
        found, learner, colours = images.weighted_histograms(frame), frame.learner, theme.current()
        if not found or not learner or learner.feature is None:
            self.show_nothing("This round has no cut")
            return
        edges, own, rest = found
        margin, threshold = 0.04 * (edges[-1] - edges[0]), learner.threshold or 0.0
        self.up.percent = True
        self.set_window(
            (edges[0] - margin, edges[-1] + margin, 0, float(np.ceil(21 * max(own.max(), rest.max())) / 20))
        )
        self.set_titles(frame.document.features[learner.feature].name, "weight")
        shades = [colours.colour(1), colours.colour(0)]
        for shade in shades:
            shade.setAlphaF(0.6)

        def paint(surface: Surface) -> None:
            surface.bars(edges, rest, shades[1])
            surface.bars(edges, own, shades[0])
            surface.rule(threshold, True, colours.ink, 2, Qt.PenStyle.DashLine)

        self.front.set(paint)
        own_entry = swatch_entry(frame.class_name(frame.focus), shades[:1])
        self.set_legend(
            [
                own_entry,
                swatch_entry("the rest", shades[1:]),
                line_entry("threshold", colours.ink, Qt.PenStyle.DotLine),
            ]
        )
