"""Weights and errors as exact fractions, for checking work done by hand."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from weakref import WeakKeyDictionary

from boostviz.datasets.dataset import Samples
from boostviz.engine.learners.learner import Learner
from boostviz.engine.run import Run
from boostviz.explain.frame import Frame

MOST_ROWS = 60
_LARGEST_DENOMINATOR = 99_999


@dataclass(frozen=True)
class ExactRound:
    before: list[Fraction]
    error: Fraction
    factors: tuple[Fraction, Fraction]  # of the missed rows, and of the others
    after: list[Fraction]


_known: WeakKeyDictionary[Run, dict[int, list[ExactRound]]] = WeakKeyDictionary()


def exact_start(rows: Samples) -> list[Fraction] | None:
    """The starting weights, if they are readable fractions."""
    if len(rows) > MOST_ROWS:
        return None
    given = rows.weights_or_ones.tolist()
    fractions = [Fraction(weight).limit_denominator(_LARGEST_DENOMINATOR) for weight in given]
    if list(map(float, fractions)) != given or not any(fractions):
        return None
    total = sum(fractions)
    start = [weight / total for weight in fractions]
    return start if max(weight.denominator for weight in start) <= _LARGEST_DENOMINATOR else None


def _exact_rounds(run: Run, booster: int, current: list[Fraction] | None) -> list[ExactRound]:
    """The rounds from the first, for as long as the method has fractions and they stay readable."""
    model, rows = run.model, run.train
    if current is None or rows.target.copies:
        return []
    targets = model.method.targets(rows.labels, booster)
    rounds: list[ExactRound] = []
    while (learner := model.learner(len(rounds) + 1, booster)) and len(rounds) < 200:
        missed = (learner.predict(rows.columns) != targets).tolist()
        error = sum((w for w, miss in zip(current, missed, strict=True) if miss), Fraction(0))
        factors = model.method.exact_factors(error)
        if factors is None:
            break
        after = [w * factors[0 if miss else 1] for w, miss in zip(current, missed, strict=True)]
        if max(w.denominator for w in (error, *after)) > _LARGEST_DENOMINATOR:
            break
        rounds.append(ExactRound(current, error, factors, after))
        current = after
    return rounds


def exact_round(frame: Frame, round: int | None = None) -> ExactRound | None:
    if frame.run is None:
        return None
    by_booster = _known.setdefault(frame.run, {})
    if frame.booster not in by_booster:
        by_booster[frame.booster] = _exact_rounds(
            frame.run, frame.booster, exact_start(frame.document.start_rows)
        )
    rounds, round = by_booster[frame.booster], frame.round if round is None else round
    if frame.untried and frame.untried.run is not frame.run:  # Another α gives irrational weights.
        rounds = rounds[: frame.untried.round - 1]
    return rounds[round - 1] if 1 <= round <= len(rounds) else None


def exact_weights(frame: Frame, round: int) -> list[Fraction] | None:
    """Those after a round, or with 0 at the start."""
    if not round:
        return exact_start(frame.document.start_rows)
    exact = exact_round(frame, round)
    return exact.after if exact else None


def exact_loss(frame: Frame, learner: Learner, weights: list[Fraction]) -> Fraction:
    """What the search rates a candidate by: its weighted error, or the Gini impurity that it leaves."""
    leaves = frame.leaves(frame.rows(test=False), learner)
    masses: defaultdict[int, defaultdict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for leaf, k, weight in zip(leaves.tolist(), frame.targets.tolist(), weights, strict=True):
        masses[leaf][k] += weight
    loss = Fraction(0)
    for leaf, by_class in masses.items():
        whole = sum(by_class.values(), Fraction(0))
        if frame.document.settings.split_by != "error":
            loss += whole - sum(mass**2 for mass in by_class.values()) / (whole or Fraction(1))
        elif frame.method.sides == 2:
            loss += whole - by_class[learner.vote(leaf)]
        else:
            loss += whole - max(by_class.values())
    return loss
