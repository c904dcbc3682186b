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

_HABITS = tuple(product((2, 3, 4, 1), (False, True)))  # of rounding: `places` and `rounds_products`
_MOST_UNROUNDED = 12
_MOST_OF_A_HABIT = 4
_MOST_FOLLOWED = 40
_MOST_NAMED = 2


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
        beginning = [each for each in unrounded if places > 1 or each.is_coarse]
        for each in (habitual + beginning)[:_MOST_OF_A_HABIT]:
            rounding = replace(each, exact=False, places=places, rounds_products=products)
            yield step.rounded(rounding, places)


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
    is_coarse = written.places == 1 and not any(written.equals(step.values(way)) for way in fitting)
    if is_coarse:
        fitting = [replace(way, is_coarse=True) for way in fitting]
    # One decimal is the last habit, so it would be cut off just when it is the one that is written.
    likeliest = fitting[:_MOST_FOLLOWED] + [way for way in fitting[_MOST_FOLLOWED:] if way.places == 1]
    going_on = [each for way in likeliest for each in (_taking(step, written, way, slipped=False), way)]
    verdict = Verdict.FOLLOWS if all(way.slipped for way in fitting) else Verdict.RIGHT
    mark = Mark(verdict, _doubt(step, fine_enough[0], written) if is_coarse else "")
    return Followed(
        thinned(with_rounded(step, thinned(going_on + exact))),
        dict.fromkeys(np.flatnonzero(written.filled).tolist(), mark),
        is_usual=any(way.is_usual for way in fitting),
    )


def _diagnoses(step: Step[W], workings: list[W], written: Written) -> list[tuple[Enum, W]]:
    """The slips that explain the cells, the likeliest first."""
    fitting = [
        (slip, way)
        for each in workings
        for slip, way in step.slips(each, written.places)
        if written.fits(step.values(way)).all()
    ]
    return [(slip, way) for slip, way in fitting if written.equals(step.values(way))] or fitting


def _doubt(step: Step[W], working: W, written: Written) -> str:
    """One decimal may be too few to tell a rounded answer from a slip, and then the student should know."""
    for slip, way in _diagnoses(step, [working], written):
        if written.equals(step.values(way)):
            return (
                f"Right to one decimal, but write more to rule out a slip that gives the same: {slip.value}"
            )
    return ""


def _naming(diagnoses: list[tuple[Enum, W]], step: Step[W]) -> str:
    slips = list(dict.fromkeys(slip for slip, _ in diagnoses)) or [step.other_slip]
    return " Or: ".join(slip.value for slip in slips[:_MOST_NAMED])


def _follow_slip(
    step: Step[W], workings: list[W], written: Written, ways: list[W], exact: list[W]
) -> Followed[W]:
    """Only the first wrong cell is marked. The wrong number may be carried on, or be a slip of the pen."""
    nearest = max(ways, key=lambda way: (written.fits(step.values(way)).sum(), way.is_usual))
    diagnoses = _diagnoses(step, workings, written)
    slip, taken = diagnoses[0] if diagnoses else (step.other_slip, nearest)
    remark = _naming(diagnoses, step)
    first, *others = np.flatnonzero(~written.fits(step.values(nearest))).tolist()
    right = Mark(Verdict.FOLLOWS if nearest.slipped else Verdict.RIGHT)
    marks = dict.fromkeys(np.flatnonzero(written.filled).tolist(), right)
    marks |= dict.fromkeys(others, Mark(Verdict.SAME_SLIP, remark, slip))
    marks[first] = Mark(Verdict.WRONG, remark, slip)
    going_on = [
        _taking(step, written, taken, slipped=True),
        replace(taken, exact=False, slipped=bool(diagnoses) or taken.slipped),
        *(replace(way, exact=False, slipped=True) for other, way in diagnoses[1:] if other is slip),
        *(
            each
            for way in ways[:_MOST_FOLLOWED]
            if way.is_usual == nearest.is_usual
            for each in (_taking(step, written, way, slipped=True), replace(way, exact=False))
        ),
    ]
    return Followed(thinned(with_rounded(step, thinned(going_on + exact))), marks)
