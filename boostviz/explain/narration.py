"""One plain sentence and its formulas for each round and phase, with the actual numbers put in."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from boostviz.document.view import MISTAKES, PHASES, SEARCH, VOTE
from boostviz.engine.layout import SCORE_TIE
from boostviz.engine.model import Learner
from boostviz.engine.run import Stop
from boostviz.explain.exact import MOST_ROWS, exact_round
from boostviz.explain.frame import Frame
from boostviz.explain.search import against_the_best
from boostviz.explain.wording import count_of, number, percent, rule, signed


@dataclass(frozen=True)
class Over:
    """A stacked fraction."""

    top: str
    bottom: str


Formula = tuple[str | Over, ...]


@dataclass(frozen=True)
class Narration:
    title: str
    sentence: str
    formulas: tuple[Formula, ...] = ()


def formula_text(formula: Formula) -> str:
    def grouped(text: str) -> str:
        return f"({text})" if " " in text else text

    text = ""
    for part in formula:
        if isinstance(part, Over):
            ratio = f"{grouped(part.top)}/{grouped(part.bottom)}"
            part = f"({ratio})" if text.endswith("ln ") else ratio
        text += part
    return text


def _stacked(value: Fraction) -> str | Over:
    return str(value) if value.denominator == 1 else Over(str(value.numerator), str(value.denominator))


def narrate(frame: Frame) -> Narration:
    dataset, run, learner = frame.dataset, frame.run, frame.learner
    if not len(dataset.train):
        return Narration(
            "No points yet", "Choose Add or Brush above the plot, then click to place points of two classes."
        )
    if not dataset.trainable:
        return Narration("One class so far", "Boosting needs two classes. Add a point of another class.")
    if run is None:
        return Narration("Round 0", "There are no rounds to show yet.")
    title = f"Round {frame.round:,} of {run.rounds:,}"
    if frame.round == 0:
        count = len(run.train.labels)
        start = (
            f"Every {_thing(frame)} starts with the same weight. Press Play to add the first {frame.noun}."
        )
        formula = ("w = ", Over("1", "n"), " = ", Over("1", f"{count:,}"))
        return Narration(title, start if run.rounds else ending(frame), (formula,))
    if learner is None:
        last = count_of(int(run.model.lengths[frame.booster]), "round")
        return Narration(
            title, f"The booster for {frame.class_name(frame.booster)} stopped after {last}. Others go on."
        )
    if not frame.view.phases:
        sentence = f"{_subject(frame, learner)} misses {count_of(int(frame.missed.sum()), _thing(frame))}."
        sentence = f"{sentence} {ending(frame) or _remark(frame, learner)}".strip()
        return Narration(title, sentence, (_error(frame, learner), _vote(frame, learner)))
    title = f"{title}: {PHASES[frame.phase]}"
    if frame.phase == SEARCH:
        return Narration(title, *_search(frame, learner))
    if frame.phase == MISTAKES:
        missed = count_of(int(frame.missed.sum()), _thing(frame))
        sentence = f"{_subject(frame, learner)} misses {missed}, with {percent(learner.error)} of the weight."
        return Narration(title, sentence, (_error(frame, learner),))
    if frame.phase == VOTE:
        return Narration(title, _vote_sentence(frame, learner), (_vote(frame, learner),))
    sentence, formulas = _reweight(frame, learner)
    return Narration(title, f"{sentence} {ending(frame)}".strip(), formulas)


def narrate_turn(frame: Frame, trial: Learner | None) -> Narration:
    """As `narrate`, but a cut that the user is trying, or has chosen, is set against the best."""
    usual = narrate(frame)
    if trial:
        formula = ("ε = missed weight = ", number(trial.error, 4))
        return Narration(usual.title, f"Your cut {against_the_best(frame, trial)}", (formula,))
    if frame.chosen_by_user and frame.learner and (not frame.view.phases or frame.phase == SEARCH):
        return Narration(usual.title, f"Your stump {against_the_best(frame, frame.learner)}", usual.formulas)
    return usual


def ending(frame: Frame) -> str:
    """Why the run ended, if it ended early and this is its last round."""
    if not frame.run or frame.round < frame.run.rounds or frame.run.stopped is None:
        return ""
    return {
        Stop.ROUNDS: "",
        Stop.PERFECT: f"A perfect {frame.noun} ends the run.",
        Stop.CHANCE: f"No {'further ' * (frame.round > 0)}{frame.noun} beats chance, so the run ends.",
        Stop.ZERO_ERROR: "The vote now makes no mistake, so the run ends.",
        Stop.CANCELLED: "Training was cancelled here.",
    }[frame.run.stopped]


def _remark(frame: Frame, learner: Learner) -> str:
    """What a newcomer would stumble over in this round."""
    if learner.alpha < 0:
        return "That is worse than chance, so α is negative and turns it around."
    if frame.boosters > 1:
        return f"Each of the {frame.boosters} classes has its own {frame.noun} this round."
    if len(frame.dataset.classes) == 2 and len(frame.dataset.train) <= MOST_ROWS:
        tied = np.count_nonzero(np.abs(frame.scores()) <= SCORE_TIE)
        if tied:
            things = count_of(int(tied), _thing(frame))
            return f"The vote ties on {things}; a tie counts as {frame.class_name(0)}."
    if learner.feature is None and frame.document.settings.depth == 1:
        return "No cut does better than that under these weights."
    return ""


def _thing(frame: Frame) -> str:
    return "image" if frame.dataset.image_shape else "point"


def _subject(frame: Frame, learner: Learner) -> str:
    if len(learner.forks) > 1:
        return f"This tree of {len(learner.leaves)} leaves"
    return f"{'Your stump ' * frame.chosen_by_user}“{rule(frame, learner)}”"


def _error(frame: Frame, learner: Learner) -> Formula:
    exact = exact_round(frame)
    fraction = (_stacked(exact.error), " = ") if exact and exact.error.denominator > 1 else ()
    return ("ε = missed weight = ", *fraction, number(learner.error, 4))


def _search(frame: Frame, learner: Learner) -> tuple[str, tuple[Formula, ...]]:
    settings = frame.document.settings
    if frame.chosen_by_user:
        return f"You chose “{rule(frame, learner)}”.", (_error(frame, learner),)
    if settings.split_by == "error":
        goal, formula = "weighted error", ("least ε = Σ w over the missed points",)
    elif settings.algorithm == "logit":
        goal, formula = "weighted squared error on the responses z", ("least Σ w (z − f(x))²",)
    elif settings.algorithm == "gentle":
        goal, formula = "weighted squared error", ("least Σ w (y − f(x))²",)
    else:
        goal, formula = "weighted Gini impurity", ("least Σ W (1 − Σ p²) over both sides",)
    if settings.depth > 1:
        return f"From the top down, each fork takes the cut with the least {goal}.", (formula,)
    return f"Of all candidate cuts, “{rule(frame, learner)}” has the least {goal}.", (formula,)


def _vote_sentence(frame: Frame, learner: Learner) -> str:
    algorithm = frame.document.settings.algorithm
    if algorithm == "real":
        return "Each leaf adds half the log-odds of the weight in it to the score."
    if algorithm == "gentle":
        return "Each leaf adds the weighted mean of its labels to the score."
    if algorithm == "logit":
        return "Each leaf adds half the weighted mean of its responses z: one Newton step."
    if learner.alpha < 0:
        return f"This {frame.noun} is worse than chance, so its vote counts against what it says."
    return f"The {frame.noun} joins the vote. The smaller its error, the more it counts."


def _vote(frame: Frame, learner: Learner) -> Formula:
    settings = frame.document.settings
    rate = f"{settings.learning_rate:g} · " * (settings.learning_rate != 1)
    if not settings.discrete:
        values = learner.tree.value[learner.leaves]
        span = f"{signed(values.min())} {'or' if len(values) == 2 else 'to'} {signed(values.max())}"
        fitted: dict[str, Formula] = {
            "real": ("½ ln ", Over("W₊ + s", "W₋ + s")),
            "gentle": (Over("W₊ − W₋", "W₊ + W₋"),),
            "logit": ("½ ", Over("Σ w z", "Σ w")),
        }
        return (
            f"f = {rate}",
            *fitted[settings.algorithm],
            f" = {span if len(values) > 1 else signed(values[0])}",
        )
    alpha = number(frame.scale * learner.alpha, 4)
    if learner.error in (0, 1):
        return (f"α would be infinite; it is held at {alpha}",)
    exact = exact_round(frame)
    odds = (
        _stacked((1 - exact.error) / exact.error)
        if exact
        else Over(number(1 - learner.error), number(learner.error))
    )
    if frame.samme:
        opening, closing = (f"{rate}(", ")") if rate else ("", "")
        others = len(frame.dataset.classes) - 1
        return (f"α = {opening}ln ", Over("1 − ε", "ε"), f" + ln {others}{closing}", f" = {alpha}")
    log = rate + ("½ ln " if frame.view.half_alpha else "ln ")
    return (f"α = {log}", Over("1 − ε", "ε"), f" = {log}", odds, f" = {alpha}")


def _reweight(frame: Frame, learner: Learner) -> tuple[str, tuple[Formula, ...]]:
    settings, things = frame.document.settings, f"{_thing(frame)}s"
    if settings.algorithm == "logit":
        formulas: tuple[Formula, ...] = (
            ("w = p (1 − p),  p = ", Over("1", "1 + exp(−2F)")),
            ("z = ", Over("y", "p(y)"), ", held within ±4"),
        )
        return f"The {things} whose probability p is nearest ½ now weigh most.", formulas
    z = number(learner.z, 4)
    if not settings.discrete:
        update = ("w ← ", Over("w · exp(−y f(x))", "Z"), f",  Z = {z}")
        return f"Weight moves to the {things} that this {frame.noun} got wrong.", (update,)
    if learner.error in (0, 1):
        return f"All {things} fare alike, so their weights stay as they are.", ()
    if frame.samme:
        update = ("w ← ", Over("w · exp(α) if missed", "Z"), f",  Z = {z}")
        factors = math.exp(learner.alpha) / learner.z, 1 / learner.z
    else:
        exponent = "−α y h(x)" if frame.view.half_alpha else "−½ α y h(x)"
        update = ("w ← ", Over(f"w · exp({exponent})", "Z"), f",  Z = {z}")
        factors = math.exp(learner.alpha) / learner.z, math.exp(-learner.alpha) / learner.z
    shown: list[str | Over] = [number(factor) for factor in factors]
    if exact := exact_round(frame):
        rows = (int(np.argmax(frame.missed)), int(np.argmin(frame.missed)))
        shown = [_stacked(exact.after[row] / exact.before[row]) for row in rows]
    share = percent(min(learner.error * factors[0], 1))
    sentence = f"The missed {things} are scaled until they hold {share} of the weight."
    return sentence, (update, ("missed × ", shown[0], ",  others × ", shown[1]))
