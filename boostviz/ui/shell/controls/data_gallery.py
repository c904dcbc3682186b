"""The built-in point sets as named pictures, in groups."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from boostviz.datasets import examples
from boostviz.datasets.generators import SHAPES, Generator
from boostviz.document.catalogue import POINT_SETS, TYPED, built_in
from boostviz.document.exercises import EXERCISES, credit_line
from boostviz.ui import theme
from boostviz.ui.icons import set_icon
from boostviz.ui.plots.ramps import Ramp
from boostviz.ui.widgets import column, holder, label, row, scaled_font, tool

_ROWS = 2  # of each group, which grows sideways: a small screen has more width to spare than height
_PICTURE = 120  # pixels drawn, for screens of any density
_PICTURED_POINTS = 220


def _centred(values: np.ndarray) -> list[float]:
    """From −½ to ½."""
    return ((values - (values.min() + values.max()) / 2) / (np.ptp(values) or 1)).tolist()


def _pool_picture(misses: np.ndarray) -> QIcon:
    side = _PICTURE / max(misses.shape)
    top, left = ((_PICTURE - side * count) / 2 for count in misses.shape)
    pixmap = QPixmap(_PICTURE, _PICTURE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        for (r, c), missed in np.ndenumerate(misses):
            colour = theme.LIGHT.tint(theme.LIGHT.alarm, 0.75) if missed else QColor(theme.LIGHT.line)
            painter.fillRect(QRectF(left + c * side, top + r * side, side - 3, side - 3), colour)
    return QIcon(pixmap)


@cache
def _picture(name: str) -> QIcon:
    dataset = Generator(name, _PICTURED_POINTS).dataset() if name in SHAPES else built_in(name).dataset
    if dataset.is_pool:
        return _pool_picture(dataset.train.columns)
    rows = dataset.train
    across, up = dataset.telling_features()
    heights = rows.columns[up] if len(rows.columns) > 1 else np.zeros(len(rows))
    if not dataset.has_numbers:
        colours = [theme.LIGHT.colour(k) for k in rows.labels.tolist()]
    else:
        ramp = Ramp.sequential(rows.labels.min(), rows.labels.max())
        colours = [QColor.fromRgb(rgb) for rgb in ramp.colours(rows.labels).tolist()]
        if len(rows.columns) == 1:
            heights = rows.labels
    radius = _PICTURE / (34 if len(rows) > 10 else 20)
    span = _PICTURE - 2 * radius
    pixmap = QPixmap(_PICTURE, _PICTURE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for x, y, colour in zip(_centred(rows.columns[across]), _centred(heights), colours, strict=True):
            painter.setBrush(colour)
            painter.drawEllipse(QPointF(_PICTURE / 2 + span * x, _PICTURE / 2 - span * y), radius, radius)
    return QIcon(pixmap)


def _two_lines(title: str) -> str:
    """A long title is broken at the space nearest to its middle. All tiles are two lines high."""
    spaces = [at for at, letter in enumerate(title) if letter == " "]
    if len(title) < 12 or not spaces:
        return f"{title}\n"
    at = min(spaces, key=lambda at: abs(at - len(title) / 2))
    return f"{title[:at]}\n{title[at + 1 :]}"


class DataGallery(QWidget):
    def __init__(self, pick: Callable[[str], None], open_file: Callable[[], None]) -> None:
        super().__init__()
        self._tiles = {
            name: self._tile(title, partial(pick, name), credit_line(name))
            for name, title in POINT_SETS.items()
        }
        self._unpictured = [*SHAPES, *EXERCISES, *examples.TABLES, "empty-pool"]
        for tile in self._tiles.values():
            tile.setCheckable(True)
        own_table = self._tile("Open a table…", open_file, "CSV, TSV, text or Excel")
        set_icon(self._tiles[TYPED], "keyboard")
        set_icon(own_table, "table")
        set_icon(self._tiles["empty"], "edit")
        shapes = self._group("Shapes", [self._tiles[name] for name in SHAPES if SHAPES[name].classes])
        numbers = self._group(
            "Numbers to fit", [self._tiles[name] for name in SHAPES if not SHAPES[name].classes]
        )
        exercises = self._group("Textbook exercises", [self._tiles[name] for name in EXERCISES])
        tables = self._group("Real tables", [self._tiles[name] for name in examples.TABLES])
        own = self._group(
            "Your own", [own_table, self._tiles["empty"], self._tiles[TYPED], self._tiles["empty-pool"]]
        )
        lines = column()
        for groups in ((shapes, numbers), (exercises, tables, own)):
            lines.addWidget(holder(row(*map(holder, groups), None, spacing=14)))
        self.setLayout(lines)

    def _tile(self, title: str, action: Callable[[], None], tip: str = "") -> QToolButton:
        line = self.fontMetrics().height()
        tile = tool(title.rstrip("…"), action, tip=tip)
        tile.setObjectName("tile")
        tile.setText(_two_lines(title))
        tile.setFont(scaled_font(self.font(), 0.85))
        tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tile.setIconSize(QSize(line, line) * 2.5)
        tile.setFixedSize(round(5.35 * line), round(5.1 * line))
        return tile

    def _group(self, title: str, tiles: Sequence[QToolButton]) -> QGridLayout:
        columns = math.ceil(len(tiles) / _ROWS)
        grid = QGridLayout()
        grid.setSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(label(title, "heading"), 0, 0, 1, -1)
        for position, tile in enumerate(tiles):
            grid.addWidget(tile, 1 + position // columns, position % columns)
        return grid

    def select(self, name: str | None) -> None:
        for own_name, tile in self._tiles.items():
            tile.setChecked(own_name == name)

    def showEvent(self, _event: QShowEvent) -> None:
        self._draw_next()

    def _draw_next(self) -> None:
        """Neither the launch nor the gallery's opening waits for the pictures."""
        if self._unpictured:
            name = self._unpictured.pop(0)
            self._tiles[name].setIcon(_picture(name))
            QTimer.singleShot(0, self, self._draw_next)
