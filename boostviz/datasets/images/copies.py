"""Slightly changed copies of the training images, which teach the learners what does not matter."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boostviz.datasets.images.sampling import pixel_places, sampled

_HALF_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_STRETCH = 0.15  # at most, along each axis and askew
_MOVE = 0.6 / 13  # at most, as a fraction of the side
_WOBBLE = 0.4 / 13  # the standard deviation of a knot's own move
_KNOTS = 4  # along each axis


def _shifted(images: np.ndarray, copy: int, _first: int) -> np.ndarray:
    r, c = _HALF_STEPS[copy]
    padded = np.pad(images, ((0, 0), (1, 1), (1, 1)), mode="edge")
    return (images + padded[:, 1 + r : 1 + r + images.shape[1], 1 + c : 1 + c + images.shape[2]]) / 2


def _between_knots(count: int) -> np.ndarray:
    """Pixels × knots: how much each knot's move moves each pixel."""
    return np.maximum(1 - np.abs(np.linspace(0, _KNOTS - 1, count)[:, None] - np.arange(_KNOTS)), 0)


def _warped(images: np.ndarray, copy: int, first: int) -> np.ndarray:
    # Unlike numpy's newer generators, this one is promised to give the same numbers in every release.
    random = np.random.RandomState([copy, first])
    count, height, width = images.shape
    down = pixel_places(height)[:, None]
    across = pixel_places(width)

    def moves() -> np.ndarray:
        with_down, with_across = random.uniform(-_STRETCH, _STRETCH, (2, count, 1, 1))
        knots = random.normal(0, _WOBBLE, (count, _KNOTS, _KNOTS)) + random.uniform(
            -_MOVE, _MOVE, (count, 1, 1)
        )
        wobble = _between_knots(height) @ knots @ _between_knots(width).T
        return np.asarray(with_down * down + with_across * across + wobble)

    return sampled(images, down + moves(), across + moves())


class Copying(NamedTuple):
    title: str
    about: str
    most: int  # copies of each image
    make: Callable[[np.ndarray, int, int], np.ndarray]  # of a stack, the copy's number and its first image's


NO_COPIES = "none"
COPYINGS = {
    NO_COPIES: Copying("No copies", "Train on the images alone", 0, lambda images, _copy, _first: images),
    "shifts": Copying(
        "Shifted copies", "Also train on copies moved by half a pixel", len(_HALF_STEPS), _shifted
    ),
    "warps": Copying(
        "Warped copies", "Also train on copies that are stretched and bent a little", 8, _warped
    ),
}
