"""Lines and circles against a brute-force search in exact fractions."""

from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import boostviz
from boostviz.engine.learners.shapes.lines import LeftOfLine
from boostviz.engine.learners.shapes.pairs import Pairs
from boostviz.errors import Cancelled
from boostviz.task import Task

both = pytest.mark.parametrize("kind", ["line", "circle"])


def holds(kind, a, b, p):
    if None in p:
        return False
    if kind == "line":
        return (b[0] - a[0]) * (p[1] - a[1]) >= (b[1] - a[1]) * (p[0] - a[0])
    return (p[0] - a[0]) ** 2 + (p[1] - a[1]) ** 2 <= (b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2


def oracle(kind, points, labels, start, classes, rounds):
    weights = [Fraction(w, sum(start)) for w in start]
    distinct = dict.fromkeys(p for p, w in zip(points, start, strict=True) if w and None not in p)
    answers = {pair: [holds(kind, *pair, p) for p in points] for pair in permutations(distinct, 2)}
    ways = [(0, 1), (1, 0)] if classes == 2 else [(a, b) for a in range(classes) for b in range(classes)]
    misses = [
        (pair, [votes[yes] != label for yes, label in zip(said, labels, strict=True)])
        for pair, said in answers.items()
        for votes in ways
    ]
    chance = 1 - Fraction(1, classes)
    for _ in range(rounds):
        errors = [sum(w for w, miss in zip(weights, missed, strict=True) if miss) for _, missed in misses]
        error = min(errors)
        if error >= chance:
            return
        pair, missed = misses[errors.index(error)]
        yield pair, answers[pair], error
        if not error:
            return
        factors = (1 - chance) / (1 - error), chance / error
        weights = [w * factors[miss] for w, miss in zip(weights, missed, strict=True)]


@both
@pytest.mark.parametrize("seed", range(12))
def test_rounds_match_the_oracle_on_decimals_with_duplicates_and_collinear_points(kind, seed):
    random = np.random.default_rng(seed)
    classes = 3 if seed % 4 == 3 else 2
    points = [(Fraction(x + 71, 10), Fraction(y - 3, 10)) for x, y in random.integers(0, 4, (11, 2)).tolist()]
    if seed % 3 == 0:
        points[4] = None, points[4][1]
    labels = [*range(classes), *random.integers(0, classes, 11 - classes).tolist()]
    start = [1, 2, 1, *random.integers(0, 4, 8).tolist()] if seed % 2 else [1] * 11
    X = np.array(points, float)
    run = boostviz.fit(X, labels, sample_weight=start, learner=kind, rounds=4, multiclass="samme")
    due = list(oracle(kind, points, labels, start, classes, 4))
    assert run.rounds == len(due)
    for t, (pair, answers, error) in enumerate(due, 1):
        shape = run.learner(t).question()
        assert shape.points.T.tolist() == np.array(pair, float).tolist()
        assert shape.answers(X.T).tolist() == answers
        assert run.learner(t).error == pytest.approx(float(error))


@both
@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle", "logit"])
def test_every_method_learns_three_classes_from_the_same_sample_of_pairs(kind, algorithm):
    X = np.random.default_rng(0).normal(size=(210, 2)) * 1e-3 + 1e3
    y = np.digitize(X[:, 0] + X[:, 1] - 2e3, [-7e-4, 7e-4])
    first, again = (boostviz.fit(X, y, learner=kind, algorithm=algorithm, rounds=12) for _ in range(2))
    assert (first.predict(X) != y).mean() < 0.1
    for t in range(1, first.rounds + 1):
        shape = first.learner(t, 1).question()
        assert shape == again.learner(t, 1).question() and shape.answers(shape.points).all()


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        (np.eye(4), {}, "exactly two numeric features, and this data has 4"),
        (np.eye(4)[:, :2], {"categorical": [0]}, "has categories"),
        (np.ones((4, 2)), {}, "two different training points"),
        (np.eye(4)[:, :2] * 1e200, {}, "values within"),
        (np.zeros((10_002, 2)), {}, "Too many training rows for lines"),
    ],
)
def test_unsuitable_data_is_refused(X, options, message):
    with pytest.raises(boostviz.InputError, match=message):
        boostviz.fit(X, np.arange(len(X)) % 2, learner="line", **options)


def test_listing_the_pairs_can_be_cancelled():
    task = Task()
    task.cancel()
    with pytest.raises(Cancelled):
        Pairs(LeftOfLine, np.eye(2), task)


def test_a_draw_of_a_single_point_is_drawn_again():
    X, y = [[0, 0], [1, 0], [0, 1], [1, 1]], [0, 1, 1, 0]
    run = boostviz.fit(X, y, sample_weight=[12, 1, 1, 1], learner="line", bootstrap=True, rounds=10)
    assert run.rounds > 3
