"""The built-in fixed datasets: classic tables, an empty canvas, and small tables written out in code."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.generators import SIGNS
from boostviz.datasets.pools import lettered
from boostviz.paths import bundled

TABLES = {"iris": "Iris", "wine": "Wine", "breast-cancer": "Breast cancer", "diabetes": "Diabetes"}
TITLES = TABLES | {"empty": "Empty canvas", "typed": "Your exercise", "empty-pool": "Empty pool"}
NO_YES = ("No", "Yes")


def written_out(
    columns: Mapping[str, Sequence[float] | str],
    signs: str,
    label: str = "class",
    classes: tuple[str, str] = SIGNS,
) -> Dataset:
    """A table without a name. `signs` has a + or - for each row, and so has a column of yes and no."""
    features = tuple(
        Feature(name, NO_YES if isinstance(column, str) else None) for name, column in columns.items()
    )
    values = [_pluses(column) if isinstance(column, str) else column for column in columns.values()]
    return Dataset("", features, label, classes, Samples.of(np.array(values), _pluses(signs)))


def numbers_along(x: Sequence[float], y: Sequence[float]) -> Dataset:
    return Dataset("", (Feature("x"),), "y", (), Samples.of(np.array([x]), np.array(y), as_numbers=True))


def _pluses(signs: str) -> np.ndarray:
    return np.array([sign == "+" for sign in signs])


@cache
def example(name: str) -> Dataset:
    if name == "empty-pool":
        return replace(lettered("ABCDE", {"h1": "", "h2": "", "h3": ""}), name=TITLES[name])
    if name not in TABLES:
        return replace(written_out({"x": [], "y": []}, ""), name=TITLES[name])
    from boostviz.datasets.tables.layout import Overrides
    from boostviz.datasets.tables.loading import load_table

    table = load_table(bundled("data", f"{name}.csv"), overrides=Overrides("utf-8", is_plain=True))
    return replace(table, name=TITLES[name], notes=()).with_holdout(0.3)
