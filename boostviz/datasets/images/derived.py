"""More columns and more rows from the same images: rectangle features and shifted copies."""

from functools import cache

import numpy as np

from boostviz.task import Task

# Saved models refer to rectangles by position, so these sizes and their order belong to the file format.
_BOX_SIDES = (1, 2, 3, 4)
_HALF_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_GREY_LEVELS = 65535


@cache
def rectangles(shape: tuple[int, int]) -> np.ndarray:
    """Pairs of neighbouring boxes as rows of (top, left, height, width, down).

    The second box lies right of the first, or under it if `down`. Larger images get larger boxes
    and strides, so the count stays near that of 13×13.
    """
    unit = max(1, round(max(shape) / 13))
    sides = [side * unit for side in _BOX_SIDES]
    return np.array(
        [
            (top, left, height, width, down)
            for down in (0, 1)
            for height in sides
            for width in sides
            for top in range(0, shape[0] - height * (1 + down) + 1, unit)
            for left in range(0, shape[1] - width * (2 - down) + 1, unit)
        ]
    ).reshape(-1, 5)


def boxes(rectangle: np.ndarray) -> tuple[tuple[int, int, int, int], tuple[int, int, int, int]]:
    """The two boxes of one feature as (top, left, height, width)."""
    top, left, height, width, down = rectangle.tolist()
    return (top, left, height, width), (top + height * down, left + width * (1 - down), height, width)


def rectangle_name(rectangle: np.ndarray) -> str:
    (top, left, height, width), second = boxes(rectangle)
    return f"{height}×{width} box ({top}, {left}) − box ({second[0]}, {second[1]})"


def rectangle_columns(pixels: np.ndarray, shape: tuple[int, int], task: Task) -> np.ndarray:
    """The first box's mean grey minus the second's, from pixel columns."""
    count = pixels.shape[1]
    # Whole numbers add exactly, so equal boxes give equal values and no threshold falls between them.
    summed = np.zeros((shape[0] + 1, shape[1] + 1, count))
    for r, row in enumerate(pixels.reshape(*shape, count)):
        summed[r + 1, 1:] = summed[r, 1:] + np.rint(row * _GREY_LEVELS).cumsum(axis=0)
    every = rectangles(shape)
    columns = np.empty((len(every), count))
    step = max(1, 50_000 // count)
    for first in range(0, len(every), step):
        task.check()
        top, left, height, width, down = every[first : first + step].T
        difference = columns[first : first + step]
        difference[:] = 0
        for add, r, c in ((np.add, top, left), (np.subtract, top + height * down, left + width * (1 - down))):
            box = summed[r + height, c + width] - summed[r, c + width] - summed[r + height, c] + summed[r, c]
            add(difference, box, out=difference)
        difference /= (height * width * _GREY_LEVELS)[:, None]
    return columns


def with_shifts(pixels: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """The images, then copies of all of them moved half a pixel in each of four directions."""
    images = pixels.reshape(*shape, -1)
    padded = np.pad(images, ((1, 1), (1, 1), (0, 0)), mode="edge")
    moved = [
        (images + padded[1 + r : 1 + r + shape[0], 1 + c : 1 + c + shape[1]]) / 2 for r, c in _HALF_STEPS
    ]
    return np.concatenate([images, *moved], axis=2).reshape(len(pixels), -1)
