"""This round's question, put to the selected image."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from boostviz.explain.frame import Frame
from boostviz.explain.gallery import shown_rows
from boostviz.explain.images import depiction_of
from boostviz.explain.images.maps import mean_image
from boostviz.explain.images.question import Answer, answer_of, chosen_feature, heading
from boostviz.explain.verdict import Specimen, selected_specimen
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.boosters import ImageVerdict
from boostviz.ui.plots.captions import draw_caption, if_legible
from boostviz.ui.plots.glyphs import pen
from boostviz.ui.plots.image_marks import MARK_COLOUR, draw_border, draw_mark
from boostviz.ui.plots.pixels import draw_rgb, fit_box, grey_rgb

_GAP = 6
_TALL = 1.2  # From this shape on, the answer goes under the pictures and leaves them the whole width.


def _draw_gauge(painter: QPainter, area: QRectF, answer: Answer) -> None:
    """The value as a dot on a track, which is coloured where the answer is yes."""
    colours = theme.current()
    line = painter.fontMetrics().height()
    y = area.center().y()
    left, right = area.left() + 0.4 * line, area.right() - 0.4 * line
    value, cut = (left + share * (right - left) for share in (answer.value, answer.threshold))
    for start, end, colour in ((left, cut, colours.line), (cut, right, colours.tint(MARK_COLOUR, 0.4))):
        painter.setPen(pen(colour, 0.4 * line))
        painter.drawLine(QLineF(start, y, end, y))
    painter.setPen(pen(colours.muted, line / 10))
    painter.drawLine(QLineF(cut, y - 0.3 * line, cut, y + 0.6 * line))
    painter.setPen(pen(colours.paper))
    painter.setBrush(QColor(MARK_COLOUR if answer.yes else colours.ink))
    painter.drawEllipse(QPointF(value, y), 0.33 * line, 0.33 * line)
    for x, top, text, colour in (
        (value, y - 1.5 * line, answer.value_text, colours.ink),
        (cut, y + 0.6 * line, answer.threshold_text, colours.muted),
    ):
        width = min(painter.fontMetrics().horizontalAdvance(text) + 4, area.width())
        start = min(max(x - width / 2, area.left()), area.right() - width)
        draw_caption(painter, QRectF(start, top, width, line), text, colour)


def _draw_reply(painter: QPainter, area: QRectF, answer: Answer) -> None:
    colours = theme.current()
    line = painter.fontMetrics().height()
    word = QRectF(area.left(), area.top(), area.width(), 1.7 * line)
    colour = MARK_COLOUR if answer.yes else colours.ink
    draw_caption(painter, word, "Yes" if answer.yes else "No", colour, 1.6, bold=True)
    rest = QRectF(word.bottomLeft(), area.bottomRight())
    draw_caption(painter, rest, answer.outcome, colours.ink)


class ImageQuestion(ImageVerdict):
    """The round's feature on the image and on its class's mean, above the verdict of all rounds so far."""

    title = "The selected image, this round's question and the scores"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.answer: Answer | None = None
        self.pictures: list[QRectF] = []  # where the image is, and the mean

    def specimen(self, frame: Frame) -> Specimen | None:
        """Until one is selected, as in an export, it is the first image of the class in focus."""
        if selected := selected_specimen(frame):
            return selected
        first = int(np.argmax(shown_rows(frame).labels == frame.focus))
        return selected_specimen(replace(frame, view=replace(frame.view, selected=first)))

    def show_frame(self, frame: Frame) -> None:
        super().show_frame(frame)
        self.answer = None
        if self._verdict:
            self.answer = answer_of(frame, self._verdict.row)
        elif self._specimen and frame.learner:  # The first learner has not voted yet.
            self.answer = answer_of(frame, frame.document.columns(self._specimen.pixels[:, None])[:, 0])

    def draw_image(self, painter: QPainter, frame: Frame, image: np.ndarray) -> None:
        colours = theme.current()
        line = painter.fontMetrics().height()
        width = self.width()
        draw_caption(painter, QRectF(0, 0, width, 1.3 * line), heading(frame), colours.ink, 1.1, bold=True)
        top = 1.3 * line + 2
        is_tall = self.height() > _TALL * width
        if is_tall:
            side = min((width - 3 * _GAP) / 2, 0.36 * self.height())
            left = (width - 2 * side - _GAP) / 2
            gauge = QRectF(left, top + side + line + _GAP, side, 3.2 * line)
            reply = gauge.translated(side + _GAP, 0)
        else:
            side = min((width - 6.2 * line - 3 * _GAP) / 2, 0.52 * self.height() - 2.6 * line)
            room = min(width - 2 * side - 3 * _GAP, 12 * line)
            left = (width - 2 * side - 2 * _GAP - room) / 2
            spare = max(side - 6.4 * line, 0) / 3
            gauge = QRectF(left + 2 * (side + _GAP), top + spare, room, 3.2 * line)
            below = gauge.bottom() + spare + 2
            reply = QRectF(
                gauge.left(), below, room, min(max(top + side + line - below, 2.8 * line), 3.8 * line)
            )
        self._draw_pictures(painter, frame, image, QRectF(left, top, side, side))
        if self.answer:
            _draw_gauge(painter, gauge, self.answer)
            _draw_reply(painter, reply, self.answer)
        divide = max(top + side + line, reply.bottom()) + 3
        painter.setPen(pen(colours.line))
        painter.drawLine(QLineF(_GAP, divide, width - _GAP, divide))
        self._draw_vote(
            painter, frame, image, QRectF(QPointF(_GAP, divide + 3), QPointF(width, self.height()))
        )

    def _draw_pictures(self, painter: QPainter, frame: Frame, image: np.ndarray, first: QRectF) -> None:
        depiction = depiction_of(frame)
        feature = chosen_feature(frame, frame.focus)
        line = painter.fontMetrics().height()
        mean_caption = if_legible(
            painter, first.width(), f"Mean {frame.class_name(frame.focus)}", "Class mean"
        )
        image_caption = "An example" if frame.view.selected is None else "This image"
        self.pictures = []
        for cell, grey, posed_as, caption in (
            (first, image, image, image_caption),
            (first.translated(first.width() + _GAP, 0), mean_image(frame, frame.focus), None, mean_caption),
        ):
            box = fit_box(cell, image.shape)
            self.pictures.append(box)
            draw_rgb(painter, box, grey_rgb(grey))
            draw_border(painter, box)
            if feature is not None:
                draw_mark(painter, box, depiction.mark(feature, posed_as))
            under = QRectF(cell.left(), box.bottom() + 1, cell.width(), line)
            draw_caption(painter, under, caption, theme.current().muted)

    def _draw_vote(self, painter: QPainter, frame: Frame, image: np.ndarray, area: QRectF) -> None:
        if self._verdict is None:
            return
        line = painter.fontMetrics().height()
        width = 0.42 * area.width()
        side = min(width, area.height() - 2.6 * line)
        top = area.top() + (area.height() - side - 2.6 * line) / 2
        self._draw_sentence(painter, QRectF(area.left(), top, width, 1.5 * line), self._verdict)
        self._draw_evidence(painter, frame, image, QRectF(area.left(), top + 1.5 * line, width, side))
        self._draw_scores(painter, frame, area.adjusted(width + _GAP, 0, -2, 0), self._verdict)
