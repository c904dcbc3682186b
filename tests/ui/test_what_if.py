import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.ui.driver import LEFT, RIGHT


@pytest.fixture
def plane(user):
    user.click("Ten points in the plane")
    user.press("Right", "Right")
    return user


def rows(user):
    train = user.points.session.document.dataset.train
    return [
        (*values, label)
        for values, label in zip(train.columns.T.round(1).tolist(), train.labels.tolist(), strict=True)
    ]


def test_a_drag_refits_live_stays_on_the_round_and_is_one_undo_step(plane):
    before, viewport = rows(plane), plane.points.plot.viewport()
    plane.click("Move")
    plane.mouse(viewport, QEvent.Type.MouseButtonPress, plane.pixel(2, 2), LEFT, LEFT)
    for y in (3, 4):
        plane.mouse(viewport, QEvent.Type.MouseMove, plane.pixel(1.4, y), held=LEFT)
    plane.settle()
    assert plane.title.startswith("Round 2 of") and plane.column(plane.detail, "Stump")[0].startswith(
        ("+1 where x ≤ 2.2", "+1 where x ≤ 2.19")
    )
    plane.mouse(viewport, QEvent.Type.MouseButtonRelease, plane.pixel(1.4, 4), LEFT)
    assert rows(plane)[1] == (1.4, 4, 1)
    plane.press("Ctrl+Z")
    assert rows(plane) == before and not plane.window.isWindowModified()
    plane.press("Ctrl+Y")
    assert rows(plane)[1] == (1.4, 4, 1) and plane.window.isWindowModified()


def test_add_relabel_erase_and_brush(plane):
    plane.click("Add")
    plane.drag((5, 3))
    plane.drag((5, 4), button=RIGHT)
    assert rows(plane)[10:] == [(5, 3, 1), (5, 4, 0)]
    plane.click("Relabel")
    plane.drag((5, 3))
    assert rows(plane)[10] == (5, 3, 0)
    plane.click("Erase")
    plane.drag((5, 3), (5, 3.5), (5, 4))
    assert len(rows(plane)) == 10
    plane.click("Brush")
    plane.drag((3, 3), (4, 3), (5, 3))
    assert plane.data_size.startswith("19 to train")
    plane.press("Ctrl+Z")
    assert len(rows(plane)) == 10


def test_an_empty_canvas_gives_hints_until_there_are_two_classes(user):
    user.click("Empty canvas")
    assert user.title == "No points yet"
    user.menu("View", "Axis ranges…")
    user.type("Right", "200")
    user.drag((150, 5))
    assert user.title == "One class so far" and user.dialog is None
    user.drag((50, 5), button=RIGHT)
    assert "misses 0 points" in user.sentence and (user.side(180, 2), user.side(20, 2)) == (1, -1)


def test_typing_and_pasting_points(user):
    user.click("Empty canvas")
    user.press("Ctrl+T")
    QGuiApplication.clipboard().setText("x\ty\tclass\n1\t1\tcat\n2\t2,5\tdog\n3\t1\tdog\n")
    user.press("Ctrl+V")
    table = user.dialog.table
    assert user.column(table, "class") == ["cat", "dog", "dog", ""] and "dog where x > 1.5" in user.sentence
    for text in ("1.8", "oops"):
        user.click_cell(table, 0, 0, double=True)
        QTest.keyClicks(table.focusWidget(), text)
        QTest.keyClick(table.focusWidget(), Qt.Key.Key_Return)
        user.settle()
    assert "x > 1.9" in user.sentence and "“oops” is not a number" in user.dialog.problem.text()


def test_your_turn_by_hand_shows_the_error_against_the_best(plane):
    plane.press("Left")
    plane.click("Your turn")
    plane.hover(plane.points.plot.viewport(), plane.pixel(5, 3))
    assert plane.points.bar.editing.hint.text().endswith("has ε = 0.5000. The best has ε = 0.3000.")
    plane.drag((5, 6.5), button=RIGHT)
    assert (
        plane.sentence.startswith("Your stump “+1 where y > 6.")
        and "ties for best" in plane.points.bar.editing.hint.text()
    )
    assert plane.column(plane.detail, "Stump")[1:] == ["+1 where x ≤ 2.5", "+1 where x ≤ 8.5"]
    plane.press("Ctrl+Z")
    assert plane.sentence.startswith("“+1 where x ≤ 2.5”")


def test_while_presenting_the_caption_sets_your_cut_against_the_best(plane):
    caption, viewport = plane.points.caption, plane.points.plot.viewport()
    plane.press("Left")
    plane.click("Your turn")
    plane.press("F5")
    plane.hover(viewport, plane.pixel(5, 3))
    assert caption.sentence.text().endswith("has ε = 0.5000. The best has ε = 0.3000.")
    assert caption.formulas.accessibleDescription() == "ε = missed weight = 0.5000"
    QGuiApplication.sendEvent(viewport, QEvent(QEvent.Type.Leave))
    assert caption.sentence.text() == "“+1 where x ≤ 2.5” alone misses 3 points."
    plane.drag((3.5, 3))
    assert caption.sentence.text().startswith("Your stump")
    assert caption.sentence.text().endswith("has ε = 0.4000. The best has ε = 0.3000.")


def test_your_turn_shows_the_weights_that_the_cut_is_judged_by(plane):
    def area():
        """Of the blue marker at (6, 5), with its outline and cross."""
        picture, at = plane.picture(), plane.pixel(6, 5)
        near = range(-25, 26)
        return sum(picture.pixelColor(at.x() + x, at.y() + y).red() < 110 for x in near for y in near)

    plane.click("Your turn")
    after = area()
    plane.hover(plane.points.plot.viewport(), plane.pixel(3.7, 3))
    assert area() / after == pytest.approx((1 / 14) / (1 / 6), abs=0.06)


def test_of_two_points_in_one_place_the_selected_one_is_relabelled(plane):
    plane.click("Add")
    plane.drag((7, 9), button=RIGHT)
    plane.click("Weights")
    plane.click_cell(plane.detail.table, 10)
    before = rows(plane)
    plane.click("Relabel")
    plane.drag((6.85, 9))
    assert [k for k, (old, new) in enumerate(zip(before, rows(plane), strict=True)) if old != new] == [10]
    plane.click("Point")
    assert plane.detail.verdict.text().startswith("Row 11 has class = +1. Vote: ")


def test_picking_another_of_the_tied_stumps(plane):
    plane.press("Left")
    plane.click("Search")
    plane.click("Table")
    table = plane.detail.table
    plane.click_cell(table, plane.column(table, "Candidate").index("+1 where x ≤ 8.5"), double=True)
    assert plane.sentence.startswith("Your stump “+1 where x ≤ 8.5”")
    plane.press("Right")
    assert plane.sentence.startswith("“+1 where x ≤ 2.5”")
    plane.press("Left")
    plane.click("Use the best")
    assert plane.sentence.startswith("“+1 where x ≤ 2.5”")


def test_a_click_follows_a_point_or_probes_a_place(plane):
    plane.drag((6, 8))
    assert "weight ÷ mean 1.061" in plane.detail.history.views[0].accessibleDescription()
    plane.drag((5, 3))
    assert plane.column(plane.detail.votes, "Stump says") == ["−1", "+1"]


def test_the_rounds_table_says_when_it_has_no_rounds(plane):
    assert not plane.detail.hint.isVisible()
    plane.click("Empty canvas")
    assert plane.detail.hint.isVisible() and plane.detail.hint.text() == "No rounds yet"
