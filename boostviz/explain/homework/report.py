"""The marks in words."""

from collections.abc import Mapping
from typing import NamedTuple

from boostviz.document.answers import Cell
from boostviz.explain.homework.exercise import FIRST_ROUNDS, Line, Marking, Verdict
from boostviz.explain.wording import count_of


class Report(NamedTuple):
    headline: str
    remark: str
    is_alarm: bool = False


def _headline(marking: Marking) -> str:
    slips = marking.slips
    right = sum(mark.is_right for mark in marking.marks.values())
    if not marking.marks:
        return "Type your answers"
    if right < len(marking.marks):
        counts = f"{right} of {count_of(len(marking.marks), 'answer')} right"
        return f"{counts}, {count_of(slips, 'slip')}" if slips else counts
    return "Your answer is right" if right == 1 else f"All {right} answers are right"


def report(marking: Marking, lines: tuple[Line, ...], at: Cell, typed: Cell | None) -> Report:
    """About the cell just typed or else the one that the student is at, and about the first wrong one."""
    by_place = {(line.quantity, line.row): line for line in lines}

    def name(cell: Cell) -> str:
        return f"Round {cell.round}, {by_place[cell.quantity, cell.row].title}"

    faults = marking.cells(Verdict.WRONG, Verdict.UNREADABLE)
    remarked = [cell for cell, mark in marking.marks.items() if mark.remark]
    if at in marking.cells(Verdict.FOLLOWS) and typed not in remarked and at not in remarked:
        return Report(_headline(marking), "This is right, going on from your earlier slip.")
    hint = by_place[at.quantity, at.row].hint
    last = max((cell.round for cell in marking.marks), default=0)
    if not faults and at.round > last >= FIRST_ROUNDS:
        hint = f"If your exercise ends with round {last}, you are done. If not, go on in round {last + 1}."
    cell = next((each for each in (typed, at, *faults) if each and each in remarked), None)
    if cell is None:
        return Report(_headline(marking), hint)
    remarks = [f"{name(cell)}: {marking.marks[cell].remark}"]
    if not faults:
        remarks.append(hint)
    elif cell != faults[0]:
        remarks.append(f"The first to put right is {name(faults[0])}.")
    return Report(_headline(marking), "\n".join(remarks), not marking.marks[cell].is_right)


def tie_note(marking: Marking, answers: Mapping[Cell, str]) -> str:
    """Why the solution differs from answers that are right. Empty if no tie went another way."""
    if not marking.other_ties:
        return ""
    cell = marking.other_ties[0]
    return (
        f"In round {cell.round} a tie went the other way. Your “{answers[cell]}” is just as good, "
        "but from there on this solution can differ from yours."
    )
