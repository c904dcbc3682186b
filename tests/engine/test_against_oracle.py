import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import boostviz
from boostviz import threads
from tests.engine import oracle


@st.composite
def small_tables(draw):
    rows, features = draw(st.integers(2, 14)), draw(st.integers(1, 5))
    cell = st.sampled_from([0.0, -0.0, 1.0, 2.0, 3.0, -1.5, 7.25] + [np.nan] * draw(st.integers(0, 2)))
    X = np.array(
        draw(st.lists(st.lists(cell, min_size=features, max_size=features), min_size=rows, max_size=rows))
    )
    y = np.array([1, -1, *draw(st.lists(st.sampled_from([1, -1]), min_size=rows - 2, max_size=rows - 2))])
    return X, y, draw(st.sets(st.integers(0, features - 1), max_size=1))


def messy(seed, rows=400, classes=2):
    """Enough rows for coarse bins, with ties, a category and missing values."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 5))
    X[:, 1] = np.maximum(X[:, 1], 0).round(2)
    X[:, 3] = random.integers(0, 4, rows)
    signal = X[:, 0] ** 2 + X[:, 1] - X[:, 2] + (X[:, 3] == 2) + random.normal(size=rows)
    X[:, 2:4][random.random((rows, 2)) < 0.15] = np.nan
    y = np.searchsorted(np.quantile(signal, np.arange(1, classes) / classes), signal)
    return X, 2 * y - 1


def assert_same_stumps(X, y, rounds, thresholds, categorical, rate=1.0):
    run = boostviz.fit(
        X, y, rounds=rounds, thresholds=thresholds, categorical=list(categorical), learning_rate=rate
    )
    expected = list(oracle.discrete_stumps(X, y, rounds, thresholds, categorical, rate))
    assert run.rounds == len(expected)
    for t, (feature, threshold, error, alpha, votes) in enumerate(expected, 1):
        learner = run.learner(t)
        assert (learner.feature, learner.threshold) == (feature, pytest.approx(threshold))
        assert learner.error == pytest.approx(error, abs=1e-11)
        assert alpha is None or learner.alpha == pytest.approx(alpha, abs=1e-9)
        assert (run.votes(t) == votes).all()


@given(small_tables(), st.sampled_from(["midpoints", "steps:4", "grid:-1:4:0.5"]))
def test_small_tables_with_many_ties(table, thresholds):
    X, y, categorical = table
    assert_same_stumps(X, y, 6, thresholds, categorical if thresholds == "midpoints" else ())


@pytest.mark.parametrize("thresholds", ["midpoints", "steps:10", "steps:400", "grid:-2:2:0.015625"])
@pytest.mark.parametrize("rate", [1.0, 0.3])
def test_binned_search_is_exact_across_batches(thresholds, rate):
    assert_same_stumps(*messy(1), 70, thresholds, (3,), rate)


def test_values_that_differ_only_in_their_last_bits():
    random = np.random.default_rng(2)
    X = 1 + random.permutation(300)[:, None] * 2.0**-50
    assert_same_stumps(X, random.choice([-1, 1], 300), 10, "midpoints", ())


@pytest.mark.parametrize("algorithm", ["real", "gentle", "logit"])
@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (2, 0.5), (4, 1.0)])
def test_confidence_rated_algorithms(algorithm, depth, rate):
    X, y = messy(3, rows=220)
    rounds = 12 // depth
    run = boostviz.fit(
        X, y, rounds=rounds, algorithm=algorithm, depth=depth, categorical=[3], learning_rate=rate
    )
    for t, scores in enumerate(oracle.confidence_rated(X, y, rounds, algorithm, depth, (3,), rate), 1):
        np.testing.assert_allclose(run.scores(round=t), scores, atol=1e-9)


def test_samme_with_least_error():
    X, y = messy(4, rows=250, classes=4)
    run = boostviz.fit(X, y, rounds=12, multiclass="samme", categorical=[3])
    found = [(run.learner(t).error, run.learner(t).alpha) for t in range(1, 13)]
    np.testing.assert_allclose(found, list(oracle.samme_errors(X, y, 12, (3,))), atol=1e-10)


def test_one_against_the_rest_is_one_two_class_run_per_class():
    X, y = messy(5, classes=3)
    run = boostviz.fit(X, y, rounds=80)
    alone = np.array([boostviz.fit(X, y == k, rounds=80).scores() for k in run.classes]).T
    np.testing.assert_allclose(run.scores(), alone, atol=1e-12)
    assert run.train_error[-1] == np.mean(run.classes[alone.argmax(axis=1)] != y)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (2, 1.0), (2, 0.5)])
def test_gini_agrees_with_scikit_learn(classes, depth, rate):
    random = np.random.default_rng(6)
    X = random.normal(size=(2500, 4)).astype(np.float32).astype(float)
    signal = (X**2).sum(axis=1) + X[:, 0] + random.normal(size=len(X))
    y = np.searchsorted(np.quantile(signal, np.arange(1, classes) / classes), signal)
    peer = AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=depth), n_estimators=40, learning_rate=rate, random_state=0
    )
    peer.fit(X[:2000], y[:2000])
    run = boostviz.fit(
        X[:2000], y[:2000], rounds=40, criterion="gini", depth=depth, multiclass="samme", learning_rate=rate
    )
    np.testing.assert_allclose(
        [run.learner(t).error for t in range(1, 41)], peer.estimator_errors_, atol=1e-9, rtol=0
    )
    assert (run.predict(X) == peer.predict(X)).all()


@given(small_tables(), st.sampled_from([1, 2]), st.sampled_from(["error", "gini"]))
def test_the_two_identities(table, depth, criterion):
    X, y, categorical = table
    run = boostviz.fit(X, y, rounds=8, depth=depth, criterion=criterion, categorical=list(categorical))
    bound = 1.0
    for t in range(1, run.rounds + 1):
        bound *= run.learner(t).z
        assert run.train_error[t - 1] <= bound + 1e-12
        if run.learner(t).error:
            assert run.weights(t)[run.votes(t) != y].sum() == pytest.approx(0.5)


def test_the_number_of_threads_changes_nothing(monkeypatch):
    X, y = messy(7, rows=30_000, classes=3)
    results = []
    for cores in (1, 5):
        monkeypatch.setattr(threads.os, "cpu_count", lambda cores=cores: cores)
        results.append(boostviz.fit(X, y, rounds=20, categorical=[3]).scores())
    assert (results[0] == results[1]).all()


def test_trimming_searches_the_heavy_rows_and_fits_on_all():
    X, y = messy(8)
    run = boostviz.fit(X, y, rounds=15, trim=0.5)
    weights = run.weights(14)
    heavy = weights >= 0.5 / len(y)
    assert 0 < heavy.sum() < len(y)
    losses = [
        weights[heavy & (np.where(above, sign, -sign) != y)].sum()
        for *_, above in oracle.candidates(X, (), "midpoints", heavy)
        for sign in (1, -1)
    ]
    missed = run.votes(15) != y
    assert weights[heavy & missed].sum() == pytest.approx(min(losses))
    assert run.learner(15).error == pytest.approx(weights[missed].sum())
