"""Recover a small image from a smoothly enlarged copy. Averaging areas would leave it blurred."""

import numpy as np

from boostviz.datasets.images.pixels import resample

_MISFIT = 0.025  # of the range of grey: room for JPEG's faults and for clipped overshoots


def _enlarging(old: int, new: int, method: int) -> np.ndarray:
    """New × old: what each old pixel adds to each new one."""
    from PIL import Image

    return np.asarray(Image.fromarray(np.eye(old, dtype=np.float32)).resize((old, new), method), float)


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
        small = np.linalg.pinv(down) @ grey @ np.linalg.pinv(across).T
        misfit = (down @ small @ across.T - grey).std()
        if misfit < least:
            least = misfit
            best = small.clip(0, 1)
    return best
