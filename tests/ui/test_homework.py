"""“Check my work”, by keyboard and clipboard."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from boostviz.document import storage
from boostviz.ui.plots.pool_scene import sides_of

NONE = Qt.KeyboardModifier.NoModifier
FIVE_POINTS = (
    "+ if x1>1.3\tx2 > 1\talways +\r\n"
    "1/5\t0,125\t14.3%\r\n"
    "ln(4)/2\t1/2 ln 7\t0.896\r\n"
    "1/2\t2/7\t\r\n"
    "1/8\t1/14\t\r\n"
)
POOL = "classifier,A,B,C,D,E\nx<2,,x,,,x\nx<4,,x,x,,x\nx<6,,,x,,\nx>2,x,,x,x,\nx>4,x,,,x,\nx>6,x,x,,x,x\n"


@pytest.fixture
def student(user):
    user.click("Five points")
    user.press("End")
    user.click("Check my work")
    return user


def write(user, *entries, then="Return"):
    """Key by key, each to whatever has the focus, so that the window's shortcuts get their chance."""
    user.press("Shift")
    for entry in entries:
        for letter in entry:
            QTest.keyClick(QApplication.focusWidget(), letter)
        user.press(then)


def type_ahead(user, entries):
    """With no turn of the event loop between the keys, as when they have queued up."""
    top = user.dialog or user.window
    for letter in entries + " ":
        key, text = (Qt.Key.Key_Return, "\r") if letter == " " else (ord(letter.upper()), letter)
        QApplication.sendEvent(top.focusWidget() or top, QKeyEvent(QEvent.Type.KeyPress, key, NONE, text))
    user.settle()


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def cells(user, round):
    return user.column(user.find("My answers"), f"Round {round}")


def marks(user, round):
    model = user.find("My answers").model()
    indexes = (model.index(row, round - 1) for row in range(model.rowCount()))
    return [index.data(Qt.ItemDataRole.AccessibleDescriptionRole) for index in indexes]


def words(user):
    return " ".join(each.text() for each in user.window.findChildren(QLabel) if each.isVisible())


def test_a_slip_is_named_once_and_can_be_undone(student):
    run = student.points.session.run
    write(student, "+ if x1>1.3", "1/5", "ln(4)/2", "1/2", "", "", "", "1/8", "x2 > 1", "0.2", "0.693")
    assert marks(student, 1) == ["right"] * 4 + [None] * 3 + ["right"]
    assert marks(student, 2)[:4] == ["right", "wrong", "right, given an earlier slip", None]
    assert "Round 2, Error ε: This counts the misses" in words(student)
    assert student.window.isWindowModified() and student.points.session.run is run
    student.press("Ctrl+Z", "Ctrl+Z")
    assert cells(student, 2)[:3] == ["x2 > 1", "", ""]
    assert "All 6 answers are right" in words(student)


def test_no_key_is_lost_and_no_cell_moves(student):
    table = student.find("My answers")
    place = table.viewport().mapToGlobal(student.cell(table, 1, 2))
    entries = "x1>1.3000000000000000000001 1/5 0.693 0.2 0.3 0.1 0.7 0.6 y>1 a b c d e f g x>4 h"
    type_ahead(student, entries)
    assert [text for round in (1, 2, 3) for text in cells(student, round) if text] == entries.split()
    assert table.viewport().mapToGlobal(student.cell(table, 1, 2)) == place
    # The marks of one answer arrive while the next is half typed, in a window that is not the active one.
    other = QWidget()
    other.show()
    student.until(other.isActiveWindow)
    QTest.keyClick(table, "7")
    QTest.keyClick(student.window.focusWidget() or student.window, Qt.Key.Key_Return)
    QTest.keyClick(student.window.focusWidget() or student.window, "1")
    student.settle()
    type_ahead(student, "/8 3")
    other.close()
    assert cells(student, 3)[2:5] == ["7", "1/8", "3"]


def test_the_message_is_about_the_cell_just_typed(student):
    write(student, "x1 > 1.3")
    assert "Round 1, Stump: No class is named, so it is taken as +1 where x" in words(student)
    write(student, "0.8", "oops")
    assert "Round 1, Vote α: “o” makes no sense" in words(student)
    assert "The first to put right is Round 1, Error ε." in words(student)
    student.press("Down")
    assert "Round 1, Error ε: This is the weight of the points that are right" in words(student)
    assert "(✗) the same slip" in " ".join(words(student).split())
    title = student.find("My answers").model().headerData(3, Qt.Orientation.Vertical)
    assert title == "Weight 1 after round"


