"""The built-in fixed datasets: three textbook examples, three classic tables and an empty canvas."""

from dataclasses import replace

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.generators import SIGNS, numbered_features
from boostviz.paths import bundled

EXERCISES = {
    "five-points": "Five points",
    "ten-line": "Ten points on a line",
    "ten-plane": "Ten points in the plane",
}
TABLES = {"iris": "Iris", "wine": "Wine", "breast-cancer": "Breast cancer"}
TITLES = EXERCISES | TABLES | {"empty": "Empty canvas"}
_TEXTBOOK: dict[str, tuple[list[list[float]], str]] = {
    "five-points": ([[1, 2, 1.3, 1, 2], [2.1, 1.1, 1, 1, 1]], "++--+"),
    "ten-line": ([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]], "+++---+++-"),
    "ten-plane": ([[1, 2, 6, 7, 8, 3, 4, 6, 9, 10], [5, 2, 8, 9, 7, 1, 6, 5, 8, 2]], "+++++-----"),
    "empty": ([[], []], ""),
}


def example(name: str) -> Dataset:
    if name not in _TEXTBOOK:
        from boostviz.datasets.tables.loading import load_table

        table = load_table(bundled("data", f"{name}.csv"))
        return replace(table, name=TITLES[name], notes=()).with_holdout(0.3)
    columns, signs = _TEXTBOOK[name]
    rows = Samples.of(np.array(columns), np.array([sign == "+" for sign in signs]))
    if name == "five-points":
        return Dataset(TITLES[name], numbered_features(2), "y", SIGNS, rows)
    return Dataset(TITLES[name], tuple(Feature(axis) for axis in "xy"[: len(columns)]), "class", SIGNS, rows)
