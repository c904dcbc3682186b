"""The rounds of the methods that fit residuals, phase by phase."""

from weakref import WeakKeyDictionary

import numpy as np

from boostviz.document.view import MISTAKES, SEARCH, VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.engine.run import Run, Stop
from boostviz.engine.training import best_leaves
from boostviz.explain import fit
from boostviz.explain.formula import Formula, Told
from boostviz.explain.frame import Frame
from boostviz.explain.methods import voice_for
from boostviz.explain.methods.gradient import GradientVoice, start
from boostviz.explain.wording import rule

PHASES = ("search", "leaves", "add", "new residuals")
_best: WeakKeyDictionary[Run, tuple[tuple[int, int], np.ndarray]] = WeakKeyDictionary()


def _voice(frame: Frame, learner: Learner) -> GradientVoice:
    voice = voice_for(frame, learner)
    assert isinstance(voice, GradientVoice)
    return voice


def ending(frame: Frame, stopped: Stop) -> str | None:
    """None where the reason is told as for any method."""
    if stopped == Stop.CHANCE:
        return (
            f"{'The next' if frame.round else 'The first'} {frame.noun} would add nothing, so the run ends."
        )
    if stopped in (Stop.PERFECT, Stop.ZERO_ERROR) and frame.dataset.has_numbers:
        return "Every label is now met, so the run ends."
    return None


def tell_start(frame: Frame, ended: str) -> Told:
    sentence, formulas = start(frame)
    invitation = f"Press Play to fit the first {frame.noun} to the residuals r."
    return Told(f"{sentence} {ended or invitation}", formulas)


def tell_round(frame: Frame, learner: Learner, subject: str, ended: str) -> Told:
    voice = _voice(frame, learner)
    sentence = f"{subject} is added. {ended}" if ended else f"{subject} takes {voice.progress()}."
    return Told(sentence, (("fitted to ", *voice.residual()), voice.measure()))


def tell_phase(frame: Frame, learner: Learner, ended: str) -> Told:
    voice = _voice(frame, learner)
    if frame.phase == SEARCH:
        if frame.chosen_by_user:
            return Told(f"You chose “{rule(frame, learner)}”.", voice.rating())
        return voice.search()
    if frame.phase == MISTAKES:
        return voice.leaves()
    if frame.phase == VOTE:
        return voice.vote()
    sentence, formulas = voice.reweight()
    return Told(ended or sentence, formulas)  # At the end there is no next learner to speak of.


def _best_leaves(frame: Frame) -> np.ndarray:
    """Each row's leaf in the learner that boosting itself picks in this round."""
    assert frame.run
    if frame.learner and not frame.chosen_by_user:
        return fit.before(frame).leaf_of_row(frame.learner)
    key = frame.round, frame.booster
    if frame.run not in _best or _best[frame.run][0] != key:
        _best[frame.run] = key, best_leaves(frame.run, *key)
    return _best[frame.run][1]


def rating(frame: Frame, learner: Learner) -> tuple[Formula, ...]:
    return _voice(frame, learner).rating()


def against_the_best(frame: Frame, learner: Learner) -> str:
    voice = _voice(frame, learner)
    own, best = voice.merit(fit.before(frame).leaf_of_row(learner)), voice.merit(_best_leaves(frame))
    return f"“{rule(frame, learner)}” has {own}. The search's {frame.noun} has {best}."
