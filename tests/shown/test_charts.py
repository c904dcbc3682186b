"""Each curve is found by the look of its legend entry, so a swap of names or colours fails too."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from boostviz.document.view import MISTAKES
from boostviz.explain.curves import compared_curves
from tests.shown.cases import CASES, CLASSES, each_of
from tests.shown.reading import reads
from tests.shown.textbook import NO_CUT, TIE, Fork


def check_over_rounds(seen, name, values, now, first=1, dotted=True):
    """The curve, its number in the legend, and the dot at the cursor."""
    (curve,) = seen.named(name)
    assert_allclose(curve.x, np.arange(len(values)) + first)
    assert_allclose(curve.y, values, atol=1e-9)
    assert reads(seen.entry(name).split()[-1], values[now - first])
    assert [mark.x for mark in seen.all("upright")] == [now]
    if dotted:
        (dot,) = seen.named(name, "dot")
        assert_allclose([dot.x, dot.y], [now, values[now - first]], atol=1e-9)
        assert seen.in_sight(curve.x, curve.y)
    assert seen.titles["bottom"] == "round"


def height_at(curve, x):
    """Of a step function."""
    return curve.y[np.searchsorted(curve.x, x, "right") - 1]


@each_of("decimals", "fractions, no half", "real", "logit", "rest", "samme", "one feature")
def test_errors_and_their_bound(case, paint):
    book, data = case.book, case.data
    seen = paint("errors", case.frame(3))
    check_over_rounds(seen, "training error", book.errors(data.X, data.labels), 3)
    count = 1
    if data.test_X is not None:
        errors = book.errors(data.test_X, data.test_labels)
        check_over_rounds(seen, "test", errors, 3)
        count += 1
    if book.bound() is not None:
        check_over_rounds(seen, "bound ∏Z", book.bound(), 3, first=0, dotted=False)
        count += 1
    assert len(seen.all("curve")) == count


def test_the_bound_does_not_flatten_the_errors(paint):
    case = CASES["decimals"]
    seen = paint("errors", case.frame(3))
    highest = max(seen.named(name)[0].y.max() for name in ("training error", "test"))
    assert seen.surface.y(highest) < 0.15 * seen.surface.height
    assert "↑" in seen.entry("bound")


def test_a_chart_does_not_give_hidden_rounds_away(paint):
    case = CASES["rest"]
    errors = case.book.errors(case.data.test_X, case.data.test_labels)
    now = errors.argmin()  # the round before the best
    seen = paint("errors", case.frame(now, future=False))
    check_over_rounds(seen, "test", errors[:now], now)


def test_a_learner_counts_in_the_errors_only_once_it_has_voted(paint):
    case = CASES["decimals"]
    seen = paint("errors", case.frame(4, MISTAKES, phases=True))
    check_over_rounds(seen, "training error", case.book.errors(case.data.X, case.data.labels), 3)


@each_of("decimals", "own, decimals", "real", "logit, rest", "samme")
def test_each_rounds_error_and_vote(case, paint):
    seen = paint("votes", case.frame(2))
    check_over_rounds(seen, "weighted error ε", [round.error for _, round in case.rounds], 2)
    name = "vote α" if case.book.discrete else "largest leaf value"
    check_over_rounds(seen, name, [case.scale * round.alpha for _, round in case.rounds], 2)


@each_of("own, decimals", "gentle", "logit", "rest", "samme", "samme, rate, trees")
def test_a_points_weight_and_margin(case, paint):
    book, rounds = case.book, range(case.book.rounds + 1)
    row = int(book.weights(3, case.booster).argmax())
    frame = case.frame(3, selected=row)
    weights = [book.weights(t, case.booster)[row] * len(book.X) for t in rounds]
    check_over_rounds(paint("point-weight", frame), "weight ÷ mean", weights, 3, first=0)
    margins = [book.margins(t, case.booster)[row] for t in rounds]
    check_over_rounds(paint("point-margin", frame), "margin", margins, 3, first=0)


def rows_of(case, test):
    return (case.data.test_X, case.data.test_labels) if test else (case.data.X, case.data.labels)


@pytest.mark.parametrize("test", [False, True])
@each_of("decimals", "rest")
def test_the_error_of_each_class(case, test, paint):
    X, labels = rows_of(case, test)
    seen = paint("class-errors", case.frame(3, judge_test=test))
    for k in range(case.book.classes):
        errors = case.book.errors(X[labels == k], k)
        check_over_rounds(seen, f"{CLASSES[k]}:", errors, 3, dotted=False)


@each_of("own, decimals", "real", "rest", "samme")
def test_the_margins(case, paint):
    margins = np.sort(case.book.margins(4, case.booster))
    seen = paint("margins", case.frame(4))
    (curve,) = seen.named("smallest")
    places = np.linspace(-0.9993, 0.9991, 200)
    assert_allclose(height_at(curve, places), (margins <= places[:, None]).mean(axis=1))
    smallest, median = re.fullmatch(r"smallest (\S+), median (\S+)", seen.entry("smallest")).groups()
    assert reads(smallest, margins[0]) and reads(median, margins[len(margins) // 2])
    (shade,) = seen.all("bars")
    assert seen.entry("below") == "below 0: wrong" and shade.x[0] <= -1 and shade.x[1] == 0
    assert seen.titles == {"bottom": "margin", "left": "points at or below"}


@each_of("decimals", "gentle", "rest", "samme")
def test_roc_curves(case, paint):
    seen = paint("roc", case.frame(4))
    assert seen.entry("positive") == f"positive: {CLASSES[case.focus]}"
    for name, test in (("training", False), ("test", True)):
        X, labels = rows_of(case, test)
        scores = case.book.score(X, 4, case.focus).round(10)
        positive, negative = scores[labels == case.focus], scores[labels != case.focus]
        bars = [np.inf, *np.unique(scores)[::-1]]
        rates = {
            "true positive rate": [(positive >= bar).mean() for bar in bars],
            "false positive rate": [(negative >= bar).mean() for bar in bars],
        }
        (curve,) = seen.named(name)
        assert_allclose(curve.x, rates[seen.titles["bottom"]], atol=1e-12)
        assert_allclose(curve.y, rates[seen.titles["left"]], atol=1e-12)
        area = (1 + np.sign(positive[:, None] - negative).mean()) / 2
        assert reads(seen.entry(name).removeprefix(f"{name} AUC "), area)
    assert seen.titles["bottom"] == "false positive rate"


@each_of("decimals", "rate, no half", "real", "rest", "samme", "trees", "gentle, rate, trees")
def test_a_features_step_function(case, paint):
    book, row = case.book, 5
    seen = paint("steps", case.frame(4, x=1, y=0, selected=row))

    def score(values):
        """For stumps, the other features add the same to every value, and drop out with the mean."""
        X = np.tile(book.X[row], (len(values), 1))
        X[:, 1] = values
        return case.scale * book.score(X, 4, case.focus)

    name = CLASSES[case.focus]
    (curve,) = seen.named(
        f"Above 0: more likely {name} " if book.depth == 1 else f"A slice of the score for {name},"
    )
    places = np.linspace(0.0213, 0.9791, 200)
    assert np.ptp(score(places)) > 0
    assert_allclose(height_at(curve, places), score(places) - score(book.X[:, 1]).mean(), atol=1e-9)
    assert seen.titles["bottom"] == "x1" and seen.in_sight(places, curve.y)


@each_of("fractions", "decimals", "own, decimals", "gini", "gentle", "logit", "rest", "samme")
def test_the_search(case, paint):
    t, round = next((t, each) for t, each in case.rounds[1:] if isinstance(each.tree, Fork))
    chosen, candidates = round.tree.cut, case.candidates(round)
    seen = paint("search", case.frame(t))
    loss_name = "ε" if case.book.by_error else "Impurity"
    assert seen.titles == {"bottom": f"cut of x{chosen.feature}", "left": loss_name}
    here = [each for each in candidates if each[0].feature == chosen.feature and each[0] != NO_CUT]
    low = case.data.X[:, chosen.feature].min()
    for sign in {sign for _, sign, _ in here}:
        (curve,) = seen.named(f"{case.vote_name(sign)} above") if sign else seen.all("curve")
        due = [(cut.threshold, loss) for cut, each, loss in here if each == sign]
        assert_allclose(np.column_stack([curve.x, curve.y])[curve.x > low], due, atol=1e-9)
        assert seen.in_sight(curve.x, curve.y)
    least = min(loss for *_, loss in candidates)
    assert_allclose([mark.y for mark in seen.named(f"least {loss_name}", "level")], [least])
    if not round.own:
        rings = sorted((float(ring.x), float(ring.y)) for ring in seen.named("best", "ring"))
        assert_allclose(rings, [(cut.threshold, loss) for cut, _, loss in here if loss <= least + TIE])
    assert_allclose([mark.x for mark in seen.named("chosen", "upright")], [chosen.threshold])


@pytest.mark.parametrize("what", ["errors", "margins"])
def test_an_axis_in_percent_has_the_curves_scale(what, paint):
    seen = paint(what, CASES["decimals"].frame(4))
    ticks = [each for each in seen.texts if re.fullmatch(r"[\d.]+%", each.text)]
    shares = np.array([float(each.text[:-1]) / 100 for each in ticks])
    assert len(set(shares)) > 2 and shares.min() == 0
    # The axis and the plot area count their pixels from different corners.
    assert np.ptp(seen.surface.y(shares) - [each.box.center().y() for each in ticks]) < 1


def test_the_curves_of_compared_settings():
    cases = {"A": CASES["decimals"], "B": CASES["gentle"]}
    curves = {curve.name: curve for curve in compared_curves([case.frame(5) for case in cases.values()])}
    assert len(curves) == 4
    for letter, case in cases.items():
        for name, test in (("training", False), ("test", True)):
            curve = curves[f"{letter} {name}"]
            assert_allclose([curve.at(t) for t in range(1, 6)], case.book.errors(*rows_of(case, test)))
