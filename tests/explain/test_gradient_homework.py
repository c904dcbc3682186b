"""Marks for the slips and conventions that are planted in a student's gradient boosting."""

import os
from functools import cache

import numpy as np
import pytest

from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.document.answers import Cell
from boostviz.document.catalogue import built_in
from boostviz.document.document import Document
from boostviz.engine.settings import Settings
from boostviz.explain.homework.exercise import Verdict
from boostviz.explain.homework.expression import read_number
from boostviz.explain.homework.gradient.remarks import Convention, Slip
from tests.explain.gradient_student import Student, random_points
from tests.explain.test_homework import exercise, slips

SEEDS = range(int(os.environ.get("BOOSTVIZ_EXERCISES", 1)))
METHODS = [
    ("squared", None),
    ("absolute", None),
    ("huber", None),
    ("logistic", None),
    ("squared", 1),
    ("logistic", 1),
]
ROUNDINGS = [(None, False), (1, False), (2, False), (2, True), (3, True), (1, True)]
BLANKS = [(), ("prediction",), ("start", "residual", "cut", "prediction")]


def document_of(columns, y, loss, l2, weights=None, categories=None, **settings):
    classes = ("0", "1") if loss in ("logistic", "exponential") else ()
    rows = Samples.of(np.array(columns), np.array(y), weights=weights, as_numbers=not classes)
    features = (Feature("x"), Feature("kind", categories))[: len(columns)]
    rule = {"algorithm": "gradient"} if l2 is None else {"algorithm": "newton", "l2": l2}
    settings = Settings(rounds=3, loss=loss, learning_rate=0.5, **rule, **settings)
    return Document(Dataset("Made up", features, "y", classes, rows), settings)


@cache
def seeded(seed, loss, l2):
    y = random_points(seed, loss == "logistic")
    return y, exercise(document_of([range(1, len(y) + 1)], y, loss, l2))


def marked(seed, student, blank=()):
    y, task = seeded(seed, student.loss, student.l2)
    answers = {Cell(*place): text for place, text in student.solve(y).items() if place[1] not in blank}
    marking = task.mark(answers, 3)
    assert marking.marks.keys() == answers.keys()
    return marking


def is_all_right(marking):
    return marking.cells(Verdict.RIGHT) == list(marking.marks)


@pytest.mark.parametrize(("loss", "l2"), METHODS)
def test_right_answers_are_right_whatever_is_left_blank(loss, l2):
    """The blanks take turns, so that each meets every method and rounding."""
    for seed in SEEDS:
        for turn, (places, carries) in enumerate(ROUNDINGS, seed + METHODS.index((loss, l2))):
            # Carrying a single decimal is followed only once it has been seen.
            blanks = BLANKS[:2] if (places, carries) == (1, True) else BLANKS
            blank = blanks[turn % len(blanks)]
            marking = marked(seed, Student(loss, l2=l2, places=places, carries=carries), blank)
            assert is_all_right(marking), (seed, places, carries, blank, slips(marking))
            assert marking.conventions.keys() <= {Convention.TIE}, (seed, places, carries, blank)


@pytest.mark.parametrize(("seed", "l2"), [(9, None), (19, 1)])
def test_unwritten_predictions_may_be_carried_to_one_decimal(seed, l2):
    assert is_all_right(marked(seed, Student("logistic", l2=l2, places=1, carries=True), ("prediction",)))


@pytest.mark.parametrize(
    ("loss", "l2", "habits", "seen"),
    [
        ("squared", None, ("zero",), {Convention.FROM_ZERO}),
        ("squared", None, ("after rate", "mean"), {Convention.AFTER_RATE, Convention.MEAN}),
        ("squared", 1, ("gradients",), {Convention.GRADIENTS}),
        ("absolute", None, ("midpoint", "after rate"), {Convention.MIDPOINT_MEDIAN, Convention.AFTER_RATE}),
        ("huber", None, ("midpoint",), {Convention.MIDPOINT_MEDIAN}),
        ("absolute", None, ("differences",), {Convention.DIFFERENCES}),
        ("absolute", None, ("sign 0",), {Convention.SIGN_OF_ZERO}),
        ("absolute", None, ("last tie",), {Convention.TIE}),
        ("logistic", None, ("zero", "probabilities"), {Convention.FROM_ZERO, Convention.PROBABILITIES}),
    ],
)
def test_a_convention_is_named_and_followed(loss, l2, habits, seen):
    named = set()
    for seed in range(max(len(SEEDS), 4)):  # Not every exercise has a tie, or a leaf of an even size.
        marking = marked(seed, Student(loss, l2=l2, places=3, carries=True, habits=habits))
        assert is_all_right(marking), (seed, slips(marking))
        named |= marking.conventions.keys()
        if seen <= named and seed >= SEEDS[-1]:
            break
    assert seen <= named <= seen | {Convention.TIE}


