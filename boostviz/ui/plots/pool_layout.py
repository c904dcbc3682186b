"""Where the parts of a pool's grid lie, in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetricsF

# In lines of text.
_TALLEST_ROW = 3.2
_LEAST_PITCH = 0.8
_HEAD = 3.6
_FOOT = 2.9
_KEY = 1.5
_MOST_NAMES_SHARE = 0.24


class Spot(NamedTuple):
    """A cell has both. Beside the cells there is only a classifier, and above or below them only a point."""

    classifier: int | None = None
    point: int | None = None


@dataclass(frozen=True, eq=False)
class PoolLayout:
    size: QSize
    line: float
    cells: QRectF
    classifiers: int
    edges: np.ndarray  # of the points' columns
    side: float  # the width of each column of numbers beside the cells

    @classmethod
    def fitted(
        cls, size: QSize, metrics: QFontMetricsF, names: list[str], widths: np.ndarray, sides: int, key: bool
    ) -> "PoolLayout":
        """`widths` are the columns' shares, and `sides` is how many columns of numbers need room."""
        line = metrics.height()
        longest = max(map(metrics.horizontalAdvance, names)) + 1.9 * line
        left = max(min(longest, _MOST_NAMES_SHARE * size.width()), metrics.horizontalAdvance("weight") + line)
        side = metrics.horizontalAdvance("0000/0000")
        room = max(size.height() - line * (_HEAD + _FOOT + (_KEY if key else 0)), line)
        height = min(room, _TALLEST_ROW * line * len(names))
        width = max(size.width() - left - sides * side - line / 2, line)
        cells = QRectF(left, _HEAD * line + (room - height) / 2, width, height)
        return cls(size, line, cells, len(names), left + width * np.append(0, np.cumsum(widths)), side)

    @property
    def pitch(self) -> float:
        return self.cells.height() / self.classifiers

    @property
    def head(self) -> QRectF:
        return QRectF(0, self.cells.top() - _HEAD * self.line, self.size.width(), _HEAD * self.line)

    @property
    def foot(self) -> QRectF:
        return QRectF(0, self.cells.bottom(), self.size.width(), _FOOT * self.line)

    @property
    def key(self) -> QRectF:
        return QRectF(self.line / 2, self.foot.bottom(), self.size.width() - self.line, _KEY * self.line)

    def row(self, classifier: int) -> QRectF:
        return QRectF(0, self.cells.top() + classifier * self.pitch, self.size.width(), self.pitch)

    @property
    def is_crowded(self) -> bool:
        """Whether the rows are too close for text."""
        return self.pitch < _LEAST_PITCH * self.line

    def band(self, classifier: int) -> QRectF:
        """What highlights a row. In a crowd it would strike through the row's text."""
        row = self.row(classifier)
        return row.intersected(self.cells) if self.is_crowded else row.adjusted(1, 0, -1, 0)

    def text_line(self, band: QRectF, lines_down: float) -> QRectF:
        return QRectF(0, band.top() + lines_down * self.line, band.width(), self.line)

    def at_point(self, band: QRectF, point: int) -> QRectF:
        left, right = self.edges[point : point + 2].tolist()
        return QRectF(left, band.top(), right - left, band.height())

    def at_names(self, band: QRectF) -> QRectF:
        return QRectF(self.line / 4, band.top(), self.cells.left() - 0.75 * self.line, band.height())

    def at_side(self, band: QRectF, position: int) -> QRectF:
        left = self.cells.right() + self.line / 4 + position * self.side
        return QRectF(left, band.top(), self.side, band.height())

    def box(self, spot: Spot) -> QRectF:
        """Of a cell, or of a name."""
        band = self.text_line(self.head, 0.2) if spot.classifier is None else self.row(spot.classifier)
        return self.at_names(band) if spot.point is None else self.at_point(band, spot.point)

    def spot(self, at: QPointF) -> Spot:
        if not self.head.top() <= at.y() <= self.foot.bottom():
            return Spot()
        classifier = int((at.y() - self.cells.top()) // self.pitch)
        point = int(np.searchsorted(self.edges, at.x(), "right")) - 1
        return Spot(
            classifier if 0 <= classifier < self.classifiers else None,
            point if 0 <= point < len(self.edges) - 1 else None,
        )
