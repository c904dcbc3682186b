"""Give each plot the shape that its content fills."""

import math

from PIL import Image, ImageChops
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from shiboken6 import delete

from boostviz.explain.frame import Frame
from boostviz.ui import theme
from boostviz.ui.errands import in_window
from boostviz.ui.export.pictures import (
    MakePlot,
    Picture,
    Size,
    as_pillow,
    layout_size,
    line_height,
    plot_picture,
    sheet_picture,
)
from boostviz.ui.intents import Intents
from boostviz.ui.plots.boosters import AttentionMaps
from boostviz.ui.plots.chart import Canvas
from boostviz.ui.plots.features import ImportanceBars
from boostviz.ui.plots.gallery import Gallery
from boostviz.ui.plots.learners import TreeDiagram
from boostviz.ui.plots.ranking import PrecisionChart, RocChart
from boostviz.ui.plots.strip import VoteStrip

_USUAL_SIZE = (1200, 800)
_NATURAL_SIZES: dict[MakePlot, Size] = {
    AttentionMaps: (1200, 600),
    ImportanceBars: (900, 900),
    RocChart: (900, 900),
    PrecisionChart: (900, 900),
    VoteStrip: (2400, 240),
}
_LEAST_WIDTH = 1000  # of a trimmed picture, so that a small one is still sharp on a slide
_MARGIN = 12  # Viewers of SVG set type a little wider than Qt does.


def natural_size(plot: MakePlot) -> Size:
    return _NATURAL_SIZES.get(plot, _USUAL_SIZE)


def whole_gallery_rows(frame: Frame, room: Size) -> Size:
    """The gallery would cut through its last row of images."""

    def measure() -> tuple[int, int]:
        gallery = Gallery(Intents())
        gallery.resize(*room)
        gallery.show_frame(frame)
        heights = gallery.top, gallery.grid.height
        delete(gallery)
        return heights

    top, row = in_window(measure)
    return room[0], top + max((room[1] - top) // row, 1) * row


def _layout(plot: MakePlot, frame: Frame, room: Size) -> Size:
    if plot is Gallery:
        return whole_gallery_rows(frame, room)
    if plot is TreeDiagram and frame.learner:  # With more room it only spreads out.
        leaves = frame.learner.leaves
        levels = frame.learner.level(max(leaves)) + 1
        return 11 * line_height() * max(levels, 2), line_height() * (2 * len(leaves) + 1) + 4
    return room


def _inked(picture: Picture) -> QRect:
    """The part of the layout that is not blank paper."""
    image = as_pillow(picture, picture.size)
    paper = Image.new("RGB", picture.size, theme.current().paper)
    left, top, right, bottom = ImageChops.difference(image, paper).getbbox() or (0, 0, *picture.size)
    return QRect(left, top, right - left, bottom - top)


def _trimmed(picture: Picture, size: Size | None) -> Picture:
    """Without its blank margins. In a size of another shape it is as large as fits, and centred."""
    part = _inked(picture).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    scale = max(math.ceil(_LEAST_WIDTH / part.width()), 2)
    size = size or (scale * part.width(), scale * part.height())
    room = QSize(*size).scaled(part.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)

    def paint(painter: QPainter) -> None:
        painter.translate((room.width() - part.width()) // 2, (room.height() - part.height()) // 2)
        painter.translate(-part.topLeft())
        painter.setClipRect(QRect(0, 0, *picture.size))
        picture.paint(painter)

    return Picture((room.width(), room.height()), size, paint)


def still(plot: MakePlot, frame: Frame, size: Size | None) -> Picture:
    """A chart fills any size. A canvas takes only the room that it needs."""
    pixels = size or natural_size(plot)
    picture = plot_picture(plot, frame, _layout(plot, frame, layout_size(pixels)), pixels)
    if isinstance(plot, type) and issubclass(plot, Canvas):
        return _trimmed(picture, size)
    return picture


def sheet(plot: MakePlot, frames: list[Frame], size: Size | None) -> Picture:
    """Its natural shape is a grid with few empty cells."""
    count = len(frames)
    width, height = cell = (760, 400) if plot is AttentionMaps else (400, 400)
    balanced = math.sqrt(1.5 * count * height / width)
    across = min(range(1, count + 1), key=lambda n: -count % n + abs(n - balanced))
    return sheet_picture(plot, frames, cell, size or (width * across, height * math.ceil(count / across)))
