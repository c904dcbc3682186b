"""What the boosters see in images: chosen pixels, evidence and histograms."""

import numpy as np

from boostviz.datasets.images.features import Edges, Rectangles
from boostviz.datasets.images.features.edges import edges
from boostviz.datasets.images.features.rectangles import boxes, rectangles
from boostviz.engine.importance import moves, slopes
from boostviz.explain.frame import Frame

Box = tuple[int, int, int, int]  # top, left, height, width


def _pixels_of_edges(shape: tuple[int, int]) -> np.ndarray:
    return np.array(
        [
            int((edge.down + 0.5) * shape[0]) * shape[1] + int((edge.across + 0.5) * shape[1])
            for edge in edges()
        ]
    )


def feature_boxes(frame: Frame, feature: int) -> list[Box]:
    """A pixel, or a rectangle's added box and then its subtracted box."""
    shape = frame.dataset.image_shape
    assert shape
    if isinstance(frame.document.image_features, Rectangles):
        return list(boxes(rectangles(shape)[feature]))
    if isinstance(frame.document.image_features, Edges):
        feature = int(_pixels_of_edges(shape)[feature])
    return [(feature // shape[1], feature % shape[1], 1, 1)]


def chosen_boxes(frame: Frame, k: int) -> list[Box]:
    """What class k's booster asks about first in this round."""
    learner = frame.model.learner(frame.round, k if frame.boosters > 1 else 0)
    return feature_boxes(frame, learner.feature) if learner and learner.feature is not None else []


def _onto_pixels(frame: Frame, per_feature: np.ndarray, second_sign: int) -> np.ndarray:
    """Spread each feature's amount over the pixels that it reads."""
    shape = frame.dataset.image_shape
    assert shape
    if isinstance(frame.document.image_features, Edges):
        return np.bincount(_pixels_of_edges(shape), per_feature, shape[0] * shape[1]).reshape(shape)
    if not isinstance(frame.document.image_features, Rectangles):
        return per_feature.reshape(shape)
    top, left, height, width, down = rectangles(shape).T
    corners = np.zeros((shape[0] + 1) * (shape[1] + 1))
    for sign, r, c in ((1, top, left), (second_sign, top + height * down, left + width * (1 - down))):
        for rows, columns, corner in (
            (r, c, 1),
            (r + height, c, -1),
            (r, c + width, -1),
            (r + height, c + width, 1),
        ):
            corners += np.bincount(
                rows * (shape[1] + 1) + columns,
                sign * corner * per_feature / (2 * height * width),
                len(corners),
            )
    return corners.reshape(shape[0] + 1, -1).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]


def attention(frame: Frame, k: int) -> np.ndarray:
    """Per pixel, how much brightness there speaks for class k (positive) or against it, so far."""
    return _onto_pixels(frame, slopes(frame.model.window(0, frame.voted), k), -1)


def evidence(frame: Frame, row: np.ndarray, k: int) -> np.ndarray:
    """Per pixel, how far the answers about it moved class k's score. `row` has the learners' features."""
    return _onto_pixels(frame, moves(frame.model.window(0, frame.voted), row, k), 1)


def weighted_histograms(frame: Frame, bins: int = 24) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    """Of this round's first feature under the weights going in: edges, the booster's class, and the rest."""
    if not frame.run or not frame.learner or frame.learner.feature is None:
        return None
    labels = frame.dataset.train.labels
    values = frame.run.train.columns[frame.learner.feature, : len(labels)].astype(float)
    low, high = values.min(), values.max()
    edges = np.linspace(low, high if high > low else low + 1, bins + 1)
    place = np.minimum(((values - low) * (bins / (edges[-1] - low))).astype(int), bins - 1)
    own = labels == frame.focus
    rest, ours = np.bincount(place + bins * own, frame.weights_before, 2 * bins).reshape(2, bins)
    return edges, ours, rest
