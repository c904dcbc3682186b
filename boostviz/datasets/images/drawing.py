"""Make a drawing or a picture look like the training images. The pad, Apply and `predict` all come here."""

from collections.abc import Sequence

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.enlargements import reduced
from boostviz.datasets.images.pictures import Picture, shades
from boostviz.datasets.images.pixels import resample
from boostviz.datasets.images.recognition import Kind
from boostviz.datasets.images.scans import is_pen_line, writing
from boostviz.datasets.images.style import Style, centre, has_dark_ink, stroke_width, style_of

_FINE = 10  # work at this multiple of the final resolution
_PEN = 0.75  # Coarse pixels blur an outline, which makes strokes measure wider than they were drawn.


def from_strokes(strokes: Sequence[Sequence[tuple[float, float]]], style: Style) -> np.ndarray | None:
    """Strokes are lists of (x, y) at any scale. They are drawn anew, with the training images' pen."""
    from PIL import Image, ImageDraw

    if not strokes:
        return None
    points = np.concatenate(strokes)
    pen = max(round(_PEN * style.typical.stroke * _FINE), 1)
    side = round(style.typical.extent * _FINE)
    scale = (side - pen) / max(np.ptp(points, axis=0).max(), 1e-9)
    canvas = Image.new("L", (side + 2, side + 2))
    draw = ImageDraw.Draw(canvas)
    for stroke in strokes:
        path = [(x, y) for x, y in ((np.array(stroke) - points.min(axis=0)) * scale + pen / 2 + 1).tolist()]
        draw.line(path, 255, pen)
        for point in path:
            draw.circle(point, pen / 2 - 0.5, 255)
    return _placed(np.asarray(canvas) / 255, style)


def from_picture(picture: Picture, dataset: Dataset) -> np.ndarray:
    """It is only resampled, unless the training images are ink on paper and it is framed unlike them."""
    style = style_of(dataset)
    coding = dataset.image_coding
    grey = shades(picture, (coding.black, coding.white) if coding else None)
    is_from_folder = coding is not None and coding.kind == Kind.FOLDER
    if coding and is_from_folder and coding.by_columns:
        grey = grey.T
    averaged = resample(grey[None], style.shape)[0]
    if not style.is_ink:
        return averaged
    # Training pictures from a folder may themselves have been large, and were averaged.
    small = averaged if is_from_folder else reduced(grey, style.shape)
    alike = small if has_dark_ink(small) == style.is_dark else 1 - small
    # The border can mislead about the polarity of a closely cropped digit.
    admitted = next(filter(style.admits, (alike, small)), None)
    if grey.shape == style.shape:
        return alike if admitted is None else admitted
    ink = writing(grey)
    if admitted is not None and not _is_small_writing(ink, grey, style):
        return admitted
    return style.in_greys(np.zeros(style.shape)) if ink is None else _placed(_thickened(ink, style), style)


def _is_small_writing(ink: np.ndarray | None, grey: np.ndarray, style: Style) -> bool:
    """Scaled down, its photo shows only the shadows, and they can pass for a blurred digit."""
    if ink is None or not is_pen_line(ink):
        return False
    return bool(max(ink.shape) / max(grey.shape) < 0.7 * style.least.extent / max(style.shape))


def _thickened(ink: np.ndarray, style: Style) -> np.ndarray:
    """Fine ink of the training images' size, with a stroke at least as wide as theirs."""
    from scipy import ndimage

    side = style.typical.extent * _FINE
    width = stroke_width(ink) / max(ink.shape)  # as a share of the side
    grow = max((_PEN * style.typical.stroke * _FINE - width * side) / 2, 0)
    scale = (side - 2 * grow) / max(ink.shape)
    size = max(round(ink.shape[0] * scale), 1), max(round(ink.shape[1] * scale), 1)
    fine = np.pad(resample(ink[None], size)[0], int(grow) + 1)
    away = ndimage.distance_transform_edt(fine < 0.4 * fine.max())
    return np.asarray(np.clip(grow + 1 - away, 0, 1))


def _placed(ink: np.ndarray, style: Style) -> np.ndarray:
    """Fine ink, centred by its mass and reduced to the training size and greys."""
    look = style.typical
    height, width = style.shape[0] * _FINE, style.shape[1] * _FINE
    margin = max(ink.shape)
    sheet = np.zeros((height + 2 * margin, width + 2 * margin))
    top, left = (
        round(margin + goal * _FINE - at)
        for goal, at in zip((look.row, look.column), centre(ink), strict=True)
    )
    sheet[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    coarse = resample(sheet[None, margin:-margin, margin:-margin], style.shape)[0]
    return style.in_greys(coarse)
