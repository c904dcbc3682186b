"""Compiled loops that stamp ready-made marker pictures into an image."""

import numpy as np

from boostviz._jit.arrays import (
    Bytes,
    Floats,
    Ints,
    Signed2,
    Unsigned,
    Unsigned2,
)
from boostviz._jit.compiling import kernel


@kernel
def place(
    x: Floats,
    y: Floats,
    mapping: Floats,
    level: Bytes,
    margin: int,
    thin: bool,
    owner: Signed2,
    placed: Signed2,
) -> int:
    """List the markers near the image as (marker, column, row, level), and return how many there are.

    `mapping` is the scale and shift of x, then of y. `owner` is the image's size plus the margin on
    every side. With `thin` it must hold −1, and of the markers on one pixel only the largest is kept.
    """
    count = 0
    for i in range(len(x)):
        across, down = x[i] * mapping[0] + mapping[1] + margin, y[i] * mapping[2] + mapping[3] + margin
        if not (0 <= across < owner.shape[1] and 0 <= down < owner.shape[0]):
            continue
        column, row = np.uint32(across), np.uint32(down)
        entry = owner[row, column] if thin else -1
        if entry < 0:
            if thin:
                owner[row, column] = count
            placed[count, 0], placed[count, 1], placed[count, 2] = i, column - margin, row - margin
            placed[count, 3] = level[i]
            count += 1
        elif level[i] > placed[entry, 3]:
            placed[entry, 0], placed[entry, 3] = i, level[i]
    return count


@kernel
def stamp(image: Unsigned2, placed: Signed2, starts: Ints, atlas: Unsigned) -> None:
    """Blend each marker's sprite over the image. A sprite is its side, then its premultiplied pixels."""
    height, width = image.shape
    for j in range(len(starts)):
        side = np.int64(atlas[starts[j]])
        left, top = placed[j, 1] - side // 2, placed[j, 2] - side // 2
        first, end = max(-left, 0), min(side, width - left)
        for r in range(max(-top, 0), min(side, height - top)):
            source = starts[j] + 1 + r * side
            for c in range(first, end):
                over = atlas[np.uint64(source + c)]
                at = np.uint64(top + r), np.uint64(left + c)
                under, rest = image[at], np.uint32(256) - (over >> 24)
                red_blue = ((under & 0xFF00FF) * rest >> 8) & 0xFF00FF
                green = ((under & 0xFF00) * rest >> 8) & 0xFF00
                image[at] = (over + red_blue + green) | 0xFF000000
