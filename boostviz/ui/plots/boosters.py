"""What the image boosters look at, and what they make of one image."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from boostviz.explain.frame import Frame
from boostviz.explain.gallery import scored_classes
from boostviz.explain.images import depiction_of
from boostviz.explain.images.maps import class_map, evidence, mean_image
from boostviz.explain.images.question import chosen_feature, weighted_histograms
from boostviz.explain.verdict import Specimen, Verdict, selected_specimen, verdict_on
from boostviz.explain.wording import NO_ROUNDS
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.captions import draw_caption, if_legible
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.image_marks import MARK_COLOUR, draw_border, draw_field, draw_outlines
from boostviz.ui.plots.legend import line_entry, swatch_entry
from boostviz.ui.plots.pixels import draw_rgb, fit_box, grey_rgb
from boostviz.ui.plots.surface import Surface
from boostviz.ui.widgets import scaled_font

_MOST_SHOWN = 12
_EVIDENCE_KEY = (
    "Evidence: orange speaks for the class, and blue against it.\n"
    "A dotted stroke is an edge that was looked for and not found."
)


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
    title = "What each booster looks for"

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        shape = frame.dataset.image_shape
        line = painter.fontMetrics().height()
        assert shape
        classes = scored_classes(frame)[frame.focus // _MOST_SHOWN * _MOST_SHOWN :][:_MOST_SHOWN]
        depiction = depiction_of(frame)
        key = (
            f"Where {depiction.subject} speaks for a class (orange) or against it (blue). "
            "Pink: this round's choice."
        )
        draw_caption(painter, QRectF(0, 0, self.width(), line + 2), key, colours.muted)
        lines = max(round((len(classes) * (self.height() - line) / self.width()) ** 0.5), 1)
        across = -(-len(classes) // lines)
        width = self.width() / across
        height = (self.height() - line - 2) / lines
        self.places = {}
        for position, k in enumerate(classes):
            cell = self.places[k] = QRectF(
                position % across * width, line + 2 + position // across * height, width, height
            )
            box = fit_box(cell.adjusted(4, 3, -4, -line - 2), shape)
            focused = k == frame.focus
            draw_field(painter, box, mean_image(frame, k), class_map(frame, k) if frame.run else None)
            draw_border(painter, box, focused)
            if (feature := chosen_feature(frame, k)) is not None:
                draw_outlines(painter, box, depiction.mark(feature))
            draw_caption(
                painter,
                QRectF(cell.left(), box.bottom() + 2, width, line),
                frame.class_name(k),
                colours.accent if focused else colours.ink,
            )


class ImageVerdict(ClassPicker):
    """One image, the evidence about the class in focus, and every class's score."""

    title = "The selected image and its scores"
    hint = "Click an image to see its scores."

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self._specimen: Specimen | None = None
        self._verdict: Verdict | None = None
        self.setToolTip(_EVIDENCE_KEY)

    @property
    def verdict(self) -> str:
        return self._verdict.sentence if self._verdict else ""

    def specimen(self, frame: Frame) -> Specimen | None:
        return selected_specimen(frame)

    def focus(self, frame: Frame) -> int:
        return frame.focus

    def show_frame(self, frame: Frame) -> None:
        self._specimen = self.specimen(frame)
        self._verdict = verdict_on(frame, self._specimen) if self._specimen else None
        self.setAccessibleDescription(self.verdict)
        super().show_frame(frame)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        shape = frame.dataset.image_shape
        self.places = {}
        if self._specimen is None or not shape:
            draw_caption(painter, QRectF(self.rect()), self.hint, theme.current().muted)
        else:
            self.draw_image(painter, frame, self._specimen.pixels.reshape(shape))

    def draw_image(self, painter: QPainter, frame: Frame, image: np.ndarray) -> None:
        line = painter.fontMetrics().height()
        side = min(self.width() / 2 - 6, 0.3 * self.height())
        cell = QRectF(self.width() / 2 - side - 3, 2, side, side)
        box = fit_box(cell, image.shape)
        draw_rgb(painter, box, grey_rgb(image))
        under = QRectF(cell.left(), box.bottom() + 1, side, line)
        draw_caption(painter, under, "×".join(map(str, image.shape)), theme.current().muted)
        if self._verdict is None:
            return
        self._draw_evidence(painter, frame, image, cell.translated(side + 6, 0))
        sentence = QRectF(0, cell.bottom() + line + 4, self.width(), 1.5 * line)
        self._draw_sentence(painter, sentence, self._verdict)
        scores = QRectF(sentence.bottomLeft(), QPointF(self.width(), self.height()))
        self._draw_scores(painter, frame, scores.adjusted(4, 0, -4, 0), self._verdict)

    def _draw_evidence(self, painter: QPainter, frame: Frame, image: np.ndarray, cell: QRectF) -> None:
        """With its caption under the cell."""
        assert self._verdict
        k = self.focus(frame)
        box = fit_box(cell, image.shape)
        field = evidence(frame, image, self._verdict.row, k)
        draw_field(painter, box, image, field)
        draw_border(painter, box)
        line = painter.fontMetrics().height()
        if (
            field
            and field.absent is not None
            and field.amounts[field.absent].any()
            and box.width() > 6 * line
        ):
            foot = box.adjusted(2, box.height() - line, -2, 0)
            draw_caption(painter, foot, "dotted: edge not found", theme.current().muted, 0.85)
        under = QRectF(cell.left(), box.bottom() + 1, cell.width(), line)
        caption = if_legible(painter, under.width(), f"Evidence on {frame.class_name(k)}", "Evidence")
        draw_caption(painter, under, caption, theme.current().muted)

    def _draw_sentence(self, painter: QPainter, box: QRectF, verdict: Verdict) -> None:
        draw_caption(painter, box, verdict.sentence, theme.current().ink, 1.15, bold=True)

    def _draw_scores(self, painter: QPainter, frame: Frame, area: QRectF, verdict: Verdict) -> None:
        colours = theme.current()
        line = painter.fontMetrics().height()
        font = painter.font()
        shown = verdict.leading(_MOST_SHOWN)
        pitch = min(area.height() / len(shown), 2.0 * line)
        top = area.center().y() - pitch * len(shown) / 2
        painter.setFont(scaled_font(font, max(min(1, pitch / line), 0.6)))
        names = min(
            max(painter.fontMetrics().horizontalAdvance(frame.class_name(each.k)) for each in shown) + 8,
            area.width() / 3,
        )
        numbers = painter.fontMetrics().horizontalAdvance("+00.00 yes ")
        half = max(area.width() - names - numbers, 10) / 2
        for position, each in enumerate(shown):
            k = each.k
            box = self.places[k] = QRectF(area.left(), top + position * pitch, area.width(), pitch)
            if k == self.focus(frame):
                painter.fillRect(box, colours.tint(colours.accent, 0.13))
            bar = QRectF(
                box.left() + names + half,
                box.top() + 0.2 * pitch,
                half * each.score / (verdict.reach or 1),
                0.6 * pitch,
            )
            painter.fillRect(bar.normalized(), colours.colour(int(each.yes)))
            draw_caption(
                painter, QRectF(box.left(), box.top(), names, pitch), frame.class_name(k), colours.ink
            )
            draw_text(
                painter,
                box.adjusted(0, 0, -2, 0),
                each.text,
                colours.ink if each.yes else colours.muted,
                Qt.AlignmentFlag.AlignRight,
            )


