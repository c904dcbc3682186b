"""Follow a student through one step, without knowing which numbers they carry forward.

They may go on from what they wrote, from what their calculator still holds, or from a rounded number that
they never wrote down. So several workings are kept, and each typed cell weeds out those that it contradicts.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product
from typing import Generic

import numpy as np

from boostviz.explain.homework.exercise import Mark, Verdict
from boostviz.explain.homework.rounding import Written
from boostviz.explain.homework.working import Step, W

_HABITS = tuple(product((2, 3, 4), (False, True)))  # of rounding: `places` and `rounds_products`
_MOST_UNROUNDED = 12
_MOST_OF_A_HABIT = 4
_MOST_FOLLOWED = 40


@dataclass(frozen=True, eq=False)
class Followed(Generic[W]):
    workings: list[W]  # the likeliest first
    marks: dict[int, Mark]  # by the cell's place in the step
    is_usual: bool = True  # whether a usual working explains the cells


def thinned(workings: Iterable[W]) -> list[W]:
    """Without repeats and dead ends, and few enough to stay quick."""
    kept: dict[object, W] = {}
    counts = Counter[object]()
    for each in workings:
        kind = each.exact, each.places, each.rounds_products
        most = _MOST_OF_A_HABIT if each.places else _MOST_UNROUNDED
        if counts[kind] == most or each.is_dead_end:
            continue
        key = kind, each.slipped, each.fingerprint
        if key not in kept:
            kept[key] = each
            counts[kind] += 1
    return list(kept.values())


def with_rounded(step: Step[W], workings: list[W]) -> Iterator[W]:
    """Those that round go on doing so, and each of the others may begin to."""
    unrounded = [each for each in workings if each.places is None]
    yield from unrounded
    for places, products in _HABITS:
        habitual = [each for each in workings if (each.places, each.rounds_products) == (places, products)]
        for each in (habitual + unrounded)[:_MOST_OF_A_HABIT]:
            rounding = replace(each, exact=False, places=places, rounds_products=products)
            yield step.put(rounding, step.rounded(each, places))


def _taking(step: Step[W], written: Written, working: W, slipped: bool) -> W:
    taken = replace(
        working, exact=False, places=None, rounds_products=False, slipped=working.slipped or slipped
    )
    return step.put(taken, written.over(step.values(working)))


def follow(step: Step[W], workings: list[W], written: Written) -> Followed[W]:
    if not written.filled.any():
        return Followed(
            thinned(with_rounded(step, [way for each in workings for way in step.ways(each)])), {}
        )
    # Rounding to two places is no excuse for a number that is given to four.
    fine_enough = [each for each in workings if (each.places or math.inf) >= (written.places or math.inf)]
    ways = [way for each in fine_enough for way in step.written_ways(each, written.places)]
    fitting = [way for way in ways if written.fits(step.values(way)).all()]
    # The true answer stays right, whatever the student has made of the steps before it.
    exact = [way for way in fitting if way.exact] or [
        way for each in workings if each.exact for way in step.ways(each)
    ]
    if not fitting:
        return _follow_slip(step, fine_enough, written, ways, exact)
    going_on = [
        each for way in fitting[:_MOST_FOLLOWED] for each in (_taking(step, written, way, slipped=False), way)
    ]
    mark = Mark(Verdict.FOLLOWS if all(way.slipped for way in fitting) else Verdict.RIGHT)
    return Followed(
        thinned(with_rounded(step, thinned(going_on + exact))),
        dict.fromkeys(np.flatnonzero(written.filled).tolist(), mark),
        is_usual=any(way.is_usual for way in fitting),
    )


def _diagnosis(step: Step[W], workings: list[W], written: Written) -> tuple[Enum, W] | None:
    for each in workings:
        for slip, way in step.slips(each, written.places):
            if written.fits(step.values(way)).all():
                return slip, way
    return None


def _follow_slip(
    step: Step[W], workings: list[W], written: Written, ways: list[W], exact: list[W]
) -> Followed[W]:
    """Only the first wrong cell is marked. The wrong number may be carried on, or be a slip of the pen."""
    nearest = max(ways, key=lambda way: (written.fits(step.values(way)).sum(), way.is_usual))
    diagnosis = _diagnosis(step, workings, written)
    slip, taken = diagnosis or (step.other_slip, nearest)
    first, *others = np.flatnonzero(~written.fits(step.values(nearest))).tolist()
    right = Mark(Verdict.FOLLOWS if nearest.slipped else Verdict.RIGHT)
    marks = dict.fromkeys(np.flatnonzero(written.filled).tolist(), right)
    marks |= dict.fromkeys(others, Mark(Verdict.SAME_SLIP, slip.value, slip))
    marks[first] = Mark(Verdict.WRONG, slip.value, slip)
    going_on = [
        _taking(step, written, taken, slipped=True),
        replace(taken, exact=False, slipped=diagnosis is not None or taken.slipped),
        *(
            each
            for way in ways[:_MOST_FOLLOWED]
            if way.is_usual == nearest.is_usual
            for each in (_taking(step, written, way, slipped=True), replace(way, exact=False))
        ),
    ]
    return Followed(thinned(with_rounded(step, thinned(going_on + exact))), marks)
