"""The main picture for numbers: what is painted, against the oracle, and what the mouse does there."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from shiboken6 import delete

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.examples import numbers_along
from boostviz.datasets.generators import Generator
from boostviz.document import catalogue
from boostviz.document.document import Document
from boostviz.document.view import MISTAKES, REWEIGHT, SEARCH, VOTE, View
from boostviz.engine.settings import Settings
from boostviz.explain.frame import Frame
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.motion import MOTION
from boostviz.ui.plots import stairs, strip
from boostviz.ui.plots.main_picture import MainPicture
from boostviz.ui.plots.ramps import Ramp
from tests.engine.gradient_oracle import boost_by_gradient, derivatives
from tests.ui.driver import LEFT


@pytest.fixture
def show(app):
    picture = MainPicture(Intents())
    picture.resize(900, 620)
    picture.show()

    def shown(document, round, phase, at_rest=True):
        picture.show_frame(Frame(document, document.train(), round, phase, View(phases=True)))
        if at_rest:
            picture.plot.easing.stop()
        picture.grab()
        app.processEvents()
        return picture.plot

    yield shown
    delete(picture)


def pixel(plot, box, x, y):
    return plot.mapFromScene(box.mapViewToScene(QPointF(x, y)))


def colours_at(plot, box, places):
    image = plot.viewport().grab().toImage()
    return [image.pixelColor(pixel(plot, box, x, y)) for x, y in places]


def near(colour, wanted, within=60):
    return np.abs(np.subtract(colour.getRgb(), QColor(wanted).getRgb())).max() < within


def has_line_through(plot, box, x, y, colour):
    """To within a pixel."""
    rise = box.viewPixelSize()[1]
    tries = [colours_at(plot, box, zip(x, y + k * rise, strict=True)) for k in (-1, 0, 1)]
    return all(any(near(each, colour) for each in place) for place in zip(*tries, strict=True))


def by_oracle(document):
    rows, settings = document.dataset.train, document.settings
    categorical = np.flatnonzero(document.dataset.categorical).tolist()
    problem = rows.columns.T, rows.labels, rows.weights_or_ones, categorical
    loss = settings.loss or "squared"
    return boost_by_gradient(*problem, "gradient", loss, settings.depth, settings.learning_rate, 3)


def along_a_line(**settings):
    random = np.random.default_rng(3)
    x = np.arange(15.0)
    y = 3 * np.sin(x / 2) + random.normal(0, 0.7, 15)
    rows = Samples.of(x[None], y, weights=random.uniform(1, 2, 15), as_numbers=True)
    dataset = Dataset("", (Feature("x"),), "y", (), rows)
    return Document(dataset, Settings(3, algorithm="gradient", learning_rate=0.5, **settings))


@pytest.mark.parametrize(("loss", "depth"), [("squared", 1), ("huber", 2), ("absolute", 1)])
def test_each_phase_paints_the_oracles_sum_and_residuals(show, loss, depth):
    document = along_a_line(loss=loss, depth=depth)
    rows = document.dataset.train
    (x,) = rows.columns
    scores = by_oracle(document)
    colours = theme.current()
    for phase, summed, pulled in ((SEARCH, 1, 1), (MISTAKES, 1, 1), (VOTE, 2, 1), (REWEIGHT, 2, 2)):
        plot = show(document, 2, phase)
        assert has_line_through(plot, plot.box, x + 0.3, scores[summed], colours.ink)
        residuals, _, _ = derivatives(loss, rows.labels, scores[pulled], rows.weights)
        (drawn,) = plot._residuals
        off_the_line = np.abs(rows.labels - scores[pulled]) > 1e-9  # On it, a sign is a matter of rounding.
        assert drawn.y[off_the_line] == pytest.approx(residuals[off_the_line])
        pulls = rows.weights * np.abs(residuals)
        assert drawn.size**2 == pytest.approx(np.maximum(pulls / pulls.mean(), 0.35**2), rel=1e-4)
        for row in (residuals.argmin(), residuals.argmax()):
            (colour,) = colours_at(plot, plot.second, [(x[row], residuals[row])])
            assert near(colour, colours.colour(int(residuals[row] > 0)))
    plot = show(document, 2, MISTAKES)
    residuals, _, _ = derivatives(loss, rows.labels, scores[1], rows.weights)
    _, leaf = np.unique((scores[2] - scores[1]).round(9), return_inverse=True)
    means = (np.bincount(leaf, rows.weights * residuals) / np.bincount(leaf, rows.weights))[leaf]
    assert has_line_through(plot, plot.second, x + 0.3, means, colours.accent)


def test_categories_and_missing_values_have_their_own_treads(show):
    codes = np.tile([0, 1, 2, np.nan], 3)
    rows = Samples.of(codes[None], np.tile([1.0, 7, 3, 12], 3) + np.arange(12) / 7, as_numbers=True)
    dataset = Dataset("", (Feature("town", ("a", "b", "c")),), "y", (), rows)
    document = Document(dataset, Settings(3, algorithm="gradient"))
    plot = show(document, 3, REWEIGHT)
    assert has_line_through(
        plot, plot.box, [0.4, 1.4, 2.4, -0.95], by_oracle(document)[3][:4], theme.current().ink
    )


def test_the_learner_rises_from_the_residuals_into_the_sum(show, monkeypatch):
    monkeypatch.setattr(MOTION, "enabled", True)
    document = catalogue.built_in("ten-numbers")
    show(document, 2, MISTAKES)
    plot = show(document, 2, VOTE, at_rest=False)
    plot.easing.pause()
    column = pixel(plot, plot.box, 2.5, 0).x()
    heights = []
    for share in (0.3, 0.5, 0.7):
        plot.easing.setCurrentTime(round(share * plot.easing.duration()))
        image = plot.viewport().grab().toImage()
        heights.append(
            next(
                y
                for y in range(plot.height())
                if near(image.pixelColor(column, y), theme.current().accent, 30)
            )
        )
    start, end = pixel(plot, plot.second, 2.5, -0.5133).y(), pixel(plot, plot.box, 2.5, 6.2367 - 0.5133).y()
    assert start > heights[0] > heights[1] > heights[2] > end


def test_the_surface_has_the_oracles_colours(show):
    random = np.random.default_rng(1)
    places = np.array(np.divmod(np.arange(36.0), 6))
    y = places[0] * places[1] + random.normal(size=36)
    dataset = Dataset("", (Feature("a"), Feature("b")), "y", (), Samples.of(places, y, as_numbers=True))
    document = Document(dataset, Settings(3, algorithm="gradient", depth=2))
    scores = by_oracle(document)[3]
    plot = show(document, 3, REWEIGHT)
    heights = Ramp.sequential(y.min(), y.max())
    for at, values in ((places + 0.3, scores), (places, y)):
        assert [colour.rgb() for colour in colours_at(plot, plot.box, at.T)] == heights.colours(
            values
        ).tolist()
    for row, redder in (((y - scores).argmin(), False), ((y - scores).argmax(), True)):
        (colour,) = colours_at(plot, plot.second, [places[:, row]])
        assert (colour.red() > colour.blue()) == redder


def test_a_crowd_of_points_leaves_the_fitted_surface_in_sight(show):
    document = catalogue.generated(Generator("surface", 100_000), Settings(1, algorithm="gradient"))
    labels = document.dataset.train.labels
    plot = show(document, 0, REWEIGHT)
    (mean,) = Ramp.sequential(labels.min(), labels.max()).colours(labels.mean(keepdims=True))
    seen = colours_at(plot, plot.box, np.random.default_rng(0).uniform(-3, 3, (100, 2)))
    assert sum(colour.rgb() == mean for colour in seen) > 60


def test_a_click_on_the_surface_finds_only_a_row_that_is_drawn(show):
    document = catalogue.generated(Generator("surface", 9000), Settings(1, algorithm="gradient"))
    plot = show(document, 1, REWEIGHT)
    stride = int(plot.accessibleDescription().partition("1 point in ")[2])
    places = document.dataset.train.columns.T[:40]
    found = [plot.row_at(*place) for place in places]
    assert stride > 1 and found[::stride] == list(range(0, 40, stride))
    assert all(row is None or row % stride == 0 for row in found)


@pytest.mark.parametrize("name", ["Wave", "Surface"])
def test_with_the_run_hidden_the_points_take_the_residuals_room(user, name):
    user.click(name)
    for key, share in (("Ctrl+G", (0.6, 1)), ("Ctrl+G", (0.2, 0.5))):
        user.press(key)
        user.picture()
        plot = user.points.plot
        assert share[0] < plot.box.width() * plot.box.height() / (plot.width() * plot.height()) < share[1]


@pytest.fixture
def chips(monkeypatch):
    written = []
    monkeypatch.setattr(stairs, "draw_chip", lambda _painter, _centre, text, *_: written.append(text))
    return written


def test_a_tiny_leaf_is_labelled_as_about_nothing(show, chips):
    dataset = numbers_along([1, 2, 3, 4], [0, 2e-11, 2e-11, 3])
    settings = Settings(1, algorithm="gradient", start="zero")
    show(Document(dataset, settings), 1, REWEIGHT)
    assert chips[-2:] == ["≈ 0", "+3.0000"]


def leaves_shown(user, chips):
    user.picture()
    return chips[-2:]


def test_the_ten_numbers_come_out_in_the_window(user, chips, monkeypatch):
    user.click("Ten numbers")
    book = [
        ["+6.2367", "+8.9125"],
        ["−0.5133", "+0.2200"],
        ["+0.1467", "−0.2200"],
        ["−0.1608", "+0.1072"],
        ["+0.0715", "−0.1072"],
        ["−0.1506", "+0.0377"],
    ]
    for leaves in book:
        user.press("Right")
        assert leaves_shown(user, chips) == leaves
    written = []
    monkeypatch.setattr(strip, "draw_text", lambda _painter, _box, text, *_: written.append(text))
    user.points.strip.grab()
    assert " ".join(written).startswith("F = 0.00 + 8.91 + 0.51 + 0.22")
    user.hover(user.points.strip, user.points.strip.boxes[1][0].center())
    assert leaves_shown(user, chips) == book[1]


def test_editing_numbers_along_a_line(user, chips):
    user.click("Ten numbers")
    user.press("Right")
    plot, session = user.points.plot, user.points.session
    user.picture()
    user.stroke(plot.viewport(), [pixel(plot, plot.second, 7, 8.9 - 8.9125)], LEFT)
    assert session.frame.selected == 6
    original = session.document.dataset.train.labels
    user.click("Move")
    user.drag((10, 9.05), (10, 8), (10, 7))
    labels = session.document.dataset.train.labels
    assert labels == pytest.approx([*original[:9], 7], abs=0.06)
    assert float(leaves_shown(user, chips)[1]) == pytest.approx(labels[6:].mean(), abs=1e-4)
    user.press("Ctrl+Z")
    assert session.document.dataset.train.labels is original
    assert not user.points.bar.editing.tools.buttons["relabel"].isVisible()
    user.click("Add")
    user.drag((4.5, 2.5))
    assert session.document.dataset.train.labels[10] == pytest.approx(2.5, abs=0.06)
    user.click("Erase")
    user.drag((4.5, 2.5))
    assert session.document.dataset.train.labels.tolist() == original.tolist()
    user.click("Your turn")
    user.stroke(plot.viewport(), [pixel(plot, plot.second, 3.5, 0)], LEFT)
    assert leaves_shown(user, chips) == [f"{part.mean():+.4f}" for part in (original[:3], original[3:])]


def test_both_panes_pan_together_and_a_number_on_a_surface_can_be_changed(user):
    user.click("Surface")
    plot, session = user.points.plot, user.points.session
    rows = session.document.dataset.train
    x, y = rows.columns[:, 0]
    user.click("Edit")
    user.click("Renumber")
    user.drag((x, y), (x, y + 0.5), (x, y + 1))
    changed = session.document.dataset.train
    assert changed.labels[0] > rows.labels[0] + 0.5 and (changed.labels[1:] == rows.labels[1:]).all()
    assert (changed.columns == rows.columns).all()
    user.press("Ctrl+Z", "Escape")
    assert session.document.dataset.train is rows
    left = plot.window_range[0]
    user.stroke(plot.viewport(), [pixel(plot, plot.second, at, 0) for at in (0, 0.5, 1)], LEFT)
    assert plot.window_range[0] < left - 0.4
    assert plot.second.viewRange() == plot.box.viewRange()


def test_settings_stay_with_their_kind_of_data(user):
    user.click("Wave")
    session = user.points.session
    session.set_settings(replace(session.document.settings, depth=2), "depth")
    user.click("Outliers")
    assert session.document.settings.depth == 2
    user.click("Compare")
    names = [each.name.text() for each in user.space.tab.contestants]
    assert names[0].endswith("rate 0.5") and names[1].endswith("rate 0.2")
    assert user.space.tab.chart.up.labelText == "MSE"
    user.click("Points")
    user.click("Moons")
    assert session.document.settings == Settings()


def test_the_edit_menu_calls_the_tools_what_the_buttons_do(user):
    user.click("Surface")
    user.menu("Edit", "Renumber")
    assert user.find("Renumber").isChecked()
    user.click("Moons")
    user.menu("Edit", "Relabel")
