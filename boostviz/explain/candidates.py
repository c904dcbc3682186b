"""Why this stump: every candidate's loss, the winner and its ties."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.document.document import Document
from boostviz.engine.learners.family import Chosen, Pair, Stump
from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.family import Shapes, is_drawable
from boostviz.engine.learners.trees.candidates import (
    Cuts,
    Sweep,
    feature_cuts,
    round_masses,
    sweeps,
)
from boostviz.engine.learners.trees.cut import Cut
from boostviz.engine.learners.trial import fitted_on_trial, on_trial
from boostviz.engine.rounding import tie_tolerance
from boostviz.engine.run import Run
from boostviz.engine.training import best_error
from boostviz.explain import fit, residual_narration
from boostviz.explain.draws import resamples, searched_rows, searched_weights
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.wording import number, rule
from boostviz.threads import spread

# Up to this many values every feature is swept; beyond it, only those asked for.
_ALL_FEATURES_BELOW = 120_000
# Sorting a feature costs more than all the rest, so its cuts are kept while they take no more rows than this.
_KEPT_ROWS = 8_000_000
_cuts: WeakKeyDictionary[Document, dict[int, Cuts]] = WeakKeyDictionary()
_best_errors: WeakKeyDictionary[Run, dict[tuple[int, int], float]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Search:
    sweeps: list[Sweep]
    complete: bool  # whether every feature is among the sweeps
    tolerance: float
    unsplit: float | None = None  # the loss without a cut, where candidates are shown by their gain

    def shown(self, losses: np.ndarray) -> np.ndarray:
        """Newton's loss is −½·Σ G²/(H + λ), so its gain is twice what a cut saves."""
        if self.unsplit is None:
            return losses
        saved = self.unsplit - losses
        return np.where(np.abs(saved) > self.tolerance, 2 * saved, 0.0)

    @cached_property
    def best(self) -> float:
        return min((sweep.least for sweep in self.sweeps), default=np.inf)

    @cached_property
    def worst(self) -> float:
        return max((float(sweep.losses.max()) for sweep in self.sweeps if len(sweep.losses)), default=0.0)

    def tied(self, sweep: Sweep) -> np.ndarray:
        """The positions of the sweep's candidates that tie for best."""
        bar = self.best + self.tolerance
        return np.flatnonzero(sweep.losses <= bar) if sweep.least <= bar else np.zeros(0, int)

    @cached_property
    def ties(self) -> int:
        return sum(len(self.tied(sweep)) for sweep in self.sweeps)


def searchable(frame: Frame) -> bool:
    return frame.run is not None and frame.round > 0 and frame.learner is not None


def can_choose(frame: Frame) -> bool:
    return searchable(frame) and (frame.family.has_candidates or frame.family.has_pairs)


