"""Charts over the rounds, each with a cursor that can be dragged."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QMouseEvent

from boostviz.explain.analysis import row_history
from boostviz.explain.frame import Frame
from boostviz.explain.images import shown_rows, shows_test
from boostviz.explain.wording import number, percent, settings_summary
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.legend import Entry, line_entry, ring_entry
from boostviz.ui.plots.surface import Surface


@dataclass(frozen=True, eq=False)
class Curve:
    name: str
    values: np.ndarray  # one per round, from `first`
    colour: QColor | str
    style: Qt.PenStyle = Qt.PenStyle.SolidLine
    first: int = 1
    sets_scale: bool = True

    def at(self, round: int) -> float | None:
        """A run that ended early keeps its last value."""
        return (
            float(self.values[min(round - self.first, len(self.values) - 1)])
            if round >= self.first and len(self.values)
            else None
        )


class RoundChart(Chart):
    percentages = False
    nothing = "No rounds yet"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.across.whole, self.up.percent = True, self.percentages
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._curves: list[Curve] = []

    def curves(self, frame: Frame) -> list[Curve]:
        raise NotImplementedError

    def source(self, frame: Frame) -> object:
        """What the curves depend on."""
        return frame.run, frame.booster, frame.scale

    def extras(self, frame: Frame) -> list[Entry]:
        return []

    def decorate(self, surface: Surface, frame: Frame) -> None:
        """Draw more on the layer that stays."""

    def cursor_round(self, frame: Frame) -> int:
        return frame.voted

    def draw(self, frame: Frame) -> None:
        self.set_titles("round" if self.exporting else "")  # On screen, the transport bar says so.
        if self.differs("back", self.source(frame)):
            self._curves = self.curves(frame)
            self._lay_out(frame)
        if not self._curves:
            self.show_nothing(self.nothing)
            return
        round, curves = self.cursor_round(frame), self._curves

        def cursor(surface: Surface) -> None:
            surface.rule(round, True, theme.current().accent, 1.5)
            for curve in curves:
                if curve.sets_scale and (value := curve.at(round)) is not None:
                    surface.dot(min(round, curve.first + len(curve.values) - 1), value, curve.colour)

        self.front.set(cursor)
        self.set_legend([self._entry(curve, round) for curve in curves if curve.name] + self.extras(frame))

    def _entry(self, curve: Curve, round: int) -> Entry:
        value = curve.at(round)
        shown = "" if value is None else percent(value) if self.percentages else number(value)
        return line_entry(f"{curve.name} {shown}", curve.colour, curve.style)

    def _lay_out(self, frame: Frame) -> None:
        curves = self._curves = [curve for curve in self._curves if len(curve.values)]
        if not curves:
            return
        values = np.concatenate([[0], *(curve.values for curve in curves if curve.sets_scale)])
        low, high = float(values.min()), max(float(values.max()), 0.02)
        last = max(max(curve.first + len(curve.values) - 1 for curve in curves), 1)
        last = frame.document.settings.rounds if frame.run and frame.run.stopped is None else last
        high = self.ceiling(high)
        self.set_window((-0.02 * last, 1.02 * last, low - 0.05 * (high - low), high + 0.08 * (high - low)))

        def lines(surface: Surface) -> None:
            surface.rule(0, False, theme.current().line)
            for curve in reversed(curves):
                x = np.arange(len(curve.values)) + curve.first
                surface.curve(x, curve.values, curve.colour, 2 if len(curves) < 9 else 1.2, curve.style)
            self.decorate(surface, frame)

        self.back.set(lines)

    def ceiling(self, highest: float) -> float:
        return highest

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._curves:
            self.intents.go.emit(max(round(self.plot_position(event.position())[0]), 0))


class ErrorChart(RoundChart):
    title = "Training and test error"
    percentages = True

    def curves(self, frame: Frame) -> list[Curve]:
        run, colours = frame.run, theme.current()
        if not run or not run.rounds:
            return []
        curves = [Curve("training error", run.train.errors[1:], colours.ink)]
        if run.test:
            curves.append(Curve("test", run.test.errors[1:], colours.test))
        if run.bound is not None:
            curves.append(
                Curve("bound ∏Z", run.bound, colours.muted, Qt.PenStyle.DashLine, 0, sets_scale=False)
            )
        return curves

    def ceiling(self, highest: float) -> float:
        """High enough to show where the bound ends, or all of it in a short run."""
        bound = self.shown.run.bound if self.shown and self.shown.run else None
        if bound is None:
            return highest
        return 1.0 if len(bound) <= 11 else min(max(highest, 1.5 * float(bound[-1])), 1.0)

    def _best(self, frame: Frame) -> tuple[int, float] | None:
        if not frame.run or not frame.run.test:
            return None
        errors = frame.run.test.errors[1:]
        return int(errors.argmin()) + 1, float(errors.min())

    def decorate(self, surface: Surface, frame: Frame) -> None:
        if best := self._best(frame):
            surface.dot(*best, theme.current().test, 5, hollow=True)

    def extras(self, frame: Frame) -> list[Entry]:
        best = self._best(frame)
        return [ring_entry(f"best test at round {best[0]:,}", theme.current().test)] if best else []


class VoteChart(RoundChart):
    title = "ε and α of each round"

    def curves(self, frame: Frame) -> list[Curve]:
        if not frame.run:
            return []
        numbers, colours = (
            frame.model.numbers[: frame.model.lengths[frame.booster], frame.booster],
            theme.current(),
        )
        size = "vote α" if frame.document.settings.discrete else "largest leaf value"
        return [
            Curve("weighted error ε", numbers[:, 0], colours.ink),
            Curve(size, frame.scale * numbers[:, 1], colours.accent),
        ]

    def cursor_round(self, frame: Frame) -> int:
        return frame.round


class HistoryChart(RoundChart):
    title = "The selected point's weight"
    nothing = "Click a point to follow it"
    part, name = 0, "weight ÷ mean"

    def source(self, frame: Frame) -> object:
        return frame.run, frame.booster, frame.selected

    def curves(self, frame: Frame) -> list[Curve]:
        if not frame.run or frame.selected is None:
            return []
        return [Curve(self.name, row_history(frame, frame.selected)[self.part], theme.current().ink, first=0)]


class MarginHistoryChart(HistoryChart):
    title = "The selected point's margin"
    part, name = 1, "margin"


class ClassErrorChart(RoundChart):
    title = "Error of each class"
    percentages = True

    def source(self, frame: Frame) -> object:
        return frame.run, shows_test(frame)

    def curves(self, frame: Frame) -> list[Curve]:
        if not frame.run:
            return []
        counts = np.bincount(shown_rows(frame).labels, minlength=frame.model.classes)
        errors = frame.rows(shows_test(frame)).mistakes[1:] / np.maximum(counts, 1)
        return [
            Curve(f"{frame.class_name(k)}:", errors[:, k], theme.current().colour(k))
            for k in range(len(counts))
        ]

    def ceiling(self, highest: float) -> float:
        """The first rounds' errors would flatten all later ones."""
        later = max(float(curve.values[len(curve.values) // 10 :].max()) for curve in self._curves)
        return min(highest, max(1.5 * later, 0.05))


class ComparisonChart(RoundChart):
    title = "Errors of the compared settings"
    percentages = True

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self._frames: list[Frame] = []

    def show_frames(self, frames: list[Frame]) -> None:
        self._frames = frames
        self.show_frame(max(frames, key=lambda frame: frame.document.settings.rounds))

    def source(self, frame: Frame) -> object:
        return [each.run for each in self._frames]

    def cursor_round(self, frame: Frame) -> int:
        return max(each.voted for each in self._frames)

    def curves(self, frame: Frame) -> list[Curve]:
        curves = []
        for k, each in enumerate(self._frames):
            if run := each.run:
                colour, dotted = setting_colour(k), Qt.PenStyle.DotLine
                if run.test:
                    curves.append(Curve(f"{'ABCD'[k]} test", run.test.errors[1:], colour))
                curves.append(Curve(f"{'ABCD'[k]} training", run.train.errors[1:], colour, dotted))
        return curves

    def extras(self, frame: Frame) -> list[Entry]:
        """On screen the cards above say what the letters stand for."""
        if not self.exporting:
            return []
        classes, named = len(frame.dataset.classes), zip("ABCD", self._frames, strict=False)
        return [
            Entry(f"{letter}: {settings_summary(each.document.settings, classes)}") for letter, each in named
        ]


def setting_colour(k: int) -> QColor:
    colours = theme.current()
    return QColor((colours.ink, colours.test, colours.classes[2], colours.accent)[k])
