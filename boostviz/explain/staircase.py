"""A round of boosting numbers as the main picture shows it: the sum, the residuals, and the learner's fit."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.document.view import MISTAKES, VOTE
from boostviz.engine.learners.grid import EVERY
from boostviz.engine.learners.learner import Learner
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.run import Run
from boostviz.explain.cells import Cells, cells
from boostviz.explain.fit import residual_unit
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, label_axis, plane_of
from boostviz.explain.regions import Bounds, leaf_cells, leaves_on

_MAGNIFICATIONS = [step * 10**power for power in range(5) for step in (1, 1.5, 2, 3, 5, 7)]
_ENLARGEMENTS = [step * 10**power for power in range(6) for step in (5, 10, 20)]
_SMALLEST_SIZE = 0.35  # of a marker, so that a point that is fitted exactly can still be seen and dragged
_FAINTEST_FIT = 0.05  # of the residuals' scale; a smaller one is enlarged


@dataclass(frozen=True, eq=False)
class Gradients:
    """The training rows between two rounds."""

    scores: np.ndarray
    residuals: np.ndarray  # the negative gradients
    shares: np.ndarray | None  # the starting weights

    @cached_property
    def largest(self) -> float:
        return float(max(self.residuals.max(), -self.residuals.min()))

    @cached_property
    def sizes(self) -> np.ndarray:
        """The markers' radii. An area is w·|r| against the mean, as it is a weight in AdaBoost."""
        pulls = np.abs(self.residuals)
        if self.shares is not None:
            pulls *= self.shares
        pulls /= pulls.mean() or 1
        return np.maximum(np.sqrt(pulls, dtype=np.float32), np.float32(_SMALLEST_SIZE))


_recent: WeakKeyDictionary[Run, dict[int, Gradients]] = WeakKeyDictionary()


def _gradients(run: Run, round: int) -> Gradients:
    """Those after one step are needed again before the next, and the first set the scale of all."""
    known = _recent.setdefault(run, {})
    if round not in known:
        method = run.model.method
        assert isinstance(method, Gradient)
        scores = run.train.scores(round)
        for far in [other for other in known if other and abs(other - round) > 1]:
            del known[far]
        known[round] = Gradients(
            scores[0], method.residuals(scores, run.train.target, 0), run.train.target.shares
        )
    return known[round]


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells in view, in each of which the sum and the learner say one thing. Arrays are up × across."""

    across: Cells
    up: Cells
    before: np.ndarray  # F going into the round
    after: np.ndarray


@dataclass(frozen=True, eq=False)
class Fit:
    """Of a frame that has a run."""

    frame: Frame
    learner: Learner | None

    @classmethod
    def of(cls, frame: Frame, preview: Learner | None) -> "Fit":
        """An earlier learner is shown in its own round, and a candidate on the residuals that judge it."""
        if preview is None:
            return cls(frame, frame.learner)
        if preview.round is None:
            return cls(replace(frame, phase=MISTAKES), preview)
        return cls(replace(frame, round=preview.round, phase=VOTE), preview)

    def _at(self, round: int) -> Gradients:
        assert self.frame.run
        return _gradients(self.frame.run, round)

    @cached_property
    def before(self) -> Gradients:
        return self._at(max(self.frame.round - 1, 0))

    @cached_property
    def after(self) -> Gradients:
        return self._at(self.frame.round)

    @cached_property
    def magnification(self) -> float:
        """The residuals' scale holds still for as long as it can, so that they are seen to shrink."""
        first = self._at(0).largest
        now = max(self.before.largest, self.after.largest)
        room = first / now if now else 1
        return float(max(step for step in _MAGNIFICATIONS if step <= max(room, 1)))

    @property
    def reach(self) -> float:
        """No residual of this round is larger."""
        usual = (self._at(0).largest or 1.0) / self.magnification
        return max(usual, self.before.largest, self.after.largest)

    @property
    def unit(self) -> float:
        """What residuals are divided by where a plot could not resolve them."""
        first = self._at(0).largest
        return 10.0 ** max(math.floor(math.log10(first)), -300) if first and not 1e-6 < first < 1e9 else 1.0

    @cached_property
    def means(self) -> np.ndarray:
        """Per node: the mean residual of a leaf, which is the least-squares fit."""
        assert self.learner
        rows = self.before
        leaf_of_row = self.learner.route(self.frame.dataset.train.columns)
        means = np.zeros(max(self.learner.leaves) + 1)
        for leaf in self.learner.leaves:  # For a few leaves this is far quicker than numpy's bincount.
            own = leaf_of_row == leaf
            weights = own if rows.shares is None else own * rows.shares
            total = np.count_nonzero(own) if rows.shares is None else weights.sum()
            means[leaf] = np.einsum("i,i", rows.residuals, weights) / (total or 1)
        return means

    @cached_property
    def enlargement(self) -> int:
        """Late learners are far smaller than the noise around them, and are drawn larger to be seen."""
        share = float(np.abs(self.means).max()) / self.reach
        if share >= _FAINTEST_FIT:
            return 1
        return next((factor for factor in _ENLARGEMENTS if factor * share >= 2 * _FAINTEST_FIT), 1)

    def leaf_texts(self, leaf: int) -> list[str]:
        """From the fullest to the shortest. The rate and the loss make a step differ from the mean."""
        assert self.learner
        mean = residual_unit(self.frame).at_a_glance(float(self.means[leaf]))
        if self.learner.on_trial:
            return [f"mean {mean}", mean]
        step = self.frame.unit.at_a_glance(self.learner.value(leaf))
        if math.isclose(self.means[leaf], self.learner.value(leaf), rel_tol=1e-6, abs_tol=1e-9 * self.reach):
            return [step]
        return [f"mean {mean}, adds {step}", f"adds {step}"]

    def leaf_cells(self, window: Bounds) -> tuple[Cells, Cells, np.ndarray]:
        assert self.learner
        return leaf_cells(self.learner, plane_of(self.frame), anchor(self.frame), window)

    def grid(self, window: Bounds, size: tuple[int, int]) -> Grid:
        frame = self.frame
        plane = plane_of(frame)
        model = frame.model.window(0, frame.round)
        across = cells(plane.x, model, *window[:2], size[0])
        up = cells(plane.y, model, *window[2:], size[1])
        (after,) = model.grid(anchor(frame), across.line, up.line).block(np.arange(1), EVERY, EVERY)
        if frame.learner is None:
            return Grid(across, up, after, after)
        step = frame.learner.values_at(leaves_on(frame.learner, anchor(frame), across, up))
        return Grid(across, up, after - step, after)


def fitted_height(frame: Frame) -> tuple[float, float]:
    """Room for the numbers, and for the sum where it is far from them, as when it starts at 0."""
    axis = label_axis(frame.dataset)
    bottom, top = replace(axis, margin=max(axis.margin, 0.1)).extent
    if frame.run and len(frame.dataset.train):
        fit = Fit.of(frame, None)
        ends = [end for rows in (fit.before, fit.after) for end in (rows.scores.min(), rows.scores.max())]
        places = axis.position(np.array(ends))
        room = 0.08 * (top - bottom)
        if places.min() < bottom:
            bottom = float(places.min()) - room
        if places.max() > top:
            top = float(places.max()) + room
    return bottom, top
