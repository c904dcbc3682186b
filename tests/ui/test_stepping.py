import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QScrollBar,
    QTableView,
)

from boostviz._jit import ready
from boostviz.document.catalogue import POINT_SETS
from tests.ui.driver import LEFT


def test_it_opens_on_the_hill_and_play_is_all_it_takes(user):
    assert (user.title, user.window.transport.status.text()[:10]) == ("Round 0 of 50", "Trained in")
    assert user.side(-2.6, 1.8) == 0
    user.choose("Pace", "100 a second")
    user.click("Play")
    user.until(lambda: user.title == "Round 50 of 50")
    assert user.window.transport.play.text() == "Play" and user.side(-2.6, 1.8) == -1


def test_keys_buttons_slider_and_cursor_move_the_round(user):
    user.press("Right", "Right", "Right", "Left")
    assert user.title == "Round 2 of 50"
    user.press("End")
    user.click("Back")
    assert user.title == "Round 49 of 50"
    timeline = user.window.transport.timeline
    user.stroke(timeline, [QPointF(timeline.x_of(round), 20) for round in (5, 12, 40)])
    assert user.title == "Round 40 of 50"
    user.click("Errors")
    user.drag((5, 0.1), (30, 0.1), chart=user.detail.chart)
    assert (user.title, timeline.value()) == ("Round 30 of 50", 30)
    user.click("Rounds")
    user.click_cell(user.detail, 6)
    assert user.title == "Round 7 of 50"
    user.press("Home", "Space")
    assert user.window.transport.play.text() == "Pause"
    user.press("Space")
    assert user.window.transport.play.text() == "Play"


def test_space_plays_after_typing_a_setting_or_changing_tab(user):
    user.type("Noise", "5", enter=False)
    for name in ("Five points", "Digits"):
        user.click(name)
        user.press("Home", "Space")
        assert user.dialog is None and user.window.transport.play.text() == "Pause"


def test_the_switch_between_stump_and_vote(user):
    user.click("Ten points in the plane")
    user.press("End")
    assert [user.side(0.8, 3.5), user.side(5, 3.5), user.side(5, 7.3), user.side(9.7, 7.2)] == [1, -1, 1, -1]
    user.choose("View", "This round's learner alone")
    assert [user.side(0.8, 3.5), user.side(9.7, 7.2)] == [-1, 1]


def test_predicted_labels_and_weights_change_the_markers(user):
    user.click("Ten points in the plane")
    beside = user.pixel(7, 9) + QPoint(0, -25)
    paper_or_name = user.picture().pixelColor(beside)
    assert paper_or_name.blue() >= paper_or_name.red()
    user.press("Right")
    assert (
        user.side(7, 9.2) == 1 and user.picture().pixelColor(beside).blue() < 120
    )  # It was missed, and has grown.
    user.choose("View", "Predicted labels")
    assert user.side(7, 9.2) == -1


def test_a_student_can_read_the_five_points_off_the_window(user):
    user.click("Five points")
    assert user.column(user.detail, "Stump") == ["+1 where x1 > 1.3", "+1 where x2 > 1", "+1 where x1 > 0.9"]
    assert user.column(user.detail, "ε") == ["1/5", "1/8", "1/7"]
    assert user.column(user.detail, "α") == ["0.693147", "0.972955", "0.895880"]
    user.press("Right")
    user.click("Search")
    user.click("Table")
    errors = [text.split(" = ")[0] for text in user.column(user.detail.table, "ε")]
    assert len(errors) == 48 and errors[:12] == ["2/5"] * 4 + ["1/5"] * 7 + ["3/5"]
    assert errors[24:36] == ["2/5", "1/5", *["2/5"] * 9, "3/5"]
    user.press("Right")
    user.click("Weights")
    assert user.column(user.detail.table, "w after") == ["2/7", "1/14", "1/14", "1/14", "1/2"]
    assert user.column(user.detail.table, "Score")[:2] == ["+0.279808", "+1.666102"]
    user.press("End")
    user.click("Point")
    user.type("Coordinates to probe", "0; 0")
    assert user.column(user.detail.votes, "Score") == ["−0.693147", "−1.666102", "−2.561982"]
    assert user.detail.verdict.text().startswith("−1, with score −2.561982 and probability 99.4%")


def test_four_phases_tell_a_round_in_exact_fractions(user):
    user.click("Ten points on a line")
    user.press("Right")
    user.choose("Pace", "Four phases a round")
    user.press("Right")
    assert (
        user.title == "Round 2 of 3: search"
        and "“+1 where x ≤ 8.5” has the least weighted error" in user.sentence
    )
    user.press("Right")
    assert "3/14 = 0.2143" in user.formulas
    user.press("Right")
    assert user.formulas.endswith("½ ln (11/3) = 0.6496")
    user.menu("View", "α with the ½")
    assert user.formulas.endswith("= ln (11/3) = 1.2993")
    user.press("Right")
    user.click("Weights")
    assert (
        "missed × 7/3,  others × 7/11" in user.formulas
        and user.column(user.detail.table, "w after")[6] == "7/66"
    )


def test_selection_links_plot_and_sorted_table(user):
    user.click("Ten points in the plane")
    user.press("Right")
    user.click("Weights")
    header = user.detail.table.horizontalHeader()
    for _ in range(2):
        QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(5) + 15, 8))
    assert user.column(user.detail.table, "▾ w after")[:4] == ["1/6", "1/6", "1/6", "1/14"]
    user.drag((8, 7))
    assert user.column(user.detail.table, "Row")[user.detail.table.currentIndex().row()] == "5"
    before = user.picture()
    user.click_cell(user.detail.table, 0)
    assert user.points.session.frame.selected == 2 and user.picture() != before


