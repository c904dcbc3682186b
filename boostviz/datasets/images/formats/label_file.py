"""The labels of images, in a file of their own."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from boostviz.datasets.files import read_bytes
from boostviz.datasets.formats import pairing, stored
from boostviz.datasets.images.formats.arrays import holds_arrays
from boostviz.datasets.images.formats.idx import is_idx, read_idx
from boostviz.datasets.images.formats.members import Member
from boostviz.datasets.tables.label_file import listed_labels
from boostviz.errors import InputError
from boostviz.task import Task


@dataclass(frozen=True)
class Labels:
    texts: list[str]
    ids: list[str] | None = None

    def of_files(self, names: list[str] | None) -> list[str]:
        """By name if the ids name the images' files, and otherwise in the order written."""
        if names and self.ids:
            label_of = dict(zip(self.ids, self.texts, strict=True))
            for keys in (names, [Member(name).name for name in names], [Member(name).stem for name in names]):
                if len(set(keys)) == len(keys) and (known := label_of.keys() & keys):
                    if len(known) == len(keys):
                        return [label_of[key] for key in keys]
                    missing = next(name for name, key in zip(names, keys, strict=True) if key not in known)
                    raise InputError(f"The label file names other images, but not “{missing}”.")
        return self.texts


def read_labels(path: Path, task: Task) -> Labels:
    if is_idx(path):
        return Labels(_texts(path, read_idx(path, task)))
    if path.is_file() and holds_arrays(path):
        arrays = stored.named_arrays(path.name, read_bytes(path))
        return Labels(_texts(path, arrays[max(arrays, key=pairing.named_as_labels)]))
    try:
        return Labels(*listed_labels(path, task))
    except InputError as error:
        raise InputError(f"In the label file “{path.name}”: {error}") from None


def _texts(path: Path, array: np.ndarray) -> list[str]:
    for count in (array.shape[0], array.shape[-1]):
        if (vector := pairing.label_vector(array, count)) is not None:
            return list(vector.astype(str).tolist())
    raise InputError(f"“{path.name}” holds no list of labels.")
