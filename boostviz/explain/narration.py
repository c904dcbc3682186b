"""One plain sentence and its formulas for each round and phase, with the actual numbers put in."""

from dataclasses import dataclass

import numpy as np

from boostviz.document.view import MISTAKES, PHASES, SEARCH, VOTE
from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.family import Shapes
from boostviz.engine.resampling import MOST_ATTEMPTS
from boostviz.engine.rounding import SCORE_TIE
from boostviz.engine.run import Stop
from boostviz.explain import residual_narration
from boostviz.explain.alpha import tell_tried_alpha
from boostviz.explain.candidates import against_the_best
from boostviz.explain.draws import resamples, typed_draws
from boostviz.explain.exact import MOST_ROWS, exact_round
from boostviz.explain.formula import Formula, Over, Told, stacked
from boostviz.explain.frame import Frame
from boostviz.explain.images.question import told_in_words
from boostviz.explain.methods import voice_of
from boostviz.explain.pool import misses_text, ties
from boostviz.explain.wording import count_of, number, percent, rule

_ENDINGS = {
    Stop.PERFECT: "A perfect {noun} ends the run.",
    Stop.CHANCE: "No further {noun} beats chance, so the run ends.",
    Stop.ZERO_ERROR: "The vote now makes no mistake, so the run ends.",
    Stop.CANCELLED: "Training was cancelled here.",
}


@dataclass(frozen=True)
class Narration:
    title: str
    sentence: str
    formulas: tuple[Formula, ...] = ()


def narrate(frame: Frame) -> Narration:
    dataset, run, learner = frame.dataset, frame.run, frame.learner
    if not len(dataset.train):
        points = "points" if dataset.has_numbers else "points of two classes"
        return Narration("No points yet", f"Choose Edit above the plot, then click to place {points}.")
    if not dataset.trainable and dataset.has_numbers:
        return Narration("No weight so far", "Boosting needs a point whose starting weight is above 0.")
    if not dataset.trainable:
        return Narration("One class so far", "Boosting needs two classes. Add a point of another class.")
    if isinstance(frame.family, Shapes) and (objection := frame.family.objection(frame.document.categorical)):
        return Narration(f"No {frame.family.title} for this data", objection)
    if run is None:
        return Narration("Round 0", "There are no rounds to show yet.")
    title = f"Round {frame.round:,} of {frame.planned_rounds:,}"
    if frame.round == 0:
        return Narration(title, *_start(frame))
    if learner is None:
        name = frame.class_name(frame.booster)
        last = count_of(int(run.model.lengths[frame.booster]), "round")
        return Narration(title, f"The booster for {name} stopped after {last}. Others go on.")
    if frame.has_residuals:
        return _narrate_residuals(frame, learner, title)
    if frame.untried:
        return Narration(f"{title}: your α", *tell_tried_alpha(frame))
    if frame.view.phases:
        return Narration(f"{title}: {PHASES[frame.phase]}", *_phase(frame, learner))
    remark = _remark(frame, learner)
    if ending(frame):  # A negative α needs its explanation even then.
        remark = f"{remark} {ending(frame)}" if learner.alpha < 0 else ending(frame)
    sentence = _followed_by(f"{_misses(frame, learner)}.", remark)
    return Narration(title, sentence, (_error(frame, learner), *voice_of(frame).vote().formulas))


def _narrate_residuals(frame: Frame, learner: Learner, title: str) -> Narration:
    if frame.view.phases:
        told = residual_narration.tell_phase(frame, learner, ending(frame))
        return Narration(f"{title}: {residual_narration.PHASES[frame.phase]}", *told)
    told = residual_narration.tell_round(frame, learner, _subject(frame, learner), ending(frame))
    return Narration(title, *told)


