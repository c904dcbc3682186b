"""The loss and Z(α), as exported, against the textbook."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from boostviz.document.catalogue import built_in, generated
from boostviz.document.view import REWEIGHT, VOTE, TriedAlpha, View
from boostviz.explain.alpha import with_tried_alpha
from boostviz.explain.exact import exact_weights
from boostviz.explain.formula import formula_text
from boostviz.explain.frame import Frame
from boostviz.explain.loss import MOST_DRAWN, loss_picture
from boostviz.explain.narration import narrate
from tests.shown.cases import CASES, each_of
from tests.shown.reading import reads

NUMBER = r"−?\d+\.\d+"


def numbers(text):
    return re.findall(NUMBER, text)


def all_read(text, *values):
    return all(reads(shown, value) for shown, value in zip(numbers(text), values, strict=True))


def check_curve(seen, name, function):
    (curve,) = seen.named(name)
    assert_allclose(curve.y, function(curve.x), atol=1e-9)


def check_points(seen, places, loss, weights):
    """The legend has no markers, so each is a point. The largest are drawn first."""
    surface = seen.surface
    drawn = sorted((marker.at.x(), marker.at.y(), marker.radius) for marker in seen.markers[-len(places) :])
    x, y, radius = np.array(drawn).T
    order = np.argsort(places)
    assert_allclose(x, surface.x(places[order]), atol=1e-6)
    assert_allclose(y, surface.y(loss(places[order])), atol=1e-6)
    assert seen.in_sight(places, loss(places))
    heavy = weights[order] >= weights.mean() / 2  # The lightest are kept large enough to see.
    assert_allclose(radius[heavy] ** 2 / radius.max() ** 2, weights[order][heavy] / weights.max(), rtol=1e-4)


def check_touch(seen, row, place, loss, weight, curved=False):
    step = 1e-4
    slope = (loss(place + step) - loss(place - step)) / (2 * step)
    curvature = (loss(place + step) - 2 * loss(place) + loss(place - step)) / step**2 if curved else 0
    name = f"point {row + 1}: {'curvature' if curved else 'slope'}"
    assert all_read(seen.entry(name), curvature if curved else slope, weight)
    (tangent,) = seen.named(name)
    away = tangent.x - place
    assert_allclose(tangent.y, loss(place) + slope * away + curvature * away**2 / 2, atol=1e-5)


def margins(case, t):
    book = case.book
    if not book.samme:
        return case.scale * book.targets(case.booster) * book.score(book.X, t, case.booster)
    scores = book.scores(book.X, t)
    return scores[book.labels, np.arange(len(book.X))] - scores.mean(axis=0)


@each_of("decimals", "fractions, no half", "real", "logit", "rest", "samme")
def test_the_points_sit_on_their_methods_loss(case, paint):
    seen = paint("loss", case.frame(3, selected=4))
    places, weights = margins(case, 3), case.book.weights(3, case.booster)

    def exponential(m):
        return np.exp(-m / case.scale)

    def logistic(m):
        return np.log(1 + np.exp(-2 * m / case.scale))

    is_logit = case.book.algorithm == "logit"
    check_curve(seen, "exp", exponential)
    if case.book.samme:
        assert not any(text.text == "0/1" for text in seen.texts)
    else:
        check_curve(seen, "logistic" + (", ln(1 + exp(−2yF))" if case.scale == 1 else ""), logistic)
        assert seen.entry("exp") == ("exp(−yF)" if case.scale == 1 else "exp(−½yF)")
        (step,) = seen.named("0/1")
        assert step.y.tolist() == [1, 1, 0, 0] and step.x[1] == step.x[2] == 0
    own = logistic if is_logit else exponential
    check_points(seen, places, own, weights)
    check_touch(seen, 4, places[4], own, weights[4], curved=is_logit)
    measure = 1 / np.cosh(places) ** 2 if is_logit else exponential(places)
    assert_allclose(weights, measure / measure.sum())
    assert ("curvature" if is_logit else "steepness") in seen.entry("Weight ∝")
    (bars,) = seen.all("bars")
    counts = np.histogram(places, bars.x)[0]
    assert_allclose(bars.y / bars.y.sum(), counts / len(places))


def test_the_points_wait_for_their_new_weights():
    case = CASES["decimals"]
    assert_allclose(loss_picture(case.frame(3, VOTE, phases=True)).places, margins(case, 2))


def frame_of(document, round, **view):
    return Frame(document, document.train(), round, REWEIGHT, View(**view))


@pytest.mark.parametrize("loss", ["squared", "absolute", "huber", "logistic", "exponential"])
def test_gradient_boosting_has_its_own_scale(loss, paint):
    of_classes = loss in ("logistic", "exponential")
    document = built_in("hill" if of_classes else "outliers")
    document = document.with_settings(document.settings.changed(algorithm="gradient", loss=loss, rounds=3))
    frame = frame_of(document, 3, selected=7)
    seen = paint("loss", frame)
    rows = document.dataset.train
    F = frame.model.scores(rows.columns)[0]
    places = (2.0 * rows.labels - 1) * F if of_classes else rows.labels - F
    delta = np.sort(np.abs(places))[int(np.ceil(0.9 * len(places) - 1e-9)) - 1]
    odds = 1 if loss == "logistic" else 2
    functions = {
        "squared": lambda r: r**2 / 2,
        "absolute": np.abs,
        "huber": lambda r: np.where(abs(r) <= delta, r**2 / 2, delta * (abs(r) - delta / 2)),
        "logistic": lambda m: np.log(1 + np.exp(-odds * m)),
        "exponential": lambda m: np.exp(-odds * m / 2),
    }
    names = {"exp(": "exponential", "logistic": "logistic"} if of_classes else {}
    for label, name in (names or {"squared": "squared", "absolute": "absolute", "Huber": "huber"}).items():
        check_curve(seen, label, functions[name])
    own = functions[loss]
    steepness = np.abs(own(places + 1e-7) - own(places - 1e-7))
    if loss == "absolute":  # Each side is as steep, up to the corner itself.
        steepness = np.ones(len(places))
    check_points(seen, places, own, steepness)
    check_touch(seen, 7, places[7], own, steepness[7] / steepness.sum())


def test_of_many_points_a_few_stand_for_the_rest():
    hill = built_in("hill")
    frame = frame_of(generated(replace(hill.generator, size=5000), hill.settings), 20, selected=123)
    picture = loss_picture(frame)
    places = frame.run.support(20)
    assert len(picture.rows) < MOST_DRAWN and picture.bar_counts.sum() == 5000
    assert picture.rows[picture.touched] == 123 and frame.weights.argmax() in picture.rows
    assert np.abs(places[:, None] - picture.places).min(axis=1).max() < np.ptp(places) / 200


def raised(case, round, alpha):
    """The weights before they are divided by Z."""
    return round.before * np.exp(alpha * (round.missed if case.book.samme else 2 * round.missed - 1))


@each_of("decimals", "rate, no half", "own, fractions", "rest", "samme")
def test_z_and_its_minimum(case, paint):
    round = case.book.round(2, case.booster)
    seen = paint("alpha", case.frame(2, tried_alpha=TriedAlpha(2, case.booster, 0.25)))

    def cost(shown):
        alpha = shown / case.scale
        return raised(case, round, alpha).sum() * (np.exp(-2 / 3 * alpha) if case.book.samme else 1)

    (curve,) = seen.all("curve")
    assert_allclose(curve.y, [cost(alpha) for alpha in curve.x])
    best = case.scale * round.alpha / case.book.rate
    assert cost(best) < min(cost(best - 1e-4), cost(best + 1e-4))
    (ring,) = seen.named("least", "ring")
    assert_allclose([ring.x, ring.y], [best, cost(best)])
    assert seen.in_sight([0, best], [1, cost(best)]) and all_read(seen.entry("least"), cost(best), best)
    (dot,) = seen.all("dot")
    tried = 0.25 * case.scale
    assert_allclose([dot.x, dot.y], [tried, cost(tried)])
    assert all_read(seen.entry("Z"), cost(tried), tried)
    after = raised(case, round, 0.25)
    assert reads(seen.entry("its error").split()[-1], after[round.missed].sum() / after.sum())
    if case.book.rate != 1:
        (rule,) = seen.named("at rate 0.3", "upright")
        assert_allclose(rule.x, case.scale * round.alpha)


@each_of("fractions", "fractions, no half", "trees", "rest, fractions", "samme, fractions")
@pytest.mark.parametrize("alpha", [-0.2, 0.0, 1.7])
def test_a_tried_alpha_reaches_the_vote_the_weights_and_the_words(case, alpha):
    book, data = case.book, case.data
    round = book.round(2, case.booster)
    frame = with_tried_alpha(case.frame(2, tried_alpha=TriedAlpha(2, case.booster, alpha)))
    after = raised(case, round, alpha)
    z, missed = after.sum(), after[round.missed].sum()
    assert_allclose(frame.weights, after / z)
    assert exact_weights(frame, 2) is None and exact_weights(frame, 1) == exact_weights(case.frame(2), 1)
    for test, X, labels in ((False, data.X, data.labels), (True, data.test_X, data.test_labels)):
        scores = book.scores(X, 2)
        for k in range(book.classes) if book.samme else [case.focus]:
            scores[k] += (alpha / round.alpha - 1) * book.adds(round, round.tree(X), k)
        if book.classes == 2:
            scores[0] = -scores[1]
        assert_allclose(frame.scores(test), scores[1:] if book.classes == 2 else scores, atol=1e-12)
        assert_allclose(frame.rows(test).errors[2], (scores.round(10).argmax(axis=0) != labels).mean())
    told = narrate(frame)
    assert reads(numbers(told.sentence)[0], case.scale * alpha)
    assert reads(re.search(r"[\d.]+%", told.sentence)[0], missed / z)
    assert ("larger" if alpha < round.alpha else "smaller") in told.sentence
    assert all_read(" ".join(map(formula_text, told.formulas)), z, missed, z, missed / z)
    assert ("exp(α/2)" in formula_text(told.formulas[0])) == (case.scale == 2)
    assert_allclose(case.frame(2).run.weights(2, case.booster), round.after)


def test_a_perfect_stump_has_no_minimum(paint):
    seen = paint("alpha", CASES["perfect"].frame(CASES["perfect"].book.rounds))
    assert seen.entry("no minimum") and not seen.all("ring")
    assert (np.diff(seen.all("curve")[0].y) < 0).all()
