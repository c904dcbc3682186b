"""Reduce a picture to 256 colours, which makes it less than half as large in a file."""

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

_EXACT_COLOURS = 96


def paletted(picture: QImage) -> Image.Image:
    """The commonest colours stay exact. Pillow alone would merge the paper and the regions' faint shades."""
    size = picture.width(), picture.height()
    image = Image.frombytes("RGB", size, picture.constBits(), "raw", "BGRX")
    pixels = np.frombuffer(picture.constBits(), np.uint32) & 0xFFFFFF
    codes, counts = np.unique(pixels, return_counts=True)
    colours = np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255]).astype(np.float32)
    blends = image.quantize(255 - _EXACT_COLOURS, Image.Quantize.FASTOCTREE).getpalette()
    palette = np.vstack([colours[np.argsort(-counts)[:_EXACT_COLOURS]], np.array(blends).reshape(-1, 3)])
    palette = palette.astype(np.float32)
    nearest = np.zeros(1 << 24, np.uint8)
    # The squared distance, less the term that is the same for every entry of the palette.
    nearest[codes] = ((palette**2).sum(axis=1) - 2 * colours @ palette.T).argmin(axis=1)
    result = Image.frombytes("P", size, nearest.take(pixels).tobytes())
    result.putpalette(palette.astype(np.uint8).tobytes())
    return result
