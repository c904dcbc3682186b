"""Where a figure stands in its image, how it leans and how large it is, so that it can be set upright."""

from typing import NamedTuple

import numpy as np

from boostviz.datasets.images.sampling import pixel_places

# These numbers belong to the file format, as those of the edges do.
_USUAL_HEIGHT, _USUAL_WIDTH = 2.9 / 13, 2.3 / 13  # standard deviations of a digit's ink
_WIDENING = 0.7  # Below 1, a narrow figure stays narrower than others: that is what tells a 1.
_PLAIN_RIM, _BUSY_RIM = 0.03, 0.08  # its mean distance from the paper's grey, as a share of the contrast


class Pose(NamedTuple):
    """Each is images × 1 × 1."""

    down: np.ndarray
    across: np.ndarray
    slant: np.ndarray
    height: np.ndarray
    width: np.ndarray

    def in_image(self, down: np.ndarray, across: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where places of the upright figure lie in each image."""
        lower = self.height * down
        return self.down + lower, self.across + self.width * across + self.slant * lower


def pose_of(images: np.ndarray) -> Pose:
    """From the moments of the ink. A picture with no plain paper around it is left as it is."""
    rim = np.hstack([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]])
    paper = np.median(rim, axis=1, keepdims=True)
    busy = np.abs(rim - paper).mean(axis=1) / (np.ptp(images, axis=(1, 2)) + 1e-9)
    amount = np.clip((_BUSY_RIM - busy) / (_BUSY_RIM - _PLAIN_RIM), 0, 1)[:, None, None]
    ink = np.abs(images - paper[:, :, None]) + 1e-9
    ink /= ink.sum(axis=(1, 2), keepdims=True)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.asarray((ink * values).sum(axis=(1, 2), keepdims=True))

    down = pixel_places(images.shape[1])[:, None]
    across = pixel_places(images.shape[2])
    centre = mean(down), mean(across)
    down = down - centre[0]
    across = across - centre[1]
    tall = mean(down**2) + 1e-4  # A flat line has no height to divide by.
    slant = np.clip(mean(down * across) / tall, -1, 1)
    wide = mean((across - slant * down) ** 2) + 1e-4
    height = (np.sqrt(tall) / _USUAL_HEIGHT) ** amount
    width = (np.sqrt(wide) / _USUAL_WIDTH) ** (_WIDENING * amount)
    return Pose(amount * centre[0], amount * centre[1], amount * slant, height, width)
