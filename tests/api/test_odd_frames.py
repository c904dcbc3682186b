import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal

import boostviz

_random = np.random.default_rng(0)
PLAIN = pd.DataFrame({"a": _random.normal(size=60), "c": _random.choice(["u", "v", "w"], 60)})
PLAIN.loc[::7, "a"] = np.nan
Y = (PLAIN["a"] > 0) ^ (PLAIN["c"] == "u")
ODD = {
    "two levels of names": PLAIN.set_axis(pd.MultiIndex.from_tuples([("g", "a"), ("g", "c")]), axis=1),
    "numbers as names": PLAIN.set_axis([1, 0], axis=1),
    "sparse": PLAIN.assign(a=pd.arrays.SparseArray(PLAIN["a"])),
    "ordered": PLAIN.assign(c=pd.Categorical(PLAIN["c"], ["w", "u", "unused", "v"], ordered=True)),
    "null type": pl.DataFrame(PLAIN.to_dict("list") | {"n": [None] * 60}),
    "records": PLAIN.to_records(index=False),
}


@pytest.mark.parametrize("X", ODD.values(), ids=ODD)
def test_an_odd_frame_trains_and_is_predicted_as_a_plain_one(X):
    expected = boostviz.fit(PLAIN, Y, depth=2, rounds=3).scores()
    assert_array_equal(boostviz.fit(X, Y, depth=2, rounds=3).scores(X), expected)
    assert_array_equal(boostviz.Classifier(depth=2, rounds=3).fit(X, Y).decision_function(X), expected)


def test_fields_of_records_are_matched_by_name():
    run = boostviz.fit(PLAIN, Y, depth=2, rounds=3)
    assert_array_equal(run.scores(PLAIN[["c", "a"]].to_records()), run.scores())


def test_a_series_keeps_its_name_and_its_categories():
    zone = pd.Series([1, 2, 3] * 4, dtype="category", name="zone")
    run = boostviz.fit(zone, zone == 2, rounds=1)
    assert run.features == ["zone"]
    assert_array_equal(run.predict(zone), zone == 2)  # No single cut of numbers could.
    assert boostviz.fit(pl.Series([1, 2]), [0, 1]).features == ["x1"]


def test_names_that_read_alike_are_refused():
    with pytest.raises(boostviz.InputError, match="more than one column called “1”"):
        boostviz.fit(PLAIN.set_axis([1, "1"], axis=1), Y)


def test_labels_may_be_very_long_whole_numbers_or_durations():
    long = pl.Series([0, 2**100], dtype=pl.Int128)
    assert boostviz.fit([[1], [2]], long).predict().tolist() == [0, 2**100]
    days = np.array([1, 2, 3], "timedelta64[D]")
    assert_array_equal(boostviz.fit([[1], [2], [3]], days, depth=2).predict(), days)


def test_values_too_tiny_to_square_are_saved_without_a_warning(tmp_path):
    run = boostviz.fit([[0, 0, 1e-200], [0, 1, 0], [1, 0, 0]], [0, 1, 1])
    run.save(tmp_path / "tiny.boostviz")
    assert_array_equal(boostviz.load(tmp_path / "tiny.boostviz").scores(), run.scores())