def narrate_turn(frame: Frame, trial: Learner | None) -> Narration:
    """As `narrate`, but a cut that the user is trying, or has chosen, is set against the best."""
    usual = narrate(frame)
    if trial:
        error = ("ε = missed weight = ", number(trial.error, 4))
        formulas = residual_narration.rating(frame, trial) if frame.has_residuals else (error,)
        return Narration(usual.title, f"Your cut {against_the_best(frame, trial)}", formulas)
    if frame.untried:
        return usual
    if frame.chosen_by_user and frame.learner and (not frame.view.phases or frame.phase == SEARCH):
        sentence = against_the_best(frame, frame.learner)
        return Narration(usual.title, f"Your {_own_noun(frame)} {sentence}", usual.formulas)
    return usual


def ending(frame: Frame) -> str:
    """Why the run ended, if it ended early and this is its last round."""
    if not frame.run or frame.round < frame.run.rounds or frame.run.stopped is None:
        return ""
    if frame.has_residuals and (own := residual_narration.ending(frame, frame.run.stopped)):
        return own
    if frame.run.stopped == Stop.CHANCE and resamples(frame):
        return f"In {MOST_ATTEMPTS} tries, no draw gave a {frame.noun} that beats chance, so the run ends."
    if frame.run.stopped == Stop.CHANCE and frame.method.reverses:
        return f"Every {frame.noun} now has ε = ½, so the run ends."
    if frame.run.stopped == Stop.PERFECT and frame.learner and frame.learner.alpha < 0:
        return "Turned around it is perfect, which ends the run."
    if frame.run.stopped == Stop.CHANCE and frame.round == 0:
        return f"No {frame.noun} beats chance, so the run ends."
    return _ENDINGS.get(frame.run.stopped, "").format(noun=frame.noun)


def _followed_by(sentence: str, other: str) -> str:
    return f"{sentence} {other}" if other else sentence


def _start(frame: Frame) -> Told:
    assert frame.run
    if frame.has_residuals:
        return residual_narration.tell_start(frame, ending(frame))
    formula: Formula
    if frame.document.start_rows.weights is None:
        sentence = (
            f"Every {frame.thing} starts with the same weight. Press Play to add the first {frame.noun}."
        )
        formula = "w = ", Over("1", "n"), " = ", Over("1", f"{len(frame.run.train.labels):,}")
    elif frame.document.settings.balance:
        sentence = f"Each class starts with the same total weight. Press Play to add the first {frame.noun}."
        formula = "w = ", Over("starting weight", "their sum")
    else:
        sentence = f"Each {frame.thing} starts with its own weight. Press Play to add the first {frame.noun}."
        formula = "w = ", Over("starting weight", "their sum")
    return Told(sentence if frame.run.rounds else ending(frame), (formula,))


def _phase(frame: Frame, learner: Learner) -> Told:
    if frame.phase == SEARCH:
        return _search(frame, learner)
    if frame.phase == MISTAKES:
        share = percent(learner.error)
        sentence = f"{_misses(frame, learner)}, with {share} of the weight."
        return Told(sentence, (_error(frame, learner),))
    if frame.phase == VOTE:
        told = voice_of(frame).vote()
        if learner.feature is None and learner.alpha > 0:
            return Told(_why_a_constant_helps(frame), told.formulas)
        return told
    sentence, formulas = voice_of(frame).reweight()
    return Told(_followed_by(sentence, ending(frame)), formulas)


def _remark(frame: Frame, learner: Learner) -> str:
    """What a newcomer would stumble over in this round."""
    if learner.alpha < 0:
        return "That is worse than chance, so α is negative and turns it around."
    if learner.feature is None and not resamples(frame):  # Telling of the draws leaves no room for it.
        return _why_a_constant_helps(frame)
    if frame.boosters > 1:
        going = int(np.count_nonzero(frame.model.lengths >= frame.round))
        if going == frame.boosters and told_in_words(frame, learner):  # That names the class, and is long.
            return ""
        if going == frame.boosters:
            return f"Each of the {going} classes has its own {frame.noun} this round."
        return f"Boosters still at work: {going} of {frame.boosters}."
    if len(frame.dataset.classes) == 2 and len(frame.dataset.train) <= MOST_ROWS:
        tied = np.count_nonzero(np.abs(frame.scores()) <= SCORE_TIE)
        if tied:
            return (
                f"The vote ties on {count_of(int(tied), frame.thing)}; a tie counts as {frame.class_name(0)}."
            )
    return ""


