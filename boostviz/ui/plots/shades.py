"""The colour of a region: its class's, and stronger where the vote is surer."""

from functools import lru_cache

import numpy as np

from boostviz.ui import theme

_SHADES = 32


@lru_cache(maxsize=8)
def shade_table(colours: theme.Theme, classes: int) -> np.ndarray:
    """Classes × shades of opaque ARGB, with the rest last."""
    strengths = np.linspace(0.07, 0.42, _SHADES).tolist()
    tints = [[colours.tint(colours.colour(k), s).rgb() for s in strengths] for k in (*range(classes), -1)]
    return np.array(tints, np.uint32)


def shaded(winner: np.ndarray, confidence: np.ndarray, classes: int) -> np.ndarray:
    shade = np.minimum((confidence * _SHADES).astype(int), _SHADES - 1)
    return shade_table(theme.current(), classes)[winner, shade]
