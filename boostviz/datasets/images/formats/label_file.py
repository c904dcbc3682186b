"""The labels of images, in a file of their own."""

from pathlib import Path

import numpy as np

from boostviz.datasets.files import read_bytes, read_text
from boostviz.datasets.formats import pairing, stored
from boostviz.datasets.images.formats.arrays import holds_arrays
from boostviz.datasets.images.formats.idx import is_idx, read_idx
from boostviz.datasets.tables.cells import name_key
from boostviz.errors import InputError
from boostviz.task import Task


def read_labels(path: Path, task: Task) -> list[str]:
    if is_idx(path):
        return _texts(path, read_idx(path, task))
    if path.is_file() and holds_arrays(path):
        arrays = stored.named_arrays(path.name, read_bytes(path))
        return _texts(path, arrays[max(arrays, key=pairing.named_as_labels)])
    lines = [line.strip(' \t,;"') for line in read_text(path).strip().splitlines()]
    labels = [line for line in lines if line]
    if len(labels) == 1:
        return labels[0].replace(",", " ").replace(";", " ").split()
    return labels[1:] if labels and name_key(labels[0]) in ("label", "labels", "class", "digit") else labels


def _texts(path: Path, array: np.ndarray) -> list[str]:
    for count in (array.shape[0], array.shape[-1]):
        if (vector := pairing.label_vector(array, count)) is not None:
            return list(vector.astype(str).tolist())
    raise InputError(f"“{path.name}” holds no list of labels.")
