"""Marks for the slips and conventions that are planted in an independent student's work."""

import math
import os
from dataclasses import replace
from functools import cache
from itertools import count, cycle, islice, product

import numpy as np
import pytest

from boostviz.datasets import edits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document import catalogue
from boostviz.document.answers import Answer, Cell, by_cell
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT, View
from boostviz.engine.resampling import TypedDraws
from boostviz.engine.settings import Settings
from boostviz.explain.frame import Frame
from boostviz.explain.homework.conventions import Convention
from boostviz.explain.homework.exercise import Verdict
from boostviz.explain.homework.kinds import exercise_of, obstacle
from boostviz.explain.homework.slips import Slip
from boostviz.explain.wording import settings_summary
from tests.explain.student import Student, random_exercise

EXERCISES = int(os.environ.get("BOOSTVIZ_EXERCISES", 1))
FAULTS = (Verdict.WRONG, Verdict.SAME_SLIP, Verdict.UNREADABLE)


def exercise(document):
    assert obstacle(document) is None
    return exercise_of(Frame(document, document.train(), 0, REWEIGHT, View()))


def made_up(columns, labels, classes=("-1", "1"), weights=None, **settings):
    features = tuple(Feature(f"x{f + 1}") for f in range(len(columns)))
    rows = Samples.of(np.array(columns), np.array(labels), weights=weights)
    return Document(Dataset("Made up", features, "y", classes, rows), Settings(rounds=4, **settings))


@cache
def seeded(seed):
    points, labels = random_exercise(seed)
    return exercise(made_up(np.transpose(points), labels))


def marked(seed, answers):
    return seeded(seed).mark({Cell(*place): text for place, text in answers.items()}, 3)


def solved(student):
    attempts = ((seed, student.solve(*random_exercise(seed), 3)) for seed in count())
    return ((seed, answers) for seed, answers in attempts if answers)


def mark_columns(document, *columns):
    """Each round's cells from the top, parted by “;”."""
    task = exercise(catalogue.built_in(document) if isinstance(document, str) else document)
    answers = {
        line.cell(t): text.strip()
        for t, column in enumerate(columns, 1)
        for line, text in zip(task.lines, column.split(";"), strict=False)
        if text.strip()
    }
    marking = task.mark(answers, len(columns))
    assert marking.marks.keys() == answers.keys()
    return marking


def slips(marking):
    return [(cell.round, cell.quantity, marking.marks[cell].slip) for cell in marking.cells(Verdict.WRONG)]


@pytest.mark.parametrize(
    ("places", "carries"), [(None, False), (1, False), *product((2, 3, 4), (False, True))]
)
def test_right_answers_are_right_whatever_is_left_blank(places, carries):
    for seed, answers in islice(solved(Student(places, carries)), EXERCISES):
        for blank in ((), ("weight",), ("error", "alpha")):
            given = {place: text for place, text in answers.items() if place[1] not in blank}
            marking = marked(seed, given)
            assert len(marking.cells(Verdict.RIGHT)) == len(given) == len(marking.marks), (seed, blank)
            assert marking.conventions.keys() <= {Convention.TIE}, (seed, blank)


@pytest.mark.parametrize(
    ("habits", "seen"),
    [
        ({"half": False}, {Convention.NO_HALF}),
        ({"beta": True}, {Convention.BETA}),
        ({"base": 2}, {Convention.LOG_2}),
        ({"base": 10}, {Convention.LOG_10}),
        ({"base": 2, "half": False}, {Convention.LOG_2, Convention.NO_HALF}),
        ({"normalises": False}, {Convention.UNNORMALISED}),
        ({"normalises": False, "beta": True}, {Convention.UNNORMALISED, Convention.BETA}),
        ({"over_n": True}, {Convention.ERROR_OVER_N}),
    ],
)
def test_a_convention_is_named_and_followed(habits, seen):
    for student in (Student(4, carries=True, **habits), Student(**habits)):
        for seed, answers in islice(solved(student), EXERCISES):
            marking = marked(seed, answers)
            assert len(marking.cells(Verdict.RIGHT, Verdict.UP_TO_SCALE)) == len(answers), seed
            assert marking.conventions.keys() - {Convention.TIE} == seen, seed


def test_another_tied_stump_is_followed_even_if_it_is_not_written_down():
    others = (
        (seed, answers)
        for seed, answers in solved(Student(last_tie=True))
        if answers != Student().solve(*random_exercise(seed), 3)
    )
    noted = []
    for seed, answers in islice(others, max(EXERCISES, 2)):
        noted += marked(seed, answers).conventions
        assert not marked(seed, answers).cells(*FAULTS), seed
        numbers = {place: text for place, text in answers.items() if place[1] != "learner"}
        assert not marked(seed, numbers).cells(*FAULTS), seed
    assert set(noted) == {Convention.TIE}


