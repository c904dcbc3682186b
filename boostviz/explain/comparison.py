"""Which of several settings is better on the same folds, and which one to take."""

from typing import NamedTuple

import numpy as np

from boostviz.engine.settings import Settings
from boostviz.engine.validation import noise
from boostviz.explain.curves import LETTERS
from boostviz.explain.frame import Frame
from boostviz.explain.validation import FOLDS, suggested_round
from boostviz.explain.wording import count_of, error_name, error_text


class Verdict(NamedTuple):
    text: str
    offer: str  # the words on the button
    settings: Settings  # what it adopts


class _Result(NamedTuple):
    """Of one setting at one round."""

    letter: str
    frame: Frame
    round: int
    error: float
    fold_errors: np.ndarray

    @property
    def complexity(self) -> tuple[int, int, int]:
        return self.frame.family.depth, self.round, self.frame.document.settings.rounds


def verdict(frames: list[Frame]) -> Verdict | None:
    """On the round on screen, and on each setting's best round if that tells another story."""
    if not all(frame.folds.result and frame.voted for frame in frames):
        return None
    shown = _results(frames, [frame.voted for frame in frames])
    best = _results(frames, [suggested_round(frame) or frame.voted for frame in frames])
    errors = ", ".join(f"{each.letter} {error_text(each.frame, each.error)}" for each in shown)
    text = f"{FOLDS} folds, {error_name(frames[0])} at {_rounds_text(shown)}: {errors}. {_judgement(shown)}"
    if {each.letter for each in _unbeaten(shown)} == {each.letter for each in _unbeaten(best)}:
        chosen = _choice(shown)
        return Verdict(text, f"Use {chosen.letter} on the Points tab", chosen.frame.document.settings)
    chosen = _choice(best)
    return Verdict(
        f"{text} But with each at its best, {_rounds_text(best)}: {_judgement(best)}",
        f"Use {chosen.letter} with {count_of(chosen.round, 'round')}",
        chosen.frame.document.settings.changed(rounds=chosen.round),
    )


def _results(frames: list[Frame], rounds: list[int]) -> list[_Result]:
    results = []
    for letter, frame, round in zip(LETTERS, frames, rounds, strict=False):
        validation = frame.folds.result
        assert validation
        error = float(validation.error[round - 1])
        results.append(_Result(letter, frame, round, error, validation.fold_errors[:, round - 1]))
    return results


def _ranked(results: list[_Result]) -> list[_Result]:
    return sorted(results, key=lambda each: each.error)


def _unbeaten(results: list[_Result]) -> list[_Result]:
    """The leader, and then those within the noise of it."""
    ranked = _ranked(results)
    leader = ranked[0]
    return [
        each for each in ranked if each.error - leader.error <= noise(each.fold_errors, leader.fold_errors)
    ]


def _choice(results: list[_Result]) -> _Result:
    return min(_unbeaten(results), key=lambda each: each.complexity)


def _rounds_text(results: list[_Result]) -> str:
    if len({each.round for each in results}) == 1:
        return f"round {results[0].round:,}"
    return "rounds " + ", ".join(f"{each.round:,} ({each.letter})" for each in results)


def _judgement(results: list[_Result]) -> str:
    """The leader against the rival that matters: a simpler one that is as good, or else the closest."""
    leader, *close = _unbeaten(results)
    chosen = _choice(results)
    if chosen is not leader:
        return f"{_lead_text(leader, chosen)}, within the noise, and {chosen.letter} is simpler."
    if close:
        return f"{_lead_text(leader, close[0])}, within the noise."
    return f"{_lead_text(leader, _ranked(results)[1])}, more than the noise."


def _lead_text(leader: _Result, rival: _Result) -> str:
    frame = leader.frame
    lead = rival.error - leader.error
    margin = noise(rival.fold_errors, leader.fold_errors)
    if frame.dataset.has_numbers:
        amount = f"{error_text(frame, lead)} ± {error_text(frame, margin)}"
    else:
        amount = f"{100 * lead:.1f} ± {100 * margin:.1f} points"
    return f"{leader.letter} leads {rival.letter} by {amount}"
