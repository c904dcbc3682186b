import numpy as np
import pytest

import boostviz
from boostviz import InputError, threads
from tests.engine.test_against_oracle import messy

OPTIONS = [
    {},
    {"thresholds": "steps:7"},
    {"criterion": "gini", "learning_rate": 0.5},
    {"multiclass": "samme"},
    {"algorithm": "real"},
    {"algorithm": "gentle", "trim": 0.3},
    {"algorithm": "logit"},
    {"algorithm": "logit", "depth": 2},
    {"depth": 3},
]


def learners(run):
    found = [each for t in range(1, run.rounds + 1) if (each := run.learner(t))]
    return np.array([(each.feature, each.threshold, each.error, each.alpha) for each in found], float)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("classes", [2, 3])
def test_whole_number_weights_are_repeated_rows_and_0_is_no_row(options, classes):
    X, y = messy(1, rows=150, classes=classes)
    counts = np.random.default_rng(0).integers(0, 4, len(y))
    counts[np.nanargmax(X[:, 0])] = 0  # It must not stretch the steps either.
    rows = np.repeat(np.arange(len(y)), counts)
    options = options | {"rounds": 12, "categorical": [3]}
    weighted = boostviz.fit(X, y, sample_weight=counts, test=(X, y, counts), **options)
    repeated = boostviz.fit(X[rows], y[rows], **options)
    np.testing.assert_allclose(learners(weighted), learners(repeated), rtol=0, atol=1e-12)
    np.testing.assert_allclose(weighted.scores(X), repeated.scores(X), atol=1e-10)
    np.testing.assert_allclose([weighted.train_error, weighted.test_error], [repeated.train_error] * 2)
    for t in (0, 12):
        np.testing.assert_allclose(weighted.weights(t), np.bincount(rows, repeated.weights(t), len(y)))


@pytest.mark.parametrize("scale", [1e-300, 0.37, 1e300])
def test_the_scale_of_the_weights_does_not_matter(scale):
    X, y = messy(2, rows=100)
    weights = np.random.default_rng(0).uniform(0.1, 3, len(y))
    runs = [boostviz.fit(X, y, sample_weight=weights * each, algorithm="real") for each in (1, scale)]
    np.testing.assert_allclose(runs[0].scores(), runs[1].scores(), atol=1e-9)


def test_the_five_points_started_from_their_second_weights():
    X, y = [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1]
    run = boostviz.fit(X, y, sample_weight=[1 / 2, 1 / 8, 1 / 8, 1 / 8, 1 / 8], rounds=2)
    assert [run.learner(t).error for t in (1, 2)] == pytest.approx([1 / 8, 1 / 7])
    assert run.train_error[0] == pytest.approx(1 / 8)


def test_a_class_of_weight_0_is_absent():
    run = boostviz.fit([1, 2, 3, 4, 5], list("aabcc"), sample_weight=[1, 1, 0, 1, 1])
    assert (list(run.classes), run.learner(1).threshold, list(run.train_error)) == (["a", "c"], 3, [0])
    with pytest.raises(InputError, match="only one class"):
        boostviz.fit([1, 2, 3], list("aab"), sample_weight=[1, 1, 0])


def test_weighted_errors_are_the_same_on_any_number_of_threads(monkeypatch):
    X, y = messy(3, rows=120_000)
    weights, errors = np.random.default_rng(0).random(len(y)), []
    for cores in (1, 3):
        monkeypatch.setattr(threads.os, "cpu_count", lambda cores=cores: cores)
        errors.append(boostviz.fit(X, y, sample_weight=weights, rounds=64).train_error.tolist())
    assert errors[0] == errors[1]
