"""The search as a table: the candidates with their loss, and on small data the points that each misses."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from boostviz.engine.learners.family import Chosen, Stump
from boostviz.engine.learners.shapes.shape import Shape
from boostviz.engine.learners.trees.candidates import Sweep
from boostviz.engine.learners.trees.cut import Cut
from boostviz.explain.candidates import Search, as_learner, better_vote, candidate_used, stump_at
from boostviz.explain.dominance import dominated
from boostviz.explain.draws import exact_searched_weights, resamples
from boostviz.explain.exact import exact_loss
from boostviz.explain.fit import residual_unit
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.labels import MOST_NAMED
from boostviz.explain.names import row_name
from boostviz.explain.pair_search import PairSearch
from boostviz.explain.sheets import Field, Sheet, number_field, with_fractions
from boostviz.explain.wording import words_of

_STANDING = (
    "A dominated candidate misses all the points that another misses, and more, so it never does better"
)


class CandidateTable(NamedTuple):
    sheet: Sheet
    candidate: Callable[[int], Chosen]  # of a row
    used: int | None  # the row of the learner that the run used


@dataclass(frozen=True)
class _Rows:
    """What the table asks of any family's search."""

    losses: np.ndarray
    candidate: Callable[[int], Chosen]
    text: Callable[[int], str]
    pluses: Callable[[], np.ndarray]  # candidates × the points that count, where the sides are opposed
    is_tied: Callable[[int], bool]
    ties: int
    used: int | None
    shown: Callable[[np.ndarray], np.ndarray] = np.asarray  # what stands in the table for the losses


def loss_name(frame: Frame) -> str:
    if frame.has_residuals:
        return "Gain" if frame.method.has_l2 else "Sum of squares"
    by_error = frame.document.settings.split_by == "error"
    if resamples(frame):
        return "Error on draws" if by_error else "Impurity of draws"
    return "ε" if by_error else "Impurity"


def _are_opposed(frame: Frame) -> bool:
    """Whether a candidate's votes, and so its misses, are the same under any weights."""
    return frame.document.settings.split_by == "error" and frame.method.sides == 2


def _table(frame: Frame, rows: _Rows) -> CandidateTable:
    count = len(rows.losses)
    small = len(frame.dataset.train) <= MOST_NAMED and not frame.has_residuals
    exact = None if frame.has_residuals else exact_searched_weights(frame)
    counted = np.arange(len(frame.targets))[frame.rows(False).target.present]

    def candidate(row: int) -> Chosen:
        if _are_opposed(frame) or frame.has_residuals:
            return rows.candidate(row)
        return better_vote(frame, rows.candidate(row))

    @cache
    def missed(row: int) -> list[int]:
        votes = frame.votes_on(frame.rows(False), as_learner(frame, candidate(row)))
        return counted[(votes != frame.targets)[counted]].tolist()

    @cache
    def hopeless() -> np.ndarray:
        return dominated(rows.pluses() != frame.targets[counted])

    def fraction(row: int) -> Fraction | None:
        return exact_loss(frame, as_learner(frame, candidate(row)), exact) if exact else None

    def misses(row: int) -> str:
        return ", ".join(row_name(frame, point) for point in missed(row)) or "none"

    def how_many() -> np.ndarray:
        return np.array([len(missed(row)) for row in range(count)])

    def verdict(row: int) -> str:
        words = []
        if rows.is_tied(row):
            words.append("best" if rows.ties == 1 else "tied best")
        elif small and _are_opposed(frame) and not resamples(frame) and hopeless()[row]:
            words.append("dominated")
        if row == rows.used:
            words.append("yours" if frame.chosen_by_user else "chosen")
        return ", ".join(words)

    if frame.has_residuals:
        loss = number_field(loss_name(frame), lambda: rows.shown(rows.losses), residual_unit(frame).squared)
    else:
        loss = with_fractions(number_field(loss_name(frame), lambda: rows.losses), fraction, both=not small)
    about = "" if frame.has_residuals else _STANDING
    fields = [
        Field("Candidate", rows.text, lambda: np.arange(count), numeric=False, wraps=True),
        loss,
        Field("", verdict, lambda: rows.losses, False, about, wraps=True, rare_text="tied best, chosen"),
    ]
    if small:
        fields.insert(1, Field("Misses", misses, how_many, numeric=False, wraps=True))
    return CandidateTable(Sheet(count, fields), candidate, rows.used)


