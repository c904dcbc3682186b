"""Read images between their pixels. Places are fractions of the side, from −½ to ½ with 0 in the middle."""

import numpy as np


def pixel_places(count: int) -> np.ndarray:
    return (np.arange(count) + 0.5) / count - 0.5


def _neighbours(places: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The pixel before each place, and how far the place lies on the way to the next."""
    at = np.clip((places + 0.5) * count - 0.5, 0, count - 1)
    before = at.astype(np.intp)
    return before, at - before


def sampled(images: np.ndarray, down: np.ndarray, across: np.ndarray) -> np.ndarray:
    """Each image's grey at its own grid of places, interpolated linearly. Past the frame, the rim goes on."""
    count, height, width = images.shape
    grey = np.pad(images, ((0, 0), (0, 1), (0, 1))).ravel()
    row, towards_next_row = _neighbours(down, height)
    column, towards_next_column = _neighbours(across, width)
    corner = (np.arange(count)[:, None, None] * (height + 1) + row) * (width + 1) + column

    def along(first: np.ndarray) -> np.ndarray:
        left = grey.take(first)
        return left + towards_next_column * (grey[1:].take(first) - left)

    upper = along(corner)
    return upper + towards_next_row * (along(corner + width + 1) - upper)
