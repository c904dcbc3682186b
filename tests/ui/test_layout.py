"""What is in sight, and how much room it has."""

import sys

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QScrollBar,
    QTableView,
    QWidget,
)

from boostviz.document.catalogue import POINT_SETS
from boostviz.ui import theme
from boostviz.ui.motion import MOTION
from boostviz.ui.widgets import scaled_font
from tests.shown.textbook import Textbook
from tests.ui.driver import LEFT

CONTROLS = (QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractSlider)


def controls(user):
    return [
        widget
        for widget in user.window.findChildren(QWidget)
        if isinstance(widget, CONTROLS) and not isinstance(widget, QScrollBar) and widget.isVisible()
    ]


def place(user, widget):
    return QRect(widget.mapTo(user.window, QPoint(0, 0)), widget.size())


@pytest.mark.parametrize("tab", ["Points", "Digits", "Compare"])
def test_at_most_28_controls_are_in_sight(user, tab):
    user.click(tab)
    assert 15 < len(controls(user)) + len(user.window.menuBar().actions()) <= 28


def test_the_plot_has_half_of_the_window(user):
    plot, window = user.points.plot, user.window
    assert 2 * plot.width() * plot.height() >= window.width() * window.height()


@pytest.fixture(params=[1, 1.25])
def small(request, app, launch):
    usual = app.font()
    app.setFont(scaled_font(usual, request.param))
    user = launch()
    user.window.resize(1024, 570)
    yield user
    app.setFont(usual)


def test_everything_fits_a_small_screen(small):
    for name in ("Wine", "Add", "Start the course", "Digits", "Compare", "Add settings", "Add settings"):
        small.click(name)
        assert small.window.size().toTuple() == (1024, 570), name
        places = [place(small, control) for control in controls(small)]
        assert all(small.window.rect().contains(each) for each in places), name
        assert not any(one.intersects(other) for k, one in enumerate(places) for other in places[:k]), name


def test_every_dataset_has_its_name_and_a_picture_in_the_gallery(user):
    user.click("Data")
    tiles = [user.find(title.rstrip("…")) for title in POINT_SETS.values()]
    assert [" ".join(tile.text().split()) for tile in tiles] == list(POINT_SETS.values())
    user.until(lambda: not any(tile.icon().isNull() for tile in tiles), 10)
    QTest.mouseClick(user.find("Moons"), LEFT)
    assert QApplication.activePopupWidget() is None and user.data_name == "Moons"


@pytest.mark.skipif(sys.platform == "win32", reason="a file's name cannot hold a tag there")
def test_a_users_name_for_their_data_stays_text_and_takes_little_room(user, write):
    user.open(write("x,y\n1,a\n2,b\n3,a\n", "R&D <b>" + "long " * 30 + ".csv"))
    user.click("Open")
    opener = user.find("Data")
    assert opener.text().startswith("Data: R&&D <b>long") and opener.shortcut().isEmpty()
    assert opener.width() < 350 and user.window.width() == 1364


def test_a_tab_comes_back_to_the_panel_that_it_was_left_on(user):
    user.click("This round")
    user.click("Weights")
    user.click("How good")
    assert user.detail.chart.accessibleName() == "Training and test error"
    user.click("This round")
    assert user.find("Weights", QTableView) is user.detail.table


def test_the_tools_come_out_with_edit_and_go_with_esc(user):
    before = len(controls(user))
    user.click("Edit")
    assert user.find("Move").isChecked() and len(controls(user)) > before
    user.press("Esc")
    assert not user.find("Edit").isChecked() and len(controls(user)) == before


def test_the_timeline_draws_the_errors_so_far_and_the_rest_faintly_or_not_at_all(user):
    user.press("Right", "Right", "Right", "Right", "Right")
    dataset = user.points.session.document.dataset
    X, labels = dataset.train.columns.T, dataset.train.labels
    errors = Textbook(X, labels, rounds=5).errors(X, labels)
    assert user.errors.startswith(f"training error {100 * errors[4]:.1f}%")
    timeline = user.window.transport.timeline

    def darkest(round):
        """The row and the lightness of the training error's line."""
        picture = timeline.grab().toImage()
        column = [picture.pixelColor(int(timeline.x_of(round)), y) for y in range(timeline.height() - 11)]
        return min((colour.redF(), y) for y, colour in enumerate(column))[::-1]

    (first, ink), (third, _) = darkest(1.5), darkest(3)
    floor = timeline.height() - 8
    assert (floor - third) / (floor - first) == pytest.approx(errors[2] / errors[0], abs=0.06)
    faint = darkest(7)[1]
    user.choose("View", "Rounds still to come")
    assert ink < 0.4 < faint < darkest(7)[1] == QColor(theme.current().paper).redF()


def test_motion_can_be_turned_off_for_good(launch, monkeypatch):
    monkeypatch.setattr(MOTION, "enabled", True)
    first = launch()
    first.menu("View", "Motion")
    first.leave()
    MOTION.enabled = True
    launch()
    assert not MOTION.enabled


@pytest.mark.parametrize("tab", ["Points", "Digits"])
def test_any_panel_can_stand_beside_a_presentation(user, tab):
    user.click(tab)
    titles = user.detail_titles
    shown = user.space.tab
    width = shown.details.width()
    user.press("F5")
    assert shown.beside is None and not shown.details.isVisible()
    assert (shown.strip if tab == "Points" else shown.maps).isVisible()
    seen = set()
    for title in titles:
        user.choose("Panel", title)
        assert shown.beside.isVisible() and not shown.details.chooser.isVisible()
        seen.add(shown.beside)
    assert len(seen) == len(titles)
    user.choose("Panel", "Rounds")
    user.press("Home", "Right", "Right")
    assert (
        shown.caption.title.text().startswith("Round 2")
        and shown.beside.font().pointSizeF() > user.window.font().pointSizeF()
    )
    user.press("B")
    assert shown.beside is None
    user.click("Leave presentation mode")
    user.window.resize(1364, 736)  # The test's screen is smaller than its window.
    user.settle()
    assert shown.details.chooser.isVisible() and abs(shown.details.width() - width) < 20


def test_the_presenters_panel_stays_through_a_lesson_whose_view_does_not_outlast_it(user):
    user.click("Start the course")
    user.press("F5")
    user.choose("Panel", "Weights")
    user.press("PgDown")
    assert user.find("Weights", QTableView) and not user.points.session.view.future
    user.press("Esc")
    user.click("Moons")
    assert user.points.session.view.future and user.find("Start the course")


def test_the_gallery_and_the_draws_fit_a_small_screen(small):
    small.click("Data")
    popup = QApplication.activePopupWidget()
    assert popup.width() <= 1024 and popup.height() <= 570
    small.click("Ten tenths")
    small.press("Right")
    for name in ("Weights", "Draws"):
        small.click(name)
        assert small.window.size().toTuple() == (1024, 570), name


def test_the_timelines_numbers_follow_a_change_of_theme(user):
    user.press("Right")
    user.menu("View", "Theme", "Dark")
    picture = user.window.transport.timeline.grab().toImage()
    corner = (
        picture.pixelColor(x, y) for x in range(picture.width() - 250, picture.width()) for y in range(14)
    )
    assert max(colour.green() for colour in corner) > 200
