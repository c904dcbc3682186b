"""How much edge of one direction lies around one place, once the figure is set upright.

Saved models refer to edges by position and value, so all the numbers here belong to the file format.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from boostviz.datasets.images.features.kind import ImageFeatures
from boostviz.datasets.images.features.pose import Pose, pose_of
from boostviz.datasets.images.pixels import resample
from boostviz.datasets.images.sampling import sampled

# The side on which it gets brighter, turning clockwise.
BRIGHTER = ("right", "lower right", "bottom", "lower left", "left", "upper left", "top", "upper right")
_SIDE = 21  # of the upright image
_PLACES = np.linspace(-6 / 13, 6 / 13, _SIDE)
_LEVELS = 31  # a strong edge's value. More levels read no better, and train more slowly.
_STRONG = 0.78  # its share of all the image's edges, over its reach


class _Scale(NamedTuple):
    name: str
    reach: float  # the standard deviation of the blur
    places: np.ndarray  # along each axis


_SCALES = (
    _Scale("fine", 1 / 13, np.linspace(-4.5 / 13, 4.5 / 13, 7)),
    _Scale("broad", 2 / 13, np.linspace(-4.5 / 13, 4.5 / 13, 5)),
)


class Edge(NamedTuple):
    """Its place and reach are fractions of the upright image's side, with 0 in the middle."""

    down: float
    across: float
    reach: float
    direction: int  # a position in BRIGHTER
    name: str


@cache
def edges() -> list[Edge]:
    return [
        Edge(
            down, across, scale.reach, direction, f"{scale.name} {side.replace(' ', '-')}-lit edge ({r}, {c})"
        )
        for scale in _SCALES
        for direction, side in enumerate(BRIGHTER)
        for r, down in enumerate(scale.places.tolist())
        for c, across in enumerate(scale.places.tolist())
    ]


def _reduced(images: np.ndarray) -> np.ndarray:
    return resample(images, (min(images.shape[1], _SIDE), min(images.shape[2], _SIDE)))


def measured_pose(images: np.ndarray) -> Pose:
    """The pose that `upright` undoes."""
    return pose_of(_reduced(images))


def upright(images: np.ndarray, places: np.ndarray = _PLACES) -> np.ndarray:
    """Centred, without slant and of one size."""
    images = _reduced(images)
    return sampled(images, *measured_pose(images).in_image(places[:, None], places))


def _by_direction(images: np.ndarray) -> np.ndarray:
    """Images × directions × rows × columns: each 2×2 block's gradient, shared by the two nearest directions.

    An image's shares sum to 1, so its contrast does not matter.
    """
    falling = images[:, 1:, 1:] - images[:, :-1, :-1]
    rising = images[:, :-1, 1:] - images[:, 1:, :-1]
    across, down = falling + rising, falling - rising
    strength = np.sqrt(across**2 + down**2)
    strength /= strength.sum(axis=(1, 2), keepdims=True) + 1e-9
    turns = np.arctan2(down, across) * (len(BRIGHTER) / (2 * np.pi))
    before = np.floor(turns)
    onwards = strength * (turns - before)
    shares = np.zeros((len(images), len(BRIGHTER), *strength.shape[1:]))
    first = before.astype(np.intp)[:, None]
    np.put_along_axis(shares, first % len(BRIGHTER), (strength - onwards)[:, None], axis=1)
    np.put_along_axis(shares, (first + 1) % len(BRIGHTER), onwards[:, None], axis=1)
    return shares


class Edges(ImageFeatures):
    kind = "edges"
    title = "Edges"
    about = "How much edge of one direction lies around one place"

    @property
    def are_bytes(self) -> bool:
        return True

    @property
    def count(self) -> int:
        return len(edges())

    def name(self, feature: int) -> str:
        return edges()[feature].name

    def of(self, images: np.ndarray) -> np.ndarray:
        shares = _by_direction(upright(images))
        between = (_PLACES[1:] + _PLACES[:-1]) / 2
        found = []
        for scale in _SCALES:
            blur = np.exp(-(((scale.places[:, None] - between) / scale.reach) ** 2) / 2)
            around = (blur @ shares @ blur.T).reshape(len(images), -1)
            # The root spends the levels on faint edges, where most values lie.
            found.append(np.rint(_LEVELS * np.sqrt(around / (_STRONG * scale.reach))))
        return np.hstack(found).T

    def report(self, feature: int) -> dict[str, Any]:
        edge = edges()[feature]
        return {
            "edge": {
                "down": edge.down,
                "across": edge.across,
                "reach": edge.reach,
                "direction": edge.direction,
            }
        }