class CutHistogram(Chart):
    title = "This round's cut on the weighted histograms"

    def draw(self, frame: Frame) -> None:
        found = weighted_histograms(frame)
        learner = frame.learner
        colours = theme.current()
        if not found or not learner or learner.feature is None:
            self.show_nothing("This round has no cut" if frame.round else NO_ROUNDS)
            return
        edges, own, rest = found
        margin = 0.04 * (edges[-1] - edges[0])
        threshold = learner.threshold or 0.0
        self.up.percent = True
        self.set_window(
            (edges[0] - margin, edges[-1] + margin, 0, float(np.ceil(21 * max(own.max(), rest.max())) / 20))
        )
        self.set_titles(frame.document.features[learner.feature].name, "weight")
        shades = [colours.colour(1), colours.colour(0)]
        for shade in shades:
            shade.setAlphaF(0.6)

        specimen = selected_specimen(frame)
        row = frame.document.columns(specimen.pixels[:, None])[:, 0] if specimen else None
        value = None if row is None else float(row[learner.feature])

        def paint(surface: Surface) -> None:
            surface.bars(edges, rest, shades[1])
            surface.bars(edges, own, shades[0])
            surface.rule(threshold, True, colours.ink, 2, Qt.PenStyle.DashLine)
            if value is not None:
                surface.rule(value, True, MARK_COLOUR, 2, Qt.PenStyle.SolidLine)

        self.front.set(paint)
        entries = [
            swatch_entry(frame.class_name(frame.focus), shades[:1]),
            swatch_entry("the rest", shades[1:]),
            line_entry("threshold", colours.ink, Qt.PenStyle.DotLine),
        ]
        if value is not None:
            entries.append(line_entry("this image", MARK_COLOUR, Qt.PenStyle.SolidLine))
        self.set_legend(entries)
