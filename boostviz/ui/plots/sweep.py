"""One feature's loss against its threshold, with the winner and its ties."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent

from boostviz.engine.learners.family import Stump
from boostviz.engine.learners.trees.candidates import Cuts, Sweep
from boostviz.explain.candidate_table import loss_name
from boostviz.explain.candidates import Search, as_learner, can_choose, search, searchable, stump_at
from boostviz.explain.frame import Frame
from boostviz.explain.plane import axis_of, plane_of
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.legend import Entry, line_entry, ring_entry
from boostviz.ui.plots.surface import Surface

NO_SEARCH = "Press Play to see how each learner is found"
_MOST_DOTS = 40


def sweep_colour(frame: Frame, sweep: Sweep) -> QColor:
    """That of the class above the cut."""
    k = frame.vote_class(int(sweep.sign > 0))
    return QColor(theme.current().ink) if not sweep.sign else theme.current().colour(-1 if k is None else k)


def _span(frame: Frame, best: float, worst: float) -> tuple[float, float]:
    """Of the vertical axis. Shares keep to round numbers, so that it seldom moves."""
    if not frame.has_residuals:
        return np.floor(best * 20) / 20, np.ceil(worst * 20 + 1e-9) / 20
    low, high = sorted((best, worst))
    return (low, high) if high - low > 1e-9 * abs(high) else (low, low + (abs(low) or 1))


def _best_name(frame: Frame) -> str:
    if frame.has_residuals:
        return "greatest" if frame.method.has_l2 else "least"
    return f"least {loss_name(frame)}"


class SweepChart(Chart):
    title = "Loss of each candidate cut"

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self.setMinimumSize(120, 80)
        self._legend_part = "all"
        self._found: tuple[Search, int] | None = None
        self._heights: dict[Sweep, np.ndarray] = {}
        self._cuts: Cuts | None = None
        self._places = np.zeros(0)  # of those cuts' thresholds

    def show_search(self, frame: Frame, found: Search, feature: int, legend_part: str) -> None:
        """Two charts share one legend: "lines" and "marks" are its halves."""
        self._found = (found, feature)
        self._legend_part = legend_part
        self.show_frame(frame)

    def draw(self, frame: Frame) -> None:
        if not searchable(frame) or not frame.learner:
            self._heights = {}
            self._found = None
            self._cuts = None
            self.show_nothing(NO_SEARCH)
            return
        own = plane_of(frame).x.index if frame.learner.feature is None else frame.learner.feature
        found, feature = self._found or (search(frame, [own]), own)
        axis = axis_of(frame.dataset, feature)
        left, right = axis.low - 0.12 * (axis.high - axis.low), axis.high + 0.07 * (axis.high - axis.low)
        sweeps = [sweep for sweep in found.sweeps if sweep.cuts.feature == feature and len(sweep.losses)]
        # A threshold outside the data, −∞ included, is drawn at the edge.
        edges = 0.985 * left + 0.015 * right, 0.015 * left + 0.985 * right
        if sweeps and sweeps[0].cuts is not self._cuts:
            self._cuts = sweeps[0].cuts
            self._places = np.clip(axis.position(self._cuts.thresholds), *edges)
        places = self._places
        self._heights = heights = {sweep: found.shown(sweep.losses) for sweep in sweeps}
        best, worst = found.shown(np.array([min(found.best, found.worst), found.worst])).tolist()
        low, high = _span(frame, best, worst)
        headroom = 0.12 if best > worst else 0.05  # The greatest gain has its ring at the top.
        self.set_window((left, right, low - 0.1 * (high - low), high + headroom * (high - low)))
        self.set_titles(f"cut of {axis.title}", loss_name(frame))
        categories = axis.feature.categories
        self.set_names(
            self.across, list(enumerate(categories or ())), -np.inf if categories is None else np.inf
        )
        learner = frame.learner
        accent = theme.current().accent

        def paint(surface: Surface) -> None:
            surface.rule(best, False, theme.current().muted, 1, Qt.PenStyle.DotLine)
            if learner.feature == feature and learner.threshold is not None:
                surface.rule(
                    float(np.clip(axis.position(np.array(learner.threshold)), *edges)), True, accent, 1.2
                )
            for sweep in sweeps:
                x = places[sweep.skipped :]
                colour = sweep_colour(frame, sweep)
                colour.setAlphaF(0.45 if sweep.missing_above is False else 1)
                if categories is None:
                    surface.curve(x, heights[sweep], colour, 1.5 if len(x) <= _MOST_DOTS else 1)
                if len(x) <= _MOST_DOTS:
                    for place, loss in zip(x, heights[sweep], strict=True):
                        surface.dot(place, loss, colour, 3)
                elif categories:
                    surface.dots(x, heights[sweep], colour, 2)
                for j in found.tied(sweep)[:_MOST_DOTS].tolist():
                    surface.dot(x[j], heights[sweep][j], accent, 6, hollow=True)

        self.front.set(paint)
        names = {sweep.sign: sweep for sweep in found.sweeps}
        entries = [
            line_entry(f"{frame.vote_name(int(sign > 0))} above", sweep_colour(frame, sweep))
            for sign, sweep in names.items()
            if sign
        ]
        if any(sweep.missing_above is False for sweep in sweeps):
            entries.append(line_entry("missing below", theme.current().line))
        least = line_entry(_best_name(frame), theme.current().muted, Qt.PenStyle.DotLine)
        marks = [ring_entry("best", accent), line_entry("chosen", accent), least]
        legend = {"all": entries + marks, "lines": entries or [Entry("")], "marks": marks}[self._legend_part]
        if self.differs("legend", (frame.dataset.classes, frame.booster, [entry.text for entry in legend])):
            self.set_legend(legend)

    def _stump_near(self, at: QPointF) -> Stump | None:
        x, y = self.plot_position(at)
        left, right, bottom, top = self.window_range
        nearest: list[tuple[float, Stump]] = []
        for sweep, heights in self._heights.items():
            places = self._places[sweep.skipped :]
            j = int(np.abs(places - x).argmin())
            distance = 4 * abs(places[j] - x) / (right - left) + abs(heights[j] - y) / (top - bottom)
            nearest.append((distance, stump_at(sweep, j)))
        return min(nearest, key=lambda pair: pair[0])[1] if nearest else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.shown and (stump := self._stump_near(event.position())):
            self.intents.preview(as_learner(self.shown, stump))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.shown and can_choose(self.shown) and (stump := self._stump_near(event.position())):
            self.intents.choose(stump)

    def leaveEvent(self, event: QEvent) -> None:
        self.intents.preview(None)
