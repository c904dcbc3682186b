"""Which round is on screen. How far training has got is a separate matter, which sessions report here."""

import sys

from PySide6.QtCore import QObject, QTimer, Signal

from boostviz.document.view import PHASES, REWEIGHT
from boostviz.ui.motion import MOTION

END = sys.maxsize  # follow the rounds as they arrive
SPEEDS = (0.5, 1, 2, 5, 10, 30, 100)  # steps a second
_MOST_TICKS = 33


class Playhead(QObject):
    moved = Signal()  # the round or phase
    changed = Signal()  # anything that the transport bar shows

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.wanted = 0  # kept while a new run is still shorter, so that refitting stays on the round
        self.phases = False
        self.speed: float = 2
        self._phase = REWEIGHT
        self._reach: dict[object, tuple[int, bool]] = {}
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)

    @property
    def last(self) -> int:
        return max((rounds for rounds, _ in self._reach.values()), default=0)

    @property
    def growing(self) -> bool:
        return any(growing for _, growing in self._reach.values())

    @property
    def round(self) -> int:
        return min(self.wanted, self.last)

    @property
    def phase(self) -> int:
        return self._phase if self.phases and self.round else REWEIGHT

    @property
    def at_end(self) -> bool:
        return self.round == self.last and self.phase == REWEIGHT

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_reach(self, source: object, rounds: int, growing: bool) -> None:
        self._reach[source] = rounds, growing
        if self.wanted == END and not self.growing:
            self.wanted = self.last

    def forget(self, source: object) -> None:
        self._reach.pop(source, None)

    def place(self, round: int, phase: int = REWEIGHT) -> None:
        """Set the position without telling anyone, ahead of a change that will."""
        self.wanted = round
        self._phase = phase

    def go(self, round: int, phase: int = REWEIGHT) -> None:
        self.place(END if round == END and self.growing else min(max(round, 0), self.last), phase)
        self.moved.emit()
        self.changed.emit()

    def jump(self, round: int) -> None:
        self.pause()
        self.go(round)

    def step(self, by: int) -> None:
        per_round = len(PHASES) if self.phases else 1
        now = per_round * self.round - (REWEIGHT - self.phase)
        then = min(max(now + by, 0), per_round * self.last)
        self.go(-(-then // per_round), REWEIGHT - -then % per_round)

    def nudge(self, by: int) -> None:
        self.pause()
        # Before the first rounds have come, the key must not be lost.
        if self.growing and not self.last:
            self.place(min(max(self.wanted + by, 0), END))
        else:
            self.step(by)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._timer.setInterval(round(1000 / min(speed, _MOST_TICKS)))
        if self.playing:
            MOTION.step_seconds = 1 / speed

    def pause(self) -> None:
        if self.playing:
            MOTION.step_seconds = None
        self._timer.stop()
        self.changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        elif self.last or self.growing:
            self._timer.start()
            self.set_speed(self.speed)
            if self.at_end and not self.growing:
                self.go(0)
            else:
                self._tick()

    def _tick(self) -> None:
        self.step(max(round(self.speed / _MOST_TICKS), 1))
        if self.at_end and not self.growing:
            self.pause()
