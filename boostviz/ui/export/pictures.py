"""Lay a plot out off screen, and paint it as pixels or as vectors.

Any of this may run on a worker. Each piece that touches a widget or a font takes one turn of the window.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace

from PIL import Image
from PySide6.QtCore import QBuffer, QByteArray, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from boostviz.document.view import REWEIGHT
from boostviz.explain.frame import Frame
from boostviz.explain.wording import caption
from boostviz.ui import theme
from boostviz.ui.errands import held_in_window, in_window
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Plot
from boostviz.ui.plots.gallery import Gallery
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.resolution import density, screen_resolution
from boostviz.ui.widgets import scaled_font

Size = tuple[int, int]
MakePlot = Callable[[Intents], Plot]


@dataclass(frozen=True)
class Picture:
    """`size` is the layout's, in which type has its usual size. Output scales all of it to `pixels`."""

    size: Size
    pixels: Size
    paint: Callable[[QPainter], None]


def layout_size(size: Size, width: int = 760) -> Size:
    scale = math.sqrt(size[0] * size[1] * 1.5) / width
    return max(round(size[0] / scale), 130), max(round(size[1] / scale), 130)


def at_round(frame: Frame, round: int) -> Frame:
    return replace(frame, round=round, phase=REWEIGHT, view=replace(frame.view, phases=False))


@contextmanager
def _unseen(make_plot: MakePlot, size: Size) -> Iterator[Plot]:
    intents = Intents()
    plot = make_plot(intents)
    plot.exporting = True
    widget = plot.as_widget()
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.setUpdatesEnabled(False)  # Between two turns, Qt would paint it for nobody.
    widget.setMinimumSize(1, 1)
    widget.resize(*size)
    widget.show()
    try:
        yield plot
    finally:
        delete(widget)
        delete(intents)


def _prepare(plot: Plot, frame: Frame) -> None:
    """The passes over the rows, which the frame remembers for the painting."""
    if not frame.run:
        return
    if frame.dataset.image_shape:
        _ = frame.weights, frame.decided()
    if plot.is_slow(frame):
        plot.prepare(frame)


@contextmanager
def staged(make_plot: MakePlot, size: Size) -> Iterator[Callable[[QPainter, Frame], None]]:
    """A way to paint frames with a plot that is never on screen."""
    with held_in_window(_unseen(make_plot, size)) as plot:

        def paint(painter: QPainter, frame: Frame) -> None:
            if isinstance(plot, Gallery):  # It would outline the selected image.
                frame = replace(frame, view=frame.view.changed(selected=None))
            _prepare(plot, frame)
            in_window(lambda: plot.show_frame(frame))
            painter.save()
            in_window(lambda: plot.paint_to(painter))
            painter.restore()

        yield paint


def plot_picture(plot: MakePlot, frame: Frame, size: Size, pixels: Size) -> Picture:
    def paint(painter: QPainter) -> None:
        with staged(plot, size) as paint_frame:
            paint_frame(painter, frame)

    return Picture(size, pixels, paint)


def line_height() -> int:
    return in_window(lambda: QFontMetrics(QApplication.font()).height())


def caption_height() -> int:
    return round(1.9 * line_height())


def paint_captioned(
    painter: QPainter, paint_frame: Callable[[QPainter, Frame], None], frame: Frame, width: int, brief: bool
) -> None:
    text = caption(frame, brief)

    def write() -> None:
        painter.setFont(scaled_font(QApplication.font(), 1.05, bold=True))
        draw_text(painter, QRectF(6, 0, width - 12, caption_height()), text, theme.current().ink)

    in_window(write)
    painter.translate(0, caption_height())
    paint_frame(painter, frame)


def sheet_picture(plot: MakePlot, frames: list[Frame], cell: Size, pixels: Size) -> Picture:
    """The frames go in the grid in which pictures shaped like `cell` come out largest."""
    count = len(frames)
    size = layout_size(pixels, round(1.05 * math.sqrt(count * cell[0] * cell[1])))
    across = max(
        range(1, count + 1),
        key=lambda n: min(size[0] / n / cell[0], size[1] / math.ceil(count / n) / cell[1]),
    )
    width, height = size[0] // across, size[1] // math.ceil(count / across)

    def paint(painter: QPainter) -> None:
        with staged(plot, (width, height - caption_height())) as paint_frame:
            for k, frame in enumerate(frames):
                painter.save()
                painter.translate(k % across * width, k // across * height)
                paint_captioned(painter, paint_frame, frame, width, brief=True)
                painter.restore()

    return Picture(size, pixels, paint)


@contextmanager
def _image_painter(image: QImage) -> Iterator[QPainter]:
    with QPainter(image) as painter:
        yield painter


def _paint_with(opening: AbstractContextManager[QPainter], picture: Picture, size: Size) -> None:
    with held_in_window(opening) as painter:
        painter.fillRect(QRect(0, 0, *size), QColor(theme.current().paper))
        painter.scale(size[0] / picture.size[0], size[1] / picture.size[1])
        picture.paint(painter)


def as_image(picture: Picture, size: Size | None = None) -> QImage:
    size = size or picture.pixels
    image = QImage(*size, QImage.Format.Format_RGB32)
    _paint_with(_image_painter(image), picture, size)
    return image


def as_pillow(picture: Picture, size: Size | None = None) -> Image.Image:
    image = as_image(picture, size)
    return Image.frombytes("RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX")


@contextmanager
def _svg_painter(contents: QByteArray, size: Size) -> Iterator[QPainter]:
    buffer = QBuffer(contents)
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Qt's default version loses clipping.
    drawing.setOutputDevice(buffer)
    drawing.setResolution(screen_resolution())
    drawing.setSize(QSize(*size))
    drawing.setViewBox(QRect(0, 0, *size))
    drawing.setTitle("boostviz")
    with QPainter(drawing) as painter:
        yield painter


@contextmanager
def _pdf_painter(contents: QByteArray, size: Size) -> Iterator[QPainter]:
    buffer = QBuffer(contents)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(screen_resolution())
    inches = QSizeF(*size) / screen_resolution()
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        yield painter


def encoded(picture: Picture, suffix: str) -> bytes:
    contents = QByteArray()
    if suffix == ".png":
        as_image(picture).save(QBuffer(contents), "PNG")  # type: ignore[call-overload]
    else:
        vector_painter = _svg_painter if suffix == ".svg" else _pdf_painter
        # Type is sized in points, so a vector file must have the dots per inch that the layout had.
        scale = in_window(density)
        size = round(scale * picture.pixels[0]), round(scale * picture.pixels[1])
        _paint_with(vector_painter(contents, size), picture, size)
    return bytes(contents.data())
