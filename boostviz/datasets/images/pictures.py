"""PNG, JPEG and other picture files as grey arrays."""

import io
import warnings

import numpy as np

from boostviz import limits
from boostviz.errors import InputError

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".webp")
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "PPM", "WEBP")
_LONGEST_SIDE = 512


def read_picture(data: bytes, name: str) -> np.ndarray:
    """Grey from 0 to 1, upright, with a large picture scaled down."""
    from PIL import Image, ImageOps

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as opened,
        ):
            limits.enforce(opened.width * opened.height, limits.PICTURE_PIXELS, f"pixels in “{name}”")
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):
                picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
            picture = picture.convert("RGBA")
            picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            grey, cover = (np.asarray(part) / 255 for part in picture.convert("LA").split())
    except InputError:
        raise
    except Exception:
        raise InputError(f"“{name}” is not a readable picture.") from None
    # A transparent background takes the shade that sets the ink off.
    background = float((grey * cover).sum() < cover.sum() / 2)
    return grey * cover + background * (1 - cover)
