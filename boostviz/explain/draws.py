"""With resampling: which rows a round drew, for the plot and for the search."""

from fractions import Fraction
from weakref import WeakKeyDictionary

import numpy as np

from boostviz import limits
from boostviz.document.view import MISTAKES
from boostviz.engine.resampling import Draw, TypedDraws
from boostviz.engine.run import Run
from boostviz.engine.training import replay_draw
from boostviz.explain.exact import MOST_ROWS, exact_round
from boostviz.explain.frame import Frame, shared_weights

# Drawing again costs a search, so each run keeps the draw that was last asked for, by round and booster.
_last: WeakKeyDictionary[Run, tuple[tuple[int, int], Draw]] = WeakKeyDictionary()
_MOST_VALUES_MARKED = 50_000


def resamples(frame: Frame) -> bool:
    return frame.document.settings.bootstrap


def draw_of(frame: Frame) -> Draw | None:
    """None without resampling, or where the round has no learner."""
    if not (resamples(frame) and frame.run and frame.learner):
        return None
    at = frame.round, frame.booster
    last = _last.get(frame.run)
    if last is None or last[0] != at:
        last = _last[frame.run] = at, replay_draw(frame.run, *at, frame.document.draws)
    return last[1]


def typed_draws(frame: Frame) -> TypedDraws | None:
    return frame.document.draws.get((frame.round, frame.booster))


def can_type(frame: Frame) -> bool:
    return frame.learner is not None and len(frame.dataset.train) <= limits.TYPED_DRAWS


def try_draws(frame: Frame, typed: TypedDraws) -> None:
    """Raises `InputError` if no learner can be fitted to them, as no line can to one point."""
    assert frame.run
    replay_draw(frame.run, frame.round, frame.booster, {(frame.round, frame.booster): typed})


def marked_counts(frame: Frame) -> np.ndarray | None:
    """How often each point was drawn, where the plot shows that."""
    in_turn = not frame.view.phases or frame.phase <= MISTAKES
    few = can_type(frame) and frame.dataset.train.columns.size <= _MOST_VALUES_MARKED
    draw = draw_of(frame) if in_turn and few else None
    return draw.counts if draw else None


def searched_rows(frame: Frame) -> np.ndarray | slice:
    """Those that this round's search sees."""
    draw = draw_of(frame)
    return np.flatnonzero(draw.counts) if draw else frame.rows(test=False).target.present


def searched_weights(frame: Frame) -> np.ndarray:
    """What the rows count for in this round's search: their weights, or their shares of the drawn table."""
    assert frame.run
    draw = draw_of(frame)
    return draw.counts / len(draw.rows) if draw else shared_weights(frame.run, frame.round - 1, frame.booster)


def exact_searched_weights(frame: Frame) -> list[Fraction] | None:
    """The same as fractions, for small data and a method that counts votes."""
    draw = draw_of(frame)
    if draw and frame.method.casts_votes and draw.population <= MOST_ROWS:
        return [Fraction(count, len(draw.rows)) for count in draw.counts.tolist()]
    exact = exact_round(frame)
    return exact.before if exact else None
