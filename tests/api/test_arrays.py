"""The forms in which Python users hold their data."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import boostviz
from boostviz import InputError

X = np.array([[k, k * 7 % 5, k % 3] for k in range(12)], float)
Y = ["low"] * 6 + ["high"] * 6
LONG = 1234567890123456781


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frame_is_matched_by_name(library):
    frame = library.DataFrame({"a": X[:, 0], "b": X[:, 1], "c": X[:, 2], "y": Y})
    shuffled = frame[["c", "y", "b", "a"]]
    run = boostviz.fit(frame[["a", "b", "c"]], frame["y"], test=(shuffled, Y))
    assert run.predict(shuffled).tolist() == run.predict(X).tolist() == Y
    assert run.scores(shuffled).tolist() == run.scores().tolist()
    assert run.test_error[-1] == 0
    with pytest.raises(InputError, match="lacks the column “a”"):
        run.predict(frame[["y", "b", "c"]])


def test_one_row_of_a_frame_is_matched_by_name():
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    assert boostviz.fit(frame, Y).predict(frame[["c", "b", "a"]].iloc[11]).tolist() == ["high"]


@pytest.mark.parametrize("categorical", [[2], [-1], [False, False, True], np.array([False, False, True])])
def test_only_the_marked_column_is_a_category(categorical):
    assert boostviz.fit(X, Y, categorical=categorical).learner(1).threshold == 5.5
    assert boostviz.fit(X, X[:, 2] == 1, categorical=categorical).learner(1).error == 0


@pytest.mark.parametrize("categorical", [[3], [-4], [1.5], ["c"], [True, False], [0, 0, 1], 2])
def test_bad_categorical_columns_are_refused(categorical):
    with pytest.raises(InputError, match="categorical"):
        boostviz.fit(X, Y, categorical=categorical)


def test_masked_values_are_missing():
    rows = np.ma.masked_array([1, 2, 3, 4], [False, True, False, True])
    run = boostviz.fit(rows, ["a", "b", "a", "b"])
    assert run.learner(1).error == 0
    assert run.predict([np.nan, 2]).tolist() == ["b", "a"]
    assert rows.data.tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("dtype", ["Float64", "Int64", object])
def test_the_gaps_of_a_frame_are_missing(dtype):
    frame = pd.DataFrame({"a": pd.Series([1, pd.NA, 3, None], dtype=dtype), "b": 0.5})
    assert boostviz.fit(frame, [0, 1, 0, 1]).predict([[np.nan, 0.5], [2, 0.5]]).tolist() == [1, 0]


def test_a_missing_label_is_refused():
    words = [["a", "b", gap] for gap in (np.nan, None, pd.NA)]
    series = [pd.Series(words[1], dtype=dtype) for dtype in (object, "string", "category")]
    for y in (*words, *series, np.ma.masked_array([0, 1, 1], [0, 0, 1])):
        with pytest.raises(InputError, match="missing, first in row 2"):
            boostviz.fit([1, 2, 3], y)


@pytest.mark.parametrize("y", [[LONG, LONG + 1], [-1, 2**63 + 1, 2**63 + 2], [0.5, LONG, LONG + 1]])
def test_long_labels_stay_apart(y):
    rows = list(range(len(y)))
    run = boostviz.fit(rows, y, test=([rows[-1]], np.array(y[-1:], np.uint64)))
    assert run.predict().tolist() == y
    assert run.test_error[-1] == 0


def test_long_category_codes_stay_apart():
    rows = [[0.5, LONG + k] for k in range(3)]
    for table in (rows, pd.DataFrame(rows)):
        run = boostviz.fit(table, [0, 1, 0], categorical=[1])
        assert run.predict(table).tolist() == [0, 1, 0]
        assert run.predict([[0.5, LONG + 1], [0.5, LONG + 9], [0.5, 1]]).tolist() == [1, 0, 0]


def test_an_unknown_option_is_named():
    with pytest.raises(TypeError, match="n_estimators"):
        boostviz.fit(X, Y, n_estimators=5)


@pytest.mark.parametrize("codes", [[0, 1, 2], [-3, 0, 4], [7, 9, 10], [0.5, 1, 2], [1, 2, 10**9]])
def test_any_numbers_serve_as_category_codes(codes):
    column = np.tile(codes, 5)
    run = boostviz.fit(column, column == codes[1], categorical=[0])
    assert run.learner(1).threshold == codes[1]
    assert run.predict(column[::-1]).tolist() == (column[::-1] == codes[1]).tolist()


def test_balance_lifts_a_class_of_any_weight():
    run = boostviz.fit([1, 2, 3], [0, 1, 2], sample_weight=[1e-300, 1e300, 1e300], balance=True)
    assert run.weights(0) == pytest.approx([1 / 3] * 3)


def test_complex_numbers_are_no_numbers_to_fit():
    with pytest.raises(boostviz.InputError, match="complex"):
        boostviz.fit([1, 2], [1j, 2], task="numbers")
