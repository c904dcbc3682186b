"""The search as a table: every candidate stump with its loss."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from boostviz.engine.learners.family import Stump
from boostviz.engine.learners.trees.cut import Cut
from boostviz.explain.candidates import Search, as_learner, candidate_used, stump_at
from boostviz.explain.draws import exact_searched_weights, resamples
from boostviz.explain.exact import exact_loss
from boostviz.explain.frame import Frame
from boostviz.explain.sheets import Field, Sheet, number_field, with_fractions
from boostviz.explain.wording import words_of


def loss_name(frame: Frame) -> str:
    by_error = frame.document.settings.split_by == "error"
    if resamples(frame):
        return "Error on draws" if by_error else "Impurity of draws"
    return "ε" if by_error else "Impurity"


def candidates_sheet(frame: Frame, found: Search) -> tuple[Sheet, Callable[[int], Stump], int | None]:
    """One row per candidate, the stump of each row, and the row of the stump that the run used."""
    ends = np.cumsum([len(sweep.losses) for sweep in found.sweeps])
    losses = number_field(loss_name(frame), lambda: np.concatenate([sweep.losses for sweep in found.sweeps]))
    exact = exact_searched_weights(frame)

    used = None
    if place := candidate_used(frame, found):
        sweep, candidate = place
        used = int(ends[found.sweeps.index(sweep)]) - len(sweep.losses) + candidate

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

    def fraction(row: int) -> Fraction | None:
        return exact_loss(frame, as_learner(frame, stump(row)), exact) if exact else None

    def verdict(row: int) -> str:
        tied = losses.values[row] <= found.best + found.tolerance
        standing = ("best" if found.ties == 1 else "tied best") if tied else ""
        if row != used:
            return standing
        chooser = "yours" if frame.chosen_by_user else "chosen"
        return f"{standing}, {chooser}" if standing else chooser

    fields = [
        Field("Candidate", described, lambda: np.arange(ends[-1]), numeric=False, wraps=True),
        with_fractions(losses, fraction, both=True),
        Field("", verdict, lambda: losses.values, numeric=False, wraps=True, rare_text="tied best, chosen"),
    ]
    return Sheet(int(ends[-1]), fields), stump, used


def search_summary(found: Search) -> str:
    count = sum(len(sweep.losses) for sweep in found.sweeps)
    listed = f"{count:,} candidates" if found.complete else f"{count:,} candidates here"
    return f"{listed}, {found.ties:,} tie" if found.ties > 1 else listed
