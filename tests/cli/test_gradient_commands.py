"""Numbers and the gradient methods through the command line, the model's JSON and Python."""

import csv
import io
import json
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import boostviz
from boostviz.cli.main import main

TEN = [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]
RANDOM = np.random.default_rng(5)
X = RANDOM.normal(size=(150, 3)).astype(np.float32).astype(float)  # as the peers hold them
Y = 3 + np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + 0.3 * RANDOM.normal(size=150)


@pytest.fixture
def run(capsys):
    def command(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return capsys.readouterr()

    return command


@pytest.fixture
def table(write):
    def written(rows, labels, name="table.csv"):
        lines = (",".join(map(str, [*row, label])) + "\n" for row, label in zip(rows, labels, strict=True))
        return write(",".join([*"abc"[: len(rows[0])], "y\n"]) + "".join(lines), name)

    return written


@pytest.fixture
def ten(table):
    return table([[x] for x in range(1, 11)], TEN)


def column(output, title):
    return [row[title] for row in csv.DictReader(io.StringIO(output.out))]


def test_the_ten_numbers(run, ten):
    report = json.loads(run("fit", ten, "--start", "zero", "--rounds", 6, "--json").out)
    assert (report["task"], report["rows"], report["importance"]) == ("numbers", 10, {"a": 1})
    assert (report["settings"]["algorithm"], report["settings"]["loss"]) == ("gradient", "squared")
    squares = [10 * each["train_error"] for each in report["rounds"]]
    assert_allclose(squares, [1.93, 0.8007, 0.478, 0.3056, 0.2289, 0.1722], atol=6e-5)
    printed = run("fit", ten, "--rounds", 1)
    assert "numbers from 5.56 to 9.05" in printed.out and "F₀ = 7.307" in printed.out
    assert "for numbers" in printed.err


def test_predict_keeps_the_decimal_comma_and_gives_the_error(run, ten, write, tmp_path):
    run("fit", ten, "--rounds", 1, "--save", tmp_path / "a.boostviz")
    output = run("predict", tmp_path / "a.boostviz", write("a;y\n7,5;9,9125\n8;\n", "new.csv"))
    assert output.out.splitlines() == ["a;y;predicted y", "7,5;9,9125;8,9125", "8;;8,9125"]
    assert "mean squared error is 1 on the 1 row" in output.err


@pytest.mark.parametrize(
    ("options", "task"),
    [
        ({}, "numbers"),
        ({"algorithm": "newton"}, "numbers"),
        ({"task": "classes"}, "classes"),
        ({"algorithm": "gentle"}, "classes"),
        ({"multiclass": "samme"}, "classes"),
        ({"algorithm": "gradient", "loss": "logistic"}, "classes"),
    ],
)
def test_options_that_need_classes_get_them(run, table, options, task):
    labels = (np.arange(150) % 40 * 3).tolist()
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    assert json.loads(run("fit", table(X, labels), "--rounds", 1, "--json", *flags).out)["task"] == task
    assert len(boostviz.fit(X, labels, rounds=1, **options).classes) == (40 if task == "classes" else 0)


def test_refusals(run, ten):
    for arguments, cause in (
        ([ten, "--algorithm", "real"], "needs classes"),
        ([ten, "--algorithm", "newton", "--loss", "huber"], "curvature"),
        ([ten, "--task", "numbers", "--loss", "logistic"], "labels are numbers"),
        (["iris", "--task", "numbers"], "are classes"),
    ):
        assert cause in run("fit", *arguments, status=2).err


def test_against_scikit_learn(run, table, tmp_path):
    ensemble = pytest.importorskip("sklearn.ensemble")
    peer = ensemble.GradientBoostingRegressor(loss="huber", max_depth=1, n_estimators=20).fit(X, Y)
    path, saved = table(X, Y), tmp_path / "a.boostviz"
    options = "--loss", "huber", "--rounds", 20, "--learning-rate", 0.1, "--save", saved
    report = json.loads(run("fit", path, "--test", table(X[:9], Y[:9], "test.csv"), "--json", *options).out)
    expected = peer.predict(X)
    assert report["start"] == pytest.approx([np.median(Y)])
    assert report["rounds"][-1]["test_error"] == pytest.approx(((expected - Y)[:9] ** 2).mean())
    assert_allclose(np.array(column(run("predict", saved, path), "predicted y"), float), expected)
    assert_allclose(boostviz.fit(X, Y, loss="huber", rounds=20, learning_rate=0.1).predict(X), expected)


def test_against_xgboost(run, table, tmp_path):
    xgboost = pytest.importorskip("xgboost")
    labels = (Y > 3).astype(int)
    theirs = {"objective": "binary:logistic", "tree_method": "exact", "min_child_weight": 0, "nthread": 1}
    rows = xgboost.DMatrix(X, labels)
    expected = xgboost.train(theirs | {"max_depth": 1, "eta": 0.5, "lambda": 2, "base_score": 0.5}, rows, 9)
    expected = expected.predict(rows)
    path, saved = table(X, labels), tmp_path / "a.boostviz"
    options = "--algorithm", "newton", "--l2", 2, "--start", "zero", "--learning-rate", 0.5, "--rounds", 9
    run("fit", path, "--save", saved, *options)
    written = column(run("predict", saved, path), "probability of 1")
    assert_allclose(np.array(written, float), expected, atol=1e-5)
    fitted = boostviz.fit(X, labels, algorithm="newton", l2=2, start="zero", learning_rate=0.5, rounds=9)
    assert_allclose(fitted.predict_proba(X)[:, 1], expected, atol=1e-5)


def by_the_docs(model, row):
    """What docs/formats.md says, and nothing else."""

    def leaf(node):
        if "value" in node:
            return node["value"]
        value = row[node["feature"]]
        if math.isnan(value):
            return leaf(node[node["missing"]])
        return leaf(node["above" if node["threshold"] is None or value > node["threshold"] else "below"])

    sums = [booster["start"] + sum(map(leaf, booster["learners"])) for booster in model["boosters"]]
    if model["scheme"] == "numbers":
        return sums
    factor = {"logistic": 1, "exponential": 2}[model["settings"]["loss"]]
    chances = [1 / (1 + math.exp(-factor * each)) for each in sums]
    return [1 - chances[0], *chances] if model["scheme"] == "binary" else np.divide(chances, sum(chances))


@pytest.mark.parametrize(
    ("labels", "loss"), [(Y, "absolute"), (Y > 3.5, "exponential"), (np.digitize(Y, [2, 3]), "logistic")]
)
def test_the_model_predicts_by_its_docs(qapp, run, table, tmp_path, labels, loss):
    rows = np.where(np.arange(X.size).reshape(X.shape) % 7, X, np.nan)
    options = "--algorithm", "gradient", "--loss", loss, "--depth", 2, "--rounds", 6
    run("export", table(rows, labels), "-o", tmp_path / "model.json", *options)
    model = json.loads((tmp_path / "model.json").read_text("utf-8"))
    fitted = boostviz.fit(rows, labels, algorithm="gradient", loss=loss, depth=2, rounds=6)
    expected = fitted.predict_proba(rows) if len(fitted.classes) else fitted.predict(rows)[:, None]
    assert model["format"] == 2
    assert_allclose([by_the_docs(model, dict(zip("abc", row, strict=True))) for row in rows], expected)


def test_diabetes_beats_its_mean_on_the_test_rows(run):
    report = json.loads(run("fit", "diabetes", "--json").out)
    assert (report["rows"], report["label"]) == (442, "progression")
    assert report["rounds"][-1]["test_error"] < 3500 < 4500 < report["rounds"][0]["test_error"]


def test_the_python_run_of_numbers():
    labels = np.array(TEN)
    fitted = boostviz.fit(range(1, 11), labels, rounds=2, test=([1, 9], [6, 9]))
    labels[:] = 0  # The run has its own copy.
    assert fitted.start() == pytest.approx(7.307)
    assert_allclose(fitted.predict([6, 7], round=1), [6.23667, 8.9125], atol=1e-5)
    assert_allclose(fitted.residuals(1), TEN - fitted.predict(round=1))
    assert fitted.test_error[0] == pytest.approx((0.236667**2 + 0.0875**2) / 2, rel=1e-4)
    for ask in (fitted.predict_proba, fitted.margins, lambda: fitted.votes(1)):
        with pytest.raises(boostviz.InputError, match="numbers"):
            ask()
    assert_allclose(boostviz.fit([1, 2], [4, 8], task="numbers").predict([0, 3]), [4, 8])
    for labels, task, cause in (
        ([*TEN[:9], np.inf], None, "row 9 is inf"),
        ([*TEN[:9], None], None, "missing"),
        (list("ab" * 5), "numbers", "must be numbers"),
        (TEN, "regression", "Unknown task"),
    ):
        with pytest.raises(boostviz.InputError, match=cause):
            boostviz.fit(range(10), labels, task=task)
