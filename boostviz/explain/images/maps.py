"""What each class looks like, what its booster likes to see, and what it found in one image."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.pixels import as_images
from boostviz.engine.importance import moves, slopes
from boostviz.explain.frame import Frame
from boostviz.explain.images import depiction_of
from boostviz.explain.images.depiction import Depiction, Field

_MOST_AVERAGED = 100  # More would look the same, and hold up the window.
_known_means: WeakKeyDictionary[Dataset, dict[tuple[Depiction, int], np.ndarray]] = WeakKeyDictionary()


def mean_image(frame: Frame, k: int) -> np.ndarray:
    """Of training images from all over class k, aligned as the features see them."""
    depiction = depiction_of(frame)
    known = _known_means.setdefault(frame.dataset, {})
    if (depiction, k) not in known:
        train = frame.dataset.train
        rows = np.flatnonzero(train.labels == k)
        if not len(rows):
            return np.zeros(depiction.shape)
        images = as_images(train.columns[:, rows[:: -(-len(rows) // _MOST_AVERAGED)]], depiction.shape)
        known[depiction, k] = depiction.aligned(images).mean(axis=0)
    return known[depiction, k]


def class_map(frame: Frame, k: int) -> Field:
    """What speaks for class k or against it, so far. It lies on the class's mean image."""
    return depiction_of(frame).preference(slopes(frame.model.window(0, frame.voted), k))


def evidence(frame: Frame, image: np.ndarray, row: np.ndarray, k: int) -> Field:
    """How far the answers about an image moved class k's score. `row` has its features."""
    model = frame.model.window(0, frame.voted)
    moved = moves(model, row, k)
    field = depiction_of(frame).evidence(moved, image)
    # A low value moves the score against the feature's slope.
    return field if field.strokes is None else replace(field, absent=moved * slopes(model, k) < 0)
