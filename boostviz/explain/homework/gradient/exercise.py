"""The table of a gradient boosting exercise, and one pass of marking through it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from boostviz.datasets.label_kinds import label_text
from boostviz.document.answers import PREDICTION, RESIDUAL, Cell
from boostviz.engine.losses import Huber, Logistic, quantile
from boostviz.engine.methods.gradient import Gradient
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.homework.exercise import Exercise, Line, Mark, Marking, Verdict, fewest_slips
from boostviz.explain.homework.following import Followed, follow
from boostviz.explain.homework.gradient.cuts import Cuts
from boostviz.explain.homework.gradient.remarks import Convention
from boostviz.explain.homework.gradient.steps import (
    LEAF,
    START,
    TOTAL,
    GradientStep,
    LeafStep,
    PredictionStep,
    ResidualStep,
    StartStep,
    TotalStep,
)
from boostviz.explain.homework.gradient.sums import NOISE, Sums, Working
from boostviz.explain.homework.rounding import Written
from boostviz.explain.wording import in_decimals

CUT = "cut"


def shown(value: float) -> str:
    decimals = in_decimals(abs(value))
    # A whole number claims to be exact, so one that is only rounded to it keeps its zeros.
    if not float(decimals).is_integer() or abs(float(decimals) - abs(value)) < NOISE:
        decimals = decimals.rstrip("0").removesuffix(".")
    return f"−{decimals}" if value < 0 and float(decimals) else decimals


def residual_rule(method: Gradient) -> str:
    objective = method.objective
    if isinstance(objective, Logistic):
        return "y − p, where y is 1 or 0 and p = 1/(1 + exp(−F))"
    if method.classes:
        return "y·exp(−y·F), where y is +1 or −1"
    if isinstance(objective, Huber):
        return "y − F, clipped to ±δ, where δ is the least |y − F| that 90% of the points do not exceed"
    return "y − F" if objective.is_curved else "the sign of y − F, with +1 for 0"


def _residual_hint(frame: Frame, method: Gradient, row: int) -> str:
    """With the point's number, which cannot be read off the plot."""
    hint = f"Going into this round: {residual_rule(method)}."
    return hint if method.classes else f"{hint} Here y = {label_text(frame.dataset.train.labels[row])}."


def _total_title(method: Gradient) -> str:
    return "Sum of losses" if method.classes else "Sum of squares"


@dataclass(frozen=True, eq=False)
class _Course:
    """The conventions that change the numbers themselves, and so must hold in every round alike."""

    sums: Sums
    start: float
    conventions: tuple[Convention, ...] = ()


def _courses(frame: Frame, method: Gradient) -> list[_Course]:
    """The usual one first."""
    rows = frame.document.start_rows
    sums = Sums(method, method.signed(rows.labels, 0), rows.weights_or_ones)
    best = method.objective.best_constant(method.targets(rows.labels, 0), sums.weights)
    starts = {Convention.FROM_BEST: best, Convention.FROM_ZERO: 0.0}
    if not method.objective.is_curved:
        starts[Convention.FROM_LOWER_MEDIAN] = quantile(sums.y, 0.5, sums.weights)
    if method.has_l2 and not method.classes:
        starts[Convention.FROM_HALF] = 0.5
    usual = 0.0 if method.starts_at_zero else best
    courses = [_Course(sums, usual)]
    courses += [_Course(sums, start, (name,)) for name, start in starts.items() if abs(start - usual) > NOISE]
    if not method.objective.is_curved:
        courses += [
            _Course(sums.with_midpoint_medians(), each.start, (*each.conventions, Convention.MIDPOINT_MEDIAN))
            for each in courses
        ]
    if sums.takes_signs:
        courses += [
            _Course(
                replace(each.sums, sign_of_zero=0), each.start, (*each.conventions, Convention.SIGN_OF_ZERO)
            )
            for each in courses
        ]
    return sorted(courses, key=lambda course: len(course.conventions))


