"""Which of a file's arrays are labels for which, and which of its parts are for testing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

_WORD = re.compile(r"train(?:ing)?|test(?:ing)?|[A-Z]?(?:(?!train|test)[a-z])+|[A-Z]|\d+")
_SHORT = re.compile(r"([xy])(tr|trn|te|ts|tst|t|val|valid)")
_TRAINING = {"train", "training", "tr", "trn", "tra"}
_TESTING = {"test", "testing", "te", "ts", "tst", "tes", "t"}
_VALIDATING = {"val", "valid", "validation", "dev", "cv"}
_LABELS = {"y", "label", "labels", "target", "targets", "class", "classes", "gnd", "species", "lab", "lbl"}
_DATA = {"x", "data", "features", "fea", "inputs", "images", "meas"}


@dataclass(frozen=True)
class Pair:
    data: str
    labels: str | None  # None where no array has a label for each example
    axis: int  # of the data, along which the examples lie


def _words(name: str) -> list[str]:
    """“XTrain”, “x_train” and “xtrain” all give “x” and “train”."""
    lowered = re.sub(r"[A-Z]{2,}(?![a-z])", lambda capitals: capitals[0].lower(), name)
    words = [word.lower() for word in _WORD.findall(lowered)]
    parts: list[str] = []
    for word in words:
        short = _SHORT.fullmatch(word)
        parts += short.groups() if short else [word]
    return parts


def _purpose(name: str) -> int:
    """0 for training, 1 where the name does not say, 2 for testing and 3 for validating."""
    for word in reversed(_words(name)):
        for rank, names in ((0, _TRAINING), (2, _TESTING), (3, _VALIDATING)):
            if word in names:
                return rank
    return 1


def named_as_labels(name: str) -> bool:
    return bool(_LABELS.intersection(_words(name)))


def _is_vector(array: np.ndarray) -> bool:
    return not array.dtype.names and array.size == max(array.shape)


def label_vector(array: np.ndarray, count: int) -> np.ndarray | None:
    """One label for each of `count` examples, from a row, a column or a one-hot matrix; else None."""
    if _is_vector(array):
        return array.ravel() if array.size == count else None
    if array.ndim == 2 and array.dtype.kind in "biuf":
        for matrix in (array, array.T):
            if len(matrix) == count and _is_one_hot(matrix[:100]) and _is_one_hot(matrix):
                return matrix.argmax(axis=1)
    return None


def _is_one_hot(matrix: np.ndarray) -> bool:
    hot = matrix == 1
    return bool((hot.sum(axis=1) == 1).all() and (hot | (matrix == 0) | (matrix == -1)).all())


def possible_pairs(arrays: Mapping[str, np.ndarray], data: str) -> list[Pair]:
    """Each array that could label the examples of `data`, the likeliest first."""
    array = arrays[data]
    found = []
    for name, labels in arrays.items():
        if name == data or (
            _DATA.intersection(_words(name)) and not _is_vector(labels) and not named_as_labels(name)
        ):
            continue
        for axis in dict.fromkeys((0, array.ndim - 1)):
            count = array.shape[axis]
            # Words for each column of a matrix are its names, and a short row of numbers is its means.
            lengthwise = count == max(array.shape) or (axis == 0 and array.ndim > 2)
            plausible = named_as_labels(name) or lengthwise or (axis == 0 and labels.shape[0] == count)
            if plausible and label_vector(labels, count) is not None:
                found.append(Pair(data, name, axis))
                break

    def unlikeliness(pair: Pair) -> tuple[bool, bool, int, int]:
        name = pair.labels or ""
        shared = set(_words(name)) & set(_words(data))
        return _purpose(name) != _purpose(data), not named_as_labels(name), -len(shared), pair.axis

    return sorted(found, key=unlikeliness)


def pairs(arrays: Mapping[str, np.ndarray]) -> list[Pair]:
    """Each array of examples with its likeliest labels. The one to train on comes first."""
    unnamed = [name for name in arrays if not named_as_labels(name) or _words(name)[-1] in _DATA]
    wide = [name for name in unnamed if not _is_vector(arrays[name]) or _DATA.intersection(_words(name))]
    found = []
    for name in wide or unnamed or arrays:
        # Equal counts do not make the test labels fit for the training data.
        fitting = [
            pair
            for pair in possible_pairs(arrays, name)
            if _purpose(pair.labels or "") in (_purpose(name), 1)
        ]
        found.append(fitting[0] if fitting else Pair(name, None, 0))
    return sorted(found, key=lambda pair: (pair.labels is None, _purpose(pair.data), -arrays[pair.data].size))


def training_first(names: Sequence[str]) -> list[str]:
    return sorted(names, key=_purpose)


def labels_partner(data: str, names: Sequence[str]) -> str | None:
    """The name that differs from `data` only in saying “y” or “labels”."""
    stem = [word for word in _words(data) if word not in _DATA]
    for name in names:
        rest = [word for word in _words(name) if word not in _DATA | _LABELS]
        if name != data and named_as_labels(name) and rest == stem:
            return name
    return None


def testing_partner(training: str, names: Sequence[str]) -> str | None:
    """The name that differs from `training` only in saying “test”, or failing that “validation”."""

    def stem(name: str) -> list[str]:
        return [word for word in _words(name) if word not in _TRAINING | _TESTING | _VALIDATING]

    if _purpose(training) > 1:
        return None
    partners = [name for name in names if _purpose(name) > 1 and stem(name) == stem(training)]
    return min(partners, key=_purpose, default=None)
