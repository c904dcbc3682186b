"""What a phone makes of a digit in pen on paper."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage


def photo(strokes, rng):
    """Off-centre, in uneven light, with a shadow, a speck, grain and the table along one side."""
    points = np.concatenate(strokes)
    scale = rng.uniform(70, 170) / np.ptp(points, axis=0).max()
    corner = rng.uniform((70, 20), (200, 100))
    sheet = Image.new("L", (400, 300), 230)
    draw = ImageDraw.Draw(sheet)
    ink, pen = int(rng.uniform(30, 120)), int(rng.integers(2, 7))
    for stroke in strokes:
        draw.line(((stroke - points.min(axis=0)) * scale + corner).ravel().tolist(), ink, pen)
    draw.circle((380, 25), 1.5, ink)
    draw.polygon([(0, 0), (rng.uniform(10, 45), 0), (rng.uniform(10, 45), 300), (0, 300)], 50)
    y, x = np.mgrid[:300, :400]
    light = 1 - rng.uniform(0, 0.35) * x / 400 - rng.uniform(0, 0.15) * y / 300
    shadow = ndimage.gaussian_filter(1.0 * (x + rng.uniform(-1, 1) * (y - 150) > rng.uniform(150, 330)), 6)
    grey = ndimage.gaussian_filter(np.asarray(sheet, float), 0.7) * light * (1 - 0.35 * shadow)
    return Image.fromarray((grey + rng.normal(0, 3, grey.shape)).clip(0, 255).astype(np.uint8))
