"""Every candidate cut of one feature with its loss, for showing the search that training does in bins."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boostviz.engine.focus import class_masses
from boostviz.engine.kernels import layout
from boostviz.engine.learners.trees.growing import criterion_code
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.model import Model
from boostviz.engine.residuals import Residuals
from boostviz.engine.rounding import tie_tolerance
from boostviz.engine.run import Run
from boostviz.engine.thresholds import parse_thresholds


@dataclass(frozen=True, eq=False)
class Cuts:
    """One feature's candidates. They hold for every round."""

    feature: int
    order: np.ndarray  # the rows that have a value, rising
    missing: np.ndarray  # the rows that have none
    thresholds: np.ndarray
    first: np.ndarray  # per candidate: where the rows above it begin in `order`
    end: np.ndarray  # and where they end
    # A first threshold of −∞ has two uses, and a feature may need it for only one of them.
    has_constant: bool  # with the missing values above it too
    has_is_missing: bool  # with them below


@dataclass(frozen=True, eq=False)
class Sweep:
    """The losses of one feature's candidates, for one direction and one side for missing values."""

    cuts: Cuts
    sign: int  # the vote above; 0 where the leaves are fitted
    missing_above: bool | None  # None where no value is missing
    losses: np.ndarray
    skipped: int  # leading thresholds that make no candidate in this sweep

    @property
    def thresholds(self) -> np.ndarray:
        return self.cuts.thresholds[self.skipped :]

    @cached_property
    def least(self) -> float:
        return float(self.losses.min(initial=np.inf))


@dataclass(frozen=True, eq=False)
class Masses:
    """What the rows count for in the search of one round."""

    by_row: np.ndarray  # classes × rows; with opposed sides, one line of the positive class's lead
    total: np.ndarray  # per class
    penalty: float = 0.0  # λ
    unsplit: float = 1.0  # the loss without a cut
    unit: float = 1.0  # the loss that a gain of 1 saves; ties are judged on this scale


def feature_cuts(run: Run, feature: int, seen: np.ndarray | slice) -> Cuts:
    column = run.train.columns[feature, seen]
    present = len(column) - int(np.isnan(column).sum())
    everything = np.argsort(column)
    values = column[everything[:present]]
    if isinstance(seen, np.ndarray):
        everything = seen[everything]
    order = everything[:present]
    starts = np.flatnonzero(np.append(True, values[1:] > values[:-1])[:present])
    distinct = values[starts]
    rule = parse_thresholds(run.model.settings.thresholds)
    has_constant = feature == 0 and not rule.count
    has_is_missing = 0 < present < len(column)
    end = None
    if run.model.categorical[feature]:
        # Of two categories, asking for the second would repeat the first with its sides exchanged.
        count = 1 if len(distinct) == 2 else len(distinct)
        thresholds, first, end = distinct[:count], starts[:count], np.append(starts, present)[1 : count + 1]
        has_is_missing &= len(distinct) > 1
    elif rule.count:
        thresholds = rule.values(column[None, :])[0]
        first = np.searchsorted(values, thresholds, "right")
        has_is_missing &= bool(first[0] > 0 and first[-1] < present)
    else:
        middles = distinct[:-1] / 2 + distinct[1:] / 2
        thresholds, first = np.where(middles < distinct[1:], middles, distinct[:-1]), starts[1:]
    if has_constant or has_is_missing:
        thresholds, first = np.append(-np.inf, thresholds), np.append(0, first)
        end = None if end is None else np.append(present, end)
    if end is None:
        end = np.broadcast_to(present, len(first))
    return Cuts(feature, order, everything[present:], thresholds, first, end, has_constant, has_is_missing)


def _criterion(model: Model) -> int:
    return criterion_code(model.method, model.settings.split_by, model.family.nodes)


def round_masses(run: Run, round: int, booster: int, before: np.ndarray) -> Masses:
    """From the weights before a round."""
    method, pulls = run.model.method, np.empty(0)
    if isinstance(method, Gradient):
        return _residual_masses(run, method, round, booster)
    if (
        not method.casts_votes
        and (responses := method.responses(run.support(round - 1, booster))) is not None
    ):
        pulls = before * responses
    masses = class_masses(method, method.targets(run.train.labels, booster), before, pulls)
    # With opposed sides only the positive class's lead matters, which halves the work.
    opposed = _criterion(run.model) == layout.OPPOSED
    total = masses.sum(axis=1)
    unsplit = 1 - (total**2).sum() if _criterion(run.model) == layout.GINI else 1.0
    return Masses(masses[1:] - masses[:1] if opposed else masses, total, unsplit=unsplit)


def _residual_masses(run: Run, method: Gradient, round: int, booster: int) -> Masses:
    """The loss is the sum of squares about the leaves' means, or under Newton's rule −½·Σ G²/(H + λ)."""
    target = run.train.target
    focus = Residuals(method, target, booster, run.train.scores(round - 1), run.model.family.nodes)
    masses = np.zeros((layout.WEIGHT + 1, len(target.labels)))
    masses[:, target.present] = focus.masses()
    total = masses.sum(axis=1)
    penalty = focus.penalty / focus.total
    explained = (total[layout.UP] - total[layout.DOWN]) ** 2 / (1 + penalty)
    unit = focus.unit**2 * focus.most_gain * (1.0 if target.weights is None else float(target.weights.sum()))
    if method.weighs_by_curvature:
        return Masses(masses, total, penalty, -unit * explained / 2, unit / 2)
    # Each row in a leaf of its own would gain 1, unless there is nothing to gain.
    return Masses(masses, total, 0.0, unit * max(float(focus.pulls.any()) - explained, 0), unit)


def sweeps(run: Run, cuts: Cuts, masses: Masses) -> list[Sweep]:
    """The loss is the weighted error, the Gini impurity that is left, or that of `_residual_masses`."""
    from boostviz.engine.kernels.criteria import rate_all

    criterion, summed, total = _criterion(run.model), masses.by_row, masses.total
    running = np.zeros((len(summed), len(cuts.order) + 1))
    np.cumsum(summed.take(cuts.order, axis=1), axis=1, out=running[:, 1:])
    present_below = running.take(cuts.first, axis=1)
    if run.model.categorical[cuts.feature]:
        present_below += running[:, -1:] - running.take(cuts.end, axis=1)
    result = []
    for missing_above in (True, False) if len(cuts.missing) else (None,):
        below = present_below
        if missing_above is False:
            below = below + summed[:, cuts.missing].sum(axis=1, keepdims=True)
        wanted = cuts.has_is_missing if missing_above is False else cuts.has_constant
        skipped = int((cuts.has_constant or cuts.has_is_missing) and not wanted)
        if criterion == layout.OPPOSED:
            plus = np.clip(below[0] + total[0], 0, 1)
            by_sign = {1: plus, -1: 1 - plus}
        else:
            rating = np.zeros((4, below.shape[1]))
            rate_all(criterion, below, total, tie_tolerance(summed.shape[1]), masses.penalty, rating)
            least = -np.inf if run.model.method.has_l2 else 0
            by_sign = {0: np.maximum(masses.unsplit - masses.unit * rating[0], least)}
        for sign, losses in by_sign.items():
            result.append(Sweep(cuts, sign, missing_above, losses[skipped:], skipped))
    return result
