"""Z against α for this round's learner, with a handle to try another α."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from boostviz.document.view import TriedAlpha
from boostviz.explain.alpha import AlphaChoice, alpha_choice
from boostviz.explain.frame import Frame
from boostviz.explain.wording import NO_ROUNDS, number, percent
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.legend import Entry, line_entry, ring_entry
from boostviz.ui.plots.surface import Surface

_CURVE_POINTS = 121
_HIGHEST_COST = 1.6
_HEADROOM = 0.42  # for the balance, as a share of the curve's height
_SNAP_PIXELS = 7
_KEY_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class AlphaChart(Chart):
    title = "Z for each α"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self._choice: AlphaChoice | None = None
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def draw(self, frame: Frame) -> None:
        choice = self._choice = alpha_choice(frame)
        if choice is None:
            self.show_nothing(f"This round has no {frame.noun}" if frame.round else NO_ROUNDS)
            return
        colours = theme.current()
        scale = frame.scale
        low, high = choice.span
        alphas = np.linspace(low, high, _CURVE_POINTS)
        costs = np.array([choice.cost(alpha) for alpha in alphas.tolist()])
        least = costs.min()
        most = max(min(costs.max(), _HIGHEST_COST), choice.cost(choice.shown))
        height = most - least
        self.set_window((scale * low, scale * high, least - 0.12 * height, most + _HEADROOM * height))
        self.set_titles("α", choice.cost_name)

        def paint(surface: Surface) -> None:
            surface.rule(1, False, colours.line)
            surface.rule(0, True, colours.line)
            surface.curve(scale * alphas, costs, colours.ink, 2)
            if choice.trained != choice.shown or frame.method.rate != 1:
                surface.rule(scale * choice.trained, True, colours.muted, 1, Qt.PenStyle.DashLine)
            surface.rule(scale * choice.shown, True, colours.accent, 1.5)
            if choice.best is not None:
                surface.dot(scale * choice.best, choice.cost(choice.best), colours.ink, 9, hollow=True)
            surface.dot(scale * choice.shown, choice.cost(choice.shown), colours.accent, 6)
            _paint_balance(surface, choice)

        self.front.set(paint)
        self.set_legend(self._entries(frame, choice))

    def _entries(self, frame: Frame, choice: AlphaChoice) -> list[Entry]:
        colours = theme.current()

        def at(alpha: float) -> str:
            return f"{number(choice.cost(alpha), 4)} at α = {number(frame.scale * alpha, 4)}"

        entries = [line_entry(f"{choice.cost_name} = {at(choice.shown)}", colours.accent)]
        if choice.best is None:
            entries.append(Entry(f"no minimum, since ε = {choice.error:g}"))
        else:
            entries.append(ring_entry(f"least: {at(choice.best)}", colours.ink))
        if frame.method.rate != 1:
            trained = f"at rate {frame.method.rate:g}: α = {number(frame.scale * choice.trained, 4)}"
            entries.append(line_entry(trained, colours.muted, Qt.PenStyle.DashLine))
        if not self.exporting:
            entries.append(Entry("Drag α, or press ↑ and ↓. Esc puts it back."))
        return entries

    def _try(self, alpha: float) -> None:
        frame, choice = self.shown, self._choice
        assert frame and choice
        low, high = choice.span
        if not frame.untried:
            self.intents.go(frame.round)  # The new weights come at the round's end, and Play would leave it.
        self.intents.see(tried_alpha=TriedAlpha(frame.round, frame.booster, min(max(alpha, low), high)))

    def _key_step(self, frame: Frame, choice: AlphaChoice) -> float:
        """A round number on the scale on show."""
        wanted = frame.scale * max(abs(choice.trained), abs(choice.best or 0.0), 0.1) / 8
        power = 10.0 ** math.floor(math.log10(wanted))
        return max(power * step for step in (1, 2, 5) if power * step <= wanted * 1.001) / frame.scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, choice = self.shown, self._choice
        if not (frame and choice and event.buttons() & Qt.MouseButton.LeftButton):
            return
        alpha = self.plot_position(event.position())[0] / frame.scale
        low, high = choice.span
        reach = _SNAP_PIXELS * (high - low) / self.box.width()
        fine = self._key_step(frame, choice) / 5
        near = [mark for mark in choice.marks if abs(mark - alpha) < reach]
        self._try(near[0] if near else round(alpha / fine) * fine)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        frame, choice = self.shown, self._choice
        way = _KEY_STEPS.get(Qt.Key(event.key()))
        if not (frame and choice and way):
            event.ignore()
            return
        step = way * self._key_step(frame, choice)
        goal = (math.floor(choice.shown / step + 1e-6) + 1) * step
        ahead = [stop for stop in (goal, *choice.marks) if way * (stop - choice.shown) > 1e-9]
        self._try(min(ahead, key=lambda stop: way * stop))


def _paint_balance(surface: Surface, choice: AlphaChoice) -> None:
    """The new weights as one bar, with the missed rows' share on the left and a notch at chance."""
    painter = surface.painter
    colours = theme.current()
    line = painter.fontMetrics().height()
    share = choice.new_error(choice.shown)
    painter.fillRect(QRectF(1, 0, surface.width, 2.1 * line), QColor(colours.paper))
    words = QRectF(8, 0, surface.width - 10, line)
    bar = QRectF(words.left(), 1.2 * line, words.width(), 0.55 * line)
    is_level = choice.best is not None and math.isclose(choice.shown, choice.best)
    error = f"exactly {choice.chance_text}" if is_level else percent(share)
    text = f"its error under the new weights: {error}"
    if painter.fontMetrics().horizontalAdvance(text) > words.width():
        text = f"its error now: {error}"
    draw_text(painter, words, text, colours.ink)
    painter.fillRect(bar, colours.tint(colours.muted, 0.25))
    painter.fillRect(bar.adjusted(0, 0, (share - 1) * bar.width(), 0), colours.tint(colours.alarm, 0.8))
    notch = bar.left() + float(choice.chance) * bar.width()
    painter.setPen(surface.pen(colours.ink, 1.5))
    painter.drawLine(QLineF(notch, bar.top() - 0.2 * line, notch, bar.bottom() + 0.2 * line))
