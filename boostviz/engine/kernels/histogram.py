"""Sum the rows' weights per class and bin. Most of training's time goes here."""

import numpy as np

from boostviz.jit import helper


@helper
def add_rows(
    histogram: np.ndarray,
    bins: np.ndarray,
    start: np.ndarray,
    rows: np.ndarray,
    label: np.ndarray,
    flip: int,
    weight: np.ndarray,
    scale: float,
) -> None:
    """Add `scale` × weight of each listed row to its class, or with `flip` to the other of two.

    Indices are unsigned, which spares numba's test for negative ones.
    """
    features = bins.shape[0]
    f = 0
    # Four features share one read of each row, and their additions overlap in the processor.
    while f + 4 <= features:
        s0, s1 = np.uint64(start[f]), np.uint64(start[f + 1])
        s2, s3 = np.uint64(start[f + 2]), np.uint64(start[f + 3])
        b0, b1, b2, b3 = bins[f], bins[f + 1], bins[f + 2], bins[f + 3]
        for j in range(len(rows)):
            i = rows[j]
            sums = histogram[np.uint64(label[i] ^ flip)]
            mass = weight[i] * scale
            sums[s0 + b0[i]] += mass
            sums[s1 + b1[i]] += mass
            sums[s2 + b2[i]] += mass
            sums[s3 + b3[i]] += mass
        f += 4
    while f < features:
        pair = f + 1 < features
        s0, s1 = np.uint64(start[f]), np.uint64(start[f + pair])
        b0, b1 = bins[f], bins[f + pair]
        for j in range(len(rows)):
            i = rows[j]
            sums = histogram[np.uint64(label[i] ^ flip)]
            mass = weight[i] * scale
            sums[s0 + b0[i]] += mass
            if pair:
                sums[s1 + b1[i]] += mass
        f += 2
