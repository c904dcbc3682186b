"""Recognise an image set, and find the files that go with it."""

import re
from enum import StrEnum
from pathlib import Path

from boostviz.datasets.images.formats.arrays import holds_arrays, holds_image_arrays
from boostviz.datasets.images.formats.folder import is_zip_of_images
from boostviz.datasets.images.formats.idx import is_idx
from boostviz.datasets.images.formats.strip import is_strip
from boostviz.datasets.tables.partners import beside, held_out_beside, labels_beside

_TEST_NAMES = (
    ("train", "test"),
    ("train", "t10k"),
    ("training", "test"),
    ("Train", "Test"),
    (".tra", ".tes"),
)


class Kind(StrEnum):
    FOLDER = "folder"  # or a zip of one
    IDX = "idx"
    ARRAYS = "arrays"
    STRIP = "strip"
    ROWS = "rows"


def recognise(path: Path) -> Kind | None:
    """The kind of image set, if it cannot be a table. A file with one image a row is a table too."""
    if path.is_dir():
        return Kind.FOLDER
    if not path.is_file():
        return None
    if is_idx(path):
        return Kind.IDX
    if holds_arrays(path):
        return Kind.ARRAYS if holds_image_arrays(path) else None
    if is_zip_of_images(path):
        return Kind.FOLDER
    return Kind.STRIP if is_strip(path, _named_as_labels(path) is not None) else None


def kind_of(path: Path) -> Kind:
    """Of a file that is said to hold images."""
    if path.is_file() and holds_arrays(path):
        return Kind.ARRAYS
    return recognise(path) or Kind.ROWS


def _named_as_labels(path: Path) -> Path | None:
    """By the names that are usual for images, such as MNIST's."""
    renamed = re.sub(r"idx[234]", "idx1", path.name.replace("images", "labels").replace("Images", "Labels"))
    named = [f"{path.stem}{joint}labels{path.suffix}" for joint in "_-."]
    return beside(path, [renamed, renamed.removesuffix(".gz"), renamed + ".gz", *named])


def label_file(path: Path) -> Path | None:
    return _named_as_labels(path) or labels_beside(path, has_own_label=False)


def matching_test_set(path: Path) -> Path | None:
    names = [path.name.replace(training, test) for training, test in _TEST_NAMES]
    return beside(path, names, Path.exists) or held_out_beside(path)
