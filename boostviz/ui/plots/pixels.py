"""Paint small images with hard pixel edges."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter


def fit_box(box: QRectF, shape: tuple[int, ...]) -> QRectF:
    scale = min(box.width() / shape[1], box.height() / shape[0])
    fitted = QRectF(0, 0, scale * shape[1], scale * shape[0])
    fitted.moveCenter(box.center())
    return fitted


def as_bytes(rgb: np.ndarray) -> np.ndarray:
    return rgb.clip(0, 255).astype(np.uint8, order="C")


def draw_rgb(painter: QPainter, box: QRectF, rgb: np.ndarray) -> None:
    """`rgb` is height × width × 3, from 0 to 255."""
    pixels = np.ascontiguousarray(rgb) if rgb.dtype == np.uint8 else as_bytes(rgb)
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        # Enlarged here, since viewers of PDF and SVG would blur the few pixels.
        zoom = max(int(2 * box.width() / rgb.shape[1]), 1)
        pixels = pixels.repeat(zoom, 0).repeat(zoom, 1)
    height, width = pixels.shape[:2]
    painter.drawImage(box, QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy())


def grey_rgb(grey: np.ndarray) -> np.ndarray:
    return np.repeat(255 * grey[..., None], 3, axis=-1)


def rgb_of(colour: QColor | str) -> np.ndarray:
    return np.array(QColor(colour).getRgb()[:3], float)  # type: ignore[index]
