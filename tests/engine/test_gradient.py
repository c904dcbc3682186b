"""Gradient boosting and Newton's rule against a brute-force version, scikit-learn and XGBoost."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from boostviz.engine.learners.family import Stump
from boostviz.engine.learners.grid import Line
from boostviz.engine.learners.trees.candidates import feature_cuts, round_masses, sweeps
from boostviz.engine.packing import model_arrays, model_from
from boostviz.engine.run import Stop
from boostviz.engine.settings import Settings
from boostviz.engine.target import target_of
from boostviz.engine.training import Problem, train
from boostviz.errors import InputError
from tests.engine.gradient_oracle import boost_by_gradient

TEN = [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]
CLASS_LOSSES = ("logistic", "exponential")
KINDS = [("gradient", loss) for loss in ("squared", "absolute", "huber", *CLASS_LOSSES)]
KINDS += [("newton", loss) for loss in ("squared", *CLASS_LOSSES)]


def fit(X, y, weights=None, categorical=(), choices=None, classes=None, **settings):
    X = np.array(X, float).reshape(len(y), -1)
    classes = classes or 2 * (settings.get("loss") in CLASS_LOSSES)
    target = target_of(np.array(y, np.uint8 if classes else float), classes, weights)
    kinds = np.isin(np.arange(X.shape[1]), categorical).astype(np.uint8)
    problem = Problem(np.ascontiguousarray(X.T), target, kinds)
    return train(problem, Settings(**{"algorithm": "gradient"} | settings), choices)


def sample(seed, loss, rows):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 3)).astype(np.float32).astype(float)  # as the peers hold them
    y = 3 + np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + 0.4 * random.standard_t(3, rows)
    return X, (y > 3.2).astype(int) if loss in CLASS_LOSSES else y


def test_ten_numbers():
    run = fit(np.arange(1, 11), TEN, rounds=6, start="zero")
    forest = run.model.forest
    assert forest.questions["threshold"][:, 0, 0].tolist() == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    assert_allclose(forest.values[:, 0, 1], [6.2367, -0.5133, 0.1467, -0.1608, 0.0715, -0.1506], atol=6e-5)
    assert_allclose(forest.values[:, 0, 2], [8.9125, 0.22, -0.22, 0.1072, -0.1072, 0.0377], atol=6e-5)
    assert_allclose(10 * run.train.errors[1:], [1.93, 0.8007, 0.478, 0.3056, 0.2289, 0.1722], atol=6e-5)
    (sweep,) = sweeps(run, feature_cuts(run, 0, slice(None)), round_masses(run, 1, 0, run.weights(0)))
    assert_allclose(sweep.losses[1:], [15.72, 12.08, 8.37, 5.78, 3.91, 1.93, 8.01, 11.74, 15.74], atol=0.006)


@pytest.mark.parametrize(("algorithm", "loss"), KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_against_brute_force_with_gaps_categories_and_weights(algorithm, loss, seed):
    random = np.random.default_rng(seed)
    X, y = sample(seed, loss, 90)
    X[:, 2] = random.integers(4, size=90)
    X[random.random(90) < 0.15, seed % 3] = np.nan
    weights = random.uniform(0.2, 3, 90)
    settings = {
        "algorithm": algorithm,
        "loss": loss,
        "depth": 1 + seed % 2,
        "learning_rate": 0.7,
        "rounds": 5,
    }
    settings |= {"start": "zero"} if seed == 2 else {}
    settings |= {"l2": seed / 2} if algorithm == "newton" else {}
    run = fit(X, y, weights, [2], **settings)
    expected = boost_by_gradient(X, y, weights, [2], **settings)
    assert_allclose([run.train.scores(t)[0] for t in range(6)], expected, atol=1e-9)
    assert_allclose(run.model.scores(run.train.columns)[0], expected[-1], atol=1e-9)
    errors = (expected > 0) != y if loss in CLASS_LOSSES else (expected - y) ** 2
    assert_allclose(run.train.errors, np.average(errors, axis=1, weights=weights), atol=1e-9)


@pytest.mark.parametrize(("algorithm", "loss"), KINDS)
def test_the_search_by_bins_finds_the_best_of_all_cuts(algorithm, loss):
    X, y = sample(1, loss, 6000)
    run = fit(X, y, algorithm=algorithm, loss=loss, rounds=30, learning_rate=0.5)
    for round in range(1, run.rounds + 1):
        masses = round_masses(run, round, 0, run.weights(round - 1))
        found = [sweeps(run, feature_cuts(run, f, slice(None)), masses)[0] for f in range(3)]
        learner = run.model.learner(round)
        own = found[learner.feature]
        chosen = own.losses[np.searchsorted(own.thresholds, learner.threshold)]
        assert chosen <= min(each.least for each in found) + 1e-11 * masses.unit


@pytest.mark.parametrize(("algorithm", "loss"), KINDS)
def test_whole_weights_are_repeated_rows(algorithm, loss):
    X, y = sample(2, loss, 60)
    times = np.random.default_rng(0).integers(4, size=60)
    settings = {"algorithm": algorithm, "loss": loss, "rounds": 6, "learning_rate": 0.6}
    weighted = fit(X, y, times.astype(float), **settings)
    repeated = fit(X.repeat(times, axis=0), y.repeat(times), **settings)
    assert_allclose(weighted.train.scores(6)[0].repeat(times), repeated.train.scores(6)[0], atol=1e-10)


@pytest.mark.parametrize("loss", ["squared", "absolute", "huber", *CLASS_LOSSES])
@pytest.mark.parametrize("depth", [1, 3])
def test_against_scikit_learn(loss, depth):
    ensemble = pytest.importorskip("sklearn.ensemble")
    X, y = sample(3, loss, 501)
    # Signs alone tie all the time, and weights part them. In round 10 the peer would cut a node whose signs
    # are all alike, on a rounding error.
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y)) if loss == "absolute" else None
    run = fit(X, y, weights, loss=loss, depth=depth, rounds=9, learning_rate=0.3)
    name = {"squared": "squared_error", "absolute": "absolute_error", "logistic": "log_loss"}.get(loss, loss)
    options = {"loss": name, "max_depth": depth, "n_estimators": 9, "learning_rate": 0.3, "random_state": 0}
    scores = run.train.scores(9)
    if loss in CLASS_LOSSES:
        peer = ensemble.GradientBoostingClassifier(**options).fit(X, y)
        assert_allclose(run.model.probabilities(scores).T, peer.predict_proba(X), atol=1e-9)
    else:
        peer = ensemble.GradientBoostingRegressor(**options).fit(X, y, weights)
        assert_allclose(scores[0], peer.predict(X), atol=1e-9)


@pytest.mark.parametrize("loss", ["squared", "logistic"])
@pytest.mark.parametrize(("depth", "l2"), [(1, 0), (1, 5), (3, 1)])
def test_against_xgboost(loss, depth, l2):
    xgboost = pytest.importorskip("xgboost")
    X, y = sample(4, loss, 400)
    run = fit(X, y, algorithm="newton", loss=loss, depth=depth, l2=l2, rounds=10, learning_rate=0.3)
    options = {"tree_method": "exact", "min_child_weight": 0, "max_depth": depth, "lambda": l2, "eta": 0.3}
    objective = "binary:logistic" if loss == "logistic" else "reg:squarederror"
    rows = xgboost.DMatrix(X, y)
    peer = xgboost.train(options | {"objective": objective, "base_score": y.mean(), "nthread": 1}, rows, 10)
    assert_allclose(run.train.scores(10)[0], peer.predict(rows, output_margin=True), atol=2e-5)


@pytest.mark.parametrize("loss", ["squared", "absolute", "huber"])
def test_it_stops_when_nothing_is_left(loss):
    run = fit([1, 2, 3, 4], [0.1, 0.1, 0.7, 0.7], loss=loss)
    assert (run.rounds, run.stopped) == (1, Stop.PERFECT)
    flat = fit([1, 2, 3], [0.3, 0.3, 0.3], loss=loss)
    assert (flat.rounds, flat.stopped) == (0, Stop.CHANCE) and flat.train.errors[0] < 1e-30


@pytest.mark.parametrize(("scale", "offset"), [(1e-60, 0), (1e90, 0), (1, 1e9)])
def test_the_cuts_do_not_depend_on_the_unit(scale, offset):
    X, y = sample(5, "squared", 200)
    usual, other = (fit(X, each, rounds=15).model.forest.questions for each in (y, scale * y + offset))
    assert usual.tolist() == other.tolist()


@pytest.mark.parametrize(("algorithm", "loss"), [kind for kind in KINDS if kind[1] in CLASS_LOSSES])
def test_separable_classes_stay_finite(algorithm, loss):
    run = fit([1, 2, 3, 4], [0, 0, 1, 1], algorithm=algorithm, loss=loss, rounds=1500)
    assert np.isfinite(run.train.scores(run.rounds)).all() and run.train.errors[-1] == 0
    assert run.weights(run.rounds).sum() == pytest.approx(1)


def test_xor_is_learned_at_depth_two():
    run = fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], depth=2)
    assert (run.rounds, run.train.errors[-1]) == (1, 0)


def test_each_class_starts_from_its_own_odds():
    X, y = sample(6, "squared", 120)
    labels = np.digitize(y, [2.5, 4])
    run = fit(X, labels, classes=3, rounds=4)
    for k in range(3):
        alone = fit(X, labels == k, loss="logistic", rounds=4)
        assert_allclose(run.train.scores(4)[k], alone.train.scores(4)[0])


@pytest.mark.parametrize("depth", [1, 2])
def test_the_start_reaches_grids_and_saved_models(depth):
    X, y = sample(7, "squared", 50)
    model = fit(X, y, rounds=5, depth=depth).model
    places = np.array([-1.0, 0.5])
    block = model.grid(np.zeros(3), Line(0, places), Line(1, places)).block(np.array([0]), slice(2), slice(2))
    cells = np.array([[x, y, 0] for y in places for x in places]).T.copy()
    again = model_from(model_arrays(model).__getitem__, model.settings, 0, model.categorical)
    assert_allclose(block.ravel(), again.scores(cells)[0])
    assert model.start == pytest.approx(y.mean())


def test_an_own_stump_gets_fitted_leaves():
    run = fit(np.arange(1, 11), TEN, rounds=1, start="zero", choices={(1, 0): Stump(0, 2.5)})
    assert_allclose(run.model.forest.values[0, 0, 1:], [np.mean(TEN[:2]), np.mean(TEN[2:])])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"algorithm": "discrete"}, "needs classes"),
        ({"algorithm": "newton", "loss": "huber"}, "curvature"),
        ({"l2": 2}, "does not apply"),
        ({"trim": 0.1}, "does not apply"),
        ({"classes": 2, "loss": "squared"}, "labels are classes"),
    ],
)
def test_settings_that_cannot_work_are_explained(settings, words):
    with pytest.raises(InputError, match=words):
        fit([1, 2, 3], [0, 1, 1], **settings)


def test_settings_follow_the_kind_of_label():
    for_numbers = Settings(rounds=7, trim=0.2, criterion="error").suited_to(0)
    assert (for_numbers.algorithm, for_numbers.rounds, for_numbers.trim) == ("gradient", 7, 0)
    assert for_numbers.changed(loss="huber").suited_to(2).method(2).objective.name == "logistic"
    assert for_numbers.changed(start="zero").changed(algorithm="real").start == "best"
