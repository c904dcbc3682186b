"""AdaBoost by hand: each round's learner, ε, α and the weights after it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from boostviz import limits
from boostviz.document.answers import WEIGHT, Cell
from boostviz.engine.methods.discrete import Discrete
from boostviz.engine.run import Stop
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.homework.choosing import Choosing, ChoosingByDraws, Chosen
from boostviz.explain.homework.conventions import Convention, Course, vote_forms
from boostviz.explain.homework.exercise import Exercise, Line, Mark, Marking, Verdict, fewest_slips
from boostviz.explain.homework.following import follow, with_rounded
from boostviz.explain.homework.learners import learners_of
from boostviz.explain.homework.rounding import Written
from boostviz.explain.homework.slips import Slip
from boostviz.explain.homework.steps import (
    ALPHA,
    ERROR,
    AdaBoostStep,
    AlphaStep,
    ErrorStep,
    WeightStep,
    Working,
)
from boostviz.explain.homework.typed_learner import plain
from boostviz.explain.wording import in_decimals

LEARNER = "learner"
_STOP = "stop"
_STOP_WORDS = (_STOP, "none", "done", "end")
_LARGEST_DENOMINATOR = 2000
_UNSCALED = (
    "Right only up to scaling: these weights are not normalised. Divide them, or the next ε, by their sum."
)
_OVER = Mark(Verdict.WRONG, "Boosting is over by this round, so it has no numbers.")


def _up_to_scale(mark: Mark) -> Mark:
    verdict = Verdict.UP_TO_SCALE if mark.verdict is Verdict.RIGHT else mark.verdict
    return Mark(verdict, f"{_UNSCALED} {mark.remark}".strip())


def _shown(value: float, as_fraction: bool) -> str:
    if np.isinf(value):
        return "∞" if value > 0 else "−∞"
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    if as_fraction and abs(fraction - value) < 1e-13:
        return str(fraction)
    return ("−" if value < 0 else "") + in_decimals(abs(value))


class AdaBoostExercise(Exercise):
    def __init__(self, frame: Frame, method: Discrete) -> None:
        assert frame.run
        self.frame = frame
        self.method = method
        self.learners = learners_of(frame)
        self.rounds = frame.run.rounds
        dataset = frame.dataset
        names = map(dataset.row_name, range(len(dataset.train)))
        self.lines = (
            Line(frame.noun.capitalize(), self.learners.hint, LEARNER),
            Line("Error ε", "The weighted error, as a fraction or a decimal.", ERROR),
            Line("Vote α", "A number, or an expression such as ½ ln(9/2).", ALPHA),
            *(
                Line(
                    f"Weight {name}",
                    f"The weight of point {name} after this round.",
                    WEIGHT,
                    row,
                    is_after=True,
                )
                for row, name in enumerate(names)
            ),
        )

    def drafts(self, answers: Mapping[Cell, str], rounds: int) -> Iterator[Marking]:
        """By the course that explains the most, and of those by the one nearest to the usual."""
        usual_half = self.method.has_half
        courses = [Course(form, over_n) for over_n in (False, True) for form in vote_forms(usual_half)]
        courses.sort(key=lambda course: len(course.conventions(usual_half)))
        passes = (_Marker(self, answers, course).drafts(rounds) for course in courses)
        return fewest_slips(passes, _doubts_the_course)


def _doubts_the_course(marking: Marking) -> bool:
    return any(cell.quantity in (ERROR, ALPHA) for cell in marking.cells(Verdict.WRONG))


class _Marker:
    """One pass through the table, by one course's conventions."""

    def __init__(self, exercise: AdaBoostExercise, answers: Mapping[Cell, str], course: Course) -> None:
        self._exercise = exercise
        self._answers = answers
        self._steps = [kind(exercise.method, course) for kind in (ErrorStep, AlphaStep, WeightStep)]
        self._over = False
        self.marking = Marking()
        for convention in course.conventions(exercise.method.has_half):
            self._note(convention)
        given = exercise.frame.document.start_rows.weights_or_ones
        shares = given / given.sum()
        start = Working(shares, shares, np.zeros(len(given), bool))
        unscaled = replace(start, weights=given, earlier=given, normalised=False)
        self._workings = [*with_rounded(self._steps[-1], [start]), unscaled]

    def _note(self, convention: Convention) -> None:
        self.marking.conventions[convention] = convention.value

    @property
    def _exact(self) -> Working:
        return next(each for each in self._workings if each.exact)

    def drafts(self, count: int) -> Iterator[Marking]:
        last_typed = max((cell.round for cell in self._answers), default=0)
        for round in range(1, count + 1):
            if round > last_typed:  # Only the key is left to work out.
                self._workings = [self._exact]
            self._choose(Cell(round, LEARNER))
            for step in self._steps:
                self._take(step, round)
                yield self.marking
            self._over = self._over or bool(np.isinf(self._exact.alpha)) or self._exact.error == 0
            self._workings = [replace(each, error=0.0, alpha=0.0) for each in self._workings]

    def _choosing(self, round: int) -> Choosing:
        frame = self._exercise.frame
        learners = self._exercise.learners
        if not frame.document.settings.bootstrap:
            return Choosing(learners, self._workings, None)
        if typed := frame.document.draws.get((round, 0)):
            return ChoosingByDraws(learners, self._workings, typed)
        drawn = frame.model.learner(round)
        return Choosing(learners, self._workings, learners.of(drawn) if drawn else None)

    def _choose(self, cell: Cell) -> None:
        exercise = self._exercise
        frame = exercise.frame
        assert frame.run
        choosing = self._choosing(cell.round)
        answer = None if self._over else choosing.answer
        may_stop = answer is None or (
            cell.round > exercise.rounds and frame.run.stopped is not Stop.CANCELLED
        )
        self.marking.key[cell] = answer.text if answer else _STOP
        chosen: Chosen | None = None
        text = self._answers.get(cell)
        if text and plain(text) in _STOP_WORDS:
            too_early = Mark(Verdict.WRONG, Slip.TOO_EARLY.value, Slip.TOO_EARLY)
            self.marking.marks[cell] = Mark(Verdict.RIGHT) if may_stop else too_early
        elif text and self._over:
            self.marking.marks[cell] = _OVER
        elif text:
            try:
                limits.enforce(len(text), limits.ANSWER_LETTERS, "letters")
                chosen = choosing.named(exercise.learners.read(text))
            except InputError as error:
                self.marking.marks[cell] = Mark(Verdict.UNREADABLE, str(error))
        if chosen is None and answer is None:
            self._over = True
            return
        chosen = chosen or choosing.unnamed()
        self._workings = chosen.workings
        if chosen.mark:
            self.marking.marks[cell] = chosen.mark
        if chosen.convention:
            self._note(chosen.convention)
        if chosen.convention is Convention.TIE:
            self.marking.other_ties.append(cell)

    def _take(self, step: AdaBoostStep, round: int) -> None:
        cells = [line.cell(round) for line in self._exercise.lines if line.quantity == step.quantity]
        numbers = [self.marking.number_in(cell, self._answers) for cell in cells]
        if self._over:
            typed = [cell for cell, number in zip(cells, numbers, strict=True) if number]
            self.marking.marks |= dict.fromkeys(typed, replace(_OVER, verdict=Verdict.SAME_SLIP))
            self.marking.marks |= dict.fromkeys(typed[:1], _OVER)
            return
        with np.errstate(all="ignore"):  # A student's ε may be 0, or negative.
            followed = follow(step, self._workings, Written(numbers))
        self._workings = followed.workings
        is_unscaled = step.quantity == WEIGHT and not followed.is_usual
        for place, mark in followed.marks.items():
            self.marking.marks[cells[place]] = _up_to_scale(mark) if is_unscaled else mark
        if not followed.is_usual:
            self._note(Convention.UNNORMALISED)
        for cell, value in zip(cells, step.values(self._exact).tolist(), strict=True):
            self.marking.key[cell] = _shown(value, as_fraction=step.quantity != ALPHA)
