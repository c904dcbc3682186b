"""Viola and Jones's features: the mean grey of a box, less that of its neighbour."""

from functools import cache
from typing import Any

import numpy as np

from boostviz.datasets.images.features.kind import ImageFeatures

# Saved models refer to rectangles by position, so these sizes and their order belong to the file format.
_BOX_SIDES = (1, 2, 3, 4)
_GREY_LEVELS = 65535
_EQUAL = 127  # the byte for two boxes of the same grey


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


class Rectangles(ImageFeatures):
    kind = "rectangles"
    title = "Rectangles"
    about = "How much brighter a box is than its neighbour"
    can_round = True

    @property
    def count(self) -> int:
        return len(rectangles(self.shape))

    def name(self, feature: int) -> str:
        (top, left, height, width), second = boxes(rectangles(self.shape)[feature])
        return f"{height}×{width} box ({top}, {left}) − box ({second[0]}, {second[1]})"

    def of(self, images: np.ndarray) -> np.ndarray:
        # Whole numbers add exactly, so equal boxes give equal values and no threshold falls between them.
        summed = np.zeros((self.shape[0] + 1, self.shape[1] + 1, len(images)))
        summed[1:, 1:] = np.rint(images.transpose(1, 2, 0) * _GREY_LEVELS).cumsum(axis=0).cumsum(axis=1)
        top, left, height, width, down = rectangles(self.shape).T

        def box(r: np.ndarray, c: np.ndarray) -> np.ndarray:
            return summed[r + height, c + width] - summed[r, c + width] - summed[r + height, c] + summed[r, c]

        difference = box(top, left) - box(top + height * down, left + width * (1 - down))
        difference /= (height * width * _GREY_LEVELS)[:, None]
        return np.rint(_EQUAL * (1 + np.clip(difference, -1, 1))) if self.rounded else difference

    def report(self, feature: int) -> dict[str, Any]:
        return {"boxes": boxes(rectangles(self.shape)[feature])} | ({"rounded": True} if self.rounded else {})