class GradientExercise(Exercise):
    def __init__(self, frame: Frame, method: Gradient) -> None:
        assert frame.run
        self.rounds = frame.run.rounds
        self.cuts = Cuts(frame)
        self._courses = _courses(frame, method)
        dataset = frame.dataset
        names = list(enumerate(map(dataset.row_name, range(len(dataset.train)))))
        rate = f", before or after the learning rate of {method.rate:g}" if method.rate < 1 else ""
        total = f"the {method.objective.title}" if method.classes else "(y − F)²"
        self.lines = (
            Line("Start F₀", "The prediction for every point before the first round.", START, is_once=True),
            *(
                Line(f"Residual {name}", _residual_hint(frame, method, row), RESIDUAL, row)
                for row, name in names
            ),
            Line("Cut", self.cuts.hint, CUT),
            *(
                Line(f"Leaf {side}", f"The stump's value {side} the cut{rate}.", LEAF, place)
                for place, side in enumerate(("below", "above"))
            ),
            *(
                Line(
                    f"Prediction {name}",
                    f"F at point {name} after this round. Optional.",
                    PREDICTION,
                    row,
                    is_after=True,
                )
                for row, name in names
            ),
            Line(_total_title(method), f"The sum of {total} over the points, after this round.", TOTAL),
        )

    def drafts(self, answers: Mapping[Cell, str], rounds: int) -> Iterator[Marking]:
        """By the course that explains the most, and of those by the one nearest to the usual."""
        passes = (_Marker(self, answers, course).drafts(rounds) for course in self._courses)
        return fewest_slips(passes, lambda marking: marking.slips > 0)


class _Marker:
    """One pass through the table, by one course's conventions."""

    def __init__(self, exercise: GradientExercise, answers: Mapping[Cell, str], course: _Course) -> None:
        self._exercise = exercise
        self._answers = answers
        self._sums = course.sums
        self._workings = [course.sums.beginning(course.start)]
        # Each in the form that the student last wrote it in.
        self._steps: dict[str, GradientStep] = {
            kind.quantity: kind(course.sums)
            for kind in (StartStep, ResidualStep, LeafStep, PredictionStep, TotalStep)
        }
        self.marking = Marking()
        self._note(*course.conventions)

    def _note(self, *conventions: Convention) -> None:
        self.marking.conventions |= {each: each.value for each in conventions}

    @property
    def _exact(self) -> Working:
        return next(each for each in self._workings if each.exact)

    def drafts(self, count: int) -> Iterator[Marking]:
        self._begin()
        last_typed = max((cell.round for cell in self._answers), default=0)
        for round in range(1, count + 1):
            if round > last_typed:  # Only the key is left to work out.
                self._workings = [self._exact]
            for quantity in (RESIDUAL, CUT, LEAF, PREDICTION, TOTAL):
                yield self.marking
                with np.errstate(all="ignore"):  # A student's number may be huge.
                    if quantity == CUT:
                        self._choose(Cell(round, CUT))
                    else:
                        self._take(quantity, round)
        yield self.marking

    @np.errstate(all="ignore")
    def _begin(self) -> None:
        self._take(START, 1)
        self._workings = [
            self._sums.looking_at(replace(each, earlier_scores=each.scores), self._sums.support(each.scores))
            for each in self._workings
        ]

    def _choose(self, cell: Cell) -> None:
        cuts = self._exercise.cuts
        usual = cuts.best(self._sums, self._exact, cell.round)
        self.marking.key[cell] = cuts.text(usual)
        try:
            readings = cuts.read(self._answers[cell]) if cell in self._answers else []
        except InputError as error:
            self.marking.marks[cell] = Mark(Verdict.UNREADABLE, str(error))
            readings = []
        if not readings:
            self._workings = cuts.unnamed(self._sums, self._workings, usual)
            return
        taken = cuts.named(self._sums, self._workings, readings, usual)
        self._workings = taken.workings
        self.marking.marks[cell] = taken.mark
        if taken.is_other_tie:
            self._note(Convention.TIE)
            self.marking.other_ties.append(cell)

    def _take(self, quantity: str, round: int) -> None:
        cells = [line.cell(round) for line in self._exercise.lines if line.quantity == quantity]
        written = Written([self.marking.number_in(cell, self._answers) for cell in cells])
        step, followed = self._in_its_form(self._steps[quantity], written)
        self._steps[quantity] = step
        self._note(*step.form)
        self._workings = followed.workings
        self.marking.marks |= {cells[place]: mark for place, mark in followed.marks.items()}
        self.marking.key |= zip(cells, map(shown, step.values(self._exact).tolist()), strict=True)

    def _in_its_form(self, last: GradientStep, written: Written) -> tuple[GradientStep, Followed[Working]]:
        """The form in which the cells are right, or else have a known slip, or else are most nearly right."""
        tried = []
        for form in dict.fromkeys([last.form, (), *last.forms()]):
            step = replace(last, form=form)
            followed = follow(step, self._workings, written)
            slips = [mark.slip for mark in followed.marks.values() if mark.slip]
            if not slips:
                return step, followed
            is_unknown = step.other_slip in slips
            tried.append(((is_unknown, len(slips) if is_unknown else 0), step, followed))
        _, step, followed = min(tried, key=lambda each: each[0])
        return step, followed
