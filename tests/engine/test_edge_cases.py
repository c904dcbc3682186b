import numpy as np
import pytest
from pytest import approx

import boostviz
from boostviz import InputError, Stump, fit
from boostviz.document.catalogue import built_in
from boostviz.engine.run import Stop
from boostviz.engine.settings import Settings, algorithms
from boostviz.errors import Cancelled
from boostviz.task import Task

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]], list("abba")

# The gradient methods go on past a perfect learner; see test_gradient.py.
REWEIGHTING = [name for name, method in algorithms().items() if not method.losses]


@pytest.mark.parametrize("algorithm", REWEIGHTING)
def test_a_perfect_stump_is_kept_with_a_finite_vote(algorithm):
    run = fit([1, 2, 3, 4], list("aabb"), algorithm=algorithm)
    assert (run.rounds, run.stopped, run.learner(1).threshold) == (1, "perfect learner", 2.5)
    assert np.isfinite(run.learner(1).alpha) and list(run.predict([0, 9])) == ["a", "b"]


@pytest.mark.parametrize("algorithm", REWEIGHTING)
def test_no_stump_beats_chance_on_xor_but_depth_two_solves_it(algorithm):
    run = fit(*CORNERS, algorithm=algorithm)
    assert (run.rounds, run.stopped) == (0, "nothing better than chance")
    assert list(fit(*CORNERS, algorithm=algorithm, depth=2).train_error) == [0]


def test_an_error_just_under_a_half_is_chance():
    run = fit([0, 0, 0, 1, 1, 1], list("aabbba"))
    assert (run.rounds, run.learner(1).error, run.stopped) == (1, approx(1 / 3), "nothing better than chance")


def test_three_points_cycle_for_5000_rounds():
    run = fit([1, 2, 3], list("aba"), rounds=5000)
    assert [run.learner(t).error for t in (1, 2, 3, 4, 5, 5000)] == approx(
        [1 / 3, 1 / 4, 1 / 6, 1 / 5, 3 / 16, (3 - 5**0.5) / 4]
    )
    assert np.isfinite(run.scores()).all() and run.weights().sum() == approx(1)


def test_a_constant_feature_gives_one_constant_vote():
    run = fit([7, 7, 7, 7], list("aaab"))
    assert (run.rounds, run.learner(1).error, run.learner(1).threshold) == (1, 0.25, None)


@pytest.mark.parametrize("thresholds", ["midpoints", "steps:10"])
@pytest.mark.parametrize(
    ("low", "high"),
    [
        (1.0000000000000002, 1.0000000000000004),
        (1700000001, 1700000002),
        (1e-9, 3e-9),
        (1e308, 1.6e308),
        (-1.7e308, 1.7e308),
    ],
)
def test_extreme_neighbours_are_separated(low, high, thresholds):
    run = fit([low, high], ["a", "b"], thresholds=thresholds)
    assert low <= run.learner(1).threshold < high and list(run.predict([low, high])) == ["a", "b"]


def test_probability():
    assert fit([0] * 4 + [1] * 4, list("aaabbbba"), rounds=1).predict_proba([0])[0] == approx([0.75, 0.25])


def test_being_missing_is_information():
    run = fit([5, 5, np.nan, np.nan], list("aabb"))
    assert run.learner(1).error == 0 and list(run.predict([np.nan, 5, -3])) == ["b", "a", "a"]


@pytest.mark.parametrize(
    "options", [{"categorical": [0]}, {"thresholds": "grid:1:3:1"}, {"thresholds": "steps:2"}]
)
@pytest.mark.parametrize("algorithm", algorithms())
def test_is_missing_is_tried_for_categories_and_under_any_thresholds(options, algorithm):
    run = fit([0, 1, 2, 3, np.nan, np.nan], list("aaaabb"), algorithm=algorithm, **options)
    assert run.learner(1).error == 0 and list(run.predict([np.nan, 0, 3, 9])) == list("baaa")


def test_missing_values_unseen_in_training_follow_the_heavier_side():
    assert list(fit([1, 2, 3, 4], list("abbb")).predict([np.nan])) == ["b"]
    assert list(fit([1, 2, 3, 4], list("aaab")).predict([np.nan])) == ["a"]


def test_samme_goes_on_above_a_half():
    run = fit(range(1, 7), list("abcdef"), multiclass="samme")
    assert (run.learner(1).error, run.learner(1).alpha, run.rounds) == (
        approx(2 / 3),
        approx(np.log(2.5)),
        50,
    )


