"""A pixel is drawn as its own square."""

import numpy as np

from boostviz.explain.images.depiction import CIRCLE, Depiction, Field, Mark

_RING = 0.11  # of the longer side. One pixel of many would be hard to find without it.


class PixelDepiction(Depiction):
    question = "Is this pixel bright?"
    quantity = "grey"
    subject = "brightness"

    def mark(self, feature: int, image: np.ndarray | None = None) -> Mark:
        square = self.corners(*divmod(feature, self.shape[1]), 1, 1)
        radius = max(_RING * max(self.shape), 1)
        return Mark((square, square.mean(axis=0) + radius * CIRCLE / self.shape))

    def evidence(self, per_feature: np.ndarray, image: np.ndarray | None = None) -> Field:
        return Field(per_feature.reshape(self.shape))
