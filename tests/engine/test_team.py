"""Rows in parts give the run of the whole, on any number of threads; and the short cuts change nothing."""

import threading

import numpy as np
import pytest

import boostviz
from boostviz import threads
from boostviz.engine import residuals, team
from boostviz.engine.losses import LOSSES
from boostviz.engine.settings import Settings
from boostviz.engine.target import target_of
from boostviz.engine.team import Team

RNG = np.random.default_rng(5)
X = RNG.normal(size=(3001, 6))
AMOUNT = (X**2).sum(axis=1) + RNG.normal(size=len(X))
X[:, 1] = (2 * X[:, 1]).round()
X[RNG.random(len(X)) < 0.1, 0] = np.nan
X[:, 2].sort()  # A cut on this one leaves some parts with no row on one side.
METHODS = [
    {},
    {"algorithm": "gentle", "trim": 0.2},
    {"algorithm": "logit"},
    {"multiclass": "samme"},
    *({"algorithm": "gradient", "loss": loss} for loss in LOSSES),
    {"algorithm": "newton", "loss": "logistic"},
]


def trained(options, **more):
    is_numbers = "loss" in options and LOSSES[options["loss"]].for_numbers
    y = AMOUNT if is_numbers else np.digitize(AMOUNT, [4, 7] if "multiclass" in options else [5])
    run = boostviz.fit(X, y, categorical=[1], **options, **more)
    return run.table()["rule"].tolist(), run.scores()


@pytest.mark.parametrize("options", METHODS, ids=str)
@pytest.mark.parametrize(
    "more", [{"rounds": 25}, {"rounds": 6, "depth": 3, "sample_weight": np.arange(3001) % 3}]
)
def test_parts_and_threads_change_no_learner(options, more, monkeypatch):
    rules, scores = trained(options, **more)
    monkeypatch.setattr(team, "_LEAST_ROWS", 200)
    monkeypatch.setattr(team, "_ROWS_A_HISTOGRAM", 0)
    monkeypatch.setattr(team, "_WORTH_WAKING", 0)
    runs = []
    for cores in (1, 3):
        monkeypatch.setattr(threads, "core_count", lambda cores=cores: cores)
        runs.append(trained(options, **more))
    assert runs[0][0] == runs[1][0] == rules
    assert runs[0][1].tobytes() == runs[1][1].tobytes()
    np.testing.assert_allclose(runs[0][1], scores, atol=1e-10)


@pytest.mark.parametrize("weights", [None, np.arange(3001) % 4])
@pytest.mark.parametrize(("algorithm", "rate"), [("gradient", 1), ("gradient", 0.1), ("newton", 0.5)])
def test_shifting_the_histogram_finds_the_cuts_of_summing_it_afresh(algorithm, rate, weights, monkeypatch):
    options = {"algorithm": algorithm, "loss": "squared", "learning_rate": rate, "sample_weight": weights}
    rules, scores = trained(options, rounds=150)
    monkeypatch.setattr(residuals, "_FEW_ROWS", len(X))
    due_rules, due_scores = trained(options, rounds=150)
    assert rules == due_rules
    np.testing.assert_allclose(scores, due_scores, atol=1e-10)


def test_a_round_that_removes_most_of_the_residuals_leaves_ties_to_the_first_feature():
    for seed in range(12):
        x, noise = np.random.default_rng(seed).normal(size=(2, 3000))
        run = boostviz.fit(np.column_stack([x, -x]), 1e3 * (x > 0) + 0.2 * (x**2 + noise), rounds=4)
        assert set(run.table()["feature"]) == {"x1"}


@pytest.mark.parametrize("name", LOSSES)
def test_the_compiled_pulls_are_the_losses_own(name):
    loss = LOSSES[name]
    scores = np.array([[-1e4, -300, -37.2, -1, -1e-9, 0, 0.3465, 2, 50, 299.9, 1e4]])
    labels = np.arange(11) % 2
    method = Settings(algorithm="gradient", loss=name).method(0 if loss.for_numbers else 2)
    target = target_of(labels.astype(float if loss.for_numbers else np.uint8), method.classes)
    focus = method.focus(method, target, 0, scores, 3)
    signed = focus.unit * np.where(focus.labels, focus.pulls, -focus.pulls)
    np.testing.assert_allclose(signed, method.residuals(scores, target, 0), rtol=1e-13)


def test_a_helpers_error_is_raised_and_its_thread_ends(monkeypatch):
    monkeypatch.setattr(threads, "core_count", lambda: 2)
    helped = threading.Event()

    def kernel(part, first, end):
        if threading.current_thread() is threading.main_thread():
            return helped.wait(20)
        helped.set()
        raise MemoryError

    with pytest.raises(MemoryError), Team(200_000, shared=True) as shared:
        shared.run(100, kernel)
    assert all(each.name != "boostviz-core" for each in threading.enumerate())
