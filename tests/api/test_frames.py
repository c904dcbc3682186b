"""Data frames and sparse matrices give what the window gives on the same table."""

import datetime
import json
from collections import ChainMap

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import boostviz
from boostviz import InputError, Stump
from boostviz.cli.main import main

RNG = np.random.default_rng(0)
TOWNS = RNG.choice(["Oslo", "Bern", "Łódź", None], 200).tolist()
AGES = [None if k % 9 == 0 else int(age) for k, age in enumerate(RNG.integers(18, 70, 200))]
MEMBERS = [None if k % 11 == 0 else bool(k % 3) for k in range(200)]
BUYS = [
    "yes" if (town == "Bern") + (age is None or age > 45) + (member is True) + RNG.random() > 2.2 else "no"
    for town, age, member in zip(TOWNS, AGES, MEMBERS, strict=True)
]
COLUMNS = {"town": TOWNS, "age": AGES, "member": MEMBERS}


def frames():
    plain = pd.DataFrame(COLUMNS)
    yield plain
    yield plain.astype(object)
    yield plain.convert_dtypes()
    yield plain.astype({"town": "category"})
    yield plain.astype(object).where(plain.notna(), "?")
    yield plain.astype(object).where(plain.notna(), pd.NaT)
    yield pl.DataFrame(COLUMNS)
    yield pl.DataFrame(COLUMNS).cast({"town": pl.Categorical, "age": pl.Decimal(5, 1)})
    yield pl.DataFrame(COLUMNS).cast({"town": pl.Enum(["Oslo", "Łódź", "Bern", "unused"])})


@pytest.fixture(scope="module")
def command_line(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.csv"
    pd.DataFrame({**COLUMNS, "member": pd.array(MEMBERS).astype("Int8"), "buys": BUYS}).to_csv(
        path, index=False
    )
    assert main(["fit", str(path), "--holdout", "0", "--save", str(path.with_suffix(".boostviz"))]) == 0
    return boostviz.load(path.with_suffix(".boostviz"))


@pytest.mark.parametrize("frame", list(frames()))
def test_every_form_of_a_table_trains_and_is_predicted_as_its_file(frame, command_line):
    run = boostviz.fit(frame, BUYS)
    assert run.table()["rule"].tolist() == command_line.table()["rule"].tolist()
    assert run.scores() == pytest.approx(command_line.scores(frame), abs=1e-12)
    assert run.scores(frame[["member", "town", "age"]]).tolist() == run.scores().tolist()


def test_rows_of_words_and_numbers_need_no_frame(command_line):
    rows = list(zip(TOWNS, AGES, MEMBERS, strict=True))
    assert boostviz.fit(rows, BUYS).scores(rows) == pytest.approx(command_line.scores())


def test_names_appear_in_learners_and_importance():
    run = boostviz.fit(
        pd.DataFrame({"n": [1, 2, 1, 2] * 2, "town": ["a", "b", "c", "b"] * 2}), [0, 0, 1, 0] * 2
    )
    learner = run.learner(1)
    assert (learner.feature, learner.name, learner.category, learner.threshold) == (1, "town", "c", "c")
    assert "town is c" in repr(learner)
    assert run.importance == {"town": 1, "n": 0}


def test_a_category_is_known_by_its_code_in_choices_and_learners():
    X = pd.DataFrame({"zip": [70, 10, 40, 70, 10, 40]})
    run = boostviz.fit(X, [0, 0, 1, 0, 1, 1], categorical=["zip"], choices={2: Stump(0, 10)}, rounds=2)
    assert [run.learner(t).threshold for t in (1, 2)] == [40, 10]
    assert run.votes(2).tolist() == [-1, 1, -1, -1, 1, -1]
    with pytest.raises(InputError, match="no category “11”"):
        boostviz.fit(X, [0, 0, 1, 0, 1, 1], categorical=["zip"], choices={1: Stump(0, 11)})


def test_a_new_category_is_none_of_the_known_ones():
    run = boostviz.fit(pd.DataFrame({"t": ["a", "b", "c", "b"]}), [0, 1, 0, 1])
    assert run.predict(pd.DataFrame({"t": ["new", "b", "a"]})).tolist() == [0, 1, 0]
    assert run.predict({"t": "b", "other": 1}).tolist() == [1]
    assert run.predict(ChainMap({"t": "b"}, {"t": "a"})).tolist() == [1]


def test_case_tells_categories_apart_and_a_declared_na_is_one():
    genes = ["Aa", "aa", "AA", "aa"]
    assert boostviz.fit(pd.DataFrame({"g": genes}), [0, 1, 0, 1]).learner(1).category == "aa"
    regions = pd.DataFrame({"r": pd.Categorical(["NA", "EU", None, "NA"])})
    assert boostviz.fit(regions, [1, 0, 0, 1]).predict(regions).tolist() == [1, 0, 0, 1]


def test_free_text_and_dates_are_set_aside_with_a_warning_at_the_callers_line():
    days = [datetime.date(2020, 1, 1) + datetime.timedelta(k) for k in range(30)]
    X = pd.DataFrame({"who": [f"person {k}" for k in range(30)], "day": pd.to_datetime(days), "n": range(30)})
    with pytest.warns(UserWarning) as caught:
        run = boostviz.fit(X, X["n"] > 9)
    assert [str(each.message).split(".")[0] for each in caught] == [
        "Column “who” is set aside as free text or names",
        "Column “day” is set aside as dates",
    ]
    assert {each.filename for each in caught} == {__file__}
    assert (run.learner(1).feature, run.predict(X).sum()) == (2, 20)


def test_the_label_may_be_named():
    frame = pl.DataFrame({**COLUMNS, "buys": BUYS})
    run = boostviz.fit(frame, "buys", test=(frame, "buys"))
    assert run.features == list(COLUMNS)
    assert run.test_error.tolist() == run.train_error.tolist()


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array, sparse.dok_matrix])
def test_a_sparse_matrix_is_its_dense_one(form):
    X = RNG.poisson(0.4, (200, 6))
    assert boostviz.fit(form(X), BUYS).scores(form(X)).tolist() == boostviz.fit(X, BUYS).scores().tolist()