@pytest.mark.parametrize(
    ("planted", "round", "quantity", "named"),
    [
        ("not best", 1, "learner", {Slip.NOT_BEST}),
        ("not best", 2, "learner", {Slip.NOT_BEST, Slip.STALE_LEARNER}),
        ("counted", 2, "error", {Slip.COUNTED}),
        ("stale error", 3, "error", {Slip.STALE_ERROR}),
        ("not normalised", 2, "error", {Slip.NOT_NORMALISED}),
        ("upside down", 2, "alpha", {Slip.UPSIDE_DOWN}),
        ("sign", 1, "weight", {Slip.EXPONENT_SIGN}),
        ("stale weights", 2, "weight", {Slip.STALE_WEIGHTS}),
    ],
)
def test_a_slip_is_named_and_marked_once(planted, round, quantity, named):
    careful = Student(4, carries=True, normalises=planted != "not normalised")

    def shows(seed, answers):
        """A slip can come out at the right number, or at that of another slip."""
        for other in {"", "counted"} - {planted}:
            alike = replace(careful, slip=other, slip_round=round).solve(*random_exercise(seed), round)
            if alike and quantity == "error":
                place = round, quantity, None
                if abs(float(alike[place]) - float(answers[place])) < 0.001:
                    return False
        return True

    attempts = solved(replace(careful, slip=planted, slip_round=round))
    for seed, answers in islice((each for each in attempts if shows(*each)), EXERCISES):
        marking = marked(seed, answers)
        assert slips(marking) in [[(round, quantity, slip)] for slip in named], seed
        assert {(cell.round, cell.quantity) for cell in marking.cells(*FAULTS)} == {(round, quantity)}, seed
        assert marking.cells(Verdict.FOLLOWS), seed


@pytest.mark.parametrize("places", [2, 4, None])
def test_a_slip_of_the_pen_is_marked_in_its_own_cell_alone(places):
    cells = cycle([(1, "error", None), (2, "alpha", None), (2, "weight", 3)])
    for seed, answers in islice(solved(Student(places)), max(EXERCISES, 3)):
        place = next(cells)
        top, _, bottom = answers[place].partition("/")
        marking = marked(seed, answers | {place: f"{float(top) / float(bottom or 1) + 0.09:.4f}"})
        assert marking.cells(*FAULTS) == [Cell(*place)], seed


def test_li_hangs_printed_numbers_are_right():
    def weights(a, b, c):
        return ";".join([a] * 3 + [b] * 3 + [c] * 3 + [a])

    marking = mark_columns(
        "ten-line",
        "x < 2.5; 0.3; 0.4236;" + weights("0.0715", "0.0715", "0.1666"),
        "x < 8.5; 0.2143; 0.6496;" + weights("0.0455", "0.1667", "0.1060"),
        "x > 5.5; 0.1820; 0.7514;" + weights("0.125", "0.102", "0.065"),
        "stop",
    )
    assert not marking.cells(*FAULTS)
    assert not mark_columns("ten-line", ";;.4236", ";;.6496", ";;.7514").cells(*FAULTS)
    assert slips(mark_columns("ten-line", ";;.4236", ";;.6496", ";;.7580")) == [(3, "alpha", Slip.ALPHA_SUM)]


def test_tan_steinbach_and_kumars_numbers_are_their_convention():
    tenths = made_up([np.arange(1, 11) / 10], [1, 1, 1, 0, 0, 0, 0, 1, 1, 1], bootstrap=True)
    marking = mark_columns(
        tenths, "x > 0.75; 0.03; 1.738; .311; .311; .311; .01; .01", "x > 0.05; 0.004; 2.7784"
    )
    assert not marking.cells(*FAULTS)
    assert Convention.ERROR_OVER_N in marking.conventions


