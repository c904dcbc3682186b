"""Numbers and points that are typed or pasted."""

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.ui.test_homework import marks, type_ahead, write


@pytest.fixture(params=["de_DE", "en_US", "ar_EG"])
def abroad(request, launch):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield launch()
    QLocale.setDefault(before)


def test_number_fields_take_either_mark(abroad):
    session = abroad.points.session
    for text, rate in (("0.5", 0.5), ("0,25", 0.25), (",125", 0.125), ("7", 1)):
        abroad.type("Rate", text)
        assert session.document.settings.learning_rate == rate
    for text, size in (("1.200", 1200), ("1,300", 1300), ("40,0", 40)):
        abroad.type("Points", text)
        assert len(session.document.dataset.train) == size
    abroad.type("Noise", "2.4")
    assert session.document.generator.noise == 0.02


def open_points(user, name):
    user.click(name)
    user.menu("Edit", "Points as a table…")
    return user.dialog.table


def enter(user, text):
    """Type into whatever has the focus."""
    for letter in text:
        if key := {"\t": "Tab", "\n": "Return"}.get(letter):
            user.press(key)
        else:
            QTest.keyClicks(user.dialog.focusWidget(), letter)


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def points(user):
    dataset = user.points.session.document.dataset
    rows = zip(dataset.train.columns.T.tolist(), dataset.train.labels, strict=True)
    return [(*values, dataset.classes[label]) for values, label in rows]


def classes(user):
    return user.points.session.document.dataset.classes


def test_enter_moves_on_to_the_next_row(user):
    open_points(user, "Empty canvas")
    enter(user, "1\t2\t1\n3\t4,5\t-1\n5\n6\n\n7\t8\t+\n")
    assert points(user) == [(1, 2, "1"), (3, 4.5, "-1"), (5, 6, "-1"), (7, 8, "1")]


def test_a_refused_cell_keeps_the_cursor(user):
    open_points(user, "Empty canvas")
    enter(user, "1,200\t")
    assert "decimal mark or a thousands separator" in user.dialog.problem.text()
    enter(user, "1200\t2\t1\n")
    assert points(user) == [(1200, 2, "1")]


def test_a_corrected_class_leaves_no_trace(user):
    table = open_points(user, "Five points")
    scores = user.points.session.run.train.scores(3).tolist()
    user.click_cell(table, 0, 2)
    enter(user, "11\n")
    assert classes(user) == ("-1", "1", "11")
    assert "3 classes" in user.dialog.news.text()
    user.click_cell(table, 0, 2)
    enter(user, "1\n")
    assert classes(user) == ("-1", "1")
    assert user.points.session.run.train.scores(3).tolist() == scores


def test_the_canvas_gets_its_classes_back(user):
    table = open_points(user, "Empty canvas")
    enter(user, "1\t2\t1\n3\t4\t11\n")
    assert classes(user) == ("1", "11")
    user.click_cell(table, 1, 2)
    user.click("Delete rows")
    assert (classes(user), points(user)) == (("-1", "1"), [(1, 2, "1")])


def test_pasted_thousands_are_read_as_in_a_file(user):
    open_points(user, "Empty canvas")
    paste(user, "1,200\t3\ta\n45,000\t4\tb\n")
    assert points(user) == []
    assert "“1,200” could have a decimal mark" in user.dialog.problem.text()
    paste(user, "1,200\t3.5\ta\n45,000\t4\tb\n")
    assert points(user) == [(1200, 3.5, "a"), (45000, 4, "b")]


def shown(user):
    model = user.dialog.table.model()
    return [" ".join(model.sheet.cells(r)).strip() for r in range(model.rowCount() - 1)]


def test_an_exercise_is_typed_with_names_and_weights(user):
    user.click("Type an exercise")
    enter(user, "1\t2.1\t+\tA\t1/8\n2\n1.1\n+1\nB\n3/8\n1.3\n1\n-\n<b>\n0,5\n")
    assert shown(user) == ["1 2.1 +1 A 1/8", "2 1.1 +1 B 3/8", "1.3 1 −1 <b> 1/2"]
    assert "add up to 1." in user.dialog.news.text()
    user.type("First feature", "age")
    assert user.column(user.dialog.table, "age") == ["1", "2", "1.3", ""]
    user.pick("Features", "One feature")
    assert shown(user)[0] == "1 +1 A 1/8"
    user.click("Show the solution")
    last = user.points.session.run.rounds
    assert last and user.title == f"Round {last} of {last}"
    user.press("Home", "Right")
    assert "age" in user.sentence and "1/8" in user.formulas
    assert user.points.session.document.settings.stop_at_zero


