"""An edge is drawn as a stroke along it. It is measured upright, so on an image it follows the pose."""

from functools import cache

import numpy as np

from boostviz.datasets.images.features.edges import BRIGHTER, edges, measured_pose, upright
from boostviz.datasets.images.sampling import pixel_places
from boostviz.explain.images.depiction import CIRCLE, Depiction, Field, Mark, two_tone

_RING = 1.8  # reaches. Four fifths of what an edge reads lie within it.
_BAND = 0.04
_MEAN_SIDE = 26
_REGIONS = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)
_BRIGHT_SIDES = (
    "to the right",
    "below right",
    "below",
    "below left",
    "to the left",
    "above left",
    "above",
    "above right",
)
_MIDDLE = 0.14  # how far the middle region goes each way


def _axes(direction: int) -> tuple[np.ndarray, np.ndarray]:
    """Unit steps along an edge, and towards its bright side."""
    angle = 2 * np.pi * direction / len(BRIGHTER)
    return np.array([np.cos(angle), -np.sin(angle)]), np.array([np.sin(angle), np.cos(angle)])


def _ends(feature: int, half_length: float) -> np.ndarray:
    edge = edges()[feature]
    along, _ = _axes(edge.direction)
    return np.array([edge.down, edge.across]) + half_length * np.array([-along, along])


@cache
def _small_strokes() -> np.ndarray:
    return np.array([_ends(feature, 0.045 + 0.25 * edge.reach) for feature, edge in enumerate(edges())])


def _onto(image: np.ndarray | None, *shapes: np.ndarray) -> list[np.ndarray]:
    """Upright places as they lie in an image."""
    if image is None:
        return list(shapes)
    pose = measured_pose(image[None])
    return [
        np.stack(pose.in_image(places[..., 0], places[..., 1]), axis=-1).reshape(places.shape)
        for places in shapes
    ]


class EdgeDepiction(Depiction):
    question = "Is there an edge like this, here?"
    quantity = "edge strength"
    subject = "an edge"

    def aligned(self, images: np.ndarray) -> np.ndarray:
        return upright(images, pixel_places(_MEAN_SIDE))

    def sought(self, feature: int) -> str:
        edge = edges()[feature]
        row, column = np.digitize([edge.down, edge.across], [-_MIDDLE, _MIDDLE])
        return f"an edge {_REGIONS[row][column]}, bright {_BRIGHT_SIDES[edge.direction]}"

    def mark(self, feature: int, image: np.ndarray | None = None) -> Mark:
        edge = edges()[feature]
        radius = _RING * edge.reach
        _, to_bright = _axes(edge.direction)
        sides = two_tone(_ends(feature, np.sqrt(radius**2 - _BAND**2)), _BAND * to_bright)
        ring, bright, dark = _onto(image, np.array([edge.down, edge.across]) + radius * CIRCLE, *sides)
        return Mark((ring,), (bright, dark), is_soft=True)

    def evidence(self, per_feature: np.ndarray, image: np.ndarray | None = None) -> Field:
        return Field(per_feature, *_onto(image, _small_strokes()))