@pytest.mark.parametrize(
    ("columns", "slip"),
    [
        (["+1 if x > 2.5"], (1, "learner", Slip.BACKWARDS)),
        (["x < 2.5", "+1 if x < 2.5"], (2, "learner", Slip.STALE_LEARNER)),
        (["x < 2.5", "stop"], (2, "learner", Slip.TOO_EARLY)),
        (["x < 2.5; 0.7"], (1, "error", Slip.HITS_ADDED)),
        (["x < 2.5; 0.2"], (1, "error", Slip.MISS_LEFT_OUT)),
        (["x < 2.5; -4; ; 1/14"], (1, "error", Slip.ERROR_SUM)),
        (["x < 2.5; ; 7/6"], (1, "alpha", Slip.NO_LOGARITHM)),
        ([";;½ ln(7/3)", ";;ln(11/3)", ";;½ ln(9/2)"], (2, "alpha", Slip.OTHER_FORM)),
        (["x < 2.5; ; ; 0.1; ; ; ; ; ; 0.1"], (1, "weight", Slip.UNCHANGED)),
        (["x < 2.5; ; ; 0.0863"], (1, "weight", Slip.HALF_STEP)),
        (["x < 2.5; ; ; 3/70"], None),  # the hits shrink by β
        (["x < 2.5; ; ; 3/70; ; ; ; ; ; 7/30"], (1, "weight", Slip.DOUBLE_STEP)),
    ],
)
def test_other_slips_on_the_ten_points(columns, slip):
    assert slips(mark_columns("ten-line", *columns)) == ([slip] if slip else [])


def test_the_key_follows_the_students_tie_and_convention():
    key = mark_columns("ten-line", "x < 8.5; ; ln(7/3)", "").key
    assert key[Cell(2, "learner")] == "+1 where x ≤ 2.5"
    assert (key[Cell(2, "error")], key[Cell(2, "alpha")]) == ("3/14", f"{math.log(11 / 3):.4f}")


def test_samme_and_starting_weights():
    samme = made_up([range(1, 7)], range(6), tuple("abcdef"), multiclass="samme")
    assert not mark_columns(samme, "a if x < 1.5 else b; 2/3; ln 2.5; 1/12; 1/12; 5/24").cells(*FAULTS)
    weighted = made_up([[1, 2, 3]], [1, 0, 1], weights=np.array([3, 2, 1]))
    assert not mark_columns(weighted, "x < 1.5; 1/6; ½ ln 5; 3/10; 1/5; 1/2").cells(*FAULTS)
    assert slips(mark_columns(weighted, "x < 1.5; 1/3")) == [(1, "error", Slip.COUNTED)]


def test_nothing_follows_a_perfect_stump_or_beats_chance_on_xor():
    marking = mark_columns(made_up([[1, 2, 3, 4]], [0, 0, 1, 1]), "x > 2; 0; ∞", "stop; 0.5")
    assert marking.cells(*FAULTS) == [Cell(2, "error")]
    xor = made_up([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0])
    assert not mark_columns(xor, "none").cells(*FAULTS)
    assert not mark_columns(xor, "x1 > 0.5; ½; 0; ¼").cells(*FAULTS)


def test_lines_and_circles_are_named_by_two_points():
    corners = [[0, 2, 2, 0, 1], [0, 0, 2, 2, 3]]
    lines = made_up(corners, [1, 0, 1, 0, 0], learner="line")
    for text in ("1 3", "3→1", "line through 1 and 3", "+1 right of the line from 1 to 3"):
        wrong = text.startswith("+1")  # Point 2 alone lies to the right, and it is negative.
        assert bool(mark_columns(lines, f"{text}; 1/5; ln 2").cells(*FAULTS)) == wrong, text
    circles = made_up([[0, 1, 0, 3, 0], [0, 0, 1, 0, 3]], [1, 1, 1, 0, 0], learner="circle")
    assert not mark_columns(circles, "+ inside the circle around 1 through 2; 0").cells(*FAULTS)
    assert slips(mark_columns(circles, "+ outside 1 2")) == [(1, "learner", Slip.BACKWARDS)]
    assert slips(mark_columns(circles, "4 1")) == [(1, "learner", Slip.NOT_BEST)]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        *((name, {}) for name in ("five-points", "ten-line", "heart", "pool-five")),
        ("pool-five", {"pick": "furthest"}),
        ("ten-plane", {"learner": "line"}),
        ("ten-plane", {"learner": "circle"}),
        ("ten-plane", {"bootstrap": True}),
        ("ten-plane", {"learning_rate": 0.5}),
    ],
)
def test_the_shown_answers_are_the_runs_and_are_right_when_typed_back(name, changes):
    document = catalogue.built_in(name)
    document = document.with_settings(document.settings.changed(**changes))
    task = exercise(document)
    key = task.mark({}, 3).key
    assert len(task.mark(key, 3).cells(Verdict.RIGHT)) == len(key) == 3 * len(task.lines)
    alphas = [float(key[Cell(t, "alpha")].replace("−", "-")) for t in (1, 2, 3)]
    assert alphas == pytest.approx(document.train().model.alpha[:3, 0], abs=1e-4)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (made_up([range(61)], np.arange(61) % 2), "up to 60 points"),
        (made_up([range(3)], range(3), tuple("abc")), "choose SAMME"),
        (made_up([range(2)], range(2), algorithm="real"), "Real AdaBoost has no single α"),
        (made_up([range(2)], range(2), depth=2), "depth of 1"),
        (made_up([range(2)], [1, 1]), "two classes"),
    ],
)
def test_it_says_why_it_does_not_apply(document, reason):
    assert reason in obstacle(document)


