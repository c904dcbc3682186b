"""What the table of “Check my work” asks of a kind of exercise: its lines, and marks for what is typed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from boostviz.document.answers import Cell
from boostviz.errors import InputError
from boostviz.explain.homework.expression import Number, read_number

FIRST_ROUNDS = 3  # on show for any exercise, so that their number tells nothing


@dataclass(frozen=True)
class Line:
    """One line of the table, which has a cell for each round."""

    title: str
    hint: str  # what to type
    quantity: str
    row: int | None = None
    is_once: bool = False  # only the first round has it
    is_after: bool = False  # its number is the one after the round, of a quantity that has one before it too

    def is_in(self, round: int) -> bool:
        return round == 1 or not self.is_once

    def cell(self, round: int) -> Cell:
        return Cell(round, self.quantity, self.row)


class Verdict(Enum):
    RIGHT = auto()
    UP_TO_SCALE = auto()  # a weight that is right but for being normalised
    FOLLOWS = auto()  # right, given an earlier slip
    WRONG = auto()
    SAME_SLIP = auto()  # wrong along with the cell that is marked
    UNREADABLE = auto()


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    remark: str = ""
    slip: Enum | None = None

    @property
    def is_right(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.UP_TO_SCALE, Verdict.FOLLOWS)


@dataclass
class Marking:
    marks: dict[Cell, Mark] = field(default_factory=dict)  # in the order of the work; a blank cell has none
    key: dict[Cell, str] = field(default_factory=dict)  # the answers, by the student's conventions
    conventions: dict[Enum, str] = field(default_factory=dict)  # those that were seen, each with a sentence
    other_ties: list[Cell] = field(default_factory=list)  # where the student took another tied learner

    def cells(self, *verdicts: Verdict) -> list[Cell]:
        return [cell for cell, mark in self.marks.items() if mark.verdict in verdicts]

    @property
    def slips(self) -> int:
        return len(self.cells(Verdict.WRONG))

    def number_in(self, cell: Cell, answers: Mapping[Cell, str]) -> Number | None:
        """None for a blank, and for what is unreadable, which gets its mark here."""
        if cell not in answers:
            return None
        try:
            return read_number(answers[cell])
        except InputError as error:
            self.marks[cell] = Mark(Verdict.UNREADABLE, str(error))
            return None


def fewest_slips(passes: Iterator[Iterator[Marking]], doubts: Callable[[Marking], bool]) -> Iterator[Marking]:
    """The drafts of several passes through the table, ending on the first of those with the fewest slips.

    A further pass is begun only while the best leaves `doubts`, and is given up once it cannot do better.
    """
    for best in next(passes):
        yield best
    while doubts(best) and (drafts := next(passes, None)):
        for rival in drafts:
            yield best
            if rival.slips >= best.slips:
                break
        else:
            best = rival
    yield best


class Exercise(ABC):
    lines: tuple[Line, ...]
    rounds: int  # that the whole answer has; the table must not give this away

    @abstractmethod
    def drafts(self, answers: Mapping[Cell, str], rounds: int) -> Iterator[Marking]:
        """The marks so far, after each short piece of the work. Only the last are to be shown."""

    def mark(self, answers: Mapping[Cell, str], rounds: int) -> Marking:
        """The first `rounds` rounds, which may be more than the answer has."""
        *_, last = self.drafts(answers, rounds)
        return last
