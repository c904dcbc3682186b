"""What must hold of every method, and that the rest of the code asks the methods instead of knowing them."""

import ast
from pathlib import Path

import numpy as np
import pytest

import boostviz
from boostviz.engine.focus import Focus
from boostviz.engine.methods import METHODS
from boostviz.explain.methods import VOICES
from tests.engine.test_against_oracle import messy

PACKAGE = Path(boostviz.__file__).parent


def fitted(method):
    X, y = messy(0, classes=3)
    return boostviz.fit(X, y, rounds=30, algorithm=method.algorithm, multiclass=method.multiclass, depth=2)


@pytest.mark.parametrize("method", [method for method in METHODS if not method.losses])
def test_weights_and_responses_are_the_newton_terms_of_the_loss(method):
    method, support, h = method(3, 1.0), np.linspace(-0.5, 2, 9), 1e-4
    low, middle, high = (method.loss(support + shift) for shift in (-h, 0, h))
    slope, curvature = (high - low) / (2 * h), (high - 2 * middle + low) / h**2
    np.testing.assert_allclose(method.weights(support, None), curvature / curvature.sum(), rtol=1e-5)
    responses = method.responses(support)
    ratio = -slope / curvature / (1 if responses is None else responses)
    np.testing.assert_allclose(ratio, ratio[0], rtol=1e-5)


@pytest.mark.parametrize("method", [method for method in METHODS if not method.losses])
def test_a_methods_fast_weights_are_those_that_it_states(method, monkeypatch):
    fast = fitted(method).scores()
    monkeypatch.setattr(method, "focus", Focus)
    np.testing.assert_allclose(fitted(method).scores(), fast, atol=1e-9)


def test_every_method_has_its_own_voice():
    assert [voice.method for voice in VOICES] == METHODS


def test_nothing_outside_the_engine_tests_a_setting_or_reads_the_learners_arrays():
    found = []
    for path in PACKAGE.rglob("*.py"):
        if "engine" in path.relative_to(PACKAGE).parts:
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            compared = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
            names = {part.attr for part in compared if isinstance(part, ast.Attribute)}
            private = isinstance(node, ast.Attribute) and node.attr in ("forest", "_questions", "_votes")
            if private or names & {"algorithm", "depth", "multiclass"}:
                found.append(f"{path.name}:{node.lineno}")
    assert found == []
