from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import boostviz
from boostviz.datasets.generators import Generator
from boostviz.datasets.images.sources import ImageSource, load_images
from boostviz.datasets.tables.loading import load_table
from boostviz.document.catalogue import PRESETS, built_in
from boostviz.document.document import Document
from boostviz.engine.metrics import roc
from boostviz.engine.settings import Settings

FIVE = [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1]


def stumps(model):
    return [
        (one.feature, one.threshold, one.sign) for t in range(model.rounds) for one in [model.learner(t + 1)]
    ]


def test_five_points():
    run = boostviz.fit(*FIVE, thresholds="steps:10", stop_at_zero=True)
    assert stumps(run) == [(0, 1.3, 1), (1, 1.0, 1), (0, 0.9, 1)]
    assert [run.learner(t).error for t in (1, 2, 3)] == approx([1 / 5, 1 / 8, 1 / 7])
    assert [run.learner(t).alpha for t in (1, 2, 3)] == approx([0.693147, 0.972955, 0.895880], abs=1e-6)
    assert run.weights(1) == approx([1 / 2, 1 / 8, 1 / 8, 1 / 8, 1 / 8])
    assert run.weights(2) == approx([2 / 7, 1 / 14, 1 / 14, 1 / 14, 1 / 2])
    assert run.scores() == approx([1.175688, 2.561982, -0.770223, -0.770223, 0.616072], abs=1e-6)
    assert [run.scores([[0, 0]], t)[0] for t in (1, 2, 3)] == approx(
        [-0.693147, -1.666102, -2.561982], abs=1e-6
    )
    assert (list(run.train_error), run.stopped) == ([0.2, 0.2, 0], "training error zero")


def test_five_points_with_midpoints():
    assert stumps(boostviz.fit(*FIVE, stop_at_zero=True)) == [(0, 1.65, 1), (1, 1.05, 1), (None, None, 1)]


@pytest.mark.parametrize(
    ("name", "third", "error", "alpha"),
    [("ten-line", (0, 5.5, 1), 2 / 11, 0.752039), ("ten-plane", (1, 6.5, 1), 3 / 22, 0.922913)],
)
def test_ten_points(name, third, error, alpha):
    run = built_in(name).train()
    assert stumps(run.model) == [(0, 2.5, -1), (0, 8.5, -1), third]
    assert run.model.error[:, 0] == approx([3 / 10, 3 / 14, error])
    assert run.model.alpha[:, 0] == approx([0.423649, 0.649641, alpha], abs=1e-6)
    assert list(run.train.mistakes.sum(axis=1)[1:]) == [3, 3, 0]


def test_last_weights_on_the_line():
    assert built_in("ten-line").train().weights(3) == approx(
        [1 / 8] * 3 + [11 / 108] * 3 + [7 / 108] * 3 + [1 / 8]
    )


def test_circle():
    settings = Settings(20, "grid:-3:3:0.1")
    errors = [
        Document(Generator("circle", 1000, seed=seed).dataset(), settings).train().train.errors[-1]
        for seed in range(40)
    ]
    assert 0.033 < np.median(errors) < 0.063
    assert min(errors) > 0.02 and max(errors) < 0.08


def test_horse_colic(reference):
    train, test = (
        np.loadtxt(reference / f"horse-colic/horseColic{part}2.txt") for part in ("Training", "Test")
    )
    run = boostviz.fit(
        train[:, :-1], train[:, -1], test=(test[:, :-1], test[:, -1]), rounds=10_000, thresholds="steps:10"
    )
    at = np.array([1, 10, 50, 100, 500, 1000, 10_000]) - 1
    assert run.train_error[at] * 299 == approx([85, 69, 56, 57, 47, 42, 33])
    assert run.test_error[at] * 67 == approx([18, 16, 14, 15, 17, 21, 22])
    assert roc(run.scores(round=10), train[:, -1] > 0)[2] == approx(0.858692, abs=1e-6)


@pytest.fixture(scope="module")
def plates(reference):
    return Document(
        load_images(
            *(ImageSource(reference / f"plate-digits/images_{part}.txt") for part in ("training", "testing"))
        )
    )


def test_plate_digits_with_the_classic_recipe(plates):
    run = PRESETS["classic"].applied(plates).train()
    assert (run.train.errors[-1], run.test.errors[-1]) == (0, 0.045)


def test_plate_digits_with_the_best_preset(plates):
    assert PRESETS["best"].applied(plates).train().test.errors[-1] <= 0.002


@pytest.mark.parametrize(("preset", "most"), [("edges", 0.02), ("best", 0.013)])
def test_handwriting(preset, most):
    assert PRESETS[preset].applied(built_in("digits")).train().test.errors[-1] <= most


@pytest.mark.parametrize(
    ("options", "low", "high"),
    [
        ({}, 0.11, 0.145),
        ({"criterion": "gini"}, 0.10, 0.13),
        ({"algorithm": "real"}, 0.04, 0.065),
        ({"algorithm": "gentle"}, 0.04, 0.065),
    ],
)
def test_nested_spheres(options, low, high):
    assert low < built_in("spheres").with_settings(Settings(400, **options)).train().test.errors[-1] <= high


def test_letter_recognition(reference):
    table = load_table(reference / "tables/letter-recognition.data")
    split = replace(
        table, train=table.train.take(np.arange(16_000)), test=table.train.take(np.arange(16_000, 20_000))
    )
    assert Document(split, Settings(200, algorithm="gentle", depth=4)).train().test.errors[-1] <= 0.05