def _why_a_constant_helps(frame: Frame) -> str:
    if frame.method.joint:
        return "It lifts that class's score alike everywhere. The classes that it misses gain weight."
    shift = f"It shifts every score alike, so the other {frame.noun}s' sum is cut at a new level."
    if frame.method.has_z and frame.missed.any():
        return f"{shift} The class that it misses gains weight."
    return shift


def _missed(frame: Frame) -> str:
    if frame.dataset.is_pool and frame.learner and frame.learner.feature is not None:
        return misses_text(frame, frame.learner.feature)
    return count_of(int(frame.missed.sum()), frame.thing)


def _own_noun(frame: Frame) -> str:
    """In a tree's place, the user chooses a stump."""
    return "stump" if frame.family.is_grown else frame.noun


def _misses(frame: Frame, learner: Learner) -> str:
    subject = _subject(frame, learner)
    if resamples(frame) and not frame.chosen_by_user:
        every = count_of(len(frame.dataset.train), frame.thing)
        return f"{subject}, fitted to {_draws(frame)}, misses {int(frame.missed.sum()):,} of all {every}"
    if not frame.chosen_by_user and (told := told_in_words(frame, learner)):
        return f"{told} This {frame.noun} alone misses {_missed(frame)}"
    return f"{subject} alone misses {_missed(frame)}"


def _draws(frame: Frame) -> str:
    return "your draws" if typed_draws(frame) else f"{frame.thing}s drawn by weight"


def _subject(frame: Frame, learner: Learner) -> str:
    if len(learner.forks) > 1:
        return f"This {frame.noun} of {len(learner.leaves)} leaves"
    return (
        f"Your {_own_noun(frame)} “{rule(frame, learner)}”"
        if frame.chosen_by_user
        else f"“{rule(frame, learner)}”"
    )


def _error(frame: Frame, learner: Learner) -> Formula:
    exact = exact_round(frame)
    fraction = (stacked(exact.error), " = ") if exact and exact.error.denominator > 1 else ()
    return ("ε = missed weight = ", *fraction, number(learner.error, 4))


def _pool_search(frame: Frame, learner: Learner) -> Told:
    if frame.method.reverses:
        merit = "the weighted error furthest from ½"
        formula: Formula = ("greatest |½ − ε|,  ε = Σ w over the missed points",)
    else:
        goal, formula = voice_of(frame).goal()
        merit = f"the least {goal}"
    if (tied := ties(frame)) > 1:
        return Told(
            f"{tied} classifiers tie for {merit}. “{rule(frame, learner)}” is listed first.", (formula,)
        )
    return Told(f"Of all classifiers, “{rule(frame, learner)}” has {merit}.", (formula,))


def _search(frame: Frame, learner: Learner) -> Told:
    if frame.chosen_by_user:
        return Told(f"You chose “{rule(frame, learner)}”.", (_error(frame, learner),))
    if resamples(frame):
        sentence = f"The search sees only {_draws(frame)}, and finds “{rule(frame, learner)}”."
        return Told(f"{sentence} Its ε comes from all {frame.thing}s.", (_error(frame, learner),))
    if frame.family.is_pool:
        return _pool_search(frame, learner)
    goal, formula = voice_of(frame).goal()
    if frame.family.is_grown:
        return Told(f"From the top down, each fork takes the cut with the least {goal}.", (formula,))
    candidates = f"{frame.noun}s" if frame.family.has_pairs else "cuts"
    return Told(f"Of all candidate {candidates}, “{rule(frame, learner)}” has the least {goal}.", (formula,))
