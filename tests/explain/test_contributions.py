import itertools
from dataclasses import replace

import numpy as np
import pytest
import shap

from boostviz.document import reports
from boostviz.engine import running_contributions
from boostviz.engine.importance import importance
from boostviz.engine.settings import Settings
from boostviz.explain.analysis import importances, sample_note
from boostviz.explain.contributions import breakdown
from boostviz.explain.effects import distribution, effects, reach
from boostviz.explain.plane import axis_of
from boostviz.explain.verdict import Specimen, verdict_on
from tests.engine.test_against_oracle import messy
from tests.explain.test_importance import frame_of

CASES = pytest.mark.parametrize(
    ("settings", "classes"),
    [
        (Settings(8), 2),
        (Settings(8), 3),
        (Settings(3, depth=3), 2),
        (Settings(3, algorithm="gradient", depth=2), 3),
        (Settings(4, multiclass="samme", depth=2), 3),
    ],
)


def trained(settings, classes):
    X, y = messy(0, rows=150, classes=classes)
    return X, frame_of(X, (y + 1) // 2, {3: tuple("0123")}, settings)


def seen(frame, **changes):
    return replace(frame, view=frame.view.changed(**changes))


def by_feature(found, count):
    values = {part.feature: part.value for part in found.parts}
    return [values.get(f, 0) for f in range(count)]


def trees_of(frame, output):
    """From the run's JSON, with the class that they score."""
    report = reports.run_report(frame.document, frame.run)
    name = list(report["classes"])[output] if len(report["classes"]) > 2 else None
    learners = [each for round in report["rounds"] for each in round["learners"]]
    return [each["tree"] for each in learners if each["tree"] and each.get("class", name) == name], name


def above(node, X):
    column = X[..., int(node["feature"][1:])]
    if "category" in node:
        passes = column == float(node["category"])
    else:
        passes = column > (-np.inf if node["threshold"] is None else node["threshold"])
    return np.where(np.isnan(column), node["missing"] == "above", passes)


def leaf_value(node, name):
    return node["value"] * (node.get("class", name) == name)


@CASES
def test_contributions_sum_to_the_score_and_are_what_each_order_of_the_features_gives(settings, classes):
    X, frame = trained(settings, classes)
    row = np.array([X[1, 0], np.nan, *X[2, 2:]])
    found = breakdown(seen(frame, probe=tuple(row)))
    scores = frame.model.scores(row[:, None])[:, 0]
    assert found.output == scores.argmax()
    assert found.mean + sum(part.value for part in found.parts) == pytest.approx(scores.max())
    trees, name = trees_of(frame, found.output)

    def expected(node, known, rows):
        if "value" in node:
            return leaf_value(node, name)
        share = above(node, row if int(node["feature"][1:]) in known else rows).mean()
        high = expected(node["above"], known, rows[above(node, rows)])
        return share * high + (1 - share) * expected(node["below"], known, rows[~above(node, rows)])

    features = range(len(row))
    subsets = [frozenset(s) for size in range(len(row) + 1) for s in itertools.combinations(features, size)]
    worth = {known: sum(expected(tree, known, X) for tree in trees) for known in subsets}
    gains = [
        [
            worth[frozenset(order[: order.index(f) + 1])] - worth[frozenset(order[: order.index(f)])]
            for f in features
        ]
        for order in itertools.permutations(features)
    ]
    assert by_feature(found, len(row)) == pytest.approx(np.mean(gains, axis=0), abs=1e-9)


@CASES
def test_contributions_agree_with_shap(settings, classes):
    X, frame = trained(settings, classes)
    found = breakdown(seen(frame, selected=5))
    trees, name = trees_of(frame, found.output)

    def as_arrays(tree):
        """shap has no cuts by category, so each cut's threshold is put on the side that the row takes."""
        nodes = []

        def add(node, rows):
            at = len(nodes)
            nodes.append(None)
            if "value" in node:
                nodes[at] = -1, -1, -1, 0, leaf_value(node, name), len(rows)
            else:
                side = above(node, rows)
                children = add(node["below"], rows[~side]), add(node["above"], rows[side])
                nodes[at] = *children, int(node["feature"][1:]), -1 if above(node, X[5]) else 1, 0, len(rows)
            return at

        add(tree, X)
        left, right, features, thresholds, values, counts = np.array(nodes, float).T.copy()
        return {
            "children_left": left,
            "children_right": right,
            "children_default": left,
            "features": features,
            "thresholds": thresholds,
            "values": values[:, None],
            "node_sample_weight": counts,
        }

    explainer = shap.TreeExplainer({"trees": [as_arrays(tree) for tree in trees]})
    due = explainer.shap_values(np.zeros((1, X.shape[1])))[0]
    assert by_feature(found, X.shape[1]) == pytest.approx(due, abs=1e-6)


@CASES
def test_a_step_is_the_mean_contribution_of_the_rows_on_it(settings, classes):
    X, frame = trained(settings, classes)
    frame = seen(frame, booster=1)
    of_rows = np.array([by_feature(breakdown(seen(frame, selected=r)), X.shape[1]) for r in range(len(X))])
    assert set(effects(frame)) >= set(np.flatnonzero(of_rows.any(axis=0)))
    for f, steps in effects(frame).items():
        axis = axis_of(frame.dataset, f)
        step = np.searchsorted(steps.edges, axis.position(X[:, f])) - 1
        for k in np.unique(step):
            assert steps.heights[k] == pytest.approx(of_rows[step == k, f].mean(), abs=1e-8)
        assert np.abs(steps.heights).max() <= reach(frame)
        if axis.has_missing:
            assert distribution(frame.dataset, axis).heights[0] == pytest.approx(np.isnan(X[:, f]).mean())


@CASES
def test_importance_is_the_same_however_a_round_is_reached(settings, classes):
    _, frame = trained(settings, classes)
    for round in (1, 3, 2, 3, 1, 0, 2):
        afresh = importance(frame.model.window(0, round), frame.run.population)
        assert importances(replace(frame, round=round)) == pytest.approx(afresh, abs=1e-12)
    assert not sample_note(frame)


def test_many_rows_are_sampled_for_the_picture_alone(monkeypatch):
    _, whole = trained(Settings(3, depth=3), 2)
    due = importances(whole)
    monkeypatch.setattr(running_contributions, "MOST_ROWS", 120)
    _, frame = trained(Settings(3, depth=3), 2)
    assert sample_note(frame) == "From a sample of 120 rows."
    assert 1e-6 < np.abs(importances(frame) - due).max() < 0.05
    assert list(reports.run_report(frame.document, frame.run)["importance"].values()) == pytest.approx(due)
    assert breakdown(seen(frame, selected=5)).parts == breakdown(seen(whole, selected=5)).parts


@pytest.mark.parametrize("half_alpha", [True, False])
def test_the_boundary_and_the_verdict_follow_the_decision_threshold(half_alpha):
    X, frame = trained(Settings(8), 2)
    frame = seen(replace(frame, document=replace(frame.document, threshold=0.8)), half_alpha=half_alpha)
    due = (frame.model.probabilities(frame.scores())[1] > 0.8).tolist()
    assert due != frame.predicted.tolist() and any(due)
    assert [breakdown(seen(frame, selected=r)).prediction > frame.boundary for r in range(len(X))] == due
    verdicts = [verdict_on(frame, Specimen(row, None)) for row in X]
    assert [each.winner for each in verdicts] == [each.scores[0].yes for each in verdicts] == due
