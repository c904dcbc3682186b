"""A run's numbers, its documents, its words and its progress."""

import inspect
import subprocess
import sys
from dataclasses import fields

import numpy as np
import pandas as pd
import polars as pl
import pytest

import boostviz
from boostviz import InputError
from boostviz.document import storage
from boostviz.engine.settings import Settings

RNG = np.random.default_rng(1)
X = pd.DataFrame({"a": RNG.normal(size=90), "b": RNG.normal(size=90), "c": RNG.choice(["p", "q", "r"], 90)})
X.loc[::7, "b"] = np.nan
AMOUNT = X["a"] + X["b"].fillna(1) ** 2 + (X["c"] == "q")
TWO = (AMOUNT > 1).astype(int)
THREE = np.digitize(AMOUNT, [0.5, 2])


@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize(
    ("y", "options"), [(TWO, {}), (THREE, {}), (THREE, {"multiclass": "samme"}), (AMOUNT, {})]
)
def test_contributions_sum_to_the_scores(y, options, depth):
    run = boostviz.fit(X, y, rounds=8, depth=depth, **options)
    new = X.assign(a=-X["a"], c="new")[:20]
    for rows, round in ((None, None), (new, 2), (new, 0)):
        total = run.contributions(rows, round).sum(axis=1) + run.mean_score(round)
        assert total == pytest.approx(run.scores(rows, round))
    sizes = np.abs(run.contributions()).mean(axis=0).reshape(3, -1).sum(axis=1)
    assert dict(zip(run.features, sizes / sizes.sum(), strict=True)) == pytest.approx(run.importance)


def test_lines_have_no_contributions():
    with pytest.raises(InputError, match="line mixes its features"):
        boostviz.fit(X[["a", "b"]].fillna(0), TWO, learner="line", rounds=2).contributions()


def test_the_table_has_the_books_numbers_and_makes_a_frame():
    points = [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]]
    table = boostviz.fit(points, [1, 1, -1, -1, 1], thresholds="steps:10", stop_at_zero=True).table()
    assert table["error"] == pytest.approx([1 / 5, 1 / 8, 1 / 7])
    assert table["alpha"] == pytest.approx([0.693147, 0.972955, 0.895880], abs=1e-6)
    assert (
        pd.DataFrame(table)["feature"].tolist()
        == pl.DataFrame(table)["feature"].to_list()
        == ["x1", "x2", "x1"]
    )
    assert repr(table).splitlines()[1].split()[:8] == ["1", "+1", "where", "x1", ">", "1.3", "x1", "0.2"]


def test_what_is_printed_is_short_and_names_stay_text():
    run = boostviz.fit(X.rename(columns={"a": "<b>\x1b[2J"}), TWO, rounds=300, test=(X.to_numpy(), TWO))
    assert (
        repr(run)
        == "<Discrete AdaBoost, stumps: 300 rounds on 90 rows × 3 features; training error 0%, test 0%>"
    )
    assert len(repr(run.table()).splitlines()) == 22 and "\x1b" not in repr(run.table())
    assert "&lt;b&gt;" in run.table()._repr_html_() and "<b>" not in run.table()._repr_html_()


@pytest.mark.parametrize("y", [TWO, TWO == 1, TWO / 2, TWO.map({0: "no", 1: "yes"}), THREE, AMOUNT])
def test_a_saved_run_comes_back_whole(y, tmp_path):
    run = boostviz.fit(X, y, rounds=6, sample_weight=np.arange(90) % 3, test=(X[:30], y[:30]))
    run.save(tmp_path / "run.boostviz")
    again = boostviz.load(str(tmp_path / "run.boostviz"))
    assert repr(again.predict(X).tolist()) == repr(run.predict(X).tolist())
    assert again.test_error.tolist() == run.test_error.tolist()
    assert again.weights(3).tolist() == run.weights(3).tolist()


def test_a_document_keeps_the_threshold_the_positive_class_and_the_index(tmp_path):
    rows = X.set_axis([f"ü{k}" for k in range(90)])
    run = boostviz.fit(rows, TWO, rounds=6, positive=0, threshold=0.9)
    run.save(tmp_path / "run.boostviz")
    assert boostviz.load(tmp_path / "run.boostviz").predict(X).tolist() == run.predict().tolist()
    assert storage.load(tmp_path / "run.boostviz").front.document.dataset.row_name(3) == "ü3"


def test_saving_replaces_no_table_and_writes_nothing_that_would_not_open(tmp_path):
    with pytest.raises(InputError, match=r"must end in \.boostviz"):
        boostviz.fit(X, TWO).save(tmp_path / "data.csv")
    with pytest.raises(InputError, match="could not open"):
        boostviz.fit(np.eye(101), learner="pool").save(tmp_path / "pool.boostviz")
    assert not list(tmp_path.iterdir())


def test_progress_rises_from_0_to_1_through_the_folds(capsys):
    shares = []
    boostviz.fit(X, TWO, rounds=200, folds=3, progress=shares.append)
    assert shares == sorted(shares) and (shares[0], shares[-1], shares.count(1)) == (0, 1, 1)
    assert any(0 < share < 1 / 4 for share in shares) and any(1 / 4 < share < 1 for share in shares)
    assert capsys.readouterr() == ("", "")
    boostviz.fit(X, TWO, progress=True)
    assert "\rBoosting: 100%" in capsys.readouterr().err


def test_every_setting_is_a_keyword_with_the_same_default():
    keywords = inspect.signature(boostviz.fit).parameters
    defaults = {field.name: field.default for field in fields(Settings)} | {"algorithm": None}
    assert {name: keywords[name].default for name in defaults} == defaults


def test_fitting_imports_no_qt_and_no_optional_library():
    script = (
        "import sys, boostviz; assert 'numpy' not in sys.modules;"
        "run = boostviz.fit([1, 2], [0, 1]); repr(run); run.table();"
        "print(*{'PySide6', 'sklearn', 'pandas', 'narwhals'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )


def test_a_booster_counted_from_the_end_names_its_own_class():
    run = boostviz.fit(X, THREE, rounds=3)
    for booster in range(3):
        assert run.learner(1, booster - 3).rule == run.learner(1, booster).rule
        assert run.table(booster - 3)["rule"].tolist() == run.table(booster)["rule"].tolist()
