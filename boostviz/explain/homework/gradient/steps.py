"""The numbers of a round: the right ways to get each, the forms to write it in, and the slips."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from boostviz.document.answers import PREDICTION, RESIDUAL
from boostviz.engine.losses import Logistic, median
from boostviz.explain.homework.gradient.remarks import Convention, Slip
from boostviz.explain.homework.gradient.sums import Sums, Working, as_at_school
from boostviz.explain.homework.working import Step

START, LEAF, TOTAL = "start", "leaf", "total"
Slips = Iterator[tuple[Slip, Working]]


@dataclass(frozen=True)
class GradientStep(Step[Working]):
    sums: Sums
    form: tuple[Convention, ...] = ()  # how its numbers are written, where that is not the usual way

    def forms(self) -> list[tuple[Convention, ...]]:
        """Those besides the usual one."""
        return []

    def rounded(self, working: Working, places: int) -> Working:
        return self.put(working, as_at_school(self.values(working), places))


def _with_rounded_scores(working: Working, places: int) -> Working:
    return replace(working, scores=as_at_school(working.scores, places))


class _ScoreStep(GradientStep):
    def forms(self) -> list[tuple[Convention, ...]]:
        return [(Convention.PROBABILITIES,)] if self.sums.method.classes else []

    def values(self, working: Working) -> np.ndarray:
        return self.sums.probabilities(working.scores) if self.form else working.scores

    def put(self, working: Working, values: np.ndarray) -> Working:
        return replace(working, scores=self.sums.scores_of(values) if self.form else values)

    def rounded(self, working: Working, places: int) -> Working:
        """The next round's leaves are added to the scores, also where probabilities are written."""
        return _with_rounded_scores(working, places)


class StartStep(_ScoreStep):
    quantity = START
    other_slip = Slip.START_SUM

    def values(self, working: Working) -> np.ndarray:
        return super().values(working)[:1]

    def put(self, working: Working, values: np.ndarray) -> Working:
        return super().put(working, np.full(len(working.scores), values[0]))

    def ways(self, before: Working) -> Iterator[Working]:
        yield before

    def slips(self, before: Working, places: int | None) -> Slips:
        sums = self.sums
        if sums.method.classes:
            starts = {Slip.NO_LOGARITHM: np.exp(sums.method.odds_per_score * before.scores[0])}
        else:
            starts = {
                Slip.SUM_FOR_MEAN: sums.weights @ sums.y,
                Slip.MEDIAN_FOR_MEAN: median(sums.y, sums.weights),
                Slip.MEAN_FOR_MEDIAN: np.average(sums.y, weights=sums.weights),
            }
        for slip, start in starts.items():
            yield slip, replace(before, scores=np.full(len(sums.y), start))


class ResidualStep(GradientStep):
    quantity = RESIDUAL
    other_slip = Slip.RESIDUAL_SUM

    def forms(self) -> list[tuple[Convention, ...]]:
        method = self.sums.method
        if method.weighs_by_curvature:
            return [(Convention.GRADIENTS,)]
        return [] if method.objective.is_curved else [(Convention.DIFFERENCES,)]

    def values(self, working: Working) -> np.ndarray:
        if Convention.DIFFERENCES in self.form:
            return working.support
        return -working.residuals if Convention.GRADIENTS in self.form else working.residuals

    def put(self, working: Working, values: np.ndarray) -> Working:
        if Convention.GRADIENTS in self.form:
            values = -values
        if self.sums.is_squared or Convention.DIFFERENCES in self.form:
            return self.sums.looking_at(working, values)
        return replace(working, residuals=values)

    def rounded(self, working: Working, places: int) -> Working:
        """One decimal may first show here, though the scores before were already rounded to it."""
        return super().rounded(_with_rounded_scores(working, places) if places == 1 else working, places)

    def _from(self, before: Working, support: np.ndarray) -> Working:
        return self.sums.looking_at(replace(before, earlier_support=before.support), support)

    def ways(self, before: Working) -> Iterator[Working]:
        for support in self.sums.supports(before):
            yield self._from(before, support)

    def slips(self, before: Working, places: int | None) -> Slips:
        sums = self.sums
        right = next(self.ways(before))
        yield Slip.SIGN, self.put(right, -self.values(right))
        if sums.method.classes:
            yield Slip.NO_PROBABILITY, replace(right, residuals=(sums.y > 0) - before.scores)
        else:
            yield Slip.FITS_Y, self._from(before, sums.y)
            yield Slip.FITS_Y, self.put(right, sums.y)
        yield Slip.STALE, self._from(before, before.support)
        yield Slip.NO_RATE, next(self.ways(sums.without_rate(before)))


