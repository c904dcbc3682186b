"""Which stored values are black and white."""

import numpy as np

from boostviz import limits
from boostviz.errors import InputError

Range = tuple[float, float]

USUAL: tuple[Range, ...] = ((0, 1), (-1, 1), (0, 16), (0, 255), (0, 65535))
_ROUNDING = 0.01  # of the range, by which values may overshoot it


def extremes(values: np.ndarray) -> Range:
    darkest, brightest = float(values.min()), float(values.max())
    if not -limits.NUMBER <= darkest <= brightest <= limits.NUMBER:
        raise InputError("Some pixels have no value, or an infinite one.")
    return darkest, brightest


def _holds(scale: Range, found: Range, slack: float = _ROUNDING) -> bool:
    black, white = scale
    margin = slack * (white - black)
    return black - margin <= found[0] and found[1] <= white + margin


def likely_range(found: Range) -> Range:
    """A usual range that the values fill more than half of, or else their own."""
    darkest, brightest = min(found[0], 0), found[1]
    for black, white in USUAL:
        if _holds((black, white), found) and brightest - darkest > (white - black) / 2:
            return black, white
    return (darkest, brightest) if darkest < brightest else (darkest, darkest + max(-darkest, 1))


def suits(scale: Range, found: Range) -> bool:
    """Whether new images can be on the training images' scale. 0–1 beside 0–255 is plainly another."""
    black, white = scale
    reach = found[1] - min(found[0], 0)
    return _holds(scale, found, slack=0.25) and not 0 < reach < (white - black) / 100


def refuse_strays(images: np.ndarray, found: Range) -> None:
    """One mistyped value would otherwise set the scale, and turn every image black."""
    for black, white in USUAL:
        if _holds((black, white), found, slack=0.25):
            return
        outside = (images < black) | (images > white)
        if np.count_nonzero(outside) <= max(images.size // 100_000, 2) and (images == white).any():
            image = int(outside.any(axis=(1, 2)).argmax())
            raise InputError(
                f"Grey runs from {black} to {white}, but image {image + 1:,} "
                f"has the value {images[image][outside[image]][0]:g}."
            )


def scaled(values: np.ndarray, scale: Range) -> np.ndarray:
    black, white = scale
    result = np.subtract(values, black, dtype=float)
    result /= white - black
    return result
