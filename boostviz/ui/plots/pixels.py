"""Paint small images, and maps over them, with hard pixel edges."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from boostviz.explain.images import Box
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import pen


def fit_box(box: QRectF, shape: tuple[int, ...]) -> QRectF:
    scale = min(box.width() / shape[1], box.height() / shape[0])
    fitted = QRectF(0, 0, scale * shape[1], scale * shape[0])
    fitted.moveCenter(box.center())
    return fitted


def draw_rgb(painter: QPainter, box: QRectF, rgb: np.ndarray) -> None:
    """`rgb` is height × width × 3, from 0 to 255."""
    # Enlarged here, since viewers of PDF and SVG would blur the few pixels.
    vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
    zoom = max(int(2 * box.width() / rgb.shape[1]), 1) if vector else 1
    pixels = np.ascontiguousarray(np.clip(rgb, 0, 255).astype(np.uint8).repeat(zoom, 0).repeat(zoom, 1))
    height, width = pixels.shape[:2]
    painter.drawImage(box, QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy())


def grey_rgb(grey: np.ndarray) -> np.ndarray:
    return np.repeat(255 * grey[..., None], 3, axis=-1)


def rgb_of(colour: QColor | str) -> np.ndarray:
    return np.array(QColor(colour).getRgb()[:3], float)  # type: ignore[index]


def signed_rgb(values: np.ndarray, under: np.ndarray | None = None) -> np.ndarray:
    """Positive values in the positive class's colour and negative ones in the other's, over paper
    or an image.
    """
    colours = theme.current()
    base = rgb_of(colours.paper) if under is None else 0.15 * 255 + 0.6 * grey_rgb(under)
    strength = (np.abs(values) / (np.abs(values).max() or 1))[..., None] ** 0.75
    full = np.where(values[..., None] > 0, rgb_of(colours.colour(1)), rgb_of(colours.colour(0)))
    return base + (full - base) * strength


def draw_boxes(
    painter: QPainter, area: QRectF, shape: tuple[int, ...], boxes: list[Box], colour: str
) -> None:
    """A feature's outline: solid for the pixel or added box, dotted for the subtracted one."""
    unit = area.width() / shape[1]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for (top, left, height, width), style in zip(
        boxes, (Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine), strict=False
    ):
        painter.setPen(pen(colour, 1.6, style))
        painter.drawRect(
            QRectF(area.left() + left * unit, area.top() + top * unit, width * unit, height * unit)
        )
