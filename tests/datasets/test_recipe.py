"""New exercises, against AdaBoost in exact fractions that shares no code with them."""

from fractions import Fraction
from itertools import islice, pairwise

import pytest

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.recipe import POINTS, Recipe
from boostviz.document import catalogue
from boostviz.errors import InputError


def by_hand(dataset: Dataset, rounds):
    """Each round's ε and mistakes. It fails at a tie, a constant, a score of 0 or an ugly fraction."""
    truth = dataset.train.labels.astype(bool).tolist()
    stumps = [("constant", [sign] * len(truth)) for sign in (True, False)]
    for values in dataset.train.columns.tolist():
        for low, high in pairwise(sorted(set(values))):
            stumps += [("cut", [(x > (low + high) / 2) == sign for x in values]) for sign in (True, False)]
    weights = [Fraction(1, len(truth))] * len(truth)
    odds = [Fraction(1)] * len(truth)
    for _ in range(rounds):
        (error, kind, says), second, *_ = sorted(
            (sum(w for w, h, y in zip(weights, says, truth, strict=True) if h != y), kind, says)
            for kind, says in stumps
        )
        assert kind == "cut" and 0 < error < second[0]
        for i, y in enumerate(truth):
            weights[i] /= 2 * (1 - error if says[i] == y else error)
            odds[i] *= ((1 - error) / error) ** (1 if says[i] == y else -1)
        assert 1 not in odds and max(each.denominator for each in (error, *weights)) <= 200
        yield error, sum(each < 1 for each in odds)


@pytest.mark.parametrize("rounds", POINTS)
def test_every_size_on_offer_keeps_its_promises(rounds):
    for points in POINTS[rounds]:
        for seed in range(3):
            document = catalogue.new_exercise(Recipe(seed, rounds, points))
            errors, mistakes = zip(*by_hand(document.dataset, rounds), strict=True)
            assert all(mistakes[:-1]) and not mistakes[-1]
            assert len(set(map(tuple, document.dataset.train.columns.T))) == points
            assert document.train().model.error[:, 0] == pytest.approx(list(map(float, errors)))


def test_a_seed_means_the_same_everywhere():
    rows = Recipe(7, 3, 8).dataset().train
    assert rows.columns.tolist() == [[1, 1, 3, 3, 4, 5, 8, 8], [2, 5, 2, 7, 4, 8, 4, 7]]
    assert rows.labels.tolist() == [1, 0, 1, 0, 0, 1, 0, 0]


def test_variants_pass_over_an_exercise_that_came_before(monkeypatch):
    make = Recipe.dataset
    monkeypatch.setattr(Recipe, "dataset", lambda recipe: make(Recipe(recipe.seed // 2)))
    assert [recipe.seed for recipe, _ in islice(Recipe(1).variants(), 3)] == [1, 2, 4]


@pytest.mark.parametrize(("rounds", "points", "why"), [(2, 8, "3 to 5 rounds"), (4, 8, "9 to 12 points")])
def test_other_sizes_are_refused(rounds, points, why):
    with pytest.raises(InputError, match=why):
        Recipe(0, rounds, points)