@per_frame
def search(frame: Frame, shown: list[int]) -> Search:
    run = frame.run
    assert run
    features, rows = run.train.columns.shape
    complete = features * max(rows, 2000) <= _ALL_FEATURES_BELOW or len(shown) == features
    known, wanted = _cuts.get(frame.document, {}), range(features) if complete else sorted(shown)
    if resamples(frame):  # Each drawn table has cuts of its own.
        known = {}
    seen = searched_rows(frame)
    masses = round_masses(run, frame.round, frame.booster, searched_weights(frame))

    cuts = spread(lambda f: known.get(f) or feature_cuts(run, f, seen), wanted, rows)
    kept = [each for f, each in known.items() if f not in wanted] + cuts
    _cuts.clear()  # The undo history keeps earlier documents alive.
    _cuts[frame.document] = {each.feature: each for each in kept[-max(_KEPT_ROWS // rows, len(cuts)) :]}
    found = spread(lambda each: sweeps(run, each, masses), cuts, rows)
    tolerance = 2 * tie_tolerance(rows) * masses.unit
    unsplit = masses.unsplit if frame.method.has_l2 else None
    return Search([each for part in found for each in part], complete, tolerance, unsplit)


def stump_at(sweep: Sweep, candidate: int) -> Stump:
    cuts, at = sweep.cuts, sweep.skipped + candidate
    mostly_above = bool(2 * (cuts.end[at] - cuts.first[at]) > len(cuts.order))
    missing_above = mostly_above if sweep.missing_above is None else sweep.missing_above
    return Stump(cuts.feature, float(cuts.thresholds[at]), sweep.sign or 1, missing_above)


def candidate_used(frame: Frame, found: Search) -> tuple[Sweep, int] | None:
    """The candidate that this round's stump is, or failing that the first that parts the rows like it."""
    learner = frame.learner
    assert learner
    cut = learner.question()
    if not isinstance(cut, Cut) or cut.is_constant:
        cut = Cut(feature=0, categorical=False, missing_above=True, threshold=-np.inf)
    feature, threshold = cut.feature, cut.threshold
    column, alike = frame.rows(False).columns[feature], None
    for sweep in found.sweeps:
        if sweep.cuts.feature != feature or sweep.sign not in (0, learner.sign):
            continue
        if sweep.missing_above not in (None, cut.missing_above):
            continue
        if (same := np.flatnonzero(sweep.thresholds == threshold)).size:
            return sweep, int(same[0])
        if not frame.model.categorical[feature]:
            below = np.count_nonzero(column[sweep.cuts.order] <= threshold)
            same = np.flatnonzero(sweep.cuts.first[sweep.skipped :] == below)
            alike = (sweep, int(same[0])) if same.size else None
    return alike


def as_learner(frame: Frame, chosen: Chosen) -> Learner:
    assert frame.run
    if isinstance(chosen, Pair):
        assert isinstance(frame.family, Shapes)
        questions = frame.family.question.of(chosen).as_tree()
    else:
        questions = Cut.of(chosen, frame.model.categorical).as_tree(3)
    if frame.has_residuals:
        return fitted_on_trial(frame.run, questions, frame.round, frame.booster)
    return on_trial(frame.run, questions, chosen.sign, frame.targets, frame.weights_before)


def better_vote(frame: Frame, chosen: Chosen) -> Chosen:
    """The same question, with the sign that misses the least weight."""
    options = [replace(chosen, sign=sign) for sign in (1, -1)]
    return min(options, key=lambda option: round(as_learner(frame, option).error, 12))


def pair_through(frame: Frame, first: int, second: int) -> Chosen | None:
    """The line or circle of two training rows, if they make one."""
    points = frame.rows(False).columns[:, [first, second]].T
    (x1, y1), (x2, y2) = points.tolist()
    return better_vote(frame, Pair((x1, y1), (x2, y2))) if is_drawable(points) else None


def better_direction(frame: Frame, feature: int, threshold: float) -> Stump:
    """The cut with the sign, and the side for missing values, that miss the least weight."""
    options = [Stump(feature, threshold, sign, above) for sign in (1, -1) for above in (False, True)]
    column = frame.rows(False).columns[feature]
    if frame.model.categorical[feature] and threshold > -np.inf:
        present = np.unique(column[~np.isnan(column)])
        if len(present) == 2 and threshold == present[1]:  # As the search names that same cut.
            options = [replace(option, threshold=float(present[0])) for option in options]
    if frame.has_residuals:  # Its leaves are fitted, so the sign says nothing.
        return min(options[:2], key=lambda stump: _misfit(frame, stump))
    return min(options, key=lambda stump: round(as_learner(frame, stump).error, 12))


def _misfit(frame: Frame, stump: Stump) -> float:
    standing = fit.before(frame)
    leaf_of_row = standing.leaf_of_row(as_learner(frame, stump))
    return (
        -standing.gain(leaf_of_row) if standing.method.weighs_by_curvature else standing.squares(leaf_of_row)
    )


def _least_error(frame: Frame) -> float:
    """The ε of the stump that boosting itself picks in this round."""
    if frame.learner and not frame.chosen_by_user:
        return frame.learner.error
    assert frame.run
    known = _best_errors.setdefault(frame.run, {})
    if (key := (frame.round, frame.booster)) not in known:
        known[key] = best_error(frame.run, *key, frame.document.draws)
    return known[key]


def against_the_best(frame: Frame, learner: Learner | None) -> str:
    if learner is None:
        return ""
    if frame.has_residuals:
        return residual_narration.against_the_best(frame, learner)
    best = _least_error(frame)
    own = f"“{rule(frame, learner)}” has ε = {number(learner.error, 4)}."
    if resamples(frame):
        return f"{own} The search, on the drawn rows, finds ε = {number(best, 4)}."
    if frame.document.settings.split_by != "error":
        return f"{own} The search, which cuts by Gini, finds ε = {number(best, 4)}."
    if abs(learner.error - best) < 1e-10:
        return f"{own} It ties for best."
    return f"{own} The best has ε = {number(best, 4)}."
