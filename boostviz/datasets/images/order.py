"""Whether pixels were stored row by row or column by column."""

import numpy as np

from boostviz.datasets.images.formats.stack import Stack

_SAMPLE = 500
_CLEARLY_TALLER = 1.15


def likely_by_columns(stack: Stack) -> bool:
    """MATLAB flattens an image column by column, yet many .mat files hold rows flattened elsewhere.

    Digits and letters are taller than wide, so those that stand upright row by row are left so.
    """
    if not (stack.from_matlab and stack.was_flat):
        return False
    sample = stack.images[:: len(stack.images) // _SAMPLE + 1].astype(float)
    ink = np.abs(sample - np.median(sample[:, (0, -1)][:, :, (0, -1)])).mean(axis=0)
    return bool(_spread(ink.sum(axis=1)) <= _CLEARLY_TALLER * _spread(ink.sum(axis=0)))


def _spread(mass: np.ndarray) -> float:
    """The variance of its place, as a share of the length."""
    if not mass.any():
        return 0
    places = np.linspace(0, 1, len(mass))
    return float(np.average((places - np.average(places, weights=mass)) ** 2, weights=mass))


def from_columns(stack: Stack, width: int | None) -> np.ndarray:
    images = stack.images
    if stack.was_flat and width:  # The width then counts the stored runs, and is not their length.
        images = images.reshape(len(images), width, -1)
    return images.swapaxes(1, 2)
