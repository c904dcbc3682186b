"""Which of several settings is better on the same folds, and which one to take."""

import math
from typing import NamedTuple

import numpy as np

from boostviz.engine.settings import Settings
from boostviz.engine.validation import noise
from boostviz.explain.amounts import rounded_to
from boostviz.explain.curves import LETTERS
from boostviz.explain.frame import Frame
from boostviz.explain.validation import FOLDS, suggested_round
from boostviz.explain.wording import count_of, error_name, percent

_LEAST_DOUBT = 0.001  # of an error; folds that agree exactly are no reason for more digits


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
    def settings(self) -> Settings:
        return self.frame.document.settings

    @property
    def complexity(self) -> tuple[int, int, int]:
        return self.frame.family.depth, self.round, self.settings.rounds


def verdict(frames: list[Frame], in_use: Settings) -> Verdict | None:
    """On the round on screen, or on each setting's best round if that tells another story.

    `in_use` are the Points tab's settings, which there is no point in offering.
    """
    if not all(frame.folds.result and frame.voted for frame in frames):
        return None
    shown = _results(frames, [frame.voted for frame in frames])
    best = _results(frames, [suggested_round(frame) or frame.voted for frame in frames])
    at_best = {each.letter for each in _unbeaten(shown)} != {each.letter for each in _unbeaten(best)}
    results = best if at_best else shown
    when = f"each one's best, {_rounds_text(results)}" if at_best else _rounds_text(results)
    text = f"{_answer(results)} On {FOLDS} folds, {error_name(frames[0])} at {when}: {_evidence(results)}"
    chosen = _choice(results)
    if at_best and (stopped := chosen.settings.changed(rounds=chosen.round)) != in_use:
        return Verdict(text, f"Use {chosen.letter} with {count_of(chosen.round, 'round')}", stopped)
    others = [each for each in _ranked(results) if each.settings != in_use]
    if chosen.settings != in_use or not others:
        return Verdict(text, f"Use {chosen.letter} on the Points tab", chosen.settings)
    text += f" The Points tab has {chosen.letter} already."
    return Verdict(text, f"Use {others[0].letter} anyway", others[0].settings)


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


def _answer(results: list[_Result]) -> str:
    unbeaten = _unbeaten(results)
    chosen = _choice(results)
    if len(unbeaten) == 1:
        return f"{chosen.letter} is {'better' if len(results) == 2 else 'best'}."
    if any(each.complexity > chosen.complexity for each in unbeaten):
        return f"No clear winner, so take the simpler {chosen.letter}."
    return "No clear winner."


def _evidence(results: list[_Result]) -> str:
    """The leader against the rival that matters: a simpler one that is as good, or else the closest."""
    leader, *close = _unbeaten(results)
    chosen = _choice(results)
    rival = chosen if chosen is not leader else (close or _ranked(results)[1:])[0]
    lead = rival.error - leader.error
    margin = noise(rival.fold_errors, leader.fold_errors)
    doubt = max(margin, _LEAST_DOUBT * rival.error) or 1
    if leader.frame.dataset.has_numbers:
        errors = (f"{each.letter} {rounded_to(each.error, doubt)}" for each in results)
        amount = f"{rounded_to(lead, doubt)} ± {rounded_to(margin, doubt)}"
    else:
        errors = (f"{each.letter} {percent(each.error)}" for each in results)
        amount = f"{rounded_to(100 * lead, 100 * doubt)} ± {rounded_to(100 * margin, 100 * doubt)} points"
    if math.isclose(rival.error, leader.error):
        return f"{', '.join(errors)}. {leader.letter} and {rival.letter} are level."
    size = "within" if close else "more than"
    return f"{', '.join(errors)}. {leader.letter} leads {rival.letter} by {amount}, {size} the noise."
