"""The loss as a curve, and where each training row sits on it.

A row's place is its margin y·F on the scale on show or, where the labels are numbers, its residual y − F.
"""

import math
from dataclasses import dataclass

import numpy as np

from boostviz.document.view import REWEIGHT
from boostviz.engine.losses import LOSSES, Huber, Loss
from boostviz.engine.methods import Method
from boostviz.engine.methods.exponential import Exponential
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.methods.logit import Logit
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.names import row_name
from boostviz.explain.regions import Bounds
from boostviz.explain.wording import number

MOST_DRAWN = 2000
_SLOTS = 300  # along the curve; of more rows than are drawn, one of each class stands for a slot
_BARS = 40
_ROUND_SIZES = (1, 1.5, 2, 3, 4, 6, 8, 10)
_TIMES = {0.5: "½", 1.0: "", 2.0: "2"}


class _HeldHuber(Huber):
    """With the δ of the training rows, whatever places it is drawn at."""

    def __init__(self, delta: float) -> None:
        self._delta = delta

    def delta(self, u: np.ndarray, weights: np.ndarray | None) -> float:
        return self._delta


@dataclass(frozen=True)
class LossCurve:
    label: str
    loss: Loss
    stretch: float = 1.0  # from a place to the loss's own scale

    def value(self, places: np.ndarray) -> np.ndarray:
        return self.loss.value(self.stretch * places)

    def slope(self, place: float) -> float:
        return self.stretch * float(self.loss.slope(np.array([self.stretch * place]))[0])

    def curvature(self, place: float) -> float:
        return self.stretch**2 * float(self.loss.curvature(np.array([self.stretch * place]))[0])


@dataclass(frozen=True, eq=False)
class LossPicture:
    own: LossCurve  # the one that the method brings down
    others: list[LossCurve]
    counts_mistakes: bool  # whether the 0/1 loss is a function of the place
    by_curvature: bool  # whether a weight is the curvature, and not the slope
    place_title: str
    window: Bounds
    rows: np.ndarray  # those that are drawn, rising
    places: np.ndarray  # of those rows
    sizes: np.ndarray  # their radii, as in the plot
    touched: int  # the position among them of the selected row, or else of the heaviest
    bar_edges: np.ndarray
    bar_counts: np.ndarray  # of all training rows
    touch_text: str
    moral: str

    def touching(self, place: float, places: np.ndarray) -> np.ndarray:
        """The tangent at a place or, where the weight is the curvature, the parabola that hugs the loss."""
        away = places - place
        line = self.own.value(np.array([place])) + self.own.slope(place) * away
        return line + self.own.curvature(place) * away**2 / 2 if self.by_curvature else line


def own_loss(method: Method) -> Loss | None:
    """None if it is none of those that are drawn."""
    if isinstance(method, Gradient):
        return method.objective
    if isinstance(method, Logit):
        return LOSSES["logistic"]
    return LOSSES["exponential"] if isinstance(method, Exponential) else None


def _places(frame: Frame) -> np.ndarray:
    """At the moment of the weights on show, so that the two always agree."""
    rows = frame.rows(test=False)
    scores = rows.scores(frame.round if frame.phase == REWEIGHT else max(frame.round - 1, 0))
    if frame.method.joint:
        return frame.method.own_scores(scores, rows.labels, frame.booster) - scores.mean(axis=0)
    return frame.scale * frame.method.support(scores, rows.labels, frame.booster)


def _curves_of_margin(frame: Frame) -> list[LossCurve]:
    """Both losses are put on the method's scale, so that they stand for the same probabilities."""
    if frame.method.joint:
        return [LossCurve("exponential", LOSSES["exponential"])]
    odds = frame.method.odds_per_score / frame.scale
    return [
        LossCurve(f"exp(−{_TIMES[odds / 2]}yF)", LOSSES["exponential"], odds / 2),
        LossCurve(f"logistic, ln(1 + exp(−{_TIMES[odds]}yF))", LOSSES["logistic"], odds),
    ]


