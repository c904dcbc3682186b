import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

import boostviz
from boostviz.cli.main import main
from boostviz.engine.target import target_of
from boostviz.engine.training import Problem
from boostviz.engine.validation import deal, noise, split
from boostviz.errors import InputError

RANDOM = np.random.default_rng(1)
X = RANDOM.normal(size=(83, 3))
NUMBERS = X[:, 0] + RANDOM.normal(size=83)
WEIGHTS = RANDOM.integers(0, 4, 83).astype(float)


@pytest.mark.parametrize(
    ("y", "classes", "weights"),
    [
        (NUMBERS > 0.5, 2, None),
        (np.digitize(NUMBERS, [-1, 1]), 3, WEIGHTS),
        (NUMBERS, 0, WEIGHTS),
        (X[:, 0] + 9 * (X[:, 1] > 2) > 0, 2, None),
    ],
)
def test_folds_agree_with_separate_fits(y, classes, weights):
    whole = boostviz.fit(X, y, sample_weight=weights, rounds=8, folds=4, seed=3, test=(X[:5], y[:5]))
    fold_of_row = deal(X.T, target_of(y.astype(np.uint8 if classes else float), classes, weights), 4, 3)
    w = np.ones(len(y)) if weights is None else weights
    losses = np.zeros((whole.rounds, len(y)))
    folds = [fold_of_row == fold for fold in range(4)]
    for out in folds:
        fit = boostviz.fit(X[~out], y[~out], sample_weight=w[~out], rounds=8)
        for t in range(whole.rounds):
            said = fit.predict(X[out], min(t + 1, fit.rounds))
            losses[t, out] = said != y[out] if classes else (said - y[out]) ** 2
    found = whole.cross_validation
    assert_allclose(found.error, losses @ w / w.sum())
    each = [losses[:, out] @ w[out] / w[out].sum() for out in folds]
    assert_allclose(found.spread, np.std(each, axis=0, ddof=1), atol=1e-12)
    if classes:
        assert_allclose(found.baseline, 1 - np.bincount(y, w).max() / w.sum())
    else:
        assert_allclose(found.baseline, np.cov(y, aweights=w, ddof=0))


def test_folds_are_stratified_and_seeded():
    labels = np.repeat([0, 1, 2], [50, 11, 2]).astype(np.uint8)
    folds = deal(X[:63].T, target_of(labels, 3), 5, 0)
    for rows in (labels == 0, labels == 1, labels == 2, labels >= 0):
        assert np.ptp(np.bincount(folds[rows], minlength=5)) <= 1
    for target in (target_of(labels, 3), target_of(NUMBERS, 0)):
        rows = X[: len(target.labels)].T
        assert (deal(rows, target, 5, 0) == deal(rows, target, 5, 0)).all()
        assert (deal(rows, target, 5, 0) != deal(rows, target, 5, 1)).any()


@pytest.mark.parametrize("algorithm", ["discrete", "real", "logit", "gradient", "newton"])
@pytest.mark.parametrize("y", ["aaaaaaaaab", "aaaaabbbbc"])
def test_a_class_of_one_row_is_always_missed(y, algorithm):
    x = np.array([[ord(letter)] for letter in y])
    fit = boostviz.fit(x, list(y), folds=5, rounds=20, algorithm=algorithm, learning_rate=1.0)
    assert_allclose(fit.cross_validation.error[-1], 0.1)


def test_copies_of_a_held_out_row_are_not_trained_on():
    origins = np.tile(np.arange(6.0), 5)
    problem = Problem(origins[None], target_of((origins % 2).astype(np.uint8), 2, None, 24), np.zeros(1))
    out = np.arange(6) < 2
    part = split(problem, out, ~out)
    assert part.columns[0].tolist() == [2, 3, 4, 5] * 5
    assert part.target.counted == 4
    assert part.test[0][0].tolist() == [0, 1]


def test_noise_is_judged_fold_by_fold():
    errors = np.array([0.1, 0.2, 0.3, 0.4, 0.5])
    assert noise(errors, errors + np.array([0.01, 0.012, 0.01, 0.011, 0.009])) < 0.002
    assert_allclose(noise(errors, errors + np.array([0.1, -0.1, 0.1, -0.1, 0])), 0.2 * np.sqrt(0.45))
    assert noise(errors, errors) == 0


@pytest.mark.parametrize("folds", [0, 1, 2.5, 84, 10**9])
def test_impossible_folds_are_refused(folds):
    with pytest.raises(InputError, match="folds"):
        boostviz.fit(X, NUMBERS, folds=folds, rounds=1)


def test_the_noise_is_judged_alike_for_huge_labels():
    errors, rival = np.array([1.0, 2, 3, 4, 5]), np.array([2.0, 3.1, 3.9, 5, 6.1])
    assert_allclose(noise(1e200 * errors, 1e200 * rival), 1e200 * noise(errors, rival))


def test_the_command_line_reports_folds(capsys):
    main(["fit", "iris", "--rounds", "6", "--folds", "3", "--json"])
    found = json.loads(capsys.readouterr().out)["cross_validation"]
    assert (found["folds"], len(found["error"]), len(found["spread"])) == (3, 6, 6)
    assert found["error"][-1] < 0.2 < found["baseline"]
    main(["fit", "iris", "--rounds", "6", "--folds", "3"])
    assert f"suggest round {np.argmin(np.round(found['error'], 9)) + 1}:" in capsys.readouterr().out


def test_repeated_rows_share_a_fold():
    random = np.random.default_rng(0)
    rows = np.r_[:300, :100]
    columns = random.normal(size=(3, 300))[:, rows]
    columns[0, rows < 50] = np.nan
    target = target_of(random.integers(0, 2, 300, np.uint8)[rows], 2)
    folds = deal(columns, target, 5, 0)
    assert (folds[300:] == folds[:100]).all()
    assert np.bincount(folds[:300]).tolist() == [60] * 5


@pytest.mark.parametrize("values", [np.arange(1000) % 100, np.maximum(np.arange(1000), 200)])
def test_rows_that_repeat_as_a_rule_are_dealt_singly(values):
    target = target_of((values % 2).astype(np.uint8), 2)
    assert (deal(values[None], target, 5, 0) == deal(np.arange(1000)[None], target, 5, 0)).all()
