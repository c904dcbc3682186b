"""An axis for numbers that an even scale would crush: a long tail, or one value that many rows share."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.explain.plane import Axis, axis_of, scatter, spread_axis

_MOST_SAMPLED = 20_000
_BLOCK = 50_000  # rows, few enough to stay in the processor's cache
_KNOTS = 33
_FEWEST_ROWS = 40  # with fewer, every point is seen anyway
_PILE_ROWS = 6  # that share a value, for it to get a lane
_HEAVY_SHARE = 0.08  # of the rows on one value, which then overplot
_ROOMY_GAP = 1 / 25  # of the axis; values so far apart are spread out well enough on an even one
_CRUSHED_BULK = 0.15  # of the axis, for the middle 80% of the rows
_BY_DISTANCE = 0.3  # of the room; the rest goes by the number of rows
_WIDEST_SHARE = 0.25  # of the rows, past which a lane grows no wider
_LANE_FILL = 0.84


@dataclass(frozen=True, eq=False)
class Knots:
    """Values, as an even axis places them, and the lane that each has here. Most lanes have no width."""

    values: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    def move(self, places: np.ndarray, spread: np.ndarray | None) -> None:
        """From an even axis to this one, in place. `spread`, from −1 to 1, is where in a lane each goes."""
        passed = np.zeros(len(places), np.uint8)
        for value in self.values:  # For so few, this is far quicker than a binary search.
            passed += (places >= value).view(np.uint8)
        stretch = passed.astype(np.intp)
        places -= np.append(self.values[0], self.values).take(stretch)
        piled = np.flatnonzero(places == 0)
        distances = np.maximum(np.diff(self.values), 1e-290)  # or a slope could overflow
        # Beyond the ends, where the missing values' lane and some test rows lie, the scale is even.
        slopes = np.concatenate([[1], (self.starts[1:] - self.ends[:-1]) / distances, [1]])
        places *= slopes.take(stretch)
        places += np.append(self.starts[0], self.ends).take(stretch)
        if spread is not None:
            widths = (self.ends - self.starts).take(stretch[piled] - 1)
            places[piled] -= widths * (1 + _LANE_FILL * spread[piled]) / 2


@dataclass(frozen=True)
class UnevenAxis(Axis):
    """It keeps the values' order and its two ends, and is straight between knots."""

    knots: Knots = field(kw_only=True)

    @property
    def title(self) -> str:
        return f"{super().title} (uneven scale)"

    def position(self, values: np.ndarray, salt: int | None = None) -> np.ndarray:
        """With no `salt`, a knot is at its lane's end, which is where the cut “x > knot” belongs."""
        places = np.array(super().position(values, salt), float)
        for first in range(0, len(places), _BLOCK):
            block = slice(first, first + _BLOCK)
            self.knots.move(places[block], None if salt is None else scatter(len(places), salt)[block])
        return places

    def ticks(self, left: float, right: float, count: int) -> list[tuple[float, str]]:
        """At most `count` between two positions: the widest lanes' values, and round numbers between."""
        knots = self.knots
        apart = (right - left) / max(count, 1)
        edges = np.column_stack([knots.starts, knots.ends]).ravel()
        doubled = knots.values.repeat(2)
        starts = knots.starts.clip(min=left)
        widths = knots.ends.clip(max=right) - starts  # of what is in sight
        middles = dict(zip(knots.values.tolist(), (starts + widths / 2).tolist(), strict=True))
        wanted = [knots.values[k] for k in np.argsort(-widths, kind="stable") if widths[k] > apart / 3]
        bounds = np.interp(np.linspace(left, right, 2 * count + 1), edges, doubled).tolist()
        wanted += [value for _, value in sorted(map(_roundest, bounds, bounds[1:]))]
        ticks: list[tuple[float, str]] = []
        for value in wanted:
            at = middles[value] if value in middles else float(np.interp(value, doubled, edges))
            if left <= at <= right and all(abs(at - other) >= apart for other, _ in ticks):
                ticks.append((at, f"{value:.7g}".replace("-", "−")))
        return sorted(ticks)


def _roundest(low: float, high: float) -> tuple[int, float]:
    """The number between two that has the fewest significant digits, after their count."""
    if low <= 0 <= high:
        return 0, 0.0
    for digits in range(1, 8):
        if low <= (value := float(f"{(low + high) / 2:.{digits}g}")) <= high:
            return digits, value
    return 8, low


def _is_crushed(axis: Axis, ordered: np.ndarray) -> bool:
    span = axis.high - axis.low
    if len(ordered) < _FEWEST_ROWS or ordered[0] == ordered[-1] or axis.gap > _ROOMY_GAP * span:
        return False
    commonest = np.unique(ordered, return_counts=True)[1].max()
    tenth = len(ordered) // 10
    is_long_tailed = ordered[-1 - tenth] - ordered[tenth] < _CRUSHED_BULK * span
    return bool(is_long_tailed or commonest >= max(_HEAVY_SHARE * len(ordered), _PILE_ROWS))


def _knots(axis: Axis, ordered: np.ndarray) -> Knots:
    quantiles = ordered[np.linspace(0, len(ordered) - 1, _KNOTS).astype(int)]
    values = np.unique(np.r_[axis.low, quantiles, axis.high])
    first = np.searchsorted(ordered, values, "left")
    end = np.searchsorted(ordered, values, "right")
    on = np.where(end - first >= _PILE_ROWS, end - first, 0)
    rows = np.zeros(2 * len(values) - 1)  # on a knot and between two, in turn
    rows[::2] = np.minimum(on, _WIDEST_SHARE * len(ordered))
    rows[1::2] = first[1:] - end[:-1]
    shares = (1 - _BY_DISTANCE) * rows / rows.sum()
    # The root keeps a far outlier from taking all of this room.
    distances = np.sqrt(np.diff(values))
    shares[1::2] += _BY_DISTANCE * distances / distances.sum()
    edges = axis.low + (axis.high - axis.low) * np.r_[0, shares.cumsum()]
    return Knots(values, edges[::2], edges[1::2])


def _legible(dataset: Dataset, feature: int) -> Axis:
    spread = spread_axis(dataset, feature)
    if spread.feature.categories is not None:
        return spread
    column = dataset.train.columns[feature]
    sample = column[:: len(column) // _MOST_SAMPLED + 1]
    even = axis_of(dataset, feature)
    ordered = np.sort(even.position(sample[~np.isnan(sample)]))
    if not _is_crushed(spread, ordered):
        return spread
    return UnevenAxis(**vars(replace(even, margin=0.02)), knots=_knots(even, ordered))


_known: WeakKeyDictionary[Dataset, dict[int, Axis]] = WeakKeyDictionary()


def legible_axis(dataset: Dataset, feature: int) -> Axis:
    """An even one wherever that will do."""
    known = _known.setdefault(dataset, {})
    if feature not in known:
        known[feature] = _legible(dataset, feature)
    return known[feature]