def test_hovering_a_thumbnail_or_candidate_previews_it(user):
    user.click("Ten points in the plane")
    user.press("End")
    user.hover(user.points.strip, user.points.strip.boxes[1][0].center())
    assert user.side(5, 3.5) == 1
    user.hover(user.points.strip, QPoint(1, 1))
    assert user.side(5, 3.5) == -1
    user.press("Home", "Right")
    user.click("Search")
    chart = user.detail.charts[0]
    user.hover(chart.viewport(), user.pixel(8.5, 0.3, chart))
    assert user.side(5, 3.5) == 1 and "3 tie" in user.detail.summary.text()


def test_settings_retrain_at_once_and_rule_out_nonsense(user):
    user.click("Three blobs")
    user.type("Rounds", "12")
    user.pick("Classes", "SAMME")
    user.press("End")
    assert user.title == "Round 12 of 12" and "+ ln 2" in user.formulas
    user.pick("Algorithm", "Gentle AdaBoost")
    assert "W₊ − W₋" in user.formulas and not user.points.settings.multiclass.isVisible()
    user.click("Errors")
    assert "training error" in user.detail.chart.accessibleDescription()
    assert "∏Z" not in user.detail.chart.accessibleDescription()
    user.type("Thresholds", "steps:0")
    assert "not understood" in user.points.settings.problem.text() and user.title == "Round 12 of 12"


KINDS = [
    "hill",
    "blobs",
    "spheres",
    "surface",
    "ten-line",
    "heart",
    "ten-numbers",
    "pool-five",
    "iris",
    "diabetes",
    "empty",
]


@pytest.mark.parametrize("title", [POINT_SETS[name] for name in KINDS])
def test_every_detail_shows_on_every_kind_of_data_without_widening_the_window(user, title):
    user.click(title)
    for key in ("Home", "End"):
        user.press(key)
        for detail in user.detail_titles:
            user.click(detail)
            assert user.detail.isVisible() and (user.window.width(), user.window.height()) == (1364, 736)


def test_the_window_fits_a_small_projector(user):
    user.click("Iris")
    assert user.window.minimumSizeHint().width() <= 1280 and user.window.minimumSizeHint().height() <= 680


def test_many_features_show_a_labelled_slice_and_train_on_two(user):
    user.click("Iris")
    user.press("End")
    user.click("Plane")
    assert "slice through the medians in the other 2 features" in user.points.plot.accessibleDescription()
    user.pick("Horizontal axis", "sepal length (cm)")
    user.pick("Whose booster", "virginica vs rest")
    assert "virginica" in user.sentence and user.points.plot.across.labelText == "sepal length (cm)"
    user.click("Train on these two")
    assert "2 features" in user.data_size
    assert "slice" not in user.points.plot.accessibleDescription()
    user.press("Ctrl+Z")
    assert "4 features" in user.data_size


def test_compare_shares_one_transport_and_links_its_plots(user):
    user.click("Compare with")
    tab = user.space.tab
    user.click("Add settings")
    assert [card.name.text() for card in tab.contestants] == [
        "A: Discrete AdaBoost, stumps",
        "B: Discrete AdaBoost, depth 2 trees",
        "C: Real AdaBoost, stumps",
    ]
    user.press("Home", "Right")
    assert [session.frame.round for session in tab.sessions] == [
        1,
        1,
        1,
    ] and "C test" in tab.chart.accessibleDescription()
    user.drag((0, 0), (0.5, 0), (1, 0), (2, 0), chart=tab.contestants[0].picture.plot)
    assert tab.session.view.zoom and tab.contestants[2].picture.plot.window_range == pytest.approx(
        tab.session.view.zoom
    )
    user.click("Remove these settings")
    assert [card.name.text()[:7] for card in tab.contestants] == ["A: Disc", "B: Real"]


def test_the_dark_theme_is_remembered(launch):
    first = launch()
    first.menu("View", "Theme", "Dark")
    assert first.picture().pixelColor(first.pixel(-2.6, 1.8)).lightness() < 40
    first.leave()
    second = launch()
    assert second.picture().pixelColor(second.pixel(-2.6, 1.8)).lightness() < 40


def test_every_control_has_a_name_and_takes_the_keyboard(user):
    for tab in ("Digits", "Compare", "Points"):
        user.click(tab)
    kinds = (QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractSlider, QTableView)
    controls = [
        w
        for kind in kinds
        for w in user.window.centralWidget().findChildren(kind)
        if not isinstance(w, QScrollBar)
    ]
    controls = [w for w in controls if not isinstance(w.parent(), QTableView)]
    assert len(controls) > 100 and all(w.accessibleName() and w.focusPolicy().value & 1 for w in controls)
    user.find("Data").setFocus()
    user.press("Space")
    tile = user.find("XOR")
    tile.setFocus()
    QTest.keyClick(tile, Qt.Key.Key_Space)
    user.settle()
    assert user.data_name == "XOR"
    user.press("F1")
    assert "PgDown" in user.column(QApplication.activeModalWidget().findChild(QTableView), "Keys")


def test_steps_taken_before_the_first_round_arrives_are_kept(user, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(ready, "get_ready", lambda task: compiled.wait(20))
    user.points.session.retrain()
    user.press("Right", "Right", "Right", "Left", wait=False)
    compiled.set()
    user.settle()
    assert user.points.session.frame.round == 2
