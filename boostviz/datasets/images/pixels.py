"""Stacks of images, count × height × width, from 0 (black) to 1, and their datasets."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.tables.cells import class_key, class_order, parse_number, tidy
from boostviz.datasets.tables.levels import matched_names
from boostviz.errors import InputError

SIDE = 13


def _coverage(old: int, new: int) -> np.ndarray:
    """New × old: the share of each new pixel that each old pixel covers."""
    edges, cells = np.linspace(0, old, new + 1), np.arange(old)
    overlap = np.minimum(edges[1:, None], cells + 1) - np.maximum(edges[:-1, None], cells)
    return np.maximum(overlap, 0) * (new / old)


def resample(images: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """Each new pixel is the mean of the area that it covers."""
    if images.shape[1:] == shape:
        return images
    down, across = _coverage(images.shape[1], shape[0]), _coverage(images.shape[2], shape[1]).T
    return np.concatenate(
        [down @ images[first : first + 1000] @ across for first in range(0, len(images), 1000)]
    )


def as_columns(images: np.ndarray) -> np.ndarray:
    """Pixel (r, c) becomes feature width·r + c."""
    columns = np.empty((images[0].size, len(images)))
    for first in range(0, len(images), 1000):
        columns[:, first : first + 1000] = images[first : first + 1000].reshape(-1, len(columns)).T
    return columns


def as_images(columns: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    return columns.T.reshape(-1, *shape)


def image_dataset(name: str, images: np.ndarray, labels: Sequence[str]) -> Dataset:
    count, height, width = images.shape
    limits.enforce(max(height, width), limits.IMAGE_SIDE, "pixels along one side of an image")
    limits.enforce_shape(count, height * width)
    keys = {text: class_key(text, match_case=True) for text in set(labels)}
    names = {key: tidy(text) if parse_number(key, ".") is None else key for text, key in sorted(keys.items())}
    limits.enforce(len(names), limits.CLASSES, "classes")
    classes = tuple(sorted(names.values(), key=class_order))
    code = {text: classes.index(names[key]) for text, key in keys.items()}
    features = tuple(Feature(f"pixel ({r}, {c})") for r in range(height) for c in range(width))
    rows = Samples.of(as_columns(images), np.array([code[text] for text in labels]))
    return Dataset(name, features, "label", classes, rows, image_shape=(height, width))


def with_test_images(dataset: Dataset, other: Dataset) -> Dataset:
    if other.image_shape != dataset.image_shape:
        sizes = ["×".join(map(str, part.image_shape or ())) for part in (other, dataset)]
        raise InputError(
            f"The test images are {sizes[0]} but the training images are {sizes[1]}. Resample both."
        )
    notes = [*dataset.notes, *(note for note in other.notes if note not in dataset.notes)]
    known = matched_names(other.classes, dataset.classes, dataset.label, notes)
    if -1 in known:
        unknown = other.classes[known.index(-1)]
        raise InputError(f"The test images have the class “{unknown}”, which the training images lack.")
    test = replace(other.train, labels=np.array(known, np.uint8)[other.train.labels])
    return replace(dataset, test=test, holdout=0.0, notes=tuple(notes), files=dataset.files + other.files)
