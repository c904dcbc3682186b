"""The Loss panel, and dragging α."""

import json
import math

import pytest

from boostviz.document.lessons import course
from boostviz.ui.motion import MOTION


@pytest.fixture
def at_z(user):
    user.click("Ten points in the plane")
    user.press("Right", "Right")
    user.click("Z(α)")
    return user


def drag_alpha(user, *alphas):
    user.drag(*((alpha, 1) for alpha in alphas), chart=user.detail)


def test_dragging_alpha_moves_the_vote_and_snaps_at_the_minimum(at_z):
    user = at_z
    before = user.picture(), user.points.strip.grab().toImage(), user.formulas
    assert user.side(5, 3) == 1
    drag_alpha(user, 0.6, 0.4, 0.2)
    assert user.side(5, 3) == -1 and user.points.strip.grab().toImage() != before[1]
    assert user.title == "Round 2 of 3: your α" and "α = 0.2000" in user.sentence
    assert "28.9%" in user.sentence and user.formulas.endswith("= 0.2892")
    drag_alpha(user, 0.2, 0.66)
    assert "α = 0.6496" in user.sentence and "exactly ½" in user.sentence
    drag_alpha(user, 0)
    assert "α = 0.0000" in user.sentence and not user.points.session.history.canUndo()
    user.press("Esc")
    assert (user.picture(), user.points.strip.grab().toImage(), user.formulas) == before


def test_keys_move_alpha_and_the_trial_ends_with_the_round_or_an_edit(at_z):
    user = at_z
    user.detail.setFocus()
    user.press("Down", "Down")
    assert "α = 0.5500" in user.sentence
    user.press("Up", "Up")
    assert "exactly ½" in user.sentence
    user.press("Up", "Right", "Left")
    assert user.title == "Round 2 of 3"
    user.press("Up")
    assert "your α" in user.title
    user.type("Rate", "0.5")
    assert "your α" not in user.title and "at rate 0.5" in user.detail.accessibleDescription()


def test_an_exported_model_has_the_trained_alpha(at_z, tmp_path):
    user = at_z
    drag_alpha(user, 0.2)
    user.window.export("model")
    user.click("Save…")
    user.choose_file(tmp_path / "model.json")
    assert str(math.log(11 / 3) / 2)[:10] in json.dumps(
        json.loads((tmp_path / "model.json").read_text("utf-8"))
    )


def test_every_panel_shows_a_tried_alpha_and_it_is_saved_as_part_of_the_view(at_z, tmp_path):
    user = at_z
    drag_alpha(user, 0.2)
    for title in user.detail_titles:
        user.click(title)
        assert not user.detail.grab().isNull() and "α = 0.2000" in user.sentence
    user.click("Rounds")
    assert user.column(user.detail, "α")[1].startswith("0.2")
    user.press("Ctrl+S")
    user.choose_file(tmp_path / "tried.boostviz")
    user.press("Esc")
    user.open(tmp_path / "tried.boostviz")
    assert "α = 0.2000" in user.sentence
    user.press("Esc")
    assert user.formulas.endswith("0.6496")


def test_a_lesson_sets_alpha(user):
    scripts = tuple(script for script in course() if script.title == "Why this α")
    user.window.lecture.begin(scripts, 0)
    user.press("PgDown", "PgDown", "PgDown")
    assert "α = 1.0000" in user.sentence and "76%" in user.sentence
    user.press("PgDown", "PgDown")
    assert user.title == "Round 1 of 3"


def test_a_click_on_the_loss_selects_a_point_and_points_slide_only_with_motion(user, monkeypatch):
    user.press("Right")
    user.click("Loss")
    chart = user.detail
    assert "slope −2.270" in chart.accessibleDescription()
    user.drag((0.82, math.exp(-0.82)), chart=chart)
    frame = user.points.session.frame
    assert not frame.missed[frame.selected]
    assert f"point {frame.selected + 1}: slope −0.440" in chart.accessibleDescription()
    for enabled in (True, False):
        monkeypatch.setattr(MOTION, "enabled", enabled)
        chart.easing.stop()
        before = chart.markers().x
        user.points.playhead.nudge(1)
        assert (chart.markers().x == before).all() == enabled
        chart.easing.stop()
        assert (chart.markers().x != before).all()
