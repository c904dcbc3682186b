"""The cuts that a round can take, and the mark for the one that a student took."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from boostviz import limits
from boostviz.engine.learners.trees.cut import Cut
from boostviz.engine.thresholds import parse_thresholds
from boostviz.explain.frame import Frame
from boostviz.explain.homework.exercise import Mark, Verdict
from boostviz.explain.homework.following import thinned
from boostviz.explain.homework.gradient.remarks import Slip
from boostviz.explain.homework.gradient.sums import NOISE, Sums, Working
from boostviz.explain.homework.typed_learner import plain
from boostviz.explain.homework.typed_stump import StumpReader
from boostviz.explain.wording import words_of

NO_CUT = "no cut"
_CONSTANT = Cut(0, False, True, -np.inf)
_MOST_TIED = 12


@dataclass(frozen=True, eq=False)
class Taken:
    workings: list[Working]
    mark: Mark
    is_other_tie: bool = False


def _cuts(frame: Frame) -> Iterator[Cut]:
    """In the order that settles ties."""
    rows = frame.dataset.train
    columns = rows.columns[:, rows.weights_or_ones > 0]
    thresholds = parse_thresholds(frame.document.settings.thresholds)
    yield _CONSTANT
    for f, column in enumerate(columns):
        missing = np.isnan(column)
        values = np.unique(column[~missing])
        categorical = bool(frame.dataset.categorical[f])
        if categorical:
            places = values
        elif thresholds.count:
            grid = thresholds.values(column[None])[0]
            places = grid[np.unique(np.searchsorted(values, grid, "right"), return_index=True)[1]]
        else:
            places = values[:-1] / 2 + values[1:] / 2
        if missing.any():
            yield Cut(f, False, False, -np.inf)
        for place in places.tolist():
            for missing_above in (False, True) if missing.any() else (False,):
                yield Cut(f, categorical, missing_above, place)


class Cuts:
    """A cut is known by the rows above it. It is right if it is best in any working."""

    def __init__(self, frame: Frame) -> None:
        """The frame has the whole run."""
        self._frame = frame
        self._columns = frame.dataset.train.columns
        self._cuts = list(_cuts(frame))
        self._above = np.array([cut.answers(self._columns) for cut in self._cuts], float)
        self._reader = StumpReader(replace(frame.dataset, classes=()))  # A leaf has a number, and no class.
        self.hint = self._reader.hint

    def _tied(self, sums: Sums, working: Working) -> np.ndarray:
        gains = sums.gains(working, self._above)
        return np.flatnonzero(gains >= gains.max() - NOISE)

    def _is_best(self, sums: Sums, working: Working, above: np.ndarray) -> bool:
        return bool(sums.gains(working, 1.0 * above) >= sums.gains(working, self._above).max() - NOISE)

    def best(self, sums: Sums, working: Working, round: int) -> Cut:
        """Of tied ones, the run's own."""
        learner = self._frame.model.learner(round)
        own = learner.question() if learner else None
        if isinstance(own, Cut) and self._is_best(sums, working, own.answers(self._columns)):
            return own
        return self._cuts[self._tied(sums, working)[0]]

    def text(self, cut: Cut) -> str:
        return cut.text(words_of(self._frame), yes=True) if np.ptp(1 * cut.answers(self._columns)) else NO_CUT

    def unnamed(self, sums: Sums, workings: list[Working], usual: Cut) -> list[Working]:
        """The cells that follow will tell which of the best it was."""
        above = usual.answers(self._columns)
        plainest = [replace(each, above=above) for each in workings if self._is_best(sums, each, above)]
        others = [
            replace(each, above=self._above[tied] > 0)
            for each in workings
            for tied in self._tied(sums, each)[:_MOST_TIED]
        ]
        return thinned(plainest + others)

    def read(self, text: str) -> list[np.ndarray]:
        """All that the text could mean."""
        limits.enforce(len(text), limits.ANSWER_LETTERS, "letters")
        if plain(text) in (NO_CUT, "none", "constant"):
            return [_CONSTANT.answers(self._columns)]
        typed = self._reader.read(text)
        assert typed.feature is not None
        if self._frame.dataset.categorical[typed.feature]:  # Neither side of a category is the higher one.
            return [side for split in typed.splits for side in (split, ~split)]
        highest = np.nan_to_num(self._columns[typed.feature], nan=-np.inf).argmax()
        return [split == split[highest] for split in typed.splits]

    def named(self, sums: Sums, workings: list[Working], readings: list[np.ndarray], usual: Cut) -> Taken:
        suited = [
            replace(each, above=above)
            for above in readings
            for each in workings
            if self._is_best(sums, each, above)
        ]
        if not suited:
            slip = self._slip(sums, workings[0], readings)
            slipped = [replace(each, above=above, slipped=True) for above in readings for each in workings]
            return Taken(thinned(slipped), Mark(Verdict.WRONG, slip.value, slip))
        taken = suited[0].above
        verdict = Verdict.FOLLOWS if all(each.slipped for each in suited) else Verdict.RIGHT
        differs = all(np.ptp(1 * (above == usual.answers(self._columns))) for above in readings)
        is_other_tie = differs and any(each.exact for each in suited)
        return Taken(
            thinned(suited + [replace(each, above=taken) for each in workings]), Mark(verdict), is_other_tie
        )

    def _slip(self, sums: Sums, working: Working, readings: list[np.ndarray]) -> Slip:
        rivals = [
            (Slip.NO_LAMBDA, sums.without_lambda(), working),
            (Slip.STALE, sums, sums.looking_at(working, working.earlier_support)),
        ]
        if not sums.method.objective.is_curved:
            rivals.append((Slip.UNCLIPPED, sums, replace(working, residuals=working.support)))
        rivals.append((Slip.FITS_Y, sums, replace(working, residuals=sums.y)))
        for slip, rival_sums, rival in rivals:
            if any(self._is_best(rival_sums, rival, above) for above in readings):
                return slip
        return Slip.NOT_BEST
