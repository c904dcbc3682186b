"""Colour scales for numbers, safe for the colour-blind, and their keys."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_text

_LEVELS = 65  # odd, so that 0 has a colour of its own
_VIRIDIS = ("#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30", "#fde725")


@lru_cache(maxsize=8)
def _through(stops: tuple[str, ...]) -> tuple[int, ...]:
    given = np.array([(colour.red(), colour.green(), colour.blue()) for colour in map(QColor, stops)])
    places = np.linspace(0, len(stops) - 1, _LEVELS)
    channels = [
        np.interp(places, np.arange(len(stops)), each).round().astype(int).tolist() for each in given.T
    ]
    return tuple(QColor(*rgb).rgb() for rgb in zip(*channels, strict=True))


@dataclass(frozen=True)
class Ramp:
    palette: tuple[int, ...]
    low: float
    high: float

    @classmethod
    def sequential(cls, low: float, high: float) -> "Ramp":
        return cls(_through(_VIRIDIS), low, high)

    @classmethod
    def diverging(cls, reach: float) -> "Ramp":
        """In the colours of the classes −1 and +1, which pull a score the same ways."""
        colours = theme.current()
        down, up = colours.classes[:2]
        middle = colours.tint(colours.muted, 0.06).name()
        # Most residuals are far smaller than the largest, so colour comes early.
        pale_down, pale_up = (colours.tint(end, 0.72).name() for end in (down, up))
        return cls(_through((down, pale_down, middle, pale_up, up)), -reach, reach)

    def levels(self, values: np.ndarray) -> np.ndarray:
        scaled = (values - self.low) * (_LEVELS / (self.high - self.low))
        return np.clip(scaled, 0, _LEVELS - 1, out=scaled).astype(np.uint8)

    def colours(self, values: np.ndarray) -> np.ndarray:
        return np.array(self.palette, np.uint32)[self.levels(values)]

    def draw_key(self, painter: QPainter, room: QRectF, ends: tuple[str, str]) -> float:
        """At the right of `room`, between its ends' texts. Returns where it starts."""
        metrics = painter.fontMetrics()
        line = metrics.height()
        low, high = (metrics.horizontalAdvance(text) + 4 for text in ends)
        length = min(6 * line, room.width() / 5)
        bar = QRectF(room.right() - high - length, room.center().y() - 0.3 * line, length, 0.6 * line)
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        for level in range(0, _LEVELS, 8):
            gradient.setColorAt(level / (_LEVELS - 1), QColor.fromRgb(self.palette[level]))
        painter.fillRect(bar, gradient)
        muted = theme.current().muted
        draw_text(
            painter,
            QRectF(bar.left() - low, room.top(), low, room.height()),
            ends[0],
            muted,
            Qt.AlignmentFlag.AlignLeft,
        )
        draw_text(
            painter,
            QRectF(bar.right(), room.top(), high, room.height()),
            ends[1],
            muted,
            Qt.AlignmentFlag.AlignRight,
        )
        return bar.left() - low
