"""The three sums of an AdaBoost round, ε, α and the weights: the right ways to do each, and the slips."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from boostviz.document.answers import WEIGHT
from boostviz.engine.methods.discrete import Discrete
from boostviz.explain.homework.conventions import Course, vote_forms
from boostviz.explain.homework.slips import Slip
from boostviz.explain.homework.working import InHand, Step

ERROR, ALPHA = "error", "alpha"
_NUDGE = 1e-13


@dataclass(frozen=True, eq=False)
class Working(InHand):
    weights: np.ndarray
    earlier: np.ndarray  # the weights of the round before
    missed: np.ndarray
    error: float = 0.0
    alpha: float = 0.0
    normalised: bool = True

    @property
    def fingerprint(self) -> Hashable:
        numbers = np.append(self.weights, (self.error, self.alpha)).round(12)
        return self.normalised, numbers.tobytes(), self.missed.tobytes()

    @property
    def is_dead_end(self) -> bool:
        return not 0 < self.weights.sum() < np.inf

    @property
    def is_usual(self) -> bool:
        return self.normalised


def _roundings(values: np.ndarray, places: int | None) -> list[np.ndarray]:
    """A last digit of 5 may go up or down."""
    if places is None:
        return []
    up = (values + _NUDGE).round(places)
    down = (values - _NUDGE).round(places)
    return [up] if (up == down).all() else [up, down]


class AdaBoostStep(Step[Working]):
    def __init__(self, method: Discrete, course: Course) -> None:
        self._method = method
        self._course = course


class ErrorStep(AdaBoostStep):
    quantity = ERROR
    other_slip = Slip.ERROR_SUM

    def values(self, working: Working) -> np.ndarray:
        return np.array([working.error])

    def put(self, working: Working, values: np.ndarray) -> Working:
        return replace(working, error=values[0])

    def _with(self, before: Working, share: float) -> Working:
        return replace(before, error=share / len(before.weights) if self._course.error_over_n else share)

    def ways(self, before: Working) -> Iterator[Working]:
        missed = before.weights[before.missed].sum()
        if before.normalised:  # Rounded weights miss a sum of 1, and few students divide by it again.
            yield self._with(before, missed)
        if not (before.normalised and before.exact):
            yield self._with(before, missed / before.weights.sum())

    def slips(self, before: Working, places: int | None) -> Iterator[tuple[Slip, Working]]:
        if not before.normalised:
            yield Slip.NOT_NORMALISED, self._with(before, before.weights[before.missed].sum())
        yield Slip.COUNTED, self._with(before, before.missed.mean())
        yield Slip.COUNTED, self._with(before, before.missed.sum())
        for way in self.ways(replace(before, weights=before.earlier)):
            yield Slip.STALE_ERROR, replace(before, error=way.error)
        shares = before.weights / before.weights.sum()
        yield Slip.HITS_ADDED, self._with(before, shares[~before.missed].sum())
        for share in np.unique(shares[before.missed]):
            yield Slip.MISS_LEFT_OUT, self._with(before, shares[before.missed].sum() - share)


class AlphaStep(AdaBoostStep):
    quantity = ALPHA
    other_slip = Slip.ALPHA_SUM

    def values(self, working: Working) -> np.ndarray:
        return np.array([working.alpha])

    def put(self, working: Working, values: np.ndarray) -> Working:
        return replace(working, alpha=values[0])

    def _gap(self, error: float) -> float:
        method = self._method
        if not 0 < error < 1:
            return {0.0: np.inf, 1.0: -np.inf}.get(error, np.nan)
        return method.rate * method.alpha((1 - error) / error) * (2 if method.has_half else 1)

    def ways(self, before: Working) -> Iterator[Working]:
        yield replace(before, alpha=self._course.vote.written(self._gap(before.error)))

    def slips(self, before: Working, places: int | None) -> Iterator[tuple[Slip, Working]]:
        gap = self._gap(before.error)
        yield Slip.UPSIDE_DOWN, replace(before, alpha=self._course.vote.written(self._gap(1 - before.error)))
        for form in vote_forms(self._method.has_half):
            yield Slip.OTHER_FORM, replace(before, alpha=form.written(gap))
        for divisor in (1, 2):
            yield Slip.NO_LOGARITHM, replace(before, alpha=np.exp(gap) / divisor)


class WeightStep(AdaBoostStep):
    quantity = WEIGHT
    other_slip = Slip.WEIGHT_SUM

    def values(self, working: Working) -> np.ndarray:
        return working.weights

    def put(self, working: Working, values: np.ndarray) -> Working:
        return replace(working, weights=values)

    def _after(self, before: Working, weights: np.ndarray, normalised: bool = True) -> Working:
        return replace(before, weights=weights, earlier=before.weights, normalised=normalised)

    def _products(self, before: Working, gap: float) -> list[np.ndarray]:
        """Courses move hits and misses apart, or only the misses up, or only the hits down."""
        if np.isinf(gap):  # A perfect learner leaves no weight to move.
            return [before.weights]
        return [before.weights * np.exp(gap * (before.missed - fixed)) for fixed in (0.5, 0.0, 1.0)]

    def ways(self, before: Working) -> Iterator[Working]:
        for gap in self._course.vote.gaps(before.alpha):
            product = self._products(before, gap)[0]
            if before.rounds_products and before.places:
                product = product.round(before.places)
            yield self._after(before, product / product.sum())

    def _written(self, before: Working, gap: float, places: int | None) -> Iterator[Working]:
        products = self._products(before, gap)
        yield self._after(before, products[0] / products[0].sum())
        for product in products:
            yield self._after(before, product, normalised=False)
            for rounded in _roundings(product, places):
                yield self._after(replace(before, exact=False), rounded / rounded.sum())

    def _short_cuts(self, before: Working) -> Iterator[Working]:
        """From ε alone: the misses are scaled to weigh as much as chance would miss."""
        if self._method.rate == 1 and not self._course.error_over_n and before.normalised:
            chance = 1 - 1 / self._method.sides
            factors = np.where(before.missed, chance / before.error, (1 - chance) / (1 - before.error))
            yield self._after(before, before.weights * factors)

    def written_ways(self, before: Working, places: int | None) -> Iterator[Working]:
        for gap in self._course.vote.gaps(before.alpha):
            yield from self._written(before, gap, places)
        yield from self._short_cuts(before)

    def slips(self, before: Working, places: int | None) -> Iterator[tuple[Slip, Working]]:
        yield Slip.UNCHANGED, self._after(before, before.weights)
        gap = self._course.vote.gaps(before.alpha)[0]
        for slip, factor in ((Slip.EXPONENT_SIGN, -1), (Slip.HALF_STEP, 0.5), (Slip.DOUBLE_STEP, 2)):
            for way in self._written(before, factor * gap, places):
                yield slip, way
        for earlier in (before.earlier, *_roundings(before.earlier, places)):
            for way in self.written_ways(replace(before, weights=earlier), places):
                yield Slip.STALE_WEIGHTS, replace(way, earlier=before.weights)
