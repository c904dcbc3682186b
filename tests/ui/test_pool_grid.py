"""A pool of classifiers, through the window."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication

from boostviz.document import storage
from boostviz.ui import theme
from boostviz.ui.motion import MOTION
from boostviz.ui.plots import pool_scene
from boostviz.ui.plots.pool_layout import Spot
from tests.pools import FIVE, FIVE_WEIGHTS, SEVEN, SOLVED


@pytest.fixture
def read(monkeypatch):
    """The texts painted in a grid, by the classifier and the point at which they stand."""
    painted = []
    draw_text = pool_scene.draw_text

    def record(painter, box, text, *rest):
        painted.append((box.center(), text))
        draw_text(painter, box, text, *rest)

    def texts(grid):
        grid.easing.stop()
        painted.clear()
        grid.grab()
        found = {}
        for at, text in painted:
            found.setdefault(grid.places().spot(at), []).append(text)
        return found

    monkeypatch.setattr(pool_scene, "draw_text", record)
    return texts


def click(user, *spots):
    grid = user.points.grid
    grid.easing.stop()
    user.stroke(grid, [grid.places().box(spot).center() for spot in spots])


def rounds(user, title):
    user.click("Rounds")
    return user.column(user.detail, title)


def shares(grid):
    layout = grid.places()
    return [
        layout.box(Spot(0, point)).width() / layout.cells.width() for point in range(len(layout.edges) - 1)
    ]


@pytest.mark.parametrize("solved", SOLVED, ids=lambda each: f"{each.built_in}-{each.pick}")
def test_an_opened_file_gives_the_courses_rounds(user, write, read, solved):
    user.open(write(solved.text))
    assert not user.dialog and user.points.grid.isVisible() and not user.points.plot.isVisible()
    user.click("Stop at zero error")
    user.pick("Pick", "Furthest from ½" if solved.pick == "furthest" else "Least error")
    user.press("End")
    assert rounds(user, "Classifier") == solved.names and rounds(user, "ε") == solved.errors
    assert [float(each.replace("−", "-")) for each in rounds(user, "α")] == solved.alphas
    assert ("α is negative" in user.sentence) == (solved.alphas[-1] < 0)
    if solved.text == SEVEN:
        assert "No further classifier beats chance" in user.sentence
        return
    texts = read(user.points.grid)
    assert ["/".join(texts[Spot(None, point)][1:3]) for point in range(5)] == FIVE_WEIGHTS
    assert shares(user.points.grid) == pytest.approx([0.25, 0.15, 0.2, 0.25, 0.15])
    assert rounds(user, "Train")[-1] == "0%"


def test_the_phases_change_one_thing_each(user, read):
    user.click("Pool, five points")
    grid = user.points.grid
    assert "MIT 6.034" in user.data_size

    def missed_cell():
        corner = grid.places().box(Spot(2, 2)).topLeft() + QPointF(9, 9)
        return grid.grab().toImage().pixelColor(corner.toPoint())

    user.press("F", "Right")
    texts = read(grid)
    assert user.sentence == "Of all classifiers, “x<6” has the least weighted error."
    assert [texts[Spot(k)][-1] for k in range(6)] == ["2/5", "3/5", "1/5", "3/5", "2/5", "4/5"]
    assert [k for k in range(6) if "†" in texts[Spot(k)]] == [1, 3, 5]
    pale = missed_cell()
    user.press("Right")
    read(grid)
    assert (
        "misses C" in user.sentence
        and missed_cell() == theme.current().tint(theme.current().alarm, 0.95) != pale
    )
    user.press("Right")
    assert [read(grid)[Spot(None, point)][-1] for point in (1, 2)] == ["+0.69", "−0.69"]
    assert shares(grid) == pytest.approx([0.2] * 5)
    user.press("Right")
    read(grid)
    assert shares(grid) == pytest.approx([1 / 8, 1 / 8, 1 / 2, 1 / 8, 1 / 8])
    user.press("Right")
    assert user.sentence == "2 classifiers tie for the least weighted error. “x<2” is listed first."


def test_columns_ease_to_their_new_widths(user, monkeypatch):
    monkeypatch.setattr(MOTION, "enabled", True)
    user.click("Pool, five points")
    grid = user.points.grid
    user.press("Right", wait=False)
    grid.easing.pause()
    assert shares(grid)[2] == pytest.approx(0.2)
    grid.easing.setCurrentTime(grid.easing.duration() * 9 // 10)
    assert 0.25 < shares(grid)[2] < 0.45


def test_a_pool_is_ticked_named_and_saved_by_hand(user, read, tmp_path):
    user.click("Empty pool")
    for _ in range(2):
        user.click("Add a point")
    for classifier in range(3):
        click(user, Spot(classifier, 0), Spot(classifier, 1), Spot(classifier, 2 + classifier))
    assert rounds(user, "ε") == SOLVED[2].errors
    user.press("Ctrl+Z")
    assert rounds(user, "Classifier") == ["h3"]
    user.press("Ctrl+Y")
    for spot, name in ((Spot(0), "<b>tall</b>"), (Spot(None, 0), "Ann"), (Spot(1), "h3")):
        click(user, spot)
        user.type("New name", name)
    assert user.message == "Two classifiers are called “h3”."
    user.click("OK")
    user.click("Add a classifier")
    assert rounds(user, "Classifier") == ["h4"]
    user.click("Remove")
    click(user, Spot(3))
    click(user, Spot(None, 6))
    assert user.data_size == "3 classifiers, 6 points"
    user.press("Ctrl+Z", "Ctrl+S")
    user.choose_file(tmp_path / "own.boostviz")
    user.click("Moons")
    assert user.points.plot.isVisible() and not user.points.grid.isVisible()
    user.open(tmp_path / "own.boostviz")
    assert rounds(user, "Classifier") == ["<b>tall</b>", "h2", "h3"] and rounds(user, "ε") == SOLVED[2].errors
    assert read(user.points.grid)[Spot(None, 0)][0] == "Ann"


def test_a_click_in_your_turn_picks_a_classifier_and_renaming_keeps_it(user):
    user.click("Pool, five points")
    user.click("Your turn")
    click(user, Spot(5, 1))
    assert user.sentence.startswith(
        "Your classifier “x>6” alone misses A, B, D, E. That is worse than chance"
    )
    assert user.points.bar.editing.hint.text() == "“x>6” has ε = 0.8000. The best has ε = 0.2000."
    user.click("Tick")
    click(user, Spot(5))
    user.type("New name", "last")
    assert rounds(user, "Classifier")[0] == "✎ last" and rounds(user, "α")[0] == "−0.693147"
    user.click("Use the best")
    assert rounds(user, "Classifier") == SOLVED[0].names


def test_drops_and_pastes_open_without_a_question_and_a_tie_is_explained(user, write, read):
    user.drop(write(FIVE))
    assert not user.dialog and user.data_size == "6 classifiers, 5 points"
    # Both rounds have ε = 1/3, so their votes cancel where they disagree.
    QGuiApplication.clipboard().setText(
        "classifier\t" + "\t".join("ABCDEFGHI") + "\nh1\tx\tx\tx\nh2\t\t\t\tx\tx\tx\tx\n"
    )
    user.press("Ctrl+V", "Right", "Right")
    assert "The vote ties on 7 points; a tie counts as wrong." in user.sentence
    assert "a tied vote counts as wrong" in read(user.points.grid)[Spot()]
    assert rounds(user, "Train")[1] == "77.8%"


def test_nothing_offers_features_or_classes(user):
    for title in user.detail_titles:  # Panels that were built for a table must let go of it.
        user.click(title)
    user.click("Pool, five points")
    user.press("End")
    assert not {"Confusion", "ROC", "Features", "Heaviest"} & set(user.detail_titles)
    for title in user.detail_titles:
        user.click(title)
        user.window.grab()
    user.click("Method")
    for name in ("Algorithm", "Learner", "Thresholds", "Trim", "Cut by"):
        with pytest.raises(AssertionError, match="nothing visible"):
            user.find(name)
    user.window.grab()


def test_compare_sets_the_picks_side_by_side_whatever_was_compared_before(user, read):
    user.press("Ctrl+3", "Ctrl+1")
    user.click("Pool, five points")
    user.press("Ctrl+3", "End")
    least, furthest = (read(each.picture.grid) for each in user.space.tab.contestants)
    assert "†" in least[Spot(1)] and furthest[Spot(1)] == ["x<4", "5/6"]
    user.press("Ctrl+1")
    user.click("Moons")
    user.press("Ctrl+3")
    assert all(each.picture.plot.isVisible() for each in user.space.tab.contestants)


def test_numbers_can_be_saved_after_picks_were_compared(user, tmp_path):
    user.click("Pool, five points")
    user.press("Ctrl+3", "Ctrl+1")
    user.click("Diabetes")
    user.press("Ctrl+S")
    user.choose_file(tmp_path / "a.boostviz")
    assert storage.load(tmp_path / "a.boostviz").front.document.dataset.has_numbers
