"""A pool against AdaBoost worked in exact fractions, one point at a time."""

import math
from fractions import Fraction

import numpy as np
import pytest

import boostviz
from boostviz.datasets import pools
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.settings import Settings
from boostviz.explain.frame import Frame
from boostviz.explain.pool import never_picked

HALF = Fraction(1, 2)
ROUNDS = 5


def by_hand(missed, points, pick):
    """Each round's classifier, ε, new weights and the vote's mistakes; then why it ended."""
    weights = [Fraction(1, points)] * points
    odds_of_right = [Fraction(1)] * points  # exp(2·y·F), in which a tie is exact
    rounds = []
    for _ in range(ROUNDS):
        errors = [sum(weights[point] for point in each) for each in missed]
        merits = [abs(HALF - error) if pick == "furthest" else HALF - error for error in errors]
        best = merits.index(max(merits))
        error = errors[best]
        if merits[best] <= 0:
            return rounds, "nothing better than chance"
        if error in (0, 1):
            return [*rounds, (best, error, weights, 0)], "perfect learner"
        odds = (1 - error) / error
        wrong = [point in missed[best] for point in range(points)]
        weights = [w / (2 * (error if miss else 1 - error)) for w, miss in zip(weights, wrong, strict=True)]
        odds_of_right = [o / odds if miss else o * odds for o, miss in zip(odds_of_right, wrong, strict=True)]
        rounds.append((best, error, weights, sum(each <= 1 for each in odds_of_right)))
    return rounds, "rounds done"


def random_pools(count):
    random = np.random.default_rng(15)
    return [random.random(random.integers(1, 9, 2)) < random.uniform(0.25, 0.75) for _ in range(count)]


@pytest.mark.parametrize("pick", ["least", "furthest"])
def test_random_pools_give_the_rounds_worked_by_hand(pick):
    endings = set()
    for misses in random_pools(300):
        points = misses.shape[1]
        rounds, stopped = by_hand([set(np.flatnonzero(row)) for row in misses], points, pick)
        run = boostviz.fit(misses.T, learner="pool", pick=pick, rounds=ROUNDS)
        assert (run.rounds, run.stopped) == (len(rounds), stopped)
        endings.add(stopped)
        bound = 1
        for t, (best, error, weights, mistakes) in enumerate(rounds, 1):
            learner = run.learner(t)
            assert (learner.feature, learner.error) == (best, pytest.approx(float(error)))
            assert np.sign(learner.alpha) == np.sign(float(HALF - error))
            if 0 < error < 1:
                assert learner.alpha == pytest.approx(math.log((1 - error) / error) / 2)
            assert run.weights(t) == pytest.approx(list(map(float, weights)))
            assert run.train_error[t - 1] == pytest.approx(mistakes / points)
            assert list(run.predict(round=t)).count("wrong") == mistakes
            total = sum(abs(run.learner(earlier + 1).alpha) for earlier in range(t))
            assert run.margins(t) == pytest.approx(run.scores(round=t) / total)
            bound *= learner.z
            assert mistakes / points <= bound + 1e-12
    assert len(endings) == 3


@pytest.mark.parametrize("pick", ["least", "furthest"])
def test_a_classifier_marked_as_dominated_is_never_picked(pick):
    marked = 0
    for misses in random_pools(150):
        dataset = pools.pool("", *(list("abcdefgh"[:size]) for size in misses.shape), misses)
        document = Document(dataset, Settings(learner="pool", pick=pick, rounds=ROUNDS))
        run = document.train()
        dominated = never_picked(Frame(document, run, 0, REWEIGHT, View()))
        marked += dominated.sum()
        assert not dominated[run.model.first_features(0)].any()
    assert marked > 20


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (([[0, 1], [1, 0]], [0, 1]), {"learner": "pool"}, "no labels"),
        (([[0, 2], [1, 0]],), {"learner": "pool"}, "holds 1 where"),
        (([[0, 1], [1, 0]],), {"learner": "pool", "algorithm": "real"}, "does not apply to a pool"),
        (([[0, 1], [1, 0]],), {"learner": "pool", "pick": "best"}, "Choose from least, furthest"),
        (([[0], [1]], [0, 1]), {"pick": "furthest"}, "Only a pool"),
        (([[0], [1]],), {}, "labels y are missing"),
    ],
)
def test_what_does_not_apply_is_refused(arguments, options, message):
    with pytest.raises(boostviz.InputError, match=message):
        boostviz.fit(*arguments, **options)