@pytest.mark.parametrize("algorithm", algorithms())
@pytest.mark.parametrize(("noise", "depth"), [(0, 1), (0.2, 3)])
def test_ten_thousand_rounds_stay_finite(algorithm, noise, depth):
    random = np.random.default_rng(0)
    X = random.normal(size=(200, 2))
    y = (X[:, 0] < X[:, 1]) ^ (random.random(200) < noise)
    run = fit(X, y, rounds=10_000, algorithm=algorithm, depth=depth)
    assert np.isfinite(run.scores()).all() and np.isfinite(run.predict_proba(X)).all()
    assert run.weights().sum() == approx(1) and run.train_error[-1] <= noise
    assert run.stopped != "perfect learner" or run.train_error[-1] == 0


def test_a_booster_that_stops_early_leaves_the_others_running():
    run = built_in("iris").train()
    assert list(run.model.lengths) == [1, 50, 50] and run.stopped == Stop.ROUNDS


def test_boosting_goes_on_from_a_chosen_stump():
    X, y = range(10), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    run = fit(X, y, rounds=3, choices={1: Stump(0, 8.5, -1)})
    assert [run.learner(t).threshold for t in (1, 2, 3)] == [8.5, 2.5, 5.5]
    poor = fit(X, y, rounds=2, choices={1: Stump(0, 8.5, 1)})
    assert poor.learner(1).alpha == approx(-run.learner(1).alpha) and poor.learner(2).threshold == 2.5


def test_cancelling_keeps_the_finished_rounds():
    document, task = built_in("circle").with_settings(Settings(1000)), Task()
    run = document.train(task, lambda _: task.cancel())
    assert run.stopped == Stop.CANCELLED and 0 < run.rounds < 1000
    assert (run.train.errors == document.train().train.errors[: run.rounds + 1]).all()
    with pytest.raises(Cancelled):
        document.train(task)


def test_any_round_replays_to_the_same_scores_from_few_checkpoints():
    run = built_in("circle").with_settings(Settings(5000)).train()
    assert len(run.train.checkpoints) <= 32
    for t in (4321, 17, 4320, 5000, 64):
        assert (run.train.scores(t) == run.model.window(0, t).scores(run.train.columns)).all()


def test_changing_the_input_afterwards_changes_no_result():
    X = np.arange(10.0)
    run = fit(X, X % 3 == 0)
    scores = run.scores(X.copy(), 7)
    X[:] = 0
    assert (run.scores(round=7) == scores).all()


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ([1, 2], [1, 1], {}, "only one class"),
        ([1, 2], [1, 2, 3], {}, "2 rows but y has 3"),
        ([1, np.inf], [1, 2], {}, "Row 1 .* infinite"),
        ([1, 2], [1, np.nan], {}, "labels are missing"),
        ([[1, 2], [3]], [0, 1], {}, "differ in length"),
        (range(300), range(300), {"task": "classes"}, "Too many classes"),
        (range(5), list("aabab"), {"learning_rate": 3}, "at most 1"),
        ([1, 2], [1, 2], {"rounds": 0}, "rounds must be"),
        ([1, 2], [1, 2], {"thresholds": "grid:1:0:1"}, "not understood"),
        ([1, 2], [1, 2], {"thresholds": "grid:0:1:1e-12"}, "Too many thresholds"),
        ([1, 2], [1, 2], {"algorithm": "real", "multiclass": "samme"}, "SAMME needs class votes"),
        ([1, 2], [1, 2], {"algorithm": "gentle", "criterion": "error"}, "fits real values"),
        ([1, 2], [1, 2], {"test": ([1], [3])}, "class that the training labels lack"),
    ],
)
def test_refusals_name_the_cause(X, y, options, cause):
    with pytest.raises(InputError, match=cause):
        boostviz.fit(X, y, **options)


def test_votes_that_cancel_on_paper_give_the_first_class():
    blurred = 0
    for seed in range(1000):
        random = np.random.default_rng(seed)
        X, y = random.integers(0, 6, (8, 2)), np.arange(8) % 2
        run = fit(X, y, rounds=3)
        for round in range(1, run.rounds + 1):
            scores, predicted = run.scores(X, round), run.predict(X, round)
            tied = np.abs(scores) < 1e-9
            blurred += (scores[tied] > 0).any()
            assert not predicted[tied].any()
            assert run.train_error[round - 1] == (predicted != y).mean()
    if not blurred:
        pytest.skip("with this processor's order of sums, no tie was rounded above 0")


@pytest.mark.parametrize("missing_above", [False, True])
def test_a_row_takes_the_same_side_alone_and_among_many(missing_above):
    x = np.resize([np.nan, 0.5, np.nextafter(0.5, 1), -1, 2], 99)
    run = fit(x, np.arange(99) % 2, rounds=1, choices={1: Stump(0, 0.5, missing_above=missing_above)})
    due = np.where(np.isnan(x), missing_above, x > 0.5)
    assert (run.votes(1) > 0).tolist() == due.tolist()
    assert run.scores(x).tolist() == [run.scores([value])[0] for value in x]
