"""Giving the course, and making a lesson of one's own."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from boostviz import limits
from boostviz.document import storage
from boostviz.document.catalogue import built_in
from boostviz.document.lessons import course
from boostviz.document.view import SEARCH
from boostviz.document.work import Page, Work
from boostviz.ui.motion import MOTION


def bar(user):
    return user.window.lecture.bar


def text(user):
    return bar(user).text.text()


def progress(user):
    return user.find("Progress").accessibleDescription()


def frame(user):
    return user.space.tab.session.frame


def add_step(user, words):
    user.menu("Lessons", "Add this to my own lesson")
    field = user.find("Text of the step")
    QTest.keyClicks(field, words)
    QTest.keyClick(field, Qt.Key.Key_Return)


def jump(user, start):
    user.press("Ctrl+L")
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text().startswith(start))
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    user.settle()


def relabel_a_point(user):
    user.press("Alt+5")
    user.drag(tuple(frame(user).dataset.train.columns[:, 0]))
    assert frame(user).document.edited


@pytest.fixture
def document(tmp_path):
    def saved(name):
        storage.save(tmp_path / f"{name}.boostviz", Work.of(Page(built_in(name))))
        return tmp_path / f"{name}.boostviz"

    return saved


def test_a_clicker_runs_the_whole_course_in_presentation_mode(user):
    size = user.window.size()
    user.menu("Lessons", course()[0].title)
    assert user.window.size() == size
    user.press("F5")
    user.window.resize(1366, 768)  # The tests' screen is smaller than any projector.
    user.settle()
    heights = set()
    before = frame(user)
    steps = [step for script in course() for step in script.lesson.steps]
    for step in steps:
        now = frame(user)
        assert (text(user), user.dialog) == (step.text, None)
        assert user.space.name == ("compare" if step.compared else step.page.tab)
        assert (now.round, now.phase) == (step.page.round, step.page.phase)
        assert progress(user).endswith("Predict") == step.question
        assert not (step.question and now.view.future)
        assert user.window.lecture.beside == step.beside
        assert QLabel.heightForWidth(bar(user).text, bar(user).text.width()) <= bar(user).text.height()
        if step is not steps[0] and now.document is before.document:
            assert now.as_trained().run is before.as_trained().run
        before = now
        heights.add(bar(user).height())
        user.press("PgDown")
    assert len(heights) == 1 and text(user) == steps[-1].text
    user.press(*["PgUp"] * len(course()[-1].texts))
    assert text(user) == course()[-2].texts[-1]
    jump(user, "2. ")
    assert text(user) == course()[1].texts[0]
    run = frame(user).run
    user.press("PgUp")
    assert text(user) == course()[0].texts[-1] and frame(user).run is run


def test_the_corner_has_its_room_again_after_a_lesson(user):
    parts = user.window.course, user.window.tabs
    widths = [part.width() for part in parts]
    user.menu("Lessons", "A weak rule")
    user.press("F5", "Esc")
    user.window.resize(1300, 700)
    user.settle()
    user.click("Leave the lesson")
    assert [part.width() for part in parts] == widths


def test_arrows_give_a_presented_lesson_and_with_shift_move_through_the_rounds(user):
    script = course()[2]
    user.menu("Lessons", script.title)
    user.press("Right")
    assert (text(user), frame(user).round) == (script.texts[0], 6)
    user.press("F5", "Right", "Right", "Left")
    assert (text(user), frame(user).round) == (script.texts[1], 5)
    user.press("Shift+Right", "Shift+Right", "Shift+Left")
    assert (text(user), frame(user).round) == (script.texts[1], 6)


def test_a_lesson_shows_only_the_error_curves_that_it_speaks_of(user):
    user.menu("Lessons", "Round after round")
    user.press(*["PgDown"] * 4)
    chart = user.points.details.page.chart
    assert chart.accessibleDescription() == "training error 0%, test 7.1%"
    user.click("More curves")
    user.until(lambda: "folds" in chart.accessibleDescription())
    user.menu("Lessons", "Why the error falls")
    user.press(*["PgDown"] * 3)
    assert chart.accessibleDescription().endswith("bound ∏Z 62.3%")
    user.click("Leave the lesson")
    user.until(lambda: "folds" in chart.accessibleDescription(), 10)


def test_compared_settings_have_their_folds_only_after_the_lesson(user):
    user.menu("Lessons", next(script.title for script in course() if script.lesson.steps[0].compared))
    tab = user.space.tab
    assert tab.chart.isVisible() and not tab.folds_chart.isVisible() and not tab.folds.isVisible()
    user.click("Leave the lesson")
    assert tab.folds_chart.isVisible() and tab.folds.text.isVisible() and tab.folds.text.text()


def test_a_zoomed_circle_is_round_in_the_window_and_on_the_projector(user):
    user.menu("Lessons", "A circle from cuts")
    user.press(*["PgDown"] * 3)
    for key in ("PgDown", "F5"):
        user.press(key)
        across, up = user.points.plot.pixel_size()
        assert across == pytest.approx(up) and user.points.plot.window_range[3] < 2.5


def test_plots_that_first_appear_in_a_presentation_have_its_large_type(user):
    user.menu("Lessons", "Round after round")
    user.press("F5", *["PgDown"] * 4)
    large = user.points.plot.font().pointSizeF()
    assert user.points.details.page.chart.font().pointSizeF() == large > user.window.font().pointSizeF()
    jump(user, "16. ")
    assert user.points.plot.font().pointSizeF() == large


def test_a_step_on_to_the_next_phase_is_told_as_motion(user, monkeypatch):
    monkeypatch.setattr(MOTION, "enabled", True)
    user.menu("Lessons", "A weak rule")
    user.press("PgDown", "PgDown", wait=False)
    assert user.points.plot.easing.parts == (SEARCH,)


def test_a_lecturer_makes_a_lesson_and_a_student_steps_through_it(launch, document, tmp_path):
    user = launch()
    plane = document("ten-plane")
    untouched = plane.read_bytes()
    user.open(plane)
    relabel_a_point(user)
    add_step(user, "<b>Edited</b> & more")
    user.click("Question")
    user.press("Right", "Right")
    add_step(user, "Second round")
    user.pick("Panel beside", "Beside: Margins")
    user.open(document("moons"))
    assert user.dialog is None
    user.press("Ctrl+3")
    add_step(user, "Compared")
    user.click("Earlier")
    user.type("Title of the lesson", "Week 3/4")
    user.window.close()
    assert user.message == "Save your lesson first?"
    user.click("Cancel")
    user.click("Save lesson")
    user.choose_file(tmp_path / "week.boostviz")
    assert not user.window.isWindowModified() and plane.read_bytes() == untouched

    student = launch()
    student.open(tmp_path / "week.boostviz")
    assert (text(student), progress(student)) == ("<b>Edited</b> & more", "Step 1 of 3: Predict")
    assert bar(student).text.textFormat() == Qt.TextFormat.PlainText
    assert bar(student).title.text().startswith("Week 3/4")
    assert frame(student).document.edited and not frame(student).view.future
    with pytest.raises(AssertionError, match="nothing visible"):
        student.find("Add step")
    student.press("PgDown")
    assert (text(student), student.space.name, frame(student).dataset.name) == (
        "Compared",
        "compare",
        "Moons",
    )
    student.press("PgDown")
    assert (text(student), frame(student).round, student.window.lecture.beside) == (
        "Second round",
        2,
        "margins",
    )
    assert student.dialog is None and not student.window.isWindowModified()


def test_a_lesson_of_the_course_is_a_start_for_ones_own(user):
    script = course()[0]
    user.menu("Lessons", script.title)
    user.menu("Lessons", "Edit this lesson")
    user.press("Right", "Right", "Right")
    user.click("Replace")
    user.press("PgDown")
    user.click("Delete")
    user.click("Delete")
    user.click("Done")
    assert (text(user), progress(user)) == (script.texts[2], f"Step 2 of {len(script.texts) - 1}")
    user.press("PgUp")
    assert (text(user), frame(user).round) == (script.texts[0], 3)
    user.click("Leave the lesson")
    user.click("Discard")
    assert not bar(user).isVisible() and not user.window.isWindowModified()
    user.menu("Lessons", script.title)
    assert frame(user).round == 0


def test_work_that_is_in_no_step_is_asked_about_and_saved(launch, document, tmp_path):
    user = launch()
    user.open(document("ten-plane"))
    add_step(user, "One")
    add_step(user, "Two")
    relabel_a_point(user)
    user.press("Ctrl+S")
    user.choose_file(tmp_path / "lesson.boostviz")
    assert not user.window.isWindowModified()
    user.press("PgUp")
    assert "in no step" in user.message
    user.click("Discard")
    assert text(user) == "One" and not frame(user).document.edited
    user.open(tmp_path / "lesson.boostviz")
    jump(user, "Work on the points")
    assert frame(user).document.edited


def test_a_text_stops_growing_at_the_limit_and_the_clicker_works_from_it(user):
    add_step(user, "One")
    add_step(user, "end")
    field = user.find("Text of the step")
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_Home)
    field.insertPlainText("a" * limits.STEP_LETTERS)
    assert text(user) == field.toPlainText() == "a" * (limits.STEP_LETTERS - 3) + "end"
    user.press("PgUp")
    assert field.toPlainText() == "One"


def test_a_lesson_being_made_outlasts_a_crash(launch):
    user = launch()
    add_step(user, "Not saved")
    user.press("Ctrl+2")
    add_step(user, "Digits")
    recovery = user.window.files.recovery
    recovery.write()
    user.settle()
    recovery._held.unlock()  # as the end of its process would
    after = launch()
    after.window.files.begin()
    after.click("Recover")
    assert (after.find("Text of the step").toPlainText(), after.space.name) == ("Digits", "digits")
    after.press("PgUp")
    assert (text(after), after.space.name, after.dialog) == ("Not saved", "points", None)
    assert after.window.isWindowModified()
