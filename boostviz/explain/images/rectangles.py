"""A rectangle feature is drawn as its two boxes, with the added one on the bright side of their border."""

import numpy as np

from boostviz.datasets.images.features.rectangles import boxes, rectangles
from boostviz.explain.images.depiction import Depiction, Field, Mark, two_tone

_BAND = 0.03  # of the longer side


class RectangleDepiction(Depiction):
    question = "Is there a contrast like this, here?"
    quantity = "difference"
    subject = "brightness"

    def mark(self, feature: int, image: np.ndarray | None = None) -> Mark:
        rectangle = rectangles(self.shape)[feature]
        added, subtracted = (self.corners(*box) for box in boxes(rectangle))
        is_stacked = rectangle[-1]
        border = subtracted[[0, 1]] if is_stacked else subtracted[[0, 3]]
        to_added = np.array([-1, 0] if is_stacked else [0, -1]) * _BAND * max(self.shape) / self.shape
        return Mark((added, subtracted), two_tone(border, to_added))

    def evidence(self, per_feature: np.ndarray, image: np.ndarray | None = None) -> Field:
        return self._spread(per_feature, 1)

    def preference(self, per_feature: np.ndarray) -> Field:
        return self._spread(per_feature, -1)

    def _spread(self, per_feature: np.ndarray, second_sign: int) -> Field:
        """Evenly over both boxes: each amount is put at their corners, and running sums fill them."""
        used = np.flatnonzero(per_feature)
        top, left, height, width, down = rectangles(self.shape)[used].T
        per_pixel = per_feature[used] / (2 * height * width)
        corners = np.zeros((self.shape[0] + 1, self.shape[1] + 1))
        for sign, r, c in ((1, top, left), (second_sign, top + height * down, left + width * (1 - down))):
            for rows, columns, corner in (
                (r, c, 1),
                (r + height, c, -1),
                (r, c + width, -1),
                (r + height, c + width, 1),
            ):
                np.add.at(corners, (rows, columns), sign * corner * per_pixel)
        return Field(corners.cumsum(axis=0).cumsum(axis=1)[:-1, :-1])
