"""Any frame gives a right run or a clear error. BOOSTVIZ_FUZZ sets the number of frames."""

import os
import random
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import boostviz

# Values, and the types that pandas and polars can hold them in.
COLUMNS = [
    ([0.5, -1.25, 3.0, 0.0, -0.0], ["float32", "Float64", "object", "Sparse[float]"], [pl.Float32]),
    ([1.5, 2.5, None], ["float16", "float64", "Float32", "category", "object"], [pl.Float64]),
    ([1e308, -1e308, 5e-324, 0.0], ["float64"], [pl.Float64]),
    ([1.0, np.nextafter(1, 2), np.nan], ["float64", "object"], [pl.Float64]),
    ([1.0, 2.0, np.inf], ["float64", "category"], [pl.Float64]),
    ([0, 1, 2], ["int8", "uint64", "Int16", "category", "object"], [pl.UInt8, pl.Int128]),
    ([2**62, 2**62 + 1, -7, None], ["Int64", "object", "category"], [pl.Int64]),
    ([True, False], ["bool", "boolean", "category", "object"], [pl.Boolean]),
    ([True, False, None], ["boolean", "object"], [pl.Boolean]),
    (["u", "v", "U", " u", "é\n<b>"], ["object", "string", "category"], [pl.String, pl.Categorical]),
    (["1", "1.0", "", "nan", "?", None], ["object", "string", "category"], [pl.String, pl.Categorical]),
    ([7], ["int64", "category"], [pl.Int64]),
    ([None], ["object", "float64", "string", "category"], [pl.Null, pl.String]),
    ([Decimal("0.1"), Decimal("2"), None], ["object"], [pl.Decimal(9, 2)]),
    ([date(2020, 1, 1), date(1900, 5, 5), None], ["object", "datetime64[s]", "category"], [pl.Date]),
    ([timedelta(1), timedelta(2), None], ["object", "timedelta64[s]"], [pl.Duration]),
    ([b"a", b"\xff"], ["object", "category"], [pl.Binary]),
    ([1, "1", 1.5, True, None], ["object"], [pl.Object]),
    ([[1], [2, 3]], ["object"], [pl.List(pl.Int64)]),
    ([1j, 2 + 0j], ["complex128", "object"], [pl.Object]),
]
NAMES = ["a", "b", "c", "A", "", " ", "y", "x1", "<i>", "1", 1, 2.5, None, ("t", 1)]
OPTIONS = {
    "algorithm": ["discrete", "real", "gentle", "logit", "gradient", "newton"],
    "depth": [2, 3],
    "task": ["classes", "numbers"],
    "multiclass": ["samme"],
    "balance": [True],
    "bootstrap": [True],
    "folds": [2, 5],
    "categorical": [[0]],
}


def column(rng, library, rows):
    values, pandas_types, polars_types = rng.choice(rng.choice([COLUMNS, COLUMNS[:13]]))
    drawn = rng.choices(values, k=rows)
    if library is pl:
        return pl.Series(drawn, dtype=rng.choice(polars_types))
    return pd.Series(drawn, dtype=rng.choice(pandas_types))


def problem(rng, library):
    rows = rng.choice([0, 1, 2, 3, 12, 12, 40, 40, 40])
    names = rng.sample(NAMES, rng.randint(1, 3))
    columns = [column(rng, library, rows) for _ in names]
    if library is pl:
        X = pl.DataFrame(dict(zip(map(str, names), columns, strict=True)))
    else:
        X = pd.concat(columns, axis=1).set_axis(pd.Index(names, dtype=object, tupleize_cols=False), axis=1)
        X.index = rng.choice([X.index, X.index[::-1], ["same"] * rows])
    y = column(rng, library, rows) if rng.random() < 0.5 else rng.choices("pq", k=rows)
    options = {name: rng.choice(values) for name, values in OPTIONS.items() if rng.random() < 0.15}
    if rng.random() < 0.25:
        options["sample_weight"] = rng.choices(rng.choice([[0, 1, 2], [1e-300, 1, 1e300]]), k=rows)
    return X, y, options


def check(run, X, y, weights, path):
    scores = run.scores()
    assert len(scores) == len(X) and np.isfinite(scores).all()
    assert_array_equal(run.scores(X), scores)
    # A row is read the same whatever rows come with it.
    assert_array_equal(run.scores(X.tail(1)), scores[-1:])
    if len(run.classes) and run.rounds and weights is not None:
        missed = [said != label for said, label in zip(run.predict(X).tolist(), y, strict=True)]
        assert_allclose(run.train_error[-1], np.average(missed, weights=weights), atol=1e-9)
    run.save(path)
    assert_array_equal(boostviz.load(path).scores(), scores)


@pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])
def test_an_odd_frame_gives_a_right_run_or_a_message(library, tmp_path):
    frames, trained = int(os.environ.get("BOOSTVIZ_FUZZ", 120)), 0
    for number in range(frames):
        rng = random.Random(f"{os.environ.get('BOOSTVIZ_SEED', 0)} {number}")
        X, y, options = problem(rng, library)
        weights = None if "balance" in options else options.get("sample_weight", np.ones(len(X)))
        try:
            try:
                run = boostviz.fit(X, y, rounds=3, **options)
            except boostviz.InputError:
                continue
            check(run, X, y, weights, tmp_path / "run.boostviz")
        except Exception as error:
            error.add_note(f"Frame {number}, with {options}:\n{X.dtypes}\n{X}\n{y}")
            raise
        trained += 1
    assert frames / 10 < trained < frames