FIVE = made_up([[1, 5, 3, 1, 5], [5, 5, 3, 1, 1]], [1, 1, 0, 1, 1])


def remark(marking, round, quantity):
    return marking.marks[Cell(round, quantity)].remark


def test_one_decimal_is_right_if_it_is_rounded():
    assert not mark_columns(FIVE, "x>6; 1/5; 0.7; 0.1; 0.1; 0.5; 0.1; 0.1").cells(*FAULTS)
    assert not mark_columns("pool-five", "x<6; ; ; 0.13; 0.12; 0.5; 0.1; .125").cells(*FAULTS)
    marking = mark_columns(FIVE, "x>6; 1/5; 0.7; 0.1; 0.3; 0.5; 0.1; 0.1")
    assert marking.cells(*FAULTS) == [Cell(1, "weight", 1)]
    assert slips(mark_columns(FIVE, "x>6; 1/5; 0.8")) == [(1, "alpha", Slip.ALPHA_SUM)]


def test_a_slip_that_one_decimal_hides_is_mentioned():
    weighted = made_up([range(5)], [1, 1, 0, 1, 1], weights=np.array([5, 5, 4, 5, 5]))
    marking = mark_columns(weighted, "always +; 0.2")  # It is 1/6.
    assert not slips(marking) and Slip.COUNTED.value in remark(marking, 1, "error")
    assert not remark(mark_columns(weighted, "always +; 0.17"), 1, "error")


def test_two_slips_that_give_the_same_number_are_both_named():
    marking = mark_columns(FIVE, "x>6; 1/5; ln 4; 0.2; 0.2; 0.8; 0.6; 0.6", "y<2; 0.4")
    assert remark(marking, 2, "error") == f"{Slip.NOT_NORMALISED.value} Or: {Slip.COUNTED.value}"


def test_a_cut_without_a_class_is_told_how_it_was_taken():
    marking = mark_columns(FIVE, "x>6", "2 > x", "+ if x > 4")
    assert "taken as −1 where x1 > 6, and +1 elsewhere" in remark(marking, 1, "learner")
    assert "taken as +1 where x1 < 2, and −1 elsewhere" in remark(marking, 2, "learner")
    assert not remark(marking, 3, "learner")
    assert slips(mark_columns(FIVE, "x>6", "sign(x-2)")) == [(2, "learner", Slip.BACKWARDS)]


@pytest.mark.parametrize(
    "typed",
    [TypedDraws(rows=(3, 3, 4, 4, 5, 5, 6, 7, 8, 8)), TypedDraws(numbers=(0.35, 0.55, 0.65, 0.85, 0.85) * 2)],
)
def test_with_typed_draws_the_learner_must_be_best_on_them(typed):
    document = catalogue.built_in("ten-line")
    document = document.with_settings(document.settings.changed(bootstrap=True))
    assert not slips(mark_columns(document, "+ if x < 2.5"))
    document = document.with_draws(1, 0, typed)
    assert slips(mark_columns(document, "+ if x < 2.5")) == [(1, "learner", Slip.NOT_BEST_DRAWN)]
    assert slips(mark_columns(document, "+ if x < 5.5")) == [(1, "learner", Slip.BACKWARDS)]
    assert not slips(mark_columns(document, "x > 5.5; 0.4"))
    assert not slips(mark_columns(document, "; 0.4"))


def test_the_methods_caption_names_resampling_with_lines():
    assert "resampling" in settings_summary(Settings(learner="line", bootstrap=True), 2)


def test_answers_follow_their_points():
    by_hand = edits.add(FIVE.dataset, np.array([[7.0, 8.0], [7.0, 8.0]]), 1)
    answers = {Cell(1, "weight", row): str(row) for row in range(7)} | {Cell(1, "leaf", 1): "side"}
    document = replace(FIVE, dataset=by_hand, answers=tuple(Answer(*each) for each in answers.items()))
    fewer = document.changed_to(document.with_rows(edits.erase(by_hand, np.array([0, 5]))))
    kept = {Cell(1, "weight", row): text for row, text in enumerate("12346")} | {Cell(1, "leaf", 1): "side"}
    assert by_cell(fewer.answers) == kept
    assert by_cell(fewer.with_rows(edits.move(fewer.dataset, 4, {0: 9.0})).answers) == kept