def test_the_table_keeps_the_keys_that_are_the_windows_shortcuts(student):
    view = student.points.session.view
    write(student, "s", "p", "t", "f", "w", "c", "b", "1 / 8")
    assert cells(student, 1) == [*"sptfwcb", "1 / 8"]
    assert student.points.session.view == view
    student.press("Left", "Down", "Delete", "Right", "Home")
    write(student, "1/5", "1/8", then="Tab")
    assert [cells(student, round)[1] for round in (1, 2)] == ["1/5", "1/8"]
    assert marks(student, 1)[:3] == ["unreadable", "right", "unreadable"]


def test_a_pasted_block_is_one_step_and_outlasts_saving_and_a_crash(student, launch, tmp_path):
    paste(student, FIVE_POINTS)
    assert "All 13 answers are right" in words(student)
    student.press("Ctrl+Z")
    assert not any(cells(student, 3))
    student.press("Ctrl+Y")
    student.window.files.recovery.write()
    student.settle()
    (copy,) = (tmp_path / "state" / "recovery").glob("*.boostviz")
    assert len(storage.load(copy).front.document.answers) == 13
    student.press("Ctrl+S")
    student.choose_file(tmp_path / "mine.boostviz")
    other = launch()
    other.open(tmp_path / "mine.boostviz")
    assert cells(other, 2)[:3] == ["x2 > 1", "0,125", "1/2 ln 7"]
    assert "All 13 answers are right" in words(other)


def test_answers_are_hidden_until_asked_for(student):
    assert student.side(1.9, 1.5) == student.side(1.1, 0.97)
    assert "of 3" not in words(student)
    assert not any(each.isVisible() for each in (student.points.strip, student.window.transport))
    student.press("Down")
    student.click("Show the answer")
    assert cells(student, 1) == ["", "1/5"] + [""] * 6
    student.click("Show all answers")
    assert cells(student, 2)[1:5] == ["1/8", "0.9730", "2/7", "1/14"]
    assert not student.window.isWindowModified()
    student.click("Show the solution")
    assert student.title == "Round 3 of 3" and student.window.transport.isVisible()
    assert student.side(1.9, 1.5) != student.side(1.1, 0.97)


def test_on_large_data_there_is_no_button_and_the_menu_says_why(user):
    with pytest.raises(AssertionError):
        user.find("Check my work")
    user.press("Ctrl+G")
    assert "up to 60 points" in words(user)
    user.menu("Edit", "Check my work")
    assert "up to 60 points" not in words(user)


def test_a_pool_is_checked_by_its_classifiers_names(user, tmp_path):
    (tmp_path / "pool.csv").write_text(POOL)
    user.open(tmp_path / "pool.csv")
    assert any(sides_of(user.points.grid.shown))
    user.press("Ctrl+G")
    assert not any(sides_of(user.points.grid.shown)), "the grid gives the first round's ε away"
    paste(user, "x<6\tx < 2\tx>2\n1/5\t1/4\t\nln 4\tln 3\t")
    assert marks(user, 2)[:3] == ["right"] * 3
    assert "Round 3, Classifier: Another one does better" in words(user)
    assert "α without the ½" in words(user)


def test_the_ten_numbers_are_checked_as_the_book_prints_them(user):
    user.click("Ten numbers")
    user.press("End")
    solved = user.picture()
    user.click("Check my work")
    hidden = user.picture()
    assert hidden != solved and not any(cells(user, 1))
    to_the_cut, to_the_sum = [""] * 10, [""] * 10
    write(user, "0", *to_the_cut, "6.5", "6.24", "8.91", *to_the_sum, "1.93")
    write(user, "-0.68", "-0.54", *to_the_cut[2:], "x < 3.5", "-0.52", "0.22", *to_the_sum, "0.79")
    assert "All 11 answers are right" in words(user)
    write(user, "0.16")
    assert "Round 3, Residual 1: The sign is the wrong way round" in words(user)
    user.click("Show the answer")
    assert cells(user, 3)[:4] == ["", "0.16", "−0.0233", ""]
    assert user.points.session.frame.run is None
