"""Find the writing in a photo or a scan, whatever its polarity, lighting and margins."""

import numpy as np

from boostviz.datasets.images.style import cropped, stroke_width

_FAINTEST = 0.06  # of the range of grey
_CLOSE_CROP = 0.7  # the share of the picture that such writing spans
_PEN_LINE = 0.1  # the most that its width is of the writing's size
_SPECK = 0.15  # of the ink in the largest mark


def _paper(grey: np.ndarray, beyond: int) -> np.ndarray:
    """The picture with its narrow dark marks filled in. Shadows are wide, so they stay.

    So does a dark margin, if the border is first continued `beyond` pixels outwards.
    """
    from scipy import ndimage

    closed = ndimage.grey_closing(np.pad(grey, beyond, mode="edge"), max(grey.shape) // 3 + 1)
    return np.asarray(closed[beyond : beyond + grey.shape[0], beyond : beyond + grey.shape[1]])


def _roughness(grey: np.ndarray) -> float:
    return float(sum(np.square(np.diff(grey, axis=axis)).sum() for axis in (0, 1)))


def _marks(grey: np.ndarray, paper: np.ndarray) -> np.ndarray | None:
    """From 0 to 1, cropped, and without grain or specks."""
    from scipy import ndimage

    if (paper - grey).max() < _FAINTEST:
        return None
    ink = (paper - grey) / (paper + 0.2)  # In shadow the same ink makes less of a difference.
    grain = np.quantile(ink, 0.25)
    ink = np.clip(((ink - grain) / ((ink.max() - grain) or 1) - 0.25) / 0.3, 0, 1)
    groups, count = ndimage.label(ndimage.maximum_filter(ink > 0, max(grey.shape) // 25 + 1))
    if not count:
        return None
    masses = np.bincount(groups.ravel(), ink.ravel())
    return cropped(ink * (masses >= _SPECK * masses.max())[groups])


def _thickness(ink: np.ndarray | None) -> float:
    return np.inf if ink is None else stroke_width(ink) / max(ink.shape)


def is_pen_line(ink: np.ndarray) -> bool:
    return _thickness(ink) < _PEN_LINE


def writing(grey: np.ndarray) -> np.ndarray | None:
    """How inked each pixel of the writing's box is. None if the paper is blank."""
    from scipy import ndimage

    side = max(grey.shape)
    grey = ndimage.gaussian_filter(grey, side / 600)
    choices = [(each, _paper(each, side // 3)) for each in (grey, 1 - grey)]
    # Filling in the marks leaves smooth paper only if it is the marks that are dark.
    likely, other = sorted(choices, key=lambda choice: _roughness(choice[1]))
    ink, other_ink = _marks(*likely), _marks(*other)
    if _thickness(other_ink) < min(_PEN_LINE, _thickness(ink) / 2):  # A band of light passed for the mark.
        likely, ink = other, other_ink
    if ink is None or max(ink.shape) > _CLOSE_CROP * side:  # What lies along the border is then a stroke.
        return _marks(likely[0], _paper(likely[0], 0))
    return ink