class LeafStep(GradientStep):
    quantity = LEAF
    other_slip = Slip.LEAF_SUM

    def forms(self) -> list[tuple[Convention, ...]]:
        return [(Convention.AFTER_RATE,)] if self.sums.method.rate < 1 else []

    @property
    def _scale(self) -> float:
        return self.sums.method.rate if self.form else 1.0

    def values(self, working: Working) -> np.ndarray:
        return self._scale * working.leaves

    def put(self, working: Working, values: np.ndarray) -> Working:
        return replace(working, leaves=values / self._scale)

    def ways(self, before: Working) -> Iterator[Working]:
        sums = self.sums
        yield replace(before, leaves=sums.leaves(before))
        if isinstance(sums.method.objective, Logistic) and not before.exact:
            sizes = np.abs(before.residuals)  # p or 1 − p, as the student rounded it
            yield replace(before, leaves=sums.newton_steps(before, before.product(sizes * (1 - sizes))))

    def slips(self, before: Working, places: int | None) -> Slips:
        for slip, leaves in self._slipped_leaves(before):
            yield slip, replace(before, leaves=leaves)

    def _slipped_leaves(self, before: Working) -> Iterator[tuple[Slip, np.ndarray]]:
        sums = self.sums
        right = sums.leaves(before)
        yield Slip.EXCHANGED, right[::-1]
        yield Slip.SIGN, -right
        if sums.method.l2:
            yield Slip.NO_LAMBDA, sums.without_lambda().leaves(before)
        if sums.method.objective.is_curved:
            yield Slip.SUM_FOR_MEAN, sums.side_sums(before, before.residuals)
        else:
            yield Slip.MEAN_FOR_MEDIAN, sums.side_means(before, before.support)
        if sums.takes_signs:
            yield Slip.MEDIAN_OF_SIGNS, sums.side_medians(before, before.residuals)
        if sums.method.classes:
            yield Slip.NO_CURVATURE, sums.side_means(before, before.residuals)
        else:
            yield Slip.FITS_Y, sums.leaves(sums.looking_at(before, sums.y))
        yield Slip.STALE, sums.leaves(sums.looking_at(before, before.earlier_support))
        if sums.is_squared:
            yield Slip.MEDIAN_FOR_MEAN, sums.side_medians(before, before.residuals)


class PredictionStep(_ScoreStep):
    quantity = PREDICTION
    other_slip = Slip.PREDICTION_SUM

    def _adding(self, before: Working, leaves: np.ndarray) -> Working:
        scores = before.scores + before.product(leaves)[before.above.astype(int)]
        return replace(before, scores=scores, earlier_scores=before.scores)

    def ways(self, before: Working) -> Iterator[Working]:
        yield self._adding(before, self.sums.method.rate * before.leaves)

    def slips(self, before: Working, places: int | None) -> Slips:
        rate = self.sums.method.rate
        step = rate * before.leaves
        yield Slip.NO_RATE, self._adding(before, before.leaves)
        yield Slip.BEFORE_THE_ROUND, self._adding(before, np.zeros(2))
        yield Slip.EXCHANGED, self._adding(before, step[::-1])
        yield Slip.SUBTRACTED, self._adding(before, -step)
        yield Slip.RATE_TWICE, self._adding(before, rate * step)
        yield Slip.LEAF_ALONE, self._adding(replace(before, scores=np.zeros(len(before.scores))), step)


class TotalStep(GradientStep):
    """The sum of squares, or for classes of the loss."""

    quantity = TOTAL
    other_slip = Slip.TOTAL_SUM

    def forms(self) -> list[tuple[Convention, ...]]:
        if self.sums.method.classes:
            return [(Convention.MEAN,)]
        own = Convention.HALF_SQUARES if self.sums.is_squared else Convention.OWN_LOSS
        return [(Convention.MEAN,), (own,), (own, Convention.MEAN)]

    def values(self, working: Working) -> np.ndarray:
        return np.array([working.total])

    def put(self, working: Working, values: np.ndarray) -> Working:
        return working  # Nothing is worked out from it.

    def rounded(self, working: Working, places: int) -> Working:
        """A slip that only the sum shows has changed the scores, too."""
        return _with_rounded_scores(working, places)

    def _adding_up(self, before: Working, terms: np.ndarray) -> Working:
        weights = self.sums.weights
        total = weights @ before.product(terms)
        return replace(before, total=total / weights.sum() if Convention.MEAN in self.form else total)

    def _of(self, before: Working, support: np.ndarray) -> Working:
        sums = self.sums
        if sums.method.classes or {Convention.HALF_SQUARES, Convention.OWN_LOSS} & set(self.form):
            return self._adding_up(before, sums.method.objective.value(support, sums.weights))
        return self._adding_up(before, support**2)

    def ways(self, before: Working) -> Iterator[Working]:
        for support in self.sums.supports(before):
            yield self._of(before, support)

    def slips(self, before: Working, places: int | None) -> Slips:
        sums = self.sums
        yield Slip.BEFORE_THE_ROUND, self._of(before, sums.support(before.earlier_scores))
        yield Slip.NO_RATE, next(self.ways(sums.without_rate(before)))
        if not sums.method.classes:
            yield Slip.NOT_SQUARED, self._adding_up(before, np.abs(sums.support(before.scores)))
