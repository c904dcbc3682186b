"""What the training images are like: ink on plain paper, or pictures that fill the frame."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.pixels import as_images

_SAMPLE = 400
_MOSTLY_STROKES = 0.64  # Blurred number plates reach 0.73, and faces 0.52.
_CLEAR_BORDER = 0.75  # Closely cropped digits touch the border, but a texture is as dense there as anywhere.


class Look(NamedTuple):
    """The measures of one image, in its own pixels, with dark ink turned light."""

    paper: float
    contrast: float  # from the paper to the fullest ink
    extent: float  # the longer side of the ink's bounding box
    row: float  # of the ink's centre of mass
    column: float
    stroke: float
    narrowness: float  # how much of the image narrow strokes explain, up to 1
    border: float  # the ink along the border, against that in the whole


@dataclass(frozen=True)
class Style:
    shape: tuple[int, int]
    is_ink: bool  # on plain paper
    is_dark: bool  # whether the ink is darker than the paper
    typical: Look
    least: Look
    most: Look

    def in_greys(self, ink: np.ndarray) -> np.ndarray:
        """From 0 for paper and 1 for ink."""
        light = self.typical.paper + ink * self.typical.contrast
        return 1 - light if self.is_dark else light

    def admits(self, image: np.ndarray) -> bool:
        """Whether an image of the training size could be one of them, give or take some blur."""
        contrast = self.typical.contrast
        slack = np.array(
            Look(0.1 * contrast, 0.2 * contrast, 1, 0.3, 0.3, 0.3 * self.typical.stroke, 0.05, 0.1)
        )
        look = np.array(_look(1 - image if self.is_dark else image))
        return bool(((self.least - slack <= look) & (look <= self.most + slack)).all())


_BLANK = Look(0, 0, 0, 0, 0, 0, 0, 0)
_styles: WeakKeyDictionary[Dataset, Style] = WeakKeyDictionary()


def _border(image: np.ndarray) -> np.ndarray:
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def has_dark_ink(image: np.ndarray) -> bool:
    """The border has less ink than the rest."""
    return bool(image.mean() < _border(image).mean())


def cropped(ink: np.ndarray) -> np.ndarray:
    rows, columns = (np.flatnonzero((ink > 0.4).any(axis=axis)) for axis in (1, 0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def centre(ink: np.ndarray) -> tuple[float, float]:
    row, column = (np.average(np.arange(len(mass)) + 0.5, weights=mass) for mass in (ink.sum(1), ink.sum(0)))
    return float(row), float(column)


def stroke_width(ink: np.ndarray) -> float:
    """Twice the area over the outline."""
    return float(2 * ink.sum() / max(np.hypot(*np.gradient(np.pad(ink, 1))).sum(), 1e-9))


def _narrowness(image: np.ndarray) -> float:
    """The share of the variance that goes when only what is wide is kept."""
    from scipy import ndimage

    wide = ndimage.grey_opening(image, max(round(0.4 * max(image.shape)), 2))
    return float(1 - wide.var() / image.var())


def _look(image: np.ndarray) -> Look:
    """Of light ink on dark paper."""
    paper = float(np.quantile(image, 0.15))
    contrast = float(image.max()) - paper
    if contrast < 1e-6:
        return _BLANK
    ink = (image - paper) / contrast
    ink[ink < 0.1] = 0  # Grain would pull the centre and lengthen the outline.
    border = float(_border(ink).mean() / ink.mean())
    return Look(
        paper, contrast, max(cropped(ink).shape), *centre(ink), stroke_width(ink), _narrowness(image), border
    )


def _measured(dataset: Dataset) -> Style:
    assert dataset.image_shape
    count = len(dataset.train)
    chosen = np.random.default_rng(0).permutation(count)[:_SAMPLE]  # A stride could meet only one class.
    images = as_images(dataset.train.columns[:, chosen], dataset.image_shape)
    is_dark = has_dark_ink(images.mean(axis=0))
    looks = [look for look in map(_look, 1 - images if is_dark else images) if look != _BLANK] or [_BLANK]
    least, typical, most = (Look(*row) for row in np.quantile(looks, [0, 0.5, 1], axis=0).tolist())
    is_ink = typical.narrowness > _MOSTLY_STROKES and typical.border < _CLEAR_BORDER
    return Style(dataset.image_shape, is_ink, is_dark, typical, least, most)


def is_measured(dataset: Dataset) -> bool:
    return dataset in _styles


def style_of(dataset: Dataset) -> Style:
    if dataset not in _styles:
        _styles[dataset] = _measured(dataset)
    return _styles[dataset]
