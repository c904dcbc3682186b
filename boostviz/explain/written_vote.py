"""The vote so far as a formula, H(x) = sign(0.42 h₁(x) + …), with each learner spelled out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from boostviz.engine.learners.learner import ROOT
from boostviz.explain.frame import Frame
from boostviz.explain.methods import voice_for
from boostviz.explain.methods.voice import Voice
from boostviz.explain.notation import Branch, Notation
from boostviz.explain.pool import misses_text
from boostviz.explain.wording import count_of, fork_text, in_decimals, rule
from boostviz.task import Task


class WrittenVote(NamedTuple):
    sums: list[str]  # H(x), then each class's score if it has its own booster
    learners: list[str]
    remarks: list[str]


@dataclass(frozen=True)
class _Writer:
    frame: Frame
    notation: Notation

    def owner(self, booster: int) -> str | None:
        return self.notation.words(self.frame.class_name(booster)) if self.frame.boosters > 1 else None

    def name(self, voice: Voice, round: int, booster: int) -> str:
        return self.notation.function(voice.letter, round, self.owner(booster))

    def term(self, voice: Voice, name: str) -> str:
        """With its sign before it."""
        counted, weight = voice.counted(name), voice.weight()
        if weight is None:
            return f"+ {counted}"
        return f"{'−' if weight < 0 else '+'} {in_decimals(abs(weight))}{self.notation.times}{counted}"

    def branches(self, voice: Voice, node: int = ROOT, conditions: tuple[str, ...] = ()) -> Iterator[Branch]:
        learner = voice.learner
        question = learner.question(node)
        if question is None:
            yield Branch(voice.says(node, self.notation), conditions)
            return
        no, yes = learner.sides(node)
        if question.is_constant:
            yield from self.branches(voice, yes, conditions)
            return
        sides = [(yes, True), (no, False)]
        if len(learner.forks) == 1 and learner.vote(no) > learner.vote(yes):
            sides.reverse()  # A stump starts with +1, as in the table of rounds.
        for side, answer in sides:
            yield from self.branches(voice, side, (*conditions, fork_text(self.frame, learner, node, answer)))

    def definition(self, voice: Voice, name: str) -> str:
        if self.frame.dataset.is_pool and (classifier := voice.learner.feature) is not None:
            told = f"“{rule(self.frame, voice.learner)}”, which misses {misses_text(self.frame, classifier)}"
            return self.notation.equation(name, self.notation.words(told))
        branches = list(self.branches(voice))
        if len(branches) == 1:
            return self.notation.equation(name, branches[0].value)
        return self.notation.definition(name, branches)

    def start(self, booster: int) -> str:
        value = self.notation.number(self.frame.unit.text(self.frame.model.start[booster]))
        return self.notation.equation(self.notation.start(self.owner(booster)), value)

    def booster(self, booster: int, most: int | None, task: Task) -> tuple[str, list[str]]:
        """Its sum and its learners. Of more than `most`, the first ones and the newest stand for all."""
        last = min(self.frame.voted, int(self.frame.model.lengths[booster]))
        rounds: Sequence[int] = (
            range(1, last + 1) if most is None or last <= most else [*range(1, most), last]
        )
        terms: list[str] = []
        learners: list[str] = []
        for round in rounds:
            task.check()
            learner = self.frame.model.learner(round, booster)
            assert learner
            voice = voice_for(self.frame, learner)
            name = self.name(voice, round, booster)
            if round > len(terms) + 1:
                terms.append(f"+ {self.notation.dots}")
            terms.append(self.term(voice, name))
            learners.append(self.definition(voice, name))
        if self.frame.has_residuals:
            terms.insert(0, self.notation.start(self.owner(booster)))
        return " ".join(terms).removeprefix("+ ") or "0", learners


def _meaning(frame: Frame) -> str:
    if frame.dataset.has_numbers:
        return f"F(x) is the predicted “{frame.dataset.label}”."
    if frame.dataset.is_pool:
        return "H is right on a point where those that miss it have less α than the rest. A tie is wrong."
    if frame.method.joint:
        return "A bracket is 1 if it holds, else 0. The k with the largest sum wins; in a tie, the first."
    if frame.boosters > 1:
        return "Each F scores its class against the rest. The largest wins; in a tie, the first."
    return f"A sum above 0 means “{frame.class_name(1)}”, any other “{frame.class_name(0)}”."


def written_vote(
    frame: Frame, notation: Notation, most_nodes: int | None = None, task: Task | None = None
) -> WrittenVote:
    """`most_nodes` bounds the work: rounds are left out first, then all classes but the one on show."""
    writer = _Writer(frame, notation)
    boosters: Sequence[int] = range(frame.boosters)
    most = None
    if most_nodes is not None:
        learners = most_nodes // frame.family.nodes
        if learners < 2 * frame.boosters:
            boosters = [frame.booster]
        most = max(learners // len(boosters), 2)
    parts = {booster: writer.booster(booster, most, task or Task()) for booster in boosters}
    if frame.dataset.has_numbers:
        decision = parts[0][0]
        scores = []
    elif frame.boosters > 1:
        decision = f"{notation.argmax} {notation.function('F', owner='k')}"
        scores = [
            notation.equation(notation.function("F", owner=writer.owner(booster)), total)
            for booster, (total, _) in parts.items()
        ]
    else:
        decision = f"{notation.argmax if frame.method.joint else notation.sign}({parts[0][0]})"
        scores = []
    definitions = [line for _, lines in parts.values() for line in lines]
    left_out = int(frame.model.lengths.clip(max=frame.voted).sum()) - len(definitions)
    remarks = [_meaning(frame)]
    if left_out:
        remarks.append(f"Left out here: {count_of(left_out, frame.noun)}. The export has them all.")
    sums = [
        notation.equation(notation.function("F" if frame.dataset.has_numbers else "H"), decision),
        *scores,
    ]
    starts = [writer.start(booster) for booster in boosters if frame.has_residuals]
    return WrittenVote(sums, starts + definitions, [notation.remark(each) for each in remarks])


def vote_text(
    frame: Frame, notation: Notation, most_nodes: int | None = None, task: Task | None = None
) -> str:
    vote = written_vote(frame, notation, most_nodes, task)
    return notation.line_end.join([*notation.preamble, *vote.sums, *vote.learners, *vote.remarks]) + "\n"
