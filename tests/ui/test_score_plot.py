"""The picture of scores, against sums of the stumps that are worked out here."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from boostviz.cli.main import main
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document import storage
from boostviz.document.document import Document
from boostviz.document.view import MISTAKES, REWEIGHT, VOTE, View
from boostviz.document.work import Page, Work
from boostviz.explain.frame import Frame
from boostviz.explain.markers import WRONG, train_markers
from boostviz.explain.scores import score_picture
from boostviz.ui.motion import MOTION
from boostviz.ui.plots import score_plot
from boostviz.ui.plots.chart import Chart
from boostviz.ui.plots.field import FieldPlot
from boostviz.ui.plots.score_plot import ScorePlot
from boostviz.ui.plots.thumbnails import thumbnail_of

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
    rows = Samples(columns, labels, np.arange(1, count + 1, dtype=np.int32))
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


def at_round(document, round, **view):
    return Frame(document, document.train(), round, REWEIGHT, View(**view))


@pytest.mark.parametrize(("threshold", "half_alpha"), [(0.15, True), (0.8, False), (1e-9, True)])
def test_the_boundary_is_at_the_decision_threshold(user, threshold, half_alpha):
    user.points.start(replace(table(2), threshold=threshold), round=8)
    user.points.intents.see(half_alpha=half_alpha)
    user.settle()
    frame = user.points.session.frame
    plot = user.points.plot
    rows = frame.dataset.train
    (scores,) = summed(frame.model, 8, rows.columns)
    positive = 1 / (1 + np.exp(-2 * scores)) > threshold
    assert (positive != (scores > 0)).any()
    level = np.log(threshold / (1 - threshold)) / (2 if half_alpha else 1)
    assert np.array_equal(plot.picture.train[1] > level, positive)
    left, _, bottom, top = plot.window_range
    assert [user.side(left + 0.02, level + share * (top - bottom)) for share in (-0.015, 0.015)] == [-1, 1]
    assert f"threshold {threshold:g}" in plot.accessibleDescription()
    assert np.array_equal(train_markers(frame).style & WRONG > 0, positive != rows.labels)


@pytest.mark.parametrize("learner", ["stump", "line"])
def test_the_regions_of_two_features_follow_the_threshold(user, learner):
    document = table(2, learner=learner)
    rows = document.dataset.train.take(np.flatnonzero(~np.isnan(document.dataset.train.columns[3]))[:40])
    dataset = replace(document.dataset, train=rows, test=None).with_features([0, 3])
    sides = []
    for threshold in (1e-9, 1 - 1e-9):
        user.points.start(replace(document, dataset=dataset, threshold=threshold), round=8)
        user.settle()
        left, right, bottom, top = user.points.plot.window_range
        sides.append({user.side(0.99 * left + 0.01 * right, 0.98 * y) for y in (bottom, top)})
    assert sides == [{1}, {-1}]


@pytest.mark.parametrize("thresholds", ["midpoints", "steps:6"])
def test_a_pile_of_zeros_and_a_long_tail_are_legible(thresholds):
    random = np.random.default_rng(0)
    gain = np.where(random.random(600) < 0.6, 0, np.exp(random.normal(5, 2, 600)).round())
    columns = np.array([gain, *random.normal(size=(2, 600))])
    labels = ((gain > 0) & (gain < 300)).astype(np.uint8)
    columns[0, ::50] = np.nan
    features = tuple(map(Feature, ("gain", "a", "b")))
    document = Document.of(Dataset("pay", features, "y", ("0", "1"), Samples.of(columns, labels)))
    frame = at_round(document.with_settings(document.settings.changed(rounds=6, thresholds=thresholds)), 6)
    stumps = [stump for t in range(1, 7) if (stump := frame.model.learner(t)).feature == 0]
    assert stumps
    for stump in stumps:
        picture = score_picture(frame, stump)
        x, _ = picture.train
        drawn = [next(s.node for s in picture.stretches if s.start < at <= s.end) for at in x]
        assert drawn == (1 + goes_above(stump.question(), columns)).tolist()
    gain = columns[0]
    left, right = picture.window[:2]
    assert np.ptp(x[gain == 0]) > 0.15 * (right - left)
    assert np.ptp(np.percentile(x[gain > 0], [10, 90])) > 0.2 * (right - left)
    assert np.array_equal(x < picture.axis.gutter, np.isnan(gain))
    assert (np.diff(gain[x.argsort()][np.isnan(gain).sum() :]) >= 0).all()
    ticks = picture.axis.ticks(left, right, 12)
    assert len(ticks) > 4
    for at, text in ticks:
        assert (x[gain < float(text)] < at).all() and (x[gain > float(text)] > at).all()


def test_the_strip_shows_each_stump_along_its_own_feature(app):
    frame = at_round(table(2), 8)
    for t in range(1, 9):
        stump = frame.model.learner(t)
        thumbnail = thumbnail_of(frame, t)
        assert thumbnail.words == [FEATURES[stump.feature].name]
        picture = score_picture(frame, stump)
        left, right = picture.window[:2]
        levels = [path.boundingRect() for path, _ in thumbnail.areas[1::2]]
        shares = (picture.train[0] - left) / (right - left)
        up = [
            next(box.center().y() < 0.75 for box in levels if box.left() < at <= box.right()) for at in shares
        ]
        assert up == (stump.predict(frame.dataset.train.columns) == 1).tolist()


def test_a_zoom_keeps_its_width_only_for_its_feature(user, tmp_path):
    user.points.start(table(2), round=1)
    user.settle()
    plot = user.points.plot
    whole = plot.window_range
    at = QPointF(plot.viewport().rect().center())
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(at, plot.mapToGlobal(at), QPoint(), QPoint(0, 240), *keys, Qt.NoScrollPhase, False)
    QApplication.sendEvent(plot.viewport(), wheel)
    user.settle()
    left, right, bottom, top = plot.window_range
    assert right - left < 0.9 * (whole[1] - whole[0])
    user.drag(*(((left + right) / 2, share * top) for share in (0, 0.25, 0.5)))
    zoomed = plot.window_range
    assert zoomed[2] < bottom
    session = user.points.session
    storage.save(tmp_path / "z.boostviz", Work.of(Page(session.document, session.view)))
    assert storage.load(tmp_path / "z.boostviz").front.view.score_zoom == session.view.score_zoom

    user.press("Right")
    assert plot.window_range == pytest.approx((*plot.picture.axis.extent, *zoomed[2:]))
    user.press("Left")
    assert plot.window_range == pytest.approx(zoomed)
    user.click("Fit the plot to the data")
    assert plot.window_range == pytest.approx(whole)
    user.press("S")
    assert not session.view.alone


def test_points_line_up_then_move_by_alpha_and_then_grow(user, monkeypatch):
    monkeypatch.setattr(MOTION, "enabled", True)
    user.points.start(table(2), round=5)
    user.settle()
    plot = user.points.plot
    plot.easing.stop()
    painted = []
    monkeypatch.setattr(score_plot, "stamp_markers", lambda *given: painted.append(given[3]))
    user.points.playhead.nudge(1)
    plot.easing.pause()

    def drawn(share):
        plot.easing.setCurrentTime(round(share * plot.easing.duration()))
        plot.viewport().grab()
        return painted[-1]

    start, lined_up, rising, risen, grown = map(drawn, (0.001, 0.4, 0.6, 0.772, 0.999))
    frame = user.points.session.frame
    stump = frame.learner
    step = np.where(goes_above(stump.question(), frame.dataset.train.columns), stump.value(2), stump.value(1))
    spread = 0.04 * (plot.window_range[3] - plot.window_range[2])
    assert not np.allclose(start.x, lined_up.x) and np.array_equal(lined_up.x, grown.x)
    assert np.array_equal(start.y, lined_up.y)
    assert np.abs(risen.y - start.y - step).max() < 2 * spread
    assert np.median((risen.y - start.y) / step) == pytest.approx(1, abs=0.05)
    assert np.median((rising.y - start.y) / step) == pytest.approx(0.5, abs=0.1)
    assert np.array_equal(rising.size, start.size) and np.allclose(risen.size, start.size, rtol=0.01)
    assert np.array_equal(grown.size > start.size, frame.missed)


def test_the_vertical_scale_eases_from_one_round_to_another(user, monkeypatch):
    user.points.start(table(2), round=1)
    user.settle()
    plot = user.points.plot
    tops = [plot.window_range[3]]
    monkeypatch.setattr(MOTION, "enabled", True)
    user.points.playhead.jump(8)
    plot.easing.pause()
    assert plot.window_range[3] == tops[0]
    for share in (0.2, 0.6):
        plot.easing.setCurrentTime(round(share * plot.easing.duration()))
        tops.append(plot.window_range[3])
    plot.easing.stop()
    assert tops[0] < tops[1] < tops[2] < plot.window_range[3] == plot.picture.window[3]


def test_a_crowded_plot_follows_a_step(user, monkeypatch):
    monkeypatch.setattr(score_plot, "MANY_ROWS", 100)
    user.points.start(table(2), round=1)
    user.settle()
    user.press("Right")
    frame = user.points.session.frame
    assert np.array_equal(user.points.plot.picture.train, score_picture(frame, frame.learner).train)


def test_the_command_line_exports_the_plane(app, tmp_path, capsys, monkeypatch):
    source = tmp_path / "houses.boostviz"
    picture = tmp_path / "plot.svg"
    storage.save(source, Work.of(Page(table(2))))

    written = []
    monkeypatch.setattr(Chart, "set_titles", lambda _, *both: written.append(both))

    def titles(*options):
        assert main(["export", str(source), "-o", str(picture), *options]) == 0
        return written[-1]

    assert "score F(x)" in titles()
    assert set(titles("--plane")) == {"port", "age"}
    assert titles("--plane", "Noise", "rooms") == ("noise", "rooms")
    for names in (["age"], ["age", "age"], ["age", "height"]):
        assert main(["export", str(source), "-o", str(picture), "--plane", *names]) != 0
    assert "no feature “height”" in capsys.readouterr().err
