import csv
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.utils.class_weight import compute_sample_weight

import boostviz
from boostviz.cli.main import main
from boostviz.document import storage
from boostviz.engine.metrics import roc
from boostviz.errors import InputError
from boostviz.explain.quality import Roc

random = np.random.default_rng(0)
X = random.normal(size=(300, 2)).round(3)
y = np.where(X.sum(axis=1) + random.normal(size=300) > 2.1, "yes", "no")


@pytest.fixture
def bank(tmp_path):
    path = tmp_path / "bank.csv"
    path.write_text("a,b,y\n" + "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X, y, strict=True)))
    return path


def run(*words):
    return main(list(map(str, words)))


@pytest.mark.parametrize("algorithm", ["discrete", "newton"])
def test_balance_weighs_the_training_rows_and_not_the_test_rows(algorithm):
    fit = boostviz.fit(X, y, balance=True, test=(X, y), rounds=8, algorithm=algorithm)
    same = boostviz.fit(
        X, y, sample_weight=compute_sample_weight("balanced", y), rounds=8, algorithm=algorithm
    )
    assert_allclose(fit.scores(), same.scores())
    assert fit.train_error[-1] == pytest.approx(1 - metrics.balanced_accuracy_score(y, fit.predict()))
    assert fit.test_error[-1] == pytest.approx(1 - metrics.accuracy_score(y, fit.predict()))


def test_balance_keeps_the_proportions_within_a_class():
    fit = boostviz.fit([[1], [2], [3], [4]], list("aaba"), sample_weight=[1, 3, 9, 0], balance=True)
    assert_allclose(fit.weights(0), [1 / 8, 3 / 8, 1 / 2, 0])


@pytest.mark.parametrize("algorithm", ["discrete", "gradient"])
def test_predictions_follow_the_positive_class_and_the_threshold(algorithm):
    fit = boostviz.fit(X, y, positive="no", threshold=0.9, test=(X, y), rounds=8, algorithm=algorithm)
    assert fit.classes.tolist() == ["yes", "no"]
    assert ((fit.predict(X) == "no") == (fit.predict_proba(X)[:, 1] > 0.9)).all()
    assert_allclose(fit.test_error, fit.train_error)


@pytest.mark.parametrize(
    "labels, options",
    [
        (y, {"threshold": 1}),
        (y, {"threshold": np.nan}),
        (y, {"positive": "maybe"}),
        (np.arange(300) % 3, {"threshold": 0.3}),
        (X[:, 0], {"balance": True}),
    ],
)
def test_what_does_not_apply_is_refused(labels, options):
    with pytest.raises(InputError):
        boostviz.fit(X, labels, **options)


@pytest.mark.parametrize("weights", [None, 1 + np.arange(300) % 4])
def test_the_precision_curve_is_scikit_learns(weights):
    scores = X[:, 0].round(1)
    found = roc(scores, y == "yes", weights)
    precision, recall, bars = metrics.precision_recall_curve(y == "yes", scores, sample_weight=weights)
    assert_allclose([found.precisions, found.true_rates], [precision[::-1], recall[::-1]], atol=1e-12)
    assert_allclose(found.scores, bars[::-1], atol=1e-12)
    average = metrics.average_precision_score(y == "yes", scores, sample_weight=weights)
    assert Roc(False, *found, found.precisions).average_precision == pytest.approx(average)


def test_the_commands_keep_and_use_the_threshold(bank, tmp_path):
    saved, out, model = tmp_path / "b.boostviz", tmp_path / "out.csv", tmp_path / "m.json"
    assert run("fit", bank, "--rounds", 8, "--balance", "--threshold", 0.8, "--save", saved) == 0
    fit = boostviz.fit(X, y, rounds=8, balance=True, threshold=0.8)
    assert_allclose(storage.load(saved).front.run().train.errors[1:], fit.train_error)
    for options, threshold in (((), 0.8), (("--threshold", 0.3), 0.3)):
        assert run("predict", saved, bank, "-o", out, *options) == 0
        said = [row["predicted y"] for row in csv.DictReader(out.read_text("utf-8").splitlines())]
        assert said == np.where(fit.predict_proba()[:, 1] > threshold, "yes", "no").tolist()
    assert run("export", saved, "--what", "model", "-o", model) == 0
    report = json.loads(model.read_text("utf-8"))
    assert (report["format"], report["threshold"]) == (2, 0.8)


def test_the_threshold_is_dragged_stepped_and_undone(user, bank, tmp_path):
    saved = tmp_path / "b.boostviz"
    run("fit", bank, "--rounds", 8, "--save", saved)
    chances = boostviz.fit(X, y, rounds=8).predict_proba()[:, 1]
    user.open(saved)
    user.click("ROC")
    panel = user.detail

    def shows(threshold):
        recall = metrics.recall_score(y == "yes", chances > threshold)
        precision = metrics.precision_score(y == "yes", chances > threshold)
        said = panel.bars.accessibleDescription().split()
        shown = [float(said[said.index(name) + 1].rstrip("%:")) for name in ("Recall", "Precision")]
        assert shown == pytest.approx([100 * recall, 100 * precision], abs=0.051)
        return recall

    def threshold():
        return float(panel.threshold.text().split()[1])

    at_half = shows(0.5)
    trained = panel.roc.shown.run
    user.drag((0.5, 0.6), (0.7, 0.5), (0.9, 0.35), chart=panel.precision)
    dragged = threshold()
    assert shows(dragged) > max(at_half, 0.8)
    assert panel.roc.shown.run is trained
    assert "training error (at ½)" in user.errors
    panel.precision.setFocus()
    user.press("Up")
    assert threshold() == pytest.approx(dragged + 0.01, abs=0.005)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert panel.threshold.text().startswith("Threshold ½")
    user.click("Balance the classes")
    assert "balanced training error" in user.errors


def test_apply_follows_the_threshold_as_the_command_does(user, bank, tmp_path):
    saved, applied, predicted = (tmp_path / name for name in ("b.boostviz", "window.csv", "command.csv"))
    run("fit", bank, "--rounds", 8, "--save", saved)
    user.open(saved)
    user.click("ROC")
    user.drag((0.9, 0.35), chart=user.detail.precision)
    threshold = user.detail.threshold.text().split()[1]
    user.menu("File", "Apply the model to a file…")
    user.choose_file(bank)
    user.click("Write…")
    user.choose_file(applied)
    run("predict", saved, bank, "-o", predicted)
    assert applied.read_bytes() != predicted.read_bytes()
    run("predict", saved, bank, "-o", predicted, "--threshold", threshold)
    assert applied.read_bytes() == predicted.read_bytes()
