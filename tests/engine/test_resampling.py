import numpy as np
import pytest
from hypothesis import given, settings

import boostviz
from boostviz import threads
from boostviz.engine.resampling import MOST_ATTEMPTS, TypedDraws, look_up
from boostviz.engine.settings import Settings
from boostviz.engine.target import Classes
from boostviz.engine.training import Problem, replay_draw, train
from boostviz.errors import InputError
from tests.engine import oracle
from tests.engine.test_against_oracle import messy, small_tables


def problem_of(X, y, weights=None, draws=None):
    classes, labels = np.unique(y, return_inverse=True)
    target = Classes(labels.astype(np.uint8), len(classes), weights)
    return Problem(np.ascontiguousarray(X.T), target, np.zeros(X.shape[1], np.uint8), draws=draws or {})


def best_stump(X, y, drawn):
    """Its votes on all rows. The drawn table is written out, with its repeats."""
    seen = np.isin(np.arange(len(y)), drawn)
    sides = [np.ones(len(y), bool), *(above for *_, above in oracle.candidates(X, (), "midpoints", seen))]
    stumps = [np.where(above, sign, -sign) for above in sides for sign in (1, -1)]
    return stumps[oracle.first_least([(votes[drawn] != y[drawn]).sum() for votes in stumps])]


def first_reaching(w, number):
    return next(row for row in np.flatnonzero(w) if w[: row + 1].sum() >= number)


def assert_as_by_hand(X, y, run, start, draws):
    w = start / start.sum()
    for t in range(1, run.rounds + 1):
        draw = replay_draw(run, t, 0, draws)
        assert len(draw.rows) == np.count_nonzero(start)
        if draw.numbers is not None:
            assert draw.rows.tolist() == [first_reaching(w, number) for number in draw.numbers]
        votes, learner = best_stump(X, y, draw.rows), run.model.learner(t)
        assert (2 * learner.predict(run.train.columns).astype(int) - 1 == votes).all()
        error = w[votes != y].sum()
        assert learner.error == pytest.approx(error) and (error < 0.5 or (t, 0) in draws)
        if error:
            w = w * np.exp(-0.5 * np.log((1 - error) / error) * y * votes)
            w /= w.sum()


@settings(max_examples=50)
@given(small_tables())
def test_small_tables_with_many_ties(table):
    X, y = np.nan_to_num(table[0]), table[1]
    assert_as_by_hand(X, y, train(problem_of(X, y), Settings(5, bootstrap=True)), np.ones(len(y)), {})


def test_starting_weights_and_typed_draws_across_batches():
    X, y = messy(1, 40)
    X = np.nan_to_num(X)
    random = np.random.default_rng(0)
    start = random.integers(0, 4, len(y)).astype(float)
    present = np.flatnonzero(start)
    rows = tuple(random.choice(present, len(present)).tolist())
    numbers = tuple(random.random(len(present)).tolist())
    draws = {(2, 0): TypedDraws(rows=rows), (66, 0): TypedDraws(numbers=numbers)}
    run = train(problem_of(X, y, start, draws), Settings(70, bootstrap=True, seed=3))
    assert run.rounds == 70
    assert tuple(replay_draw(run, 2, 0, draws).rows) == rows
    assert tuple(replay_draw(run, 66, 0, draws).numbers) == numbers
    assert_as_by_hand(X, y, run, start, draws)


@pytest.mark.parametrize(
    "options",
    [{"depth": 3}, {"multiclass": "samme"}, {"multiclass": "samme", "depth": 2}, {"thresholds": "steps:7"}],
)
def test_a_learner_is_the_one_that_the_drawn_table_gives_by_itself(options):
    X, y = messy(2, 120, classes=3 if "multiclass" in options else 2)
    run = train(problem_of(X, y), Settings(4, bootstrap=True, **options))
    for t in range(1, 5):
        drawn = replay_draw(run, t, 0, {}).rows
        alone = boostviz.fit(X[drawn], y[drawn], rounds=1, **options).learner(1)
        votes = run.model.learner(t).predict(run.train.columns)
        assert (votes == alone.predict(run.train.columns)).all()
        assert run.model.learner(t).error == pytest.approx(run.weights(t - 1) @ (votes != run.train.labels))


@pytest.mark.parametrize("algorithm", ["gentle", "logit"])
def test_the_draw_gives_the_cut_and_all_rows_give_the_leaves(algorithm):
    X, y = messy(3, 60)
    X = np.nan_to_num(X)
    run = train(problem_of(X, y), Settings(4, bootstrap=True, algorithm=algorithm))
    for t in range(1, 5):
        F, w, counts = run.train.scores(t - 1)[0], run.weights(t - 1), replay_draw(run, t, 0, {}).counts
        z = y * np.minimum(1 + np.exp(-2 * y * F), 4) if algorithm == "logit" else y

        def squares(rows, z=z, counts=counts):
            return counts[rows] @ (z[rows] - np.average(z[rows], weights=counts[rows])) ** 2

        sides = [above for *_, above in oracle.candidates(X, (), "midpoints", counts > 0)]
        above = sides[oracle.first_least([squares(side) + squares(~side) for side in sides])]
        means = np.where(above, *(np.average(z[side], weights=w[side]) for side in (above, ~above)))
        assert run.train.scores(t)[0] - F == pytest.approx(means / (2 if algorithm == "logit" else 1))


def test_a_seed_gives_one_run_on_any_number_of_threads(monkeypatch):
    X, y = messy(4, 20_000, classes=3)

    def scores(cores, seed):
        monkeypatch.setattr(threads, "core_count", lambda: cores)
        return boostviz.fit(X, y, rounds=3, bootstrap=True, seed=seed).scores()

    assert np.array_equal(scores(1, 5), scores(4, 5)) and not np.array_equal(scores(4, 5), scores(4, 6))


def test_a_draw_whose_learner_is_no_better_than_chance_is_drawn_again():
    X, y = np.arange(6.0)[:, None], np.array([1, -1] * 3)
    run = train(problem_of(X, y), Settings(40, bootstrap=True))
    assert run.rounds == 40 and any(replay_draw(run, t, 0, {}).attempt > 1 for t in range(1, 41))
    assert_as_by_hand(X, y, run, np.ones(6), {})


def test_where_nothing_beats_chance_the_redraws_end():
    run = train(
        problem_of(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), [0, 1, 1, 0]), Settings(bootstrap=True)
    )
    assert (run.rounds, run.stopped) == (0, "nothing better than chance")
    assert replay_draw(run, 1, 0, {}).attempt == MOST_ATTEMPTS


def test_a_number_on_a_boundary_belongs_to_the_row_that_ends_there():
    assert look_up(np.arange(11) / 10, np.full(10, 0.1)).tolist() == [0, *range(10)]


@pytest.mark.parametrize("options", [{"seed": -1}, {"seed": 0.5}, {"seed": None}, {"bootstrap": "no"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        boostviz.fit([[0], [1]], [0, 1], **options)


@pytest.mark.parametrize(
    "typed", [TypedDraws((0,)), TypedDraws((0, 2)), TypedDraws((0, -1)), TypedDraws(numbers=(0.5, np.nan))]
)
def test_draws_that_do_not_fit_the_rows_are_refused(typed):
    with pytest.raises(InputError, match="round 1"):
        train(problem_of(np.array([[0.0], [1]]), [0, 1], draws={(1, 0): typed}), Settings(bootstrap=True))
