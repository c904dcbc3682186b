"""A data frame and the estimator beside `fit` on arrays."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd
import polars as pl

import boostviz
from benchmarks.common import fastest, header, line, shown, spheres

ROWS = 100_000
TURNS = 15
WORDS = np.array([f"kind {letter}" for letter in "abcdefgh"])


def frames(columns: Sequence[np.ndarray]) -> tuple[pd.DataFrame, pl.DataFrame]:
    named = {f"feature {f}": column for f, column in enumerate(columns)}
    return pd.DataFrame(named), pl.DataFrame(named)


def race(name: str, works: list[Callable[[], object]]) -> None:
    """By turns, so that a busy spell slows all alike. The others are measured against the first."""
    base, *others = np.min([[fastest(work, most=1) for work in works] for _ in range(TURNS)], axis=0)
    line(name, shown(base), *(f"{shown(seconds)} ({seconds / base - 1:+.0%})" for seconds in others))


def compare(
    name: str, X: np.ndarray, tables: Sequence[object], y: np.ndarray, categorical: Sequence[int] = ()
) -> None:
    for rounds in (50, 100):
        on_arrays = partial(boostviz.fit, X, y, rounds=rounds, categorical=categorical)
        on_frames = [partial(boostviz.Classifier(rounds=rounds).fit, table, y) for table in tables]
        race(f"{name}, {rounds} rounds", [on_arrays, *on_frames])
    predictions = [partial(train().predict, table) for train, table in zip(on_frames, tables, strict=True)]
    race(f"{name}, predict", [partial(on_arrays().predict, X), *predictions])


def put_off(X: np.ndarray, y: np.ndarray, depth: int) -> None:
    model = boostviz.Classifier(depth=depth)
    times = [
        (fastest(lambda: model.fit(X, y), most=1), fastest(lambda: model.feature_importances_, most=1))
        for _ in range(5)
    ]
    line(depth, *map(shown, np.min(times, axis=0)))


if __name__ == "__main__":
    header(f"{ROWS:,} rows", "`fit` on arrays", "pandas and `Classifier`", "polars and `Classifier`")
    for features in (10, 50):
        X, y = spheres(ROWS, features)
        compare(f"{features} features", X, frames(list(X.T)), y)

    X, y = spheres(ROWS, 10)
    X[:, :5] = (2 * X[:, :5] + 4).clip(0, len(WORDS) - 1).round()
    worded = frames([*WORDS[X.T[:5].astype(int)], *X.T[5:]])
    compare("5 of 10 are text", X, worded, y, range(5))

    header(f"Depth, {ROWS:,} × 10, 50 rounds", "Training", "`feature_importances_`")
    for depth in (1, 3):
        put_off(*spheres(ROWS, 10), depth)