def _curves_of_residual(frame: Frame, residuals: np.ndarray) -> list[LossCurve]:
    delta = Huber().delta(residuals, frame.rows(test=False).target.shares)
    return [
        LossCurve("squared, ½(y − F)²", LOSSES["squared"]),
        LossCurve("absolute", LOSSES["absolute"]),
        LossCurve(f"Huber, δ = {number(delta)}", _HeldHuber(delta)),
    ]


def _place_title(frame: Frame) -> str:
    if frame.dataset.has_numbers:
        return "residual y − F"
    if frame.method.joint:
        return "own class's score − mean score"
    if frame.boosters > 1:
        return f"margin y·F, {frame.class_name(frame.booster)} against the rest"
    return "margin y·F, not divided by Σα" if frame.method.casts_votes else "margin y·F, unscaled"


def _rounded_up(size: float) -> float:
    """To one of a few sizes, so that the axes hold still for many rounds while the points slide."""
    power = 10.0 ** math.floor(math.log10(size))
    return next(power * step for step in _ROUND_SIZES if power * step >= size * (1 - 1e-9))


def _window(frame: Frame, own: LossCurve, places: np.ndarray) -> Bounds:
    ends = np.array([places.min(), places.max()])
    if frame.dataset.has_numbers:
        right = _rounded_up(1.08 * np.abs(ends).max() or 1.0)
        left = -right
        top = float(own.value(np.array([right]))[0]) or right
    else:
        unit = 2 * frame.scale / frame.method.odds_per_score
        left = -_rounded_up(max(-1.1 * ends[0], 1.5 * unit))
        right = _rounded_up(max(1.05 * ends[1], 2 * unit))
        top = _rounded_up(max(1.2 * own.value(ends)[0], 3))
    return left, right, -0.07 * top, top


def _drawn_rows(frame: Frame, slots: np.ndarray, always: list[int]) -> np.ndarray:
    every = np.arange(len(slots))
    if len(every) <= MOST_DRAWN:
        return every
    kinds = 0 if frame.dataset.has_numbers else frame.dataset.train.labels.astype(int)
    standing = np.full(_SLOTS * max(len(frame.dataset.classes), 1), always[0])
    standing[kinds * _SLOTS + slots] = every
    return np.union1d(standing, always)


def _moral(frame: Frame, by_curvature: bool) -> str:
    subject = "Area" if frame.method.fits_residuals else "Weight"
    measure = "curvature" if by_curvature else "steepness"
    if frame.document.start_rows.weights is not None:
        return f"{subject} ∝ {measure} × starting weight"
    return f"{subject} ∝ {measure} of the loss at the {frame.thing}"


@per_frame
def loss_picture(frame: Frame) -> LossPicture | None:
    loss = own_loss(frame.method)
    if frame.run is None or loss is None:
        return None
    weights = frame.weights
    places = _places(frame)[: len(weights)]
    has_numbers = frame.dataset.has_numbers
    curves = _curves_of_residual(frame, places) if has_numbers else _curves_of_margin(frame)
    own = next(curve for curve in curves if curve.loss.name == loss.name)
    window = _window(frame, own, places)
    left, right = window[:2]
    shares = (places - left) / (right - left)
    heaviest = int(weights.argmax())
    row = heaviest if frame.selected is None else frame.selected
    rows = _drawn_rows(frame, (shares * _SLOTS).astype(int), [row, heaviest])
    by_curvature = isinstance(frame.method, Logit)
    if by_curvature:
        measured = f"curvature {number(own.curvature(places[row]))}"
    else:
        measured = f"slope {number(own.slope(places[row]))}"
    share = "share" if frame.method.fits_residuals else "weight"
    return LossPicture(
        own=own,
        others=[curve for curve in curves if curve is not own],
        counts_mistakes=not (has_numbers or frame.method.joint),
        by_curvature=by_curvature,
        place_title=_place_title(frame),
        window=window,
        rows=rows,
        places=places[rows],
        sizes=np.sqrt(weights[rows] * len(weights)).astype(np.float32),
        touched=int(np.searchsorted(rows, row)),
        bar_edges=np.linspace(left, right, _BARS + 1),
        bar_counts=np.bincount((shares * _BARS).astype(int), minlength=_BARS),
        touch_text=f"{frame.thing} {row_name(frame, row)}: {measured}, {share} {number(weights[row])}",
        moral=_moral(frame, by_curvature),
    )