def test_five_points_are_typed_and_checked_with_the_answers_hidden(user):
    user.click("Type an exercise")
    enter(user, "1\n2.1\n+\n2\n1.1\n+\n1.3\n1\n-\n1\n1\n-\n2\n1\n+\n")
    assert not user.points.details.isVisible()
    user.click("Check my work")
    write(user, "+ if x>1.65", "1/5", "ln(5)/2")
    assert marks(user, 1)[:2] == ["right", "right"] and marks(user, 1)[2] not in ("right", None)


def test_points_are_typed_ahead_with_their_names_beside_the_plot(user):
    user.click("Type an exercise")
    plot = user.points.plot
    assert user.dialog.x() >= plot.mapToGlobal(plot.rect().topRight()).x()
    enter(user, "1\n5\n+\t")
    type_ahead(user, "A 5 5 + B 3 3 - C")
    assert shown(user) == ["1 5 +1 A", "5 5 +1 B", "3 3 −1 C"]


@pytest.mark.parametrize(
    "keys",
    [
        "1\n2\n+\n2\n4\n+\n3\n1\n-\n",
        "\n1\n2\n+\n\n2\n4\n+\n\n\n3\n1\n-\n",
        "(1,2)+\n2, 4, +\n(3, 1) -,\n",
    ],
)
def test_typed_points_stay_in_step(user, keys):
    user.click("Type an exercise")
    enter(user, keys)
    assert shown(user) == ["1 2 +1", "2 4 +1", "3 1 −1"]


def test_a_class_typed_as_a_coordinate_is_refused(user):
    user.click("Type an exercise")
    for keys in ("-\n", "(1,-)+\n", "1\n+\n", "-\n"):
        enter(user, keys)
        assert "looks like a class" in user.dialog.problem.text()
    enter(user, "-2\n-\n")
    assert points(user) == [(1, -2, "-1")]


def test_a_bad_cell_stays_in_sight_and_undo_goes_back_point_by_point(user):
    user.click("Type an exercise")
    enter(user, "1\n2\n0\n3\n4\n1\t\t1/0\n")
    assert shown(user)[1].endswith("1/0") and "“1/0” is not a weight" in user.dialog.problem.text()
    user.press("Ctrl+Z")
    assert (shown(user), user.dialog.problem.text()) == (["1 2 0", "3 4 1"], "")
    user.press("Ctrl+Z")
    assert shown(user) == ["1 2 0"]


def test_the_edit_tools_lead_to_the_table_and_closing_keeps_an_open_cell(user):
    user.click("Five points")
    user.click("Edit")
    user.click("As a table")
    enter(user, "7")
    user.dialog.close()
    assert points(user)[0] == (7, 2.1, "1")


def test_a_new_exercise_comes_from_the_file_menu(user):
    user.menu("File", "New exercise…")
    user.pick("Rounds", "4")
    assert user.find("Points").currentText() == "9"
    user.type("Seed", "7", enter=False)
    user.click("Make")
    assert (user.data_name, len(points(user)), user.points.session.run.rounds) == ("Exercise 7", 9, 4)


def test_axis_ranges_name_an_unclear_comma(user):
    user.window.set_ranges()
    user.type("Left", "-0,5", enter=False)
    user.type("Right", "1,200")
    assert "“1,200” could have a decimal mark" in user.dialog.problem.text()
    user.type("Right", "1,200.5")
    assert user.points.session.view.zoom[:2] == (-0.5, 1200.5)


def labels(user):
    table = user.dialog.table
    title = user.points.session.document.dataset.label
    return user.column(table, title)[:-1]


def test_typed_measurements_become_numbers_and_switching_loses_nothing(user):
    user.click("Type an exercise")
    settings = user.points.session.document.settings
    user.pick("Features", "One feature")
    user.dialog.table.setFocus()
    enter(user, "1\n5\n2\n5.123456789\n3\n-7\n")
    assert user.find("Numbers").isChecked() and labels(user) == ["5", "5.123456789", "-7"]
    user.click("Classes")
    assert classes(user) == ("-7", "5", "5.123456789")
    assert user.points.session.document.settings == settings
    user.click("Numbers")
    assert labels(user) == ["5", "5.123456789", "-7"]
    enter(user, "4\nyes\n")
    assert "“yes” is not a number" in user.dialog.problem.text()
    enter(user, "2\n")
    user.click("Check my work")
    write(user, "1.28")
    assert marks(user, 1)[0] == "right"


def test_pasted_labels_are_what_the_user_says_they_are(user):
    user.click("Type an exercise")
    paste(user, "dose\teffect\n10\t88\n20\t76\n30\t56")
    assert user.find("Numbers").isChecked() and labels(user) == ["88", "76", "56"]
    user.press("Ctrl+Z")
    user.click("Classes")
    paste(user, "1\t1\t88\n2\t2\t76\n3\t3\tlow")
    user.click("Numbers")
    assert "“low” is not a number" in user.dialog.problem.text()
    assert user.find("Classes").isChecked() and classes(user) == ("76", "88", "low")
