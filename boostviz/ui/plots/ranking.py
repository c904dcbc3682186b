"""The ROC and precision–recall curves, on which the decision threshold is dragged, and what it does."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from boostviz.explain.decision import Outcome, outcome_of, stepped, threshold_at
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import shows_test
from boostviz.explain.quality import Roc, positive_class, rocs
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.captions import font_to_fit
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.legend import Entry, line_entry, ring_entry
from boostviz.ui.plots.quality import NO_VOTE
from boostviz.ui.plots.surface import Surface

_KEY_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_LEFT = Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignRight
_TICKS = [(0.0, "0"), (0.5, "0.5"), (1.0, "1")]


def _colour(curve: Roc) -> str:
    return theme.current().test if curve.test else theme.current().ink


class RankingChart(Chart):
    """A curve with a point for each threshold, for the training rows and for the test rows."""

    axis_titles: tuple[str, str]

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self._gesture = object()  # A drag, or a row of keys, is one step to undo.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def points(self, curve: Roc) -> tuple[np.ndarray, np.ndarray]:
        raise NotImplementedError

    def line(self, curve: Roc) -> tuple[np.ndarray, np.ndarray]:
        return self.points(curve)

    def chance(self, curve: Roc) -> tuple[float, float]:
        """The heights, on the left and on the right, of the curve of scores that know nothing."""
        raise NotImplementedError

    def place(self, outcome: Outcome) -> tuple[float | None, float | None]:
        raise NotImplementedError

    def summary(self, curve: Roc) -> str:
        raise NotImplementedError

    def draw(self, frame: Frame) -> None:
        if not frame.run or not frame.voted:
            self.show_nothing(NO_VOTE if self.exporting else "")
            return
        colours = theme.current()
        curves = rocs(frame)
        outcome = outcome_of(frame)
        self.set_titles(*self.axis_titles)
        self.set_window((-0.05, 1.05, -0.05, 1.05))
        for axis in self.axes:
            self.set_names(axis, _TICKS, np.inf)
        self.setCursor(Qt.CursorShape.PointingHandCursor if outcome else Qt.CursorShape.ArrowCursor)
        x, y = self.place(outcome) if outcome else (None, None)

        def paint(surface: Surface) -> None:
            if curves:
                chance = np.array(self.chance(_curve_on_show(frame) or curves[0]))
                surface.curve(np.array([0, 1]), chance, colours.muted, 1, Qt.PenStyle.DotLine)
            for curve in curves:
                surface.curve(*self.line(curve), _colour(curve))
            if x is not None and y is not None:
                surface.dot(x, y, colours.accent, 8, hollow=True)
                surface.dot(x, y, colours.accent, 4)

        self.front.set(paint)
        entries = [line_entry(self.summary(curve), _colour(curve)) for curve in curves]
        if self.exporting or not outcome:  # In the window, the words under the curves say this.
            entries.append(Entry(f"positive: {frame.class_name(positive_class(frame))}"))
        if self.exporting and outcome:
            entries.append(ring_entry(f"threshold {frame.document.threshold:g}", colours.accent))
        self.set_legend(entries)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame = self.shown
        if not (frame and event.buttons() & Qt.MouseButton.LeftButton and outcome_of(frame)):
            return
        if curve := _curve_on_show(frame):
            x, y = self.plot_position(event.position())
            across, up = self.points(curve)
            distances = ((across - x) * self.box.width()) ** 2 + ((up - y) * self.box.height()) ** 2
            self.intents.set_threshold(threshold_at(frame, curve, int(distances.argmin())), self._gesture)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = _KEY_STEPS.get(Qt.Key(event.key()))
        if steps and self.shown and outcome_of(self.shown):
            self.intents.set_threshold(stepped(self.shown.document.threshold, steps), "threshold keys")
        else:
            event.ignore()


def _curve_on_show(frame: Frame) -> Roc | None:
    return next((curve for curve in rocs(frame) if curve.test == shows_test(frame)), None)


class RocChart(RankingChart):
    title = "ROC curve"
    axis_titles = "false positive rate", "true positive rate"

    def points(self, curve: Roc) -> tuple[np.ndarray, np.ndarray]:
        return curve.false_positive_rates, curve.true_positive_rates

    def chance(self, curve: Roc) -> tuple[float, float]:
        return 0, 1

    def place(self, outcome: Outcome) -> tuple[float | None, float | None]:
        return outcome.false_rate, outcome.recall.value

    def summary(self, curve: Roc) -> str:
        return curve.summary


class PrecisionChart(RankingChart):
    title = "Precision and recall"
    axis_titles = "recall", "precision"

    def points(self, curve: Roc) -> tuple[np.ndarray, np.ndarray]:
        return curve.true_positive_rates, curve.precisions

    def line(self, curve: Roc) -> tuple[np.ndarray, np.ndarray]:
        """Steps, whose area is the average precision. A slope between two points could not be reached."""
        return curve.true_positive_rates.repeat(2)[1:-1], curve.precisions[1:].repeat(2)

    def chance(self, curve: Roc) -> tuple[float, float]:
        return curve.positive_share, curve.positive_share

    def place(self, outcome: Outcome) -> tuple[float | None, float | None]:
        return outcome.recall.value, outcome.precision.value

    def summary(self, curve: Roc) -> str:
        return curve.precision_summary


class OutcomeBars(Canvas):
    """Recall and precision as bars, whose red parts are the mistakes."""

    title = "At the threshold"

    def sizeHint(self) -> QSize:
        return QSize(0, round(4.5 * self.fontMetrics().height()))

    def show_frame(self, frame: Frame) -> None:
        super().show_frame(frame)
        outcome = outcome_of(frame)
        shares = (outcome.recall, outcome.precision) if outcome else ()
        self.setAccessibleDescription(" ".join(f"{share.heading}: {share.detail}." for share in shares))

    def draw(self, painter: QPainter, frame: Frame) -> None:
        colours = theme.current()
        line = self.fontMetrics().height()
        width = self.width() - 8
        outcome = outcome_of(frame)
        if outcome is None:
            draw_text(painter, QRectF(4, 0, width, line), NO_VOTE, colours.muted)
            return
        plain = painter.font()
        for k, share in enumerate((outcome.recall, outcome.precision)):
            words = QRectF(4, 1.7 * k * line, width, line)
            fitting = font_to_fit(
                plain, words.adjusted(0, 0, -line, 0), f"{share.heading} {share.detail}", bold=True
            )
            painter.setFont(fitting)
            draw_text(painter, words, share.heading, colours.ink, _LEFT)
            taken = painter.fontMetrics().horizontalAdvance(share.heading) + line / 2
            fitting.setBold(False)
            painter.setFont(fitting)
            draw_text(painter, words.adjusted(taken, 0, 0, 0), share.detail, colours.ink, _RIGHT)
            bar = QRectF(4, words.bottom() + 1, width, 0.4 * line)
            if share.value is not None:
                split = share.value * width
                painter.fillRect(bar.adjusted(0, 0, split - width, 0), colours.tint(colours.muted, 0.35))
                painter.fillRect(bar.adjusted(split, 0, 0, 0), colours.tint(colours.alarm, 0.8))
        last = QRectF(4, 3.4 * line, width, line)
        painter.setFont(font_to_fit(plain, last, outcome.summary))
        draw_text(painter, last, outcome.summary, colours.muted, _LEFT)
