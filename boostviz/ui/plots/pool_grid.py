"""A pool's main picture: the grid of classifiers by points, moving from round to round."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF, QHideEvent, QPainter

from boostviz.datasets.pools import classifier_names
from boostviz.document.view import REWEIGHT, VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.explain import pool
from boostviz.explain.frame import Frame
from boostviz.ui.intents import Drop, Intents
from boostviz.ui.motion import MOTION
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.pool_layout import PoolLayout
from boostviz.ui.plots.pool_scene import PoolScene, sides_of
from boostviz.ui.plots.story import Story, parts_between
from boostviz.ui.widgets import scaled_font

_TYPE = 1.1
_LINES_FOR_ALL_SIDES = 30  # A narrower grid has only this round's ε beside it.


class _Before(NamedTuple):
    frame: Frame
    widths: np.ndarray


class PoolGrid(Canvas):
    title = "The classifiers, and the points that each misses"

    def __init__(self, intents: Intents, brief: bool = False) -> None:
        super().__init__(intents)
        self._brief = brief
        self._even = False
        self._choosing = False
        self._hovered: int | None = None
        self._before: _Before | None = None
        self.easing = Story(self)
        self.easing.valueChanged.connect(self._move)
        self.easing.stateChanged.connect(self._move)

    def set_use(self, even: bool, choosing: bool) -> None:
        """Even columns hold still under the mouse. Whoever chooses needs the weights going into the round."""
        if (even, choosing) != (self._even, self._choosing):
            before = self._as_drawn()
            self._even = even
            self._choosing = choosing
            self._go_on_from(before)

    def set_hovered(self, classifier: int | None) -> None:
        if classifier != self._hovered:
            self._hovered = classifier
            self.update()

    def set_preview(self, learner: Learner | None) -> None:
        self.set_hovered(learner.feature if learner else None)

    def show_frame(self, frame: Frame) -> None:
        before = self._as_drawn()
        self._hovered = None
        super().show_frame(frame)
        self._go_on_from(before)

    def _as_drawn(self) -> _Before | None:
        return _Before(self.shown, self._widths(self.shown)) if self.shown else None

    def _go_on_from(self, before: _Before | None) -> None:
        hurried = self.easing.under_way
        self.easing.stop()
        self.update()
        frame = self.shown
        wanted = MOTION.enabled and self.isVisible() and not self.exporting
        if not (wanted and before and frame and len(before.widths) == len(frame.dataset.train)):
            return
        told = not (self._brief or hurried) and self.easing.tell(parts_between(before.frame, frame))
        if not told and not np.array_equal(before.widths, self._widths(frame)):
            self.easing.ease()
        if self.easing.under_way:
            self._before = before

    def _move(self) -> None:
        if not self.easing.under_way:
            self._before = None
        if VOTE in self.easing.parts:
            drop = self.easing.moment.drop
            chosen = pool.classifier_in(self.shown, self.shown.round) if self.shown else None
            if drop < 1 and chosen is not None:
                layout = self.places()
                row = layout.row(chosen).intersected(layout.cells)
                self.intents.drop(Drop(row.translated(self.mapToGlobal(QPointF())), drop))
            else:
                self.intents.drop(None)
        self.update()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.easing.stop()

    def _shows_new_weights(self, frame: Frame) -> bool:
        return frame.phase == REWEIGHT and not self._choosing

    def _widths(self, frame: Frame) -> np.ndarray:
        points = len(frame.dataset.train)
        if self._even:
            widths = np.full(points, 1 / points)
        else:
            widths = frame.weights_after if self._shows_new_weights(frame) else frame.weights_before
        if self._before is None:
            return widths
        return self._before.widths + (widths - self._before.widths) * self.easing.moment.growth

    def _metrics(self) -> QFontMetricsF:
        return QFontMetricsF(scaled_font(self.font(), 0.92 if self._brief else _TYPE))

    def _side_count(self) -> int:
        if self.exporting and self.shown and not self.shown.run:
            return 0
        return 1 if self._brief or self.width() < _LINES_FOR_ALL_SIDES * self._metrics().height() else 3

    def places(self) -> PoolLayout:
        assert self.shown
        names = classifier_names(self.shown.dataset)
        widths = self._widths(self.shown)
        return PoolLayout.fitted(
            self.size(), self._metrics(), names, widths, self._side_count(), not self._brief
        )

    def draw(self, painter: QPainter, frame: Frame) -> None:
        painter.setFont(scaled_font(self.font(), 0.92 if self._brief else _TYPE))
        moment = self.easing.moment
        scene = PoolScene(painter, self.places(), frame, moment, self._hovered)
        # While a step is being told, the numbers change only as their part of it comes.
        reweighed = self._shows_new_weights(frame) and not (
            REWEIGHT in self.easing.parts and moment.growth == 0
        )
        told = (
            frame
            if reweighed
            else replace(frame, phase=min(frame.phase, VOTE if moment.drop == 1 else VOTE - 1))
        )
        outcomes = pool.outcomes(told)
        scene.draw_bands()
        scene.draw_cells()
        scene.draw_names()
        scene.draw_head(pool.weights_after(frame) if reweighed else pool.weights_before(frame), reweighed)
        for position, side in enumerate(sides_of(told)[: self._side_count()]):
            if side:
                scene.draw_side(side, position)
        if frame.run:
            scene.draw_vote(outcomes)
        if not self._brief:
            scene.draw_key(outcomes)
