"""Columns of bytes give the very run that the same values give as floats."""

from dataclasses import replace

import numpy as np
import pytest

from boostviz.engine.importance import importance
from boostviz.engine.packing import model_arrays
from boostviz.engine.settings import Settings
from boostviz.engine.target import target_of
from boostviz.engine.training import Problem, train
from boostviz.engine.validation import cross_validate

SETTINGS = [
    Settings(12),
    Settings(12, depth=3, multiclass="samme"),
    Settings(12, "steps:3", algorithm="gentle", depth=2, trim=0.3),
    Settings(12, "steps:300"),
    Settings(12, "grid:2:200:7", depth=2, criterion="error"),
    Settings(12, "grid:-5:300:100"),
    Settings(12, algorithm="logit", depth=2),
    Settings(12, algorithm="newton", depth=2),
    Settings(6, bootstrap=True),
]


def problems(seed):
    random = np.random.default_rng(seed)
    rows = random.choice([8, 40, 700])
    columns = random.integers(0, random.choice([1, 2, 5, 256], (4, 1)), (4, rows)).astype(np.uint8)
    columns[random.integers(4)] |= 254
    # Under XOR no first cut helps.
    labels = (columns[0] ^ columns[1]) & 1 if seed % 2 else random.integers(0, 3, rows).astype(np.uint8)
    labels[:2] = 0, 1
    weights = random.integers(1, 4, rows) * (np.arange(rows) % 5 < 4) / 1.0 if seed % 3 == 0 else None
    as_bytes = Problem(columns, target_of(labels, int(labels.max()) + 1, weights), np.zeros(4, np.uint8))
    return as_bytes, replace(as_bytes, columns=columns.astype(float))


@pytest.mark.parametrize("settings", SETTINGS)
def test_the_same_learners_and_importance(settings):
    for seed in range(30):
        ours, due = (train(problem, settings) for problem in problems(seed))
        for name, array in model_arrays(due.model).items():
            np.testing.assert_allclose(
                model_arrays(ours.model)[name], array, 1e-9, 1e-12, err_msg=f"{seed} {name}"
            )
        assert importance(ours.model, ours.population) == pytest.approx(importance(due.model, due.population))


def test_the_same_folds():
    for seed in range(6):
        ours, due = (cross_validate(problem, Settings(5), 5, 3, 0) for problem in problems(seed))
        assert ours.error == pytest.approx(due.error)
