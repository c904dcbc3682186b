"""Recover a small image from a smoothly enlarged copy. Averaging areas would leave it blurred."""

import numpy as np

from boostviz.datasets.images.pixels import resample

_MISFIT = 0.025  # of the range of grey: room for JPEG's faults
_NOISE = 0.025  # Nearer than this to black or white is taken for it: a stump may ask for any ink at all.


def _enlarging(old: int, new: int, method: int) -> np.ndarray:
    """New × old: what each old pixel adds to each new one."""
    from PIL import Image

    return np.asarray(Image.fromarray(np.eye(old, dtype=np.float32)).resize((old, new), method), float)


def _fit(grey: np.ndarray, down: np.ndarray, across: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The small image by least squares, and its enlargement."""
    undo_down, undo_across = np.linalg.pinv(down), np.linalg.pinv(across).T
    black, white = grey < _NOISE, grey > 1 - _NOISE
    unclipped = grey
    for _ in range(6):  # Put back the overshoots that the file clipped to black and white.
        small = undo_down @ unclipped @ undo_across
        large = down @ small @ across.T
        overshot = (black & (large < 0)) | (white & (large > 1))
        if not overshot.any():
            break
        unclipped = np.where(overshot, large, grey)
    return small, large.clip(0, 1)


def reduced(grey: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """The image whose enlargement this is, if there is one. Otherwise the mean of each area."""
    from PIL import Image

    best = resample(grey[None], shape)[0]
    if grey.shape[0] < 2 * shape[0] or grey.shape[1] < 2 * shape[1]:
        return best
    as_blocks = (resample(best[None], (grey.shape[0], grey.shape[1]))[0] - grey).std()
    least = min(_MISFIT * np.ptp(grey), as_blocks / 2)
    for method in (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS):
        down, across = (_enlarging(old, new, method) for old, new in zip(shape, grey.shape, strict=True))
        small, fitted = _fit(grey, down, across)
        misfit = (fitted - grey).std()
        if misfit < least:
            least = misfit
            best = np.where(np.abs(small - 0.5) > 0.5 - _NOISE, small > 0.5, small)
    return best
