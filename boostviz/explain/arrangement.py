"""The regions that lines or circles make in the plot, exactly.

Along any walk a score changes only where an outline is crossed, so sorting the crossings gives every score.
Walks along the rows of pixels colour the screen; walks along the outlines themselves find the borders.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.lines import LeftOfLine
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.engine.learners.shapes.vote import voting_shapes
from boostviz.engine.model import Model
from boostviz.explain.outlines import Crossings, Outlines, Round, Straight
from boostviz.explain.plane import Plane
from boostviz.explain.regions import Bounds

Kinds = Callable[[np.ndarray], np.ndarray]  # a whole number for each place, from outputs × places
BEYOND = -2  # the kind of what lies outside the window
_SCORES_AT_ONCE = 40_000  # few enough to stay in the processor's cache
_MOST_TRACED = 3_000_000  # outlines × outlines × outputs
_SAME_DIGITS = 9


class Pieces(NamedTuple):
    """Bits of outline in plot positions, each with a kind on either side."""

    curves: np.ndarray  # pieces × points × (x, y): two points for a straight one, four for an arc
    left: np.ndarray
    right: np.ndarray


@dataclass(frozen=True, eq=False)
class Arrangement:
    outlines: Outlines  # all different, in units in which the data is about 1 wide
    steps: np.ndarray  # outputs × outlines: what being inside adds
    base: np.ndarray  # the scores outside all
    if_missing: np.ndarray
    origin: np.ndarray  # a plot position is origin + unit × place
    unit: np.ndarray

    @property
    def traceable(self) -> bool:
        """Whether its borders can be found in a moment."""
        return len(self.outlines) * self.steps.size <= _MOST_TRACED

    def _places(self, window: Bounds) -> np.ndarray:
        """(x, y) × (low, high)."""
        return (np.reshape(window, (2, 2)) - self.origin[:, None]) / self.unit[:, None]

    def _walk(self, met: Crossings, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each walk's crossings and further stops in order, and the scores after each."""
        at = np.hstack([met.at, stops])
        order = at.argsort(axis=1)
        flat = order + at.shape[1] * np.arange(len(at))[:, None]
        turn = np.hstack([met.turn, np.zeros(stops.shape)]).take(flat)
        steps = self.steps[:, np.arange(at.shape[1]) % len(self.outlines)]
        scores = (steps.take(order, axis=1) * turn).cumsum(axis=2)
        scores += (self.base[:, None] + self.steps @ met.inside.T)[:, :, None]
        return at.take(flat), scores

    def _blocks(self, walks: int) -> list[np.ndarray]:
        return np.array_split(np.arange(walks), min(walks * self.steps.size // _SCORES_AT_ONCE + 1, walks))

    def pixels(self, kinds: Kinds, window: Bounds, width: int, height: int) -> np.ndarray:
        """The kind at each pixel's centre, from the top left."""
        (left, right), (bottom, top) = self._places(window)
        blocks = []
        for rows in self._blocks(height):
            y = top - (rows + 0.5) / height * (top - bottom)
            met = Straight(np.ones(len(y)), np.zeros(len(y)), y).meet(self.outlines)
            at, scores = self._walk(met, np.full((len(y), 1), -np.inf))
            columns = np.rint(((at - left) * (width / (right - left))).clip(0, width)).astype(int)
            lengths = np.diff(columns, append=width).ravel()
            seen = np.flatnonzero(lengths)
            blocks.append(kinds(scores.reshape(len(scores), -1).take(seen, axis=1)).repeat(lengths[seen]))
        return np.concatenate(blocks).reshape(height, width)

    def _window_sides(self, window: Bounds) -> Straight:
        (left, right), (bottom, top) = self._places(window)
        return Straight(
            np.array([1.0, 0, -1, 0]), np.array([0.0, 1, 0, -1]), np.array([bottom, -right, -top, left])
        )

    def borders(self, kinds: Kinds, window: Bounds) -> Pieces:
        """Wherever two kinds meet in the window."""
        sides = self._window_sides(window)
        found = []
        for own in self._blocks(len(self.outlines)):
            walks = self.outlines.only(own)
            met = walks.meet(self.outlines)
            met.inside[np.arange(len(own)), own] = False
            met.turn.reshape(len(own), -1, len(self.outlines))[np.arange(len(own)), :, own] = 0
            at, outside = self._walk(met, np.hstack([walks.meet(sides).at, walks.joints()]))
            left, right = (
                kinds(scores.reshape(len(scores), -1)).reshape(at.shape)
                for scores in (outside + self.steps[:, own, None], outside)
            )
            found.append(self._pieces(walks, at, left, right, sides))
        return Pieces(*map(np.concatenate, zip(*found, strict=True)))

    def rim(self, kinds: Kinds, window: Bounds) -> Pieces:
        """The window's own edge, which closes the regions that reach it."""
        sides = self._window_sides(window)
        at, scores = self._walk(sides.meet(self.outlines), sides.meet(sides).at)
        left = kinds(scores.reshape(len(scores), -1)).reshape(at.shape)
        return self._pieces(sides, at, left, np.full(at.shape, BEYOND), sides)

    def _pieces(
        self, walks: Outlines, at: np.ndarray, left: np.ndarray, right: np.ndarray, sides: Straight
    ) -> Pieces:
        # Where several outlines cross in one point, rounding leaves slivers between them.
        walk, k = np.nonzero((left != right)[:, :-1] & (np.diff(at) > 1e-13))
        middles = walks.place(walk, (at[walk, k] + at[walk, k + 1]) / 2)
        within = (sides.depth(*middles.T) >= 0).all(axis=1)
        walk, k = walk[within], k[within]
        curves = walks.curves(walk, at[walk, k], at[walk, k + 1])
        return Pieces(self.origin + self.unit * curves, left[walk, k], right[walk, k])


def _arranged(
    shape: type[Shape], points: np.ndarray, no: np.ndarray, yes: np.ndarray, plane: Plane
) -> Arrangement:
    """`no` and `yes` are what each shape adds on its sides, as outputs × shapes."""
    assert plane.y
    axes = plane.x, plane.y
    geometry = Straight if shape is LeftOfLine else Round
    origin = np.array([axis.low for axis in axes])
    unit = np.array([axis.high - axis.low for axis in axes])
    if geometry is Round:  # Stretching one axis would make them ellipses.
        scale = np.array([axis.scale for axis in axes])
        unit = (unit * scale).max() / scale
    positions = np.stack([axis.position(points[:, axis.index]) for axis in axes], axis=1)
    numbers, turned = geometry.numbers(*(positions - origin[:, None]) / unit[:, None])
    # Exchanging the axes is a mirror, which exchanges left and right.
    turned ^= geometry is Straight and plane.x.index == 1
    outside, inside = np.where(turned, yes, no), np.where(turned, no, yes)
    _, firsts, same = np.unique(numbers.round(_SAME_DIGITS), axis=1, return_index=True, return_inverse=True)
    steps = np.array([np.bincount(same, step) for step in inside - outside])
    return Arrangement(
        geometry(*numbers[:, firsts]), steps, outside.sum(axis=1), no.sum(axis=1), origin, unit
    )


def vote_arrangement(model: Model, plane: Plane) -> Arrangement:
    shape = model.family.question
    assert issubclass(shape, Shape)
    vote = _arranged(shape, *voting_shapes(model), plane)
    return replace(vote, base=vote.base + model.start, if_missing=vote.if_missing + model.start)


def learner_arrangement(learner: Learner, plane: Plane) -> Arrangement:
    """Its one score is the number of the leaf."""
    shape = learner.question()
    assert isinstance(shape, Shape)
    no, yes = (np.full((1, 1), float(leaf)) for leaf in learner.sides())
    return _arranged(type(shape), shape.points.T[:, :, None], no, yes, plane)


def leaves_of(scores: np.ndarray) -> np.ndarray:
    """The kinds of a learner's arrangement."""
    return np.rint(scores[0]).astype(int)
