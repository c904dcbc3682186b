"""The marks in words."""

from typing import NamedTuple

from boostviz.document.answers import Cell
from boostviz.explain.homework.exercise import Line, Marking, Verdict
from boostviz.explain.wording import count_of


class Report(NamedTuple):
    headline: str
    remark: str
    is_alarm: bool = False


def _headline(marking: Marking) -> str:
    slips = len(marking.cells(Verdict.WRONG))
    right = len(marking.cells(Verdict.RIGHT, Verdict.FOLLOWS))
    if not marking.marks:
        return "Type your answers"
    if right < len(marking.marks):
        counts = f"{right} of {count_of(len(marking.marks), 'answer')} right"
        return f"{counts}, {count_of(slips, 'slip')}" if slips else counts
    return "Your answer is right" if right == 1 else f"All {right} answers are right"


def report(marking: Marking, lines: tuple[Line, ...], at: Cell) -> Report:
    """About the cell that the student is at if that is marked, else about the first wrong one."""
    by_place = {(line.quantity, line.row): line for line in lines}
    faults = marking.cells(Verdict.WRONG, Verdict.UNREADABLE)
    if at in marking.cells(Verdict.FOLLOWS):
        return Report(_headline(marking), "This is right, going on from your earlier slip.")
    if at in faults or at in marking.cells(Verdict.SAME_SLIP):
        faults = [at]
    if not faults:
        return Report(_headline(marking), by_place[at.quantity, at.row].hint)
    cell = faults[0]
    title = by_place[cell.quantity, cell.row].title
    return Report(_headline(marking), f"Round {cell.round}, {title}: {marking.marks[cell].remark}", True)