def test_the_users_frame_is_neither_changed_nor_kept():
    X = pd.DataFrame({"a": [1.0, 2, 3, 4], "c": [5.0, 7, 5, 7]})
    run = boostviz.fit(X, [0, 0, 1, 1], categorical=["c"])
    assert X["c"].tolist() == [5, 7, 5, 7]
    X.iloc[:, 0] = 0.0
    assert run.votes(1).tolist() == [-1, -1, 1, 1]


SMALL = pd.DataFrame({"a": [1.0, 2, 3, 4], "b": [1, 0, 0, 1]})
TYPO = pd.DataFrame({"age": [*map(str, range(30)), "3O"]})


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (SMALL, np.eye(2)[[0, 1, 1, 0]], "one-hot, with 2 columns"),
        (SMALL, pd.get_dummies(list("abca")), "one-hot, with 3 columns"),
        (SMALL, sparse.csr_array(np.eye(4)), "one-hot"),
        (SMALL, SMALL, r"shape \(4, 2\)"),
        (SMALL, [[1], [1, 2], [1], [2]], "one label a row"),
        (SMALL, "c", "no column “c”. It has “a”, “b”"),
        (SMALL.to_numpy(), "b", "no data frame"),
        (SMALL.T, [0, 1, 1, 0], "2 rows but y has 4"),
        (np.zeros((4, 2, 2)), [0, 1, 1, 0], "reshape"),
        (SMALL.assign(b=[1, 2, np.inf, 4]), [0, 1, 1, 0], "Row 2 .* column “b”"),
        (SMALL.assign(b=[[1], [2], [3], [4]]), [0, 1, 1, 0], "Column “b” cannot be read"),
        (SMALL.set_axis(["a", "a"], axis=1), [0, 1, 1, 0], "more than one column called “a”"),
        (SMALL[:0], [], "at least one of each"),
        (TYPO, [0, 1] * 15 + [0], "“age” holds numbers, but row 30 has “3O”"),
        (pl.LazyFrame({"a": [1, 2]}), [0, 1], "lazy"),
        ("table.csv", [0, 1], "not str"),
        ([1j, 2j], [0, 1], "complex"),
        (sparse.csr_array((100_000, 10_000)), np.zeros(100_000), "Too many values"),
    ],
)
def test_a_wrong_shape_or_value_is_named(X, y, cause):
    with pytest.raises(InputError, match=cause):
        boostviz.fit(X, y)


@pytest.mark.parametrize("name", ["penguins.csv", "College_Data", "breast-cancer-wisconsin.data"])
def test_a_real_table_read_by_pandas_is_predicted_as_the_window_does(name, reference, tmp_path):
    path = reference / "tables" / name
    assert main(["fit", str(path), "--holdout", "0", "--save", str(tmp_path / "t.boostviz")]) == 0
    run = boostviz.load(tmp_path / "t.boostviz")
    frame = pd.read_csv(path, header=None if name.endswith(".data") else 0)
    if name.endswith(".data"):
        frame.columns = [f"column {c + 1}" for c in frame.columns]
    assert run.scores(frame).tolist() == run.scores().tolist()


def test_the_json_of_the_command_line_has_the_same_importance(tmp_path, capsys):
    path = tmp_path / "shop.csv"
    frame = pd.DataFrame({"town": TOWNS, "age": AGES, "buys": BUYS})
    frame.to_csv(path, index=False)
    assert main(["fit", str(path), "--holdout", "0", "--depth", "2", "--json"]) == 0
    due = json.loads(capsys.readouterr().out)["importance"]
    assert boostviz.fit(frame, "buys", depth=2).importance == pytest.approx(due)
