"""Tell which axes of an array count the images, their rows, their columns and their colours."""

import math

import numpy as np

from boostviz.datasets.images.formats.stack import unflattened
from boostviz.errors import InputError

_CHANNELS = (1, 3, 4)
_LUMA = np.array([0.299, 0.587, 0.114])  # as Pillow turns colour into grey


def as_stack(array: np.ndarray, name: str, count: int | None, width: int | None) -> np.ndarray:
    """Count × height × width. `count` is the number of labels, if there are any."""
    if not 2 <= array.ndim <= 4 or not array.size:
        raise InputError(f"“{name}” is an array of {_size(array)}, which is no set of images.")
    if array.ndim == 4:
        array = _grey(array, name)
    if _counts_last(array.shape, count):
        array = np.moveaxis(array, -1, 0)
    return unflattened(array, width) if array.ndim == 2 else array


def _size(array: np.ndarray) -> str:
    return "×".join(map(str, array.shape))


def _grey(array: np.ndarray, name: str) -> np.ndarray:
    """Keras has the channel last, PyTorch second, and MATLAB third."""
    channel = next((axis for size in _CHANNELS for axis in (3, 1, 2) if array.shape[axis] == size), None)
    if channel is None:
        raise InputError(f"“{name}” is an array of {_size(array)}, with no axis of 1, 3 or 4 colours.")
    planes = np.moveaxis(array, channel, -1)
    return planes[..., 0] if planes.shape[-1] == 1 else planes[..., :3] @ _LUMA


def _counts_last(shape: tuple[int, ...], count: int | None) -> bool:
    """The labels settle it. Failing that, the axes that make a square are the image."""
    if shape[0] != shape[-1] and count in (shape[0], shape[-1]):
        return count == shape[-1]
    if len(shape) == 2:
        return is_square(shape[0]) and not is_square(shape[1])
    return shape[0] == shape[1] != shape[2]


def is_square(pixels: int) -> bool:
    return math.isqrt(pixels) ** 2 == pixels
