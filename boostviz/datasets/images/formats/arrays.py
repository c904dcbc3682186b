"""Images as an array in a .mat, .npy or .npz file, with their labels and test images if it has them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from boostviz.datasets.files import read_bytes
from boostviz.datasets.formats import pairing, stored
from boostviz.datasets.formats.pairing import Pair
from boostviz.datasets.images.formats.axes import as_stack, is_square
from boostviz.datasets.images.formats.rows import SMALLEST_SIDE, read_rows
from boostviz.datasets.images.formats.stack import Stack
from boostviz.errors import InputError
from boostviz.task import Task

_NUMPY = (b"\x93NUMPY", b"PK")
_ONE_TO_TEN = {str(k) for k in range(1, 11)}


def holds_arrays(path: Path) -> bool:
    with path.open("rb") as file:
        return stored.holds_arrays(path.name, file.read(4096))


def holds_image_arrays(path: Path) -> bool:
    """Whether the data has more axes than a table."""
    try:
        arrays = stored.named_arrays(path.name, read_bytes(path))
    except InputError:  # The reader of tables names the fault.
        return False
    return arrays[pairing.pairs(arrays)[0].data].squeeze().ndim > 2


def read_arrays(path: Path, label: str | None, width: int | None, count: int | None, task: Task) -> Stack:
    """`count` is the number of labels in a file of their own."""
    data = read_bytes(path)
    arrays = stored.named_arrays(path.name, data)
    pairs = {pair.data: pair for pair in pairing.pairs(arrays)}
    first = next(iter(pairs.values()))
    values = arrays[first.data]
    if first.labels is None and count is None and values.ndim == 2 and _has_label_columns(values, width):
        return read_rows(path, label, width, task)
    if label is not None:
        first = _labelled_by(arrays, first.data, label)

    def stack(pair: Pair) -> Stack:
        array = arrays[pair.data]
        if array.dtype.kind not in "biuf":
            raise InputError(f"“{pair.data}” in “{path.name}” holds no numbers, so it is no set of images.")
        vector = pairing.label_vector(arrays[pair.labels], array.shape[pair.axis]) if pair.labels else None
        images = as_stack(array, path.name, count if vector is None else len(vector), width)
        if not width and images[0].size < SMALLEST_SIDE**2:
            raise InputError(f"“{path.name}” has {images[0].size} values an example, too few for an image.")
        labels = None if vector is None else vector.astype(str).tolist()
        return Stack(images, labels, was_flat=array.ndim == 2, from_matlab=not data.startswith(_NUMPY))

    test = pairing.testing_partner(first.data, list(pairs))
    found = replace(stack(first), test=stack(pairs[test]) if test else None)
    if first.labels is None:
        return found
    notes = [f"The images are “{first.data}” and the labels “{first.labels}”."]
    if found.from_matlab and {text.removesuffix(".0") for text in found.labels or ()} == _ONE_TO_TEN:
        notes.append(
            "The classes run from 1 to 10, as in the file: in MATLAB, 10 often stands for the digit 0."
        )
    return replace(found, notes=tuple(notes))


def _has_label_columns(matrix: np.ndarray, width: int | None) -> bool:
    rows, columns = matrix.shape
    if width:
        return columns % width > 0
    return is_square(columns - 1) or not (is_square(columns) or is_square(rows))


def _labelled_by(arrays: Mapping[str, np.ndarray], data: str, label: str) -> Pair:
    for pair in pairing.possible_pairs(arrays, data):
        if pair.labels == label:
            return pair
    raise InputError(f"No array “{label}” has a label for each image of “{data}”.")
