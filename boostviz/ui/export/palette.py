"""Reduce a picture to 256 colours, which makes it less than half as large in a file."""

import numpy as np
from PIL import Image

_EXACT_COLOURS = 96
_ROUGH_COLOURS = 159  # A GIF needs the last entry, for pixels that stay as they were.
_SAMPLING = 13


def paletted(image: Image.Image) -> Image.Image:
    """The commonest colours stay exact. Pillow alone would merge the paper and the regions' faint shades."""
    pixels = np.frombuffer(image.tobytes("raw", "RGBX"), "<u4") & 0xFFFFFF
    colours, counts = np.unique(pixels[::_SAMPLING], return_counts=True)
    exact = colours[np.argsort(-counts)[:_EXACT_COLOURS]]
    rough = image.quantize(_ROUGH_COLOURS, Image.Quantize.FASTOCTREE)
    # The exact colours follow the rough ones in the palette, so the higher entry is the better one.
    exact_entry = np.zeros(1 << 24, np.uint8)
    exact_entry[exact] = _ROUGH_COLOURS + np.arange(len(exact))
    entries = np.maximum(exact_entry.take(pixels), np.asarray(rough).ravel())
    palette = bytes(rough.getpalette() or []).ljust(3 * _ROUGH_COLOURS, b"\0")
    result = Image.frombytes("P", image.size, entries.tobytes())
    result.putpalette(palette + b"".join(colour.to_bytes(3, "little") for colour in exact.tolist()))
    return result