def _pluses(sweep: Sweep, rows: int) -> np.ndarray:
    cuts = sweep.cuts
    rank = np.arange(len(cuts.order))
    above = np.full((len(sweep.losses), rows), bool(sweep.missing_above))
    above[:, cuts.order] = (cuts.first[sweep.skipped :, None] <= rank) & (
        rank < cuts.end[sweep.skipped :, None]
    )
    return above == (sweep.sign > 0)


@per_frame
def listed_candidates(frame: Frame, found: Search) -> tuple[np.ndarray, int | None]:
    """The loss in each row of the table, and the row of the stump that the run used."""
    losses = np.concatenate([sweep.losses for sweep in found.sweeps])
    place = candidate_used(frame, found)
    if place is None:
        return losses, None
    sweep, candidate = place
    earlier = found.sweeps[: found.sweeps.index(sweep)]
    return losses, sum(len(each.losses) for each in earlier) + candidate


def candidates_sheet(frame: Frame, found: Search) -> CandidateTable:
    """Of stumps, in the order of their features and thresholds."""
    ends = np.cumsum([len(sweep.losses) for sweep in found.sweeps])
    losses, used = listed_candidates(frame, found)

    def located(row: int) -> tuple[int, int]:
        s = int(np.searchsorted(ends, row, "right"))
        return s, row - int(ends[s]) + len(found.sweeps[s].losses)

    def stump(row: int) -> Stump:
        s, candidate = located(row)
        return stump_at(found.sweeps[s], candidate)

    def described(row: int) -> str:
        sweep, chosen = found.sweeps[located(row)[0]], stump(row)
        cut = Cut.of(chosen, frame.model.categorical)
        if cut.is_constant:
            return f"{frame.vote_name(int(chosen.sign > 0))} everywhere" if sweep.sign else "no cut"
        text = cut.text(words_of(frame), chosen.sign > 0)
        return f"{frame.vote_name(1)} where {text}" if sweep.sign else text

    def pluses() -> np.ndarray:
        every = np.vstack([_pluses(sweep, len(frame.targets)) for sweep in found.sweeps])
        return every[:, frame.rows(False).target.present]

    def is_tied(row: int) -> bool:
        return bool(losses[row] <= found.best + found.tolerance)

    return _table(frame, _Rows(losses, stump, described, pluses, is_tied, found.ties, used, found.shown))


def pairs_sheet(frame: Frame, found: PairSearch) -> CandidateTable:
    """Of lines or circles, the best first."""
    assert frame.learner
    shape = frame.learner.question()
    assert isinstance(shape, Shape)

    def described(row: int) -> str:
        name = shape.of(found.pair(row)).brief(words_of(frame))
        sign = int(found.signs[row])
        return f"{frame.vote_name(1)} {shape.brief_sides[sign > 0]} {name}" if sign else name

    def pluses() -> np.ndarray:
        return found.pairs.answers()[found.indices] == (found.signs[:, None] > 0)

    used = found.row_of(shape, frame.learner.sign)
    rows = _Rows(found.losses, found.pair, described, pluses, lambda row: row < found.ties, found.ties, used)
    return _table(frame, rows)


def search_summary(found: Search) -> str:
    count = sum(len(sweep.losses) for sweep in found.sweeps)
    listed = f"{count:,} candidates" if found.complete else f"{count:,} candidates here"
    return f"{listed}, {found.ties:,} tie" if found.ties > 1 else listed
