from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.catalogue import built_in
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.run import Stop
from boostviz.engine.settings import Settings
from boostviz.explain import analysis, markup
from boostviz.explain.candidates import as_learner, search, stump_at
from boostviz.explain.exact import exact_round
from boostviz.explain.frame import Frame
from boostviz.explain.narration import narrate
from boostviz.explain.plane import anchor, fitted_window, plane_of
from boostviz.explain.quality import rocs
from boostviz.explain.regions import vote_regions
from boostviz.explain.sheets import Field, Sheet
from boostviz.explain.wording import rule
from tests.engine.test_against_oracle import messy

SETTINGS = [
    Settings(20),
    Settings(20, "steps:8"),
    Settings(20, algorithm="real"),
    Settings(20, algorithm="logit"),
    Settings(20, multiclass="samme"),
    Settings(20, algorithm="gentle", depth=3),
    Settings(20, multiclass="samme", depth=2),
]


def last_frame(document, **view):
    run = document.train()
    return Frame(document, run, run.rounds, REWEIGHT, View(**view))


def messy_frame(settings, classes, **view):
    X, y = messy(0, classes=classes)
    features = tuple(Feature(f"f{f}", tuple("abcd") if f == 3 else None) for f in range(5))
    return last_frame(
        Document(Dataset("", features, "y", tuple("pqr"[:classes]), Samples.of(X.T, (y + 1) // 2)), settings),
        **view,
    )


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize(("classes", "x", "y"), [(2, 0, 1), (3, 2, 3)])
def test_regions_show_what_the_model_predicts(settings, classes, x, y):
    frame = messy_frame(settings, classes, x=x, y=y, selected=7)
    plane, window = plane_of(frame), fitted_window(frame, 1)
    regions = vote_regions(frame.model, plane, anchor(frame), window, (10**6, 10**6))
    across, up = (np.random.default_rng(k).uniform(*window[2 * k : 2 * k + 2], 300) for k in (0, 1))
    rows = np.repeat(anchor(frame)[:, None], 300, axis=1)
    rows[x], rows[y] = list(map(plane.x.value, across)), list(map(plane.y.value, up))
    drawn = regions.scores[
        :, np.searchsorted(regions.up.edges, up) - 1, np.searchsorted(regions.across.edges, across) - 1
    ]
    np.testing.assert_allclose(drawn, frame.model.scores(rows), atol=1e-9)


@pytest.mark.parametrize("settings", SETTINGS[:5])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_search_on_show_has_the_chosen_stump_among_its_best(settings, classes):
    frame = messy_frame(settings, classes, booster=1)
    found, rows = search(frame, [0]), frame.run.train
    best = [as_learner(frame, stump_at(sweep, j)) for sweep in found.sweeps for j in found.tied(sweep)]
    if frame.learner.feature is None:
        assert found.best == pytest.approx(frame.learner.error)
    else:
        assert any(
            (frame.leaves(rows, learner) == frame.leaves(rows, frame.learner)).all() for learner in best
        )


@pytest.mark.parametrize("settings", SETTINGS[:2])
def test_each_candidate_on_show_has_the_error_of_its_stump(settings):
    frame = messy_frame(settings, 2)
    for sweep in search(frame, [0]).sweeps:
        errors = [as_learner(frame, stump_at(sweep, j)).error for j in range(len(sweep.losses))]
        np.testing.assert_allclose(sweep.losses, errors, atol=1e-12)


@pytest.mark.parametrize("rounds", [1, 3, 20])
def test_the_roc_curve_is_scikit_learns(rounds):
    frame = messy_frame(Settings(rounds), 2)
    (curve,) = rocs(frame)
    false, true, area = curve.false_positive_rates, curve.true_positive_rates, curve.area
    labels, scores = frame.dataset.train.labels, frame.scores()[0].round(9)
    np.testing.assert_allclose(
        [false, true], roc_curve(labels, scores, drop_intermediate=False)[:2], atol=1e-12
    )
    assert area == pytest.approx(roc_auc_score(labels, scores))


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("classes", [2, 3])
def test_a_points_history_and_every_phases_narration(settings, classes):
    frame = messy_frame(settings, classes, booster=1, phases=True)
    weight, margin = frame.run.history(5, frame.booster)
    for t in (0, 1, 20):
        assert weight[t] == pytest.approx(400 * frame.run.weights(t, frame.booster)[5])
        assert margin[t] == pytest.approx(frame.run.margins(t, frame.booster)[5])
    assert len({narrate(replace(frame, phase=phase)).sentence for phase in range(4)}) == 4


@pytest.mark.parametrize("multiclass", ["ovr", "samme"])
def test_fractions_equal_the_floats_until_they_grow_unreadable(multiclass):
    document = built_in("blobs").with_settings(Settings(30, multiclass=multiclass))
    frame = last_frame(
        replace(document, dataset=replace(document.dataset, train=document.dataset.train.take(np.arange(40))))
    )
    exact = [found for t in range(1, 31) if (found := exact_round(frame, t))]
    assert 2 < len(exact) < 30
    for t, found in enumerate(exact, 1):
        assert sum(found.after) == 1 and list(map(float, found.after)) == pytest.approx(frame.run.weights(t))


def one_feature(values, labels, **settings):
    return last_frame(
        Document(
            Dataset("", (Feature("x"),), "y", ("a", "b"), Samples.of(np.array([values]), labels)),
            Settings(**settings),
        )
    )


@pytest.mark.parametrize(
    "values",
    [(1.0000000000000002, 1.0000000000000004), (1700000001, 1700000002), (1e-9, 3e-9), (1e308, 1.6e308)],
)
def test_plot_and_words_part_extreme_neighbours(values):
    frame = one_feature(values, [0, 1])
    (low, high), window = plane_of(frame).train_places[0], fitted_window(frame, 1)
    assert window[0] < low < high < window[1] and high - low > (window[1] - window[0]) / 2
    assert values[0] <= float(rule(frame, frame.learner).split(" > ")[1]) < values[1]


@pytest.mark.parametrize("thresholds", ["midpoints", "steps:4"])
def test_a_constant_vote_has_no_importance(thresholds):
    assert analysis.importances(one_feature([7, 7, 7, 7], [0, 0, 0, 1], thresholds=thresholds)).tolist() == [
        0
    ]


def test_step_functions_add_up_to_the_score_less_its_mean():
    frame = last_frame(built_in("ten-plane"))
    plane, total = plane_of(frame), frame.scores()[0].mean()
    for axis, values in zip((plane.x, plane.y), plane.train_places, strict=True):
        cells, scores = analysis.step_function(frame, axis, anchor(frame))
        own = scores[np.searchsorted(cells.edges, values) - 1]
        assert own.mean() == pytest.approx(0, abs=1e-12)
        total = total + own
    np.testing.assert_allclose(total, frame.scores()[0])


def test_users_text_stays_text():
    texts = ["=SUM(A1)", "<b>a|b_c</b>", "50% & $\\x", "-1"]
    sheet = Sheet(4, [Field("@name", texts.__getitem__, lambda: np.arange(4), numeric=False)])
    assert markup.as_csv(sheet).splitlines() == ["'@name", "'=SUM(A1)", *texts[1:]]
    assert r"| \<b\>a\|b\_c\</b\> |" in markup.as_markdown(sheet)
    assert r"50\% \& \$\textbackslash{}x \\" in markup.as_latex(sheet)
    assert "&lt;b&gt;" in markup.as_html(sheet)


def test_a_growing_run_counts_up_to_the_rounds_that_were_asked_for():
    document = built_in("moons").with_settings(Settings(250))
    growing = []
    document.train(on_rounds=growing.append)
    run = growing[0]
    assert narrate(Frame(document, run, 1, REWEIGHT, View())).title == "Round 1 of 250"
    cancelled = replace(run, stopped=Stop.CANCELLED)
    assert narrate(Frame(document, cancelled, 1, REWEIGHT, View())).title == f"Round 1 of {run.rounds}"
    assert run.rounds < 250
