"""Make a drawing or a photo look like the training images: their size, centre, stroke and polarity."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.pixels import as_images, resample

_FINE = 10  # work at this multiple of the final resolution


@dataclass(frozen=True)
class Style:
    """What a typical training image is like, in its own pixels."""

    shape: tuple[int, int]
    paper: float
    ink: float
    extent: float  # the longer side of the ink's bounding box
    centre: tuple[float, float]
    stroke: float


def _ink(grey: np.ndarray) -> tuple[np.ndarray, float, float]:
    """How inked each pixel is, from 0 to 1, with the greys of paper and ink. The border tells the paper."""
    paper = float(np.median(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])))
    ink = float(grey.max() if grey.max() - paper > paper - grey.min() else grey.min())
    return np.clip((grey - paper) / ((ink - paper) or 1), 0, 1), paper, ink


def _bounds(ink: np.ndarray) -> tuple[int, int, int, int]:
    rows, columns = (np.flatnonzero((ink > 0.4).any(axis=axis)) for axis in (1, 0))
    return int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1


def _centre(ink: np.ndarray) -> tuple[float, float]:
    row, column = (np.average(np.arange(len(mass)) + 0.5, weights=mass) for mass in (ink.sum(1), ink.sum(0)))
    return float(row), float(column)


def _stroke_width(ink: np.ndarray) -> float:
    """Twice the area over the outline."""
    return float(2 * ink.sum() / max(np.hypot(*np.gradient(np.pad(ink, 1))).sum(), 1e-9))


def style_of(dataset: Dataset) -> Style:
    assert dataset.image_shape
    measures = []
    for image in as_images(
        dataset.train.columns[:, :: max(len(dataset.train) // 100, 1)], dataset.image_shape
    ):
        ink, paper, full = _ink(image)
        if ink.any():
            top, bottom, left, right = _bounds(ink)
            measures.append((paper, full, max(bottom - top, right - left), *_centre(ink), _stroke_width(ink)))
    paper, full, extent, row, column, stroke = np.median(
        measures or [(0, 1, 9, 6.5, 6.5, 1.5)], axis=0
    ).tolist()
    # Coarse pixels blur an outline, which makes strokes measure wider than they were drawn.
    return Style(dataset.image_shape, paper, full, extent, (row, column), 0.75 * stroke)


def from_strokes(strokes: Sequence[Sequence[tuple[float, float]]], style: Style) -> np.ndarray | None:
    """Strokes are lists of (x, y) at any scale. They are drawn anew, with the training images' pen."""
    from PIL import Image, ImageDraw

    if not strokes:
        return None
    points = np.concatenate(strokes)
    pen, side = max(round(style.stroke * _FINE), 1), round(style.extent * _FINE)
    scale = (side - pen) / max(np.ptp(points, axis=0).max(), 1e-9)
    canvas = Image.new("L", (side + 2, side + 2))
    draw = ImageDraw.Draw(canvas)
    for stroke in strokes:
        path = [(x, y) for x, y in ((np.array(stroke) - points.min(axis=0)) * scale + pen / 2 + 1).tolist()]
        draw.line(path, 255, pen)
        for point in path:
            draw.circle(point, pen / 2 - 0.5, 255)
    return _placed(np.asarray(canvas) / 255, style)


def from_picture(grey: np.ndarray, style: Style) -> np.ndarray | None:
    """None if the picture is blank. One that already has the training size only gets their polarity."""
    from PIL import Image, ImageFilter

    ink, paper, full = _ink(grey)
    if abs(full - paper) < 0.08:
        return None
    if grey.shape == style.shape:
        return grey if (full > paper) == (style.ink > style.paper) else 1 - grey
    ink = np.clip((ink - 0.3) / 0.4, 0, 1)  # Drop the grain and shadows of paper.
    top, bottom, left, right = _bounds(ink)
    ink = ink[top:bottom, left:right]
    scale = style.extent * _FINE / max(ink.shape)
    grow = max(round((style.stroke * _FINE - _stroke_width(ink) * scale) / 2), 0)
    scale -= 2 * grow / max(ink.shape)
    size = max(round(ink.shape[0] * scale), 1), max(round(ink.shape[1] * scale), 1)
    fine = np.pad(resample(ink[None], size)[0], grow + 1)
    thickened = Image.fromarray((fine / fine.max() * 255).astype(np.uint8))
    for _ in range(grow):
        thickened = thickened.filter(ImageFilter.MaxFilter(3))
    return _placed(np.asarray(thickened) / 255, style)


def _placed(ink: np.ndarray, style: Style) -> np.ndarray:
    """Fine ink, centred by its mass and reduced to the training size and greys."""
    height, width = style.shape[0] * _FINE, style.shape[1] * _FINE
    margin = max(ink.shape)
    sheet = np.zeros((height + 2 * margin, width + 2 * margin))
    top, left = (
        round(margin + goal * _FINE - at) for goal, at in zip(style.centre, _centre(ink), strict=True)
    )
    sheet[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    coarse = resample(sheet[None, margin:-margin, margin:-margin], style.shape)[0]
    return style.paper + coarse * (style.ink - style.paper)