@pytest.mark.parametrize(
    ("loss", "l2", "planted", "blank", "quantity", "slip"),
    [
        ("squared", None, "F − y", (), "residual", Slip.SIGN),
        ("logistic", None, "stale", (), "residual", Slip.STALE),
        ("squared", None, "fits y", (), "residual", Slip.FITS_Y),
        ("squared", None, "poor cut", (), "cut", Slip.NOT_BEST),
        ("squared", None, "sum", (), "leaf", Slip.SUM_FOR_MEAN),
        ("absolute", None, "mean", (), "leaf", Slip.MEAN_FOR_MEDIAN),
        ("logistic", None, "mean", (), "leaf", Slip.NO_CURVATURE),
        ("huber", None, "exchanged", (), "leaf", Slip.EXCHANGED),
        ("logistic", 1, "no λ", (), "leaf", Slip.NO_LAMBDA),
        ("squared", None, "no rate", (), "prediction", Slip.NO_RATE),
        ("squared", None, "no rate", ("prediction",), "total", Slip.NO_RATE),
    ],
)
def test_a_slip_is_marked_once_and_the_work_goes_on_from_it(loss, l2, planted, blank, quantity, slip):
    for seed in SEEDS:
        marking = marked(seed, Student(loss, l2=l2, places=3, carries=True, slip=planted), blank)
        assert slips(marking) == [(2, quantity, slip)], seed
        assert marking.cells(Verdict.FOLLOWS)


def test_rounded_scores_that_were_never_written_down_are_followed():
    rounding = {"places": 3, "carries": True}
    assert is_all_right(marked(5, Student("logistic", habits=("zero", "probabilities"), **rounding)))
    marking = marked(2, Student(slip="no rate", **rounding), ("prediction",))
    assert slips(marking) == [(2, "total", Slip.NO_RATE)]


def li_hang(*quantities):
    printed = {
        ("cut", None): "6.5 3.5 6.5 4.5 6.5 2.5",
        ("leaf", 0): "6.24 -0.52 0.15 -0.16 0.07 -0.15",
        ("leaf", 1): "8.91 0.22 -0.22 0.11 -0.11 0.04",
        ("total", None): "1.93 0.79 0.47 0.30 0.23 0.17",
    }
    return {
        Cell(t, *place): text
        for place, line in printed.items()
        for t, text in enumerate(line.split(), 1)
        if place[0] in quantities
    }


def test_the_books_rounded_numbers_are_right_and_others_are_not():
    task = exercise(built_in("ten-numbers"))
    for answers in (li_hang("cut", "leaf", "total"), li_hang("leaf"), li_hang("total")):
        marking = task.mark(answers, 6)
        assert is_all_right(marking) and not marking.conventions
    assert slips(task.mark({Cell(2, "total"): "0.76"}, 3)) == [(2, "total", Slip.TOTAL_SUM)]
    assert slips(task.mark({Cell(2, "cut"): "x ≤ 6"}, 3)) == [(2, "cut", Slip.STALE)]
    assert slips(task.mark({Cell(2, "leaf", 0): "0.51"}, 3)) == [(2, "leaf", Slip.SIGN)]
    assert task.mark({Cell(1, "start"): "7.307"}, 3).conventions.keys() == {Convention.FROM_BEST}


@pytest.mark.parametrize(
    ("text", "method"), list(zip(["x", "0", "inf", "-1e300", "1/0", "1e150"], METHODS, strict=True))
)
def test_nonsense_in_any_cell_is_marked(text, method):
    _, task = seeded(0, *method)
    for line in {line.quantity: line for line in task.lines}.values():
        marking = task.mark({line.cell(1): text, Cell(2, "cut"): "3.5"}, 2)
        assert len(marking.marks) == 2


@pytest.mark.parametrize(("loss", "l2"), [*METHODS, ("exponential", None)])
@pytest.mark.parametrize("thresholds", ["midpoints", "steps:3"])
def test_the_key_is_the_run_and_is_marked_right(loss, l2, thresholds):
    """With weights, a missing value and categories."""
    for seed in SEEDS:
        random = np.random.RandomState(seed)
        y = random_points(seed, loss in ("logistic", "exponential"))
        columns = [[np.nan, *random.randint(0, 9, len(y) - 1)], random.randint(0, 3, len(y))]
        weights = random.randint(1, 4, len(y))
        document = document_of(columns, y, loss, l2, weights, ("a", "b", "c"), thresholds=thresholds)
        task = exercise(document)
        run = document.train()
        key = task.mark({}, run.rounds).key
        predicted = [read_number(key[Cell(run.rounds, "prediction", row)]).value for row in range(len(y))]
        assert predicted == pytest.approx(run.train.scores(run.rounds)[0], abs=1e-4), seed
        assert is_all_right(task.mark(key, run.rounds)), seed


def test_a_key_that_rounds_to_a_whole_number_is_marked_right():
    task = exercise(document_of([[1, 2]], [7, 9.00004], "squared", None))
    key = task.mark({}, 1).key
    assert key[Cell(1, "start")] == "8.0000"
    assert is_all_right(task.mark(key, 1))
