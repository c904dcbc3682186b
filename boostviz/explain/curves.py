"""What the charts over the rounds show."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from boostviz.explain.frame import Frame
from boostviz.explain.gallery import shows_test
from boostviz.explain.wording import error_name, training_name

LETTERS = "ABCD"  # of compared settings
_LEAST_CEILING = 0.02


class Quantity(Enum):
    TRAINING_ERROR = auto()
    TEST_ERROR = auto()
    VALIDATION_ERROR = auto()
    BOUND = auto()
    WEIGHTED_ERROR = auto()
    STEP = auto()
    WEIGHT = auto()
    MARGIN = auto()
    CLASS_ERROR = auto()


@dataclass(frozen=True, eq=False)
class Curve:
    name: str
    quantity: Quantity
    values: np.ndarray  # one per round, from `first`
    first: int = 1
    owner: int = 0  # the class, or the position among compared settings, that it belongs to
    spread: np.ndarray | None = None  # of a band, to either side of each value

    @property
    def last(self) -> int:
        return self.first + len(self.values) - 1

    @property
    def rounds(self) -> np.ndarray:
        return np.arange(self.first, self.last + 1)

    @property
    def lower(self) -> np.ndarray:
        """The band's lower edge. Only errors have bands, and none is negative."""
        return self.values if self.spread is None else np.maximum(self.values - self.spread, 0)

    @property
    def upper(self) -> np.ndarray:
        return self.values if self.spread is None else self.values + self.spread

    def until(self, round: int) -> "Curve":
        kept = slice(round + 1 - self.first)
        return replace(
            self, values=self.values[kept], spread=None if self.spread is None else self.spread[kept]
        )

    def at(self, round: int) -> float | None:
        """A run that ended early keeps its last value."""
        if round < self.first or not len(self.values):
            return None
        return float(self.values[min(round, self.last) - self.first])


def error_curves(frame: Frame) -> list[Curve]:
    run = frame.run
    if not run or not run.rounds:
        return []
    first = 0 if frame.dataset.has_numbers else 1  # F₀ is a prediction already.
    curves = [
        Curve(
            f"{training_name(frame)} {error_name(frame)}",
            Quantity.TRAINING_ERROR,
            run.train.errors[first:],
            first,
        )
    ]
    if run.test:
        curves.append(Curve("test", Quantity.TEST_ERROR, run.test.errors[first:], first))
    if run.bound is not None:
        curves.append(Curve("bound ∏Z", Quantity.BOUND, run.bound, first=0))
    return curves


def error_ceiling(frame: Frame, curves: list[Curve]) -> float:
    """The largest error that a chart makes room for."""
    if not frame.dataset.has_numbers:
        return max([_LEAST_CEILING, *(float(curve.upper.max()) for curve in curves)])
    # The error at the start, above all at F₀ = 0, can be so large that it would flatten the rest.
    later = max((float(curve.upper[1 - curve.first :].max()) for curve in curves), default=0.0)
    highest = max((float(curve.upper.max()) for curve in curves), default=0.0)
    return min(highest, 2 * later or highest) or 1.0


def band_range(curves: list[Curve]) -> tuple[float, float]:
    """Errors close around the bands, so that a gap between them shows. The first rounds may lie above."""
    low = min(float(curve.lower.min()) for curve in curves)
    high = max(float(curve.upper.max()) for curve in curves)
    later = max(float(curve.upper[len(curve.values) // 5 :].max()) for curve in curves)
    if later > low:
        return low, min(high, later + (later - low) / 2)
    return 0.0, high or _LEAST_CEILING


def validation_curves(frame: Frame) -> list[Curve]:
    validation = frame.folds.result
    if not validation or not frame.run or not frame.run.rounds:
        return []
    name = f"{validation.folds} folds"
    return [Curve(name, Quantity.VALIDATION_ERROR, validation.error, spread=validation.spread)]


def vote_curves(frame: Frame) -> list[Curve]:
    if not frame.run:
        return []
    model = frame.model
    own = slice(model.lengths[frame.booster]), frame.booster
    step_name = "vote α" if frame.method.casts_votes else "largest leaf value"
    return [
        Curve("weighted error ε", Quantity.WEIGHTED_ERROR, model.error[own]),
        Curve(step_name, Quantity.STEP, frame.scale * model.alpha[own]),
    ]


def weight_curves(frame: Frame) -> list[Curve]:
    """Of the selected row."""
    if not frame.run or frame.selected is None:
        return []
    weights, _ = frame.run.history(frame.selected, frame.booster)
    return [Curve("weight ÷ mean", Quantity.WEIGHT, weights, first=0)]


def margin_curves(frame: Frame) -> list[Curve]:
    """Of the selected row."""
    if not frame.run or frame.selected is None:
        return []
    _, margins = frame.run.history(frame.selected, frame.booster)
    return [Curve("margin", Quantity.MARGIN, margins, first=0)]


def class_error_curves(frame: Frame) -> list[Curve]:
    if not frame.run:
        return []
    errors = frame.rows(shows_test(frame)).class_errors[1:]
    at = " at ½" if frame.document.has_own_threshold else ""
    return [
        Curve(f"{frame.class_name(k)}{at}:", Quantity.CLASS_ERROR, errors[:, k], owner=k)
        for k in range(frame.model.classes)
    ]


def compared_curves(frames: list[Frame]) -> list[Curve]:
    curves = []
    for k, frame in enumerate(frames):
        if run := frame.run:
            if run.test:
                curves.append(Curve(f"{LETTERS[k]} test", Quantity.TEST_ERROR, run.test.errors[1:], owner=k))
            curves.append(
                Curve(
                    f"{LETTERS[k]} {training_name(frame)}",
                    Quantity.TRAINING_ERROR,
                    run.train.errors[1:],
                    owner=k,
                )
            )
    return curves


def compared_validation_curves(frames: list[Frame]) -> list[Curve]:
    return [
        replace(curve, name=f"{LETTERS[k]} on {curve.name}", owner=k)
        for k, frame in enumerate(frames)
        for curve in validation_curves(frame)
    ]
