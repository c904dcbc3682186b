"""What every reader of images gives."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from boostviz.errors import InputError


@dataclass(frozen=True, eq=False)
class Stack:
    images: np.ndarray  # count × height × width
    labels: list[str] | None = None
    test: "Stack | None" = None  # if the source holds test images too
    names: list[str] | None = None  # of the images' own files
    is_scaled: bool = False  # whether the format fixes black and white, and they are 0 and 1 already
    extremes: tuple[float, float] | None = None  # of the stored values, if resampling has blurred them
    was_flat: bool = False  # whether each image was one run of values, cut into rows here
    from_matlab: bool = False
    label_files: tuple[Path, ...] = ()
    notes: tuple[str, ...] = ()


def unflattened(rows: np.ndarray, width: int | None) -> np.ndarray:
    """From count × pixels. Images are square unless a width is given."""
    count, pixels = rows.shape
    side = width or math.isqrt(pixels)
    if not pixels or pixels % side or (not width and side * side != pixels):
        raise InputError(
            f"Each row has {pixels:,} pixels, but an image {side} wide would have {side * side:,}. "
            "If the images are not square, give their width."
        )
    return rows.reshape(count, -1, side)
