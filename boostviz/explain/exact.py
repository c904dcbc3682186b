"""Discrete AdaBoost's weights and errors as exact fractions, for checking work done by hand."""

from dataclasses import dataclass
from fractions import Fraction
from weakref import WeakKeyDictionary

from boostviz.engine import weights
from boostviz.engine.run import Run
from boostviz.explain.frame import Frame

MOST_ROWS = 60
_LARGEST_DENOMINATOR = 99_999


@dataclass(frozen=True)
class ExactRound:
    before: list[Fraction]
    error: Fraction
    after: list[Fraction]


_known: WeakKeyDictionary[Run, dict[int, list[ExactRound]]] = WeakKeyDictionary()


def _exact_rounds(run: Run, booster: int) -> list[ExactRound]:
    """The rounds from the first, for as long as their fractions stay readable."""
    model, rows = run.model, run.train
    if len(rows.labels) > MOST_ROWS or not model.settings.discrete or model.settings.learning_rate != 1:
        return []
    # After reweighting the missed rows hold ½ of the weight, or (K − 1)/K under SAMME.
    missed_share = Fraction(model.classes - 1, model.classes) if model.samme else Fraction(1, 2)
    targets = weights.targets(model, rows.labels, booster)
    current = [Fraction(1, len(targets))] * len(targets)
    rounds: list[ExactRound] = []
    while (learner := model.learner(len(rounds) + 1, booster)) and len(rounds) < 200:
        missed = (learner.tree.vote[model.leaves(learner.tree, rows.columns)] != targets).tolist()
        error = sum((w for w, miss in zip(current, missed, strict=True) if miss), Fraction(0))
        after = current
        if 0 < error < 1:
            factor = {True: missed_share / error, False: (1 - missed_share) / (1 - error)}
            after = [w * factor[miss] for w, miss in zip(current, missed, strict=True)]
        if max(w.denominator for w in (error, *after)) > _LARGEST_DENOMINATOR:
            break
        rounds.append(ExactRound(current, error, after))
        current = after
    return rounds


def exact_round(frame: Frame, round: int | None = None) -> ExactRound | None:
    if frame.run is None:
        return None
    by_booster = _known.setdefault(frame.run, {})
    if frame.booster not in by_booster:
        by_booster[frame.booster] = _exact_rounds(frame.run, frame.booster)
    rounds, round = by_booster[frame.booster], frame.round if round is None else round
    return rounds[round - 1] if 1 <= round <= len(rounds) else None
