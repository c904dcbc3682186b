"""The picture of scores, against sums of the stumps that are worked out here."""

from dataclasses import replace

import numpy as np
import pytest

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.document import Document
from boostviz.document.view import MISTAKES, REWEIGHT, VOTE, View
from boostviz.explain.frame import Frame
from boostviz.explain.scores import score_picture
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.score_plot import ScorePlot

FEATURES = (Feature("noise"), Feature("rooms"), Feature("port", ("a", "b", "c")), Feature("age"))


def table(classes, **settings):
    random = np.random.default_rng(1)
    count = 300
    columns = np.array(
        [
            random.normal(size=count),
            random.integers(0, 5, count),
            random.integers(0, 3, count),
            random.normal(size=count),
        ]
    )
    truth = 0.5 * columns[1] + 3 * (columns[2] == 1) + 1.5 * columns[3] + random.normal(0, 0.5, count)
    columns[3, ::9] = np.nan
    labels = (truth.argsort().argsort() * classes // count).astype(np.uint8) if classes else truth
    rows = Samples(columns, labels, np.arange(1, count + 1))
    dataset = Dataset("houses", FEATURES, "price", tuple("xyz"[:classes]), rows)
    document = Document.of(dataset.with_holdout(0.2, 0))
    return document.with_settings(document.settings.changed(rounds=8, **settings))


def goes_above(cut, columns):
    values = columns[cut.feature]
    present = values == cut.threshold if cut.categorical else values > cut.threshold
    return np.where(np.isnan(values), cut.missing_above, present)


def summed(model, rounds, columns):
    scores = np.zeros((model.boosters, columns.shape[1])) + model.start[:, None]
    for booster in range(model.boosters):
        for t in range(1, rounds + 1):
            stump = model.learner(t, booster)
            scores[booster] += np.where(goes_above(stump.question(), columns), stump.value(2), stump.value(1))
    return scores


@pytest.mark.parametrize(("classes", "settings"), [(2, {}), (2, {"thresholds": "steps:4"}), (3, {}), (0, {})])
def test_every_point_is_on_its_side_of_the_boundary_and_of_the_cut(classes, settings):
    document = table(classes, **settings)
    run = document.train()
    for t in range(1, 9):
        for phase, voted in ((MISTAKES, t - 1), (VOTE, t)):
            frame = Frame(document, run, t, phase, View(test=True))
            picture = score_picture(frame, frame.learner)
            left, right, bottom, top = picture.window
            for (x, y), rows in ((picture.train, frame.dataset.train), (picture.test, frame.dataset.test)):
                scores = summed(run.model, voted, rows.columns).round(9)
                if classes == 3:
                    own = np.arange(3)[:, None] == rows.labels
                    height = (scores * own).sum(axis=0) - np.where(own, -np.inf, scores).max(axis=0)
                    above = scores.argmax(axis=0) == rows.labels
                else:
                    height = scores[0] if classes else rows.labels - scores[0]
                    above = height > 0
                assert np.array_equal(np.sign(y), np.where(above, 1, -1))
                assert np.abs(y - height).max() < 0.04 * (top - bottom)
                assert ((left < x) & (x < right) & (bottom < y) & (y < top)).all()
                assert len(np.unique(y)) > 0.8 * len(y)
                if picture.stretches:
                    drawn = [next(s.node for s in picture.stretches if s.start < at <= s.end) for at in x]
                    assert drawn == (1 + goes_above(frame.learner.question(), rows.columns)).tolist()


def test_missing_values_have_a_lane_and_discrete_ones_are_spread():
    document = table(2)
    columns = document.dataset.train.columns
    frame = Frame(document, None, 0, REWEIGHT, View(x=3))
    picture = score_picture(frame, None)
    assert np.array_equal(picture.train[0] < picture.axis.gutter, np.isnan(columns[3]))
    x, _ = score_picture(replace(frame, view=View(x=1)), None).train
    assert np.array_equal(x.round(), columns[1])
    assert len(np.unique(x)) == len(x)


def test_a_table_opens_on_the_scores_and_the_plane_is_a_click_away(user):
    user.points.start(table(2), round=8)
    user.settle()
    plot = user.points.plot
    assert isinstance(plot, ScorePlot)
    assert [user.side(plot.window_range[0] + 0.02, 0.8 * y) for y in plot.window_range[2:]] == [-1, 1]
    x, y = plot.picture.train
    row = int(y.argmax())
    user.drag((x[row], y[row]))
    assert user.points.session.frame.selected == row

    user.click("Plane")
    assert isinstance(user.points.plot, FieldPlot)
    assert {user.points.bar.across.currentText(), user.points.bar.up.currentText()} == {"port", "age"}
    assert "a slice" in user.points.plot.accessibleDescription()
    user.pick("Horizontal axis", "noise")
    user.click("Scores")
    user.click("Edit")
    assert isinstance(user.points.plot, FieldPlot)
    assert user.points.bar.across.currentText() == "noise"
    user.click("Scores")
    assert isinstance(user.points.plot, ScorePlot)
    assert not user.points.bar.editing.toggle.isChecked()
