"""The geometry of many lines or circles: where each crosses the others.

An outline is walked with its inside on the left: a line by distance, and a circle by angle from 0 to 2π.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

_TURN = 2 * np.pi
_ARCS = 16  # Curves of a sixteenth of a turn are off a true circle by under a ten-millionth of its radius.


class Crossings(NamedTuple):
    """What walks along some outlines meet of others. Column c of `at` and `turn` is about other c mod n."""

    inside: np.ndarray  # walks × others, at the start
    at: np.ndarray  # walks × crossings
    turn: np.ndarray  # +1 into the other, −1 out of it, 0 for neither


@dataclass(frozen=True, eq=False)
class Straight:
    """Each is the places (x, y) with cos·y − sin·x = offset. Inside, that is larger."""

    cos: np.ndarray
    sin: np.ndarray
    offset: np.ndarray

    @staticmethod
    def numbers(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Those of the lines through two points, all facing one way, and which were turned round for that."""
        direction = (second - first) / np.hypot(*(second - first))
        turned = np.where(direction[0], direction[0], direction[1]) < 0
        cos, sin = np.where(turned, -direction, direction)
        return np.array([cos, sin, cos * first[1] - sin * first[0]]), turned

    def __len__(self) -> int:
        return len(self.offset)

    def only(self, which: np.ndarray) -> "Straight":
        return Straight(self.cos[which], self.sin[which], self.offset[which])

    def depth(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """How far each place is inside each, as places × lines."""
        return self.cos * y[:, None] - self.sin * x[:, None] - self.offset

    def place(self, which: np.ndarray, at: np.ndarray) -> np.ndarray:
        cos, sin, offset = self.cos[which], self.sin[which], self.offset[which]
        return np.stack([at * cos - offset * sin, at * sin + offset * cos], axis=-1)

    def curves(self, which: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Pieces × their two ends × (x, y)."""
        return np.stack([self.place(which, start), self.place(which, end)], axis=1)

    def joints(self) -> np.ndarray:
        return np.zeros((len(self), 0))

    def meet(self, others: "Outlines") -> Crossings:
        cos, sin = self.cos[:, None], self.sin[:, None]
        if isinstance(others, Straight):
            depth = others.depth(-self.offset * self.sin, self.offset * self.cos)
            rise = others.cos * sin - others.sin * cos
            at = np.divide(-depth, rise, out=np.zeros(rise.shape), where=rise != 0)
            return Crossings(np.where(rise, rise < 0, depth >= 0), at, np.sign(rise))
        nearest = cos * others.x + sin * others.y
        half_chord = np.sqrt((others.radius**2 - self.depth(others.x, others.y).T ** 2).clip(min=0))
        return _in_and_out(np.zeros(nearest.shape, bool), nearest - half_chord, nearest + half_chord)


@dataclass(frozen=True, eq=False)
class Round:
    x: np.ndarray
    y: np.ndarray
    radius: np.ndarray

    @staticmethod
    def numbers(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Those of the circles around one point and through another. None is ever turned inside out."""
        return np.array([*first, np.hypot(*(second - first))]), np.zeros(first.shape[1], bool)

    def __len__(self) -> int:
        return len(self.radius)

    def only(self, which: np.ndarray) -> "Round":
        return Round(self.x[which], self.y[which], self.radius[which])

    def place(self, which: np.ndarray, at: np.ndarray) -> np.ndarray:
        radius = self.radius[which]
        return np.stack([self.x[which] + radius * np.cos(at), self.y[which] + radius * np.sin(at)], axis=-1)

    def curves(self, which: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Pieces × the four points of a Bézier curve × (x, y), which is how SVG and PDF hold an arc."""
        reach = (4 / 3 * np.tan((end - start) / 4) * self.radius[which])[:, None]
        first, last = self.place(which, start), self.place(which, end)
        leaving, arriving = (np.column_stack([-np.sin(at), np.cos(at)]) for at in (start, end))
        return np.stack([first, first + reach * leaving, last - reach * arriving, last], axis=1)

    def joints(self) -> np.ndarray:
        """Where a walk is cut even if nothing crosses it."""
        return np.tile(np.linspace(0, _TURN, _ARCS + 1), (len(self), 1))

    def meet(self, others: "Outlines") -> Crossings:
        """The walk is inside another where cos(angle − towards) is at least `least`."""
        radius = self.radius[:, None]
        if isinstance(others, Straight):
            towards = np.arctan2(others.cos, -others.sin)
            least = -others.depth(self.x, self.y) / radius
        else:
            across, up = others.x - self.x[:, None], others.y - self.y[:, None]
            apart = np.sqrt(across**2 + up**2)
            towards = np.arctan2(up, across)
            least = (radius**2 + apart**2 - others.radius**2) / np.maximum(2 * radius * apart, 1e-200)
        half = np.arccos(least.clip(-1, 1))
        enters = towards - half
        enters += _TURN * (enters < 0)
        leaves = enters + 2 * half
        wraps = leaves > _TURN
        return _in_and_out(wraps, enters, leaves - _TURN * wraps)


Outlines = Straight | Round


def _in_and_out(inside: np.ndarray, enters: np.ndarray, leaves: np.ndarray) -> Crossings:
    turn = np.tile(np.repeat([1.0, -1.0], inside.shape[1]), (len(inside), 1))
    return Crossings(inside, np.hstack([enters, leaves]), turn)
