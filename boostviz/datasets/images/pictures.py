"""PNG, JPEG and other picture files as grey arrays."""

import io
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from boostviz import limits
from boostviz.datasets.images import grey
from boostviz.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".webp")
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "PPM", "WEBP")
_LONGEST_SIDE = 512
_UNSIGNED = 1  # as TIFF's SampleFormat
_WHITE_IS_ZERO = 0  # as its PhotometricInterpretation


@dataclass(frozen=True, eq=False)
class Picture:
    values: np.ndarray  # upright, with a large picture scaled down
    bit_depth: str | None = None  # Pillow's mode, if it has over 8 bits. Otherwise grey runs from 0 to 1.
    extremes: grey.Range = (0, 1)


def shades(picture: Picture, trained: grey.Range | None = None) -> np.ndarray:
    """Grey from 0 to 1. A picture of over 8 bits is on the training images' scale, if that suits it."""
    if picture.bit_depth and trained and grey.suits(trained, picture.extremes):
        return grey.scaled(picture.values, trained)
    return grey.scaled(picture.values, grey.likely_range(picture.extremes))


def stored_picture(data: bytes, name: str) -> Picture:
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as opened,
        ):
            limits.enforce(opened.width * opened.height, limits.PICTURE_PIXELS, f"pixels in “{name}”")
            picture = _deep(opened, name) if opened.mode.startswith(("I", "F")) else _ordinary(opened)
    except InputError:
        raise
    except Exception:
        raise InputError(f"“{name}” is not a readable picture.") from None
    if not picture.values.size:
        raise InputError(f"“{name}” has no pixels.")
    return picture


def _ordinary(opened: "Image") -> Picture:
    from PIL import ImageOps

    picture = ImageOps.exif_transpose(opened).convert("RGBA")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    shade, cover = (np.asarray(part) / 255 for part in picture.convert("LA").split())
    # A transparent background takes the shade that sets the ink off.
    background = float((shade * cover).sum() < cover.sum() / 2)
    return Picture(shade * cover + background * (1 - cover))


def _deep(opened: "Image", name: str) -> Picture:
    """Such files seldom fill their type's range, and Pillow would clip them to 0–255."""
    from PIL import ExifTags, Image, ImageOps

    tags = dict(opened.getexif()) if opened.format == "TIFF" else {}
    values = np.asarray(ImageOps.exif_transpose(opened))
    if opened.mode == "I" and tags and tags.get(ExifTags.Base.SampleFormat, _UNSIGNED) == _UNSIGNED:
        values = values.view(np.uint32)  # Pillow holds all 32-bit whole numbers as signed.
    if not np.isfinite(values).all():
        raise InputError(f"Some pixels of “{name}” have no value, or an infinite one.")
    extremes = grey.extremes(values)
    values = values.astype(np.float32)
    if tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO:
        values = sum(extremes) - values
    picture = Image.fromarray(values)
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
    return Picture(np.asarray(picture, float), opened.mode, extremes)
