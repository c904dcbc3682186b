"""Paint a pool's grid. A column is as wide as its point's weight, so a row's marked length is its ε."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from boostviz.datasets.pools import classifier_names, point_names
from boostviz.document.view import MISTAKES, REWEIGHT
from boostviz.explain import pool
from boostviz.explain.frame import Frame
from boostviz.explain.pool import Outcome, Shares
from boostviz.explain.wording import number, signed
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_text, pen, type_scale
from boostviz.ui.plots.pool_layout import PoolLayout
from boostviz.ui.plots.story import Moment
from boostviz.ui.widgets import scaled_font

_LEFT = Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignRight
_DOMINATED = "†"
_LEAST_ROUNDED = 8  # pixels; a smaller tile's corners cannot be seen, and take most of the time


class Side(NamedTuple):
    """A column of numbers beside the cells."""

    title: str
    subtitle: str
    texts: dict[int, str]  # by classifier
    faint: bool = False


def sides_of(frame: Frame) -> tuple[Side | None, Side | None, Side | None]:
    """This round's ε, the next round's, and α. Each keeps its place while it has nothing to show."""

    def errors(weights: Shares, when: str, faint: bool) -> Side:
        found = pool.errors_under(frame, weights)
        return Side("ε", when, {c: found.text(c) for c in range(len(found.values))}, faint)

    now = coming = says = None
    if frame.round:
        now = errors(pool.weights_before(frame), f"round {frame.round}", faint=False)
    if frame.view.future and (frame.phase == REWEIGHT or not frame.round):
        coming = errors(
            pool.weights_after(frame), "next" if frame.round else "round 1", faint=frame.round > 0
        )
    if alphas := pool.says_so_far(frame):
        says = Side("α", "so far", {c: number(alpha) for c, alpha in alphas.items()})
    return (now, coming, says) if frame.round else (coming, None, None)


def colour_of(outcome: Outcome) -> QColor:
    colours = theme.current()
    return QColor(colours.classes[2] if outcome is Outcome.RIGHT else colours.alarm)


def draw_sign(painter: QPainter, box: QRectF, outcome: Outcome, colour: QColor | str) -> None:
    """A tick, a cross or an equals sign, if there is room."""
    arm = min(0.24 * painter.fontMetrics().height(), 0.3 * box.width(), 0.3 * box.height())
    if arm < 1.5:
        return
    strokes = {
        Outcome.RIGHT: ((-1.1, 0.1, -0.3, 0.9), (-0.3, 0.9, 1.2, -0.9)),
        Outcome.WRONG: ((-1, -1, 1, 1), (-1, 1, 1, -1)),
        Outcome.TIED: ((-1, -0.45, 1, -0.45), (-1, 0.45, 1, 0.45)),
    }[outcome]
    stroke = pen(colour, 0.42 * arm)
    stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(stroke)
    painter.drawLines([QLineF(*(arm * end for end in ends)).translated(box.center()) for ends in strokes])


@dataclass(frozen=True, eq=False)
class PoolScene:
    painter: QPainter
    layout: PoolLayout
    frame: Frame
    moment: Moment
    hovered: int | None  # a classifier

    @property
    def chosen(self) -> int | None:
        """None until the search has arrived at it."""
        return pool.classifier_in(self.frame, self.frame.round) if self.moment.search == 1 else None

    @property
    def _dominated(self) -> np.ndarray:
        """Courses ask which they are, so an exercise that is still to be worked marks none."""
        return pool.never_picked(self.frame) & (self.frame.round > 0 or self.frame.view.future)

    @property
    def _lit(self) -> float:
        """How strongly the chosen classifier's misses stand out."""
        return self.moment.misses if self.chosen is not None and self.frame.phase >= MISTAKES else 0.0

    def _tile(self, box: QRectF, colour: QColor) -> None:
        if box.height() < _LEAST_ROUNDED:
            self.painter.fillRect(box, colour)
            return
        gap = min(1.5 * type_scale(self.painter.font()), box.width() / 8, box.height() / 8)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawRoundedRect(box.adjusted(gap, gap, -gap, -gap), 2 * gap, 2 * gap)

    def _fits(self, box: QRectF, text: str) -> bool:
        return self.painter.fontMetrics().horizontalAdvance(text) + 2 <= box.width()

    def _set_bold(self, bold: bool) -> None:
        font = self.painter.font()
        font.setBold(False)
        self.painter.setFont(scaled_font(font, bold=bold))

    def draw_bands(self) -> None:
        """Behind the rest: the search going down the list, its choice, and the selected point."""
        colours = theme.current()
        layout = self.layout
        searched = int(self.moment.search * layout.classifiers) if self.moment.search < 1 else self.chosen
        for classifier, colour in ((self.hovered, colours.line), (searched, colours.soft)):
            if classifier is not None:
                self.painter.setPen(Qt.PenStyle.NoPen)
                self.painter.setBrush(QColor(colour))
                self.painter.drawRoundedRect(layout.band(classifier), 5, 5)
        if self.frame.selected is not None:
            self._tile(
                layout.at_point(layout.head.united(layout.foot), self.frame.selected), QColor(colours.soft)
            )

    def draw_cells(self) -> None:
        colours = theme.current()
        layout = self.layout
        chosen = self.chosen
        dominated = self._dominated
        clear = colours.tint(colours.muted, 0.09)
        for classifier, misses in enumerate(self.frame.dataset.train.columns):
            row = layout.row(classifier)
            lit = self._lit if classifier == chosen else 0.0
            usual = 0.14 if dominated[classifier] else 0.3
            marked = colours.tint(colours.alarm, usual + (0.95 - usual) * lit)
            cross = colours.tint(colours.alarm, 0.45 if dominated[classifier] else 0.9)
            for point, missed in enumerate(misses.tolist()):
                box = layout.at_point(row, point)
                self._tile(
                    box, marked if missed else QColor(colours.paper) if classifier == chosen else clear
                )
                if missed and box.height() >= _LEAST_ROUNDED:
                    draw_sign(self.painter, box, Outcome.WRONG, colours.paper if lit > 0.5 else cross)
        if chosen is not None:
            self.painter.setPen(pen(colours.accent, 1.5 * type_scale(self.painter.font())))
            self.painter.setBrush(Qt.BrushStyle.NoBrush)
            self.painter.drawRoundedRect(layout.band(chosen), 5, 5)

    def _labelled(self) -> list[int]:
        """In a crowd, only the classifier under the mouse or else the chosen one."""
        if not self.layout.is_crowded:
            return list(range(self.layout.classifiers))
        return [each for each in (self.hovered, self.chosen) if each is not None][:1]

    def draw_names(self) -> None:
        colours = theme.current()
        names = classifier_names(self.frame.dataset)
        dominated = self._dominated
        for classifier in self._labelled():
            box = self.layout.at_names(self.layout.row(classifier))
            if dominated[classifier]:
                draw_text(self.painter, box.adjusted(2, 0, 0, 0), _DOMINATED, colours.muted, _LEFT)
                box.setLeft(box.left() + self.layout.line)
            self._set_bold(classifier == self.chosen)
            ink = colours.muted if dominated[classifier] else colours.ink
            draw_text(self.painter, box, names[classifier], ink, _RIGHT)
            self._set_bold(False)

    def draw_side(self, side: Side, position: int) -> None:
        colours = theme.current()
        layout = self.layout
        ink = colours.muted if side.faint else colours.ink
        self._set_bold(True)
        draw_text(self.painter, layout.at_side(layout.text_line(layout.head, 1.4), position), side.title, ink)
        self._set_bold(False)
        subtitle = layout.at_side(layout.text_line(layout.head, 2.4), position)
        draw_text(self.painter, subtitle, side.subtitle, colours.muted)
        for classifier in self._labelled():
            box = layout.at_side(layout.row(classifier), position)
            if classifier in side.texts and classifier <= self.moment.search * layout.classifiers:
                stressed = classifier == self.chosen and not side.faint
                self._set_bold(stressed)
                draw_text(self.painter, box, side.texts[classifier], colours.accent if stressed else ink)
        self._set_bold(False)

    def draw_head(self, weights: Shares, after: bool) -> None:
        colours = theme.current()
        layout = self.layout
        caption = ("new", "weight") if after and self.frame.round else ("", "weight")
        for lines_down, word in zip((1.4, 2.4), caption, strict=True):
            box = layout.at_names(layout.text_line(layout.head, lines_down))
            draw_text(self.painter, box, word, colours.muted, _RIGHT)
        for point, name in enumerate(point_names(self.frame.dataset)):
            ink = colours.alarm if self._lit > 0.5 and self.frame.missed[point] else colours.ink
            box = layout.at_point(layout.text_line(layout.head, 0.2), point)
            self._set_bold(True)
            if self._fits(box, name[:3]):
                draw_text(self.painter, box, name, ink)
            self._set_bold(False)
            self._draw_weight(weights, point, ink)

    def _draw_weight(self, weights: Shares, point: int, ink: str) -> None:
        layout = self.layout
        over, middle, under = (
            layout.at_point(layout.text_line(layout.head, lines_down), point)
            for lines_down in (1.4, 1.9, 2.4)
        )
        if weights.exact is None:
            if self._fits(middle, text := weights.text(point)):
                draw_text(self.painter, middle, text, ink)
        elif self._fits(under, denominator := str(weights.exact[point].denominator)):
            draw_text(self.painter, over, str(weights.exact[point].numerator), ink)
            draw_text(self.painter, under, denominator, ink)
            half = QPointF(self.painter.fontMetrics().horizontalAdvance(denominator) / 2 + 1, 0)
            self.painter.setPen(pen(ink, type_scale(self.painter.font())))
            self.painter.drawLine(middle.center() - half, middle.center() + half)

    def draw_vote(self, outcomes: list[tuple[Outcome, float]]) -> None:
        colours = theme.current()
        layout = self.layout
        signs = QRectF(0, layout.foot.top() + 0.35 * layout.line, layout.foot.width(), 1.5 * layout.line)
        leads = layout.text_line(layout.foot, 1.85)
        draw_text(self.painter, layout.at_names(signs), "vote", colours.ink, _RIGHT)
        if not outcomes:
            middle = QRectF(layout.cells.left(), signs.top(), layout.cells.width(), signs.height())
            draw_text(self.painter, middle, "No classifier has voted yet", colours.muted)
            return
        draw_text(self.painter, layout.at_names(leads), "y·F", colours.muted, _RIGHT)
        for point, (outcome, lead) in enumerate(outcomes):
            box = layout.at_point(signs, point)
            self._tile(box, colours.tint(colour_of(outcome), 0.22))
            draw_sign(self.painter, box, outcome, colour_of(outcome))
            if self._fits(box := layout.at_point(leads, point), text := signed(lead, 2)):
                draw_text(self.painter, box, text, colours.muted)

    def draw_key(self, outcomes: list[tuple[Outcome, float]]) -> None:
        """It names only what is in the grid now."""
        colours = theme.current()
        entries = [(Outcome.WRONG, "misses the point")]
        if any(outcome is Outcome.TIED for outcome, _ in outcomes):
            entries.append((Outcome.TIED, "a tied vote counts as wrong"))
        box = self.layout.key
        line = self.layout.line
        for outcome, text in entries:
            draw_sign(self.painter, QRectF(box.left(), box.top(), line, box.height()), outcome, colours.alarm)
            box.setLeft(box.left() + 1.1 * line)
            draw_text(self.painter, box, text, colours.muted, _LEFT)
            box.setLeft(box.left() + self.painter.fontMetrics().horizontalAdvance(text) + line)
        if self._dominated.any():
            draw_text(
                self.painter, box, f"{_DOMINATED} {pool.dominance_text(self.frame)}", colours.muted, _LEFT
            )
