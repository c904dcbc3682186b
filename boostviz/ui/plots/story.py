"""A step told as motion: which of a round's four parts play, and how far each has got."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QVariantAnimation

from boostviz.document.view import MISTAKES, REWEIGHT, SEARCH, VOTE
from boostviz.explain.frame import Frame
from boostviz.ui.motion import MOTION

_SECONDS = {SEARCH: 0.42, MISTAKES: 0.3, VOTE: 0.55, REWEIGHT: 0.38}
_PHASE_SECONDS = 0.6  # of a part that plays alone
_EASING_SECONDS = 0.26
_SHORTEST_PART = 0.17  # a quicker one is a flicker
_SHORTEST_EASING = 0.06
_SHARE_OF_STEP = 0.88  # the end state is seen for a moment before Play moves on


@dataclass(frozen=True)
class Moment:
    """How far each thing has got, from 0 to 1. The defaults are the picture at rest."""

    search: float = 1.0
    misses: float = 1.0
    drop: float = 1.0
    regions: float = 1.0
    growth: float = 1.0
    glow: float = 0.0  # around the misses


def parts_between(before: Frame, after: Frame) -> tuple[int, ...]:
    """The phases that one step forward passes through. Any other change has none."""
    if before.document is not after.document or before.view != after.view or after.learner is None:
        return ()
    next_round = after.round == before.round + 1 and before.phase == REWEIGHT
    if not after.view.phases:
        return tuple(_SECONDS) if next_round else ()
    next_phase = after.round == before.round and after.phase == before.phase + 1
    return (after.phase,) if next_phase or (next_round and after.phase == SEARCH) else ()


def between(first: np.ndarray, last: np.ndarray, progress: float) -> np.ndarray:
    if progress in (0, 1):
        return last if progress else first
    return first + (last - first) * progress


def _smooth(progress: float) -> float:
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)


def _within_a_step(seconds: float) -> float:
    return seconds if MOTION.step_seconds is None else min(seconds, _SHARE_OF_STEP * MOTION.step_seconds)


class Story(QVariantAnimation):
    """With no parts, the markers just ease to their new sizes."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, startValue=0.0, endValue=1.0)
        self.parts: tuple[int, ...] = ()

    @property
    def under_way(self) -> bool:
        return self.state() != QVariantAnimation.State.Stopped

    def tell(self, parts: tuple[int, ...]) -> bool:
        """Start, if there is time for these parts."""
        seconds = _within_a_step(sum(_SECONDS.values()) if len(parts) > 1 else _PHASE_SECONDS)
        if not parts or seconds < _SHORTEST_PART * len(parts):
            return False
        self._begin(parts, seconds)
        return True

    def ease(self) -> None:
        if (seconds := _within_a_step(_EASING_SECONDS)) >= _SHORTEST_EASING:
            self._begin((), seconds)

    def _begin(self, parts: tuple[int, ...], seconds: float) -> None:
        self.parts = parts
        self.setDuration(round(1000 * seconds))
        self.start()

    @property
    def moment(self) -> Moment:
        if not self.under_way:
            return Moment()
        progress = self.currentTime() / self.duration()
        if not self.parts:
            return Moment(growth=1 - (1 - progress) ** 3)
        clock = progress * sum(_SECONDS[part] for part in self.parts)
        done = dict.fromkeys(_SECONDS, 1.0)
        for part in self.parts:
            done[part] = clock / _SECONDS[part]
            clock -= _SECONDS[part]
        search, misses, drop, growth = map(_smooth, done.values())
        # The vote changes as the learner lands in it.
        regions = _smooth(2 * done[VOTE] - 1 if VOTE in self.parts else 2 * progress)
        if len(self.parts) > 1:  # The points that light up stay lit until they have grown.
            glow = misses * (1 - growth)
        elif self.parts[0] in (MISTAKES, REWEIGHT):
            glow = _smooth(2 * min(progress, 1 - progress))
        else:
            glow = 0.0
        return Moment(search, misses, drop, regions, growth, glow)
