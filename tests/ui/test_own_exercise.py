"""A student types in eight points from a problem sheet, and checks their rounds."""

import pytest

from tests.ui.test_homework import marks, type_ahead, words

ROUNDS = (
    "y>1.5 1/4 0.549 1/12 1/12 1/12 1/4 1/12 1/4 1/12 1/12 "
    "y>3.5 1/6 0.805 1/4 1/20 1/20 3/20 1/20 3/20 1/20 1/4 "
    "x<5.5 0.25 0.55 1/6 1/30 1/10 3/10 1/30 1/10 1/10 1/6"
)


@pytest.fixture
def student(user):
    user.menu("File", "New exercise…")
    user.click("Type my own…")
    type_ahead(user, "(1,2)+ (2,4)+ (3,1)- (4,3)- (5,5)+ (6,2)- (2,1)- (5,3)+")
    user.click("Check my work")
    return user


def test_three_finished_rounds_stay_in_sight(student):
    type_ahead(student, ROUNDS)
    assert "All 33 answers are right If your exercise ends with round 3, you are done" in words(student)
    table = student.find("My answers")
    for column in range(4):
        assert table.viewport().rect().contains(table.visualRect(table.model().index(0, column)))
    student.click("Show the solution")
    assert student.title.startswith("Round 3 of") and "a tie went" not in words(student)


def test_the_solution_opens_at_the_last_round_and_owns_up_to_a_tie(student):
    type_ahead(student, "y>3.5 1/4 0.549 1/4 1/12 1/12 1/12 1/12 1/12 1/12 1/4 y>1.5 1/6")
    student.click("Show the solution")
    assert student.title.startswith("Round 2 of")
    assert "In round 1 a tie went the other way. Your “y>3.5” is just as good" in words(student)
    student.press("Ctrl+Z")
    assert "a tie went" not in words(student)


def test_unnormalised_weights_are_right_only_up_to_scaling(student):
    type_ahead(student, "y>1.5 1/4 0.549 0.072 0.072 0.072 0.217 0.072 0.217 0.072 0.072")
    assert marks(student, 1) == ["right"] * 3 + ["right up to scaling"] * 8
    assert "Round 1, Weight 8: Right only up to scaling" in words(student)
