"""Where values lie in the plot: numbers of any size, categories and missing values."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature
from boostviz.engine.learners.shapes.circles import Circles
from boostviz.engine.settings import Settings
from boostviz.explain.exact import MOST_ROWS
from boostviz.explain.frame import Frame

_JITTER = 0.3
_MOST_LEVELS = 100  # of a number that counts as discrete
_ROWS_A_LEVEL = 8
_SCATTER_PERIOD = 32_749  # rows, after which copying is as good as computing, and far quicker
_MOST_SQUEEZED = 5
_ROUND_SHAPES = ("circle", "spheres")


@lru_cache(maxsize=4)
def scatter(count: int, salt: int) -> np.ndarray:
    """From −1 to 1, evenly scattered and the same for a row every time."""
    turns = np.arange(min(count, _SCATTER_PERIOD)) * (0.7548776662466927, 0.5698402909980532)[salt % 2] + 0.5
    return np.resize(2 * (turns - np.floor(turns)) - 1, count)


@dataclass(frozen=True)
class Axis:
    """A plot position is (value − offset) / scale. They differ only where a plot could not resolve values."""

    index: int
    feature: Feature
    offset: float
    scale: float
    low: float  # the positions of the values
    high: float
    has_missing: bool
    margin: float = 0.05  # on each side, as a share of the range
    gap: float = 0.0  # between the closest values of a discrete number, if they are to be spread out

    @classmethod
    def of(cls, dataset: Dataset, index: int) -> "Axis":
        return cls.along(
            dataset.train.columns[index], index, dataset.features[index], dataset.has_missing[index]
        )

    @classmethod
    def along(cls, column: np.ndarray, index: int, feature: Feature, missing: bool) -> "Axis":
        if feature.categories is not None:
            return cls(index, feature, 0.0, 1.0, -0.5, len(feature.categories) - 0.5, missing)
        low = float(np.fmin.reduce(column, initial=np.inf))
        high = float(np.fmax.reduce(column, initial=-np.inf))
        if low > high:
            return cls(index, feature, 0.0, 1.0, 0.0, 10.0, missing)
        half_span = high / 2 - low / 2
        size = max(abs(low), abs(high))
        offset = low if (0 < half_span < 1e-6 * size) or (half_span == 0 and size > 1e12) else 0.0
        scale = (
            10.0 ** max(np.floor(np.log10(half_span)), -300)
            if half_span and not 1e-6 < half_span < 1e9
            else 1.0
        )
        low, high = (low - offset) / scale, (high - offset) / scale
        axis = cls(index, feature, offset, float(scale), low - (low == high), high + (low == high), missing)
        # The fewer the points, the larger the markers that need room.
        return replace(axis, margin=float(np.clip(0.6 / np.sqrt(len(column)), 0.03, 0.125)))

    @property
    def title(self) -> str:
        name = f"{self.feature.name} − {self.offset!r}" if self.offset else self.feature.name
        return name if self.scale == 1 else f"{name}, in units of {self.scale:.0e}"

    @property
    def gutter(self) -> float:
        """Missing values lie left of, or below, this position."""
        return self.low - 0.05 * (self.high - self.low) if self.has_missing else -np.inf

    @property
    def gutter_centre(self) -> float:
        return self.low - 0.105 * (self.high - self.low)

    @property
    def extent(self) -> tuple[float, float]:
        margin = (self.high - self.low) * (self.margin if self.feature.categories is None else 0.0)
        return self.low - (0.16 * (self.high - self.low) if self.has_missing else margin), self.high + margin

    def position(self, values: np.ndarray, salt: int | None = None) -> np.ndarray:
        """With a `salt`, rows that share a discrete value or lack a value are spread out a little."""
        with np.errstate(over="ignore"):
            places = (values - self.offset) / self.scale if self.offset or self.scale != 1 else values
        if salt is not None and self.feature.categories is not None:
            places = places + _JITTER * scatter(len(values), salt)
        elif salt is not None and self.gap:
            places = places + _JITTER * self.gap * scatter(len(values), salt)
        if self.has_missing:
            jitter = 0 if salt is None else 0.03 * (self.high - self.low) * scatter(len(values), salt)
            places = np.where(np.isnan(values), self.gutter_centre + jitter, places)
        return places

    def value(self, position: float) -> float:
        if position < self.gutter:
            return np.nan
        if self.feature.categories is not None:
            return float(np.clip(round(position), 0, max(len(self.feature.categories) - 1, 0)))
        return float(np.nan_to_num(position * self.scale + self.offset))

    def rounded_value(self, position: float, pixel: float) -> float:
        """The value under the mouse, without the digits that a pixel cannot mean."""
        return self.value(round(position, int(np.ceil(-np.log10(pixel)))) if pixel > 0 else position)


@dataclass(frozen=True, eq=False)
class Plane:
    """The two features on show. With a single feature there is no `y`, and height is the score."""

    x: Axis
    y: Axis | None
    train: np.ndarray
    test: np.ndarray | None
    categorical: np.ndarray

    @property
    def features(self) -> list[int]:
        return [axis.index for axis in (self.x, self.y) if axis]

    def places(self, columns: np.ndarray, jitter: bool = True) -> tuple[np.ndarray, np.ndarray]:
        across = self.x.position(columns[self.x.index], 0 if jitter else None)
        if self.y is None:
            return across, np.zeros(len(across))
        return across, self.y.position(columns[self.y.index], 1 if jitter else None)

    @cached_property
    def train_places(self) -> tuple[np.ndarray, np.ndarray]:
        return self.places(self.train)

    @cached_property
    def test_places(self) -> tuple[np.ndarray, np.ndarray]:
        assert self.test is not None
        return self.places(self.test)

    @cached_property
    def medians(self) -> np.ndarray:
        """A typical row, from up to 20,000: each number's median and each category's most common value."""
        sample = self.train[:, :: self.train.shape[1] // 20_000 + 1]
        return np.array([_typical(*pair) for pair in zip(sample, self.categorical, strict=True)])


def _typical(column: np.ndarray, categorical: bool) -> float:
    present = np.sort(column[~np.isnan(column)])
    if categorical and len(present):
        return float(np.bincount(present.astype(int)).argmax())
    return float(present[(len(present) - 1) // 2]) if len(present) else 0.0


_planes: WeakKeyDictionary[Dataset, dict[tuple[int, int, bool], Plane]] = WeakKeyDictionary()
_axes: WeakKeyDictionary[Dataset, dict[int, Axis]] = WeakKeyDictionary()
_spread_axes: WeakKeyDictionary[Dataset, dict[int, Axis]] = WeakKeyDictionary()


def axis_of(dataset: Dataset, feature: int) -> Axis:
    known = _axes.setdefault(dataset, {})
    if feature not in known:
        known[feature] = Axis.of(dataset, feature)
    return known[feature]


def _levels(column: np.ndarray) -> np.ndarray:
    return np.unique(column[~np.isnan(column)])


def _with_gap(axis: Axis, column: np.ndarray) -> Axis:
    most = min(_MOST_LEVELS, len(column) // _ROWS_A_LEVEL)
    # The first rows give most numbers away, which spares sorting them all.
    if axis.feature.categories is not None or len(_levels(column[:2000])) > most:
        return axis
    levels = _levels(column)
    if not 1 < len(levels) <= most:
        return axis
    gap = float(np.diff(axis.position(levels)).min())
    return replace(axis, low=axis.low - _JITTER * gap, high=axis.high + _JITTER * gap, gap=gap)


def spread_axis(dataset: Dataset, feature: int) -> Axis:
    """One that spreads out a discrete number as it does categories."""
    known = _spread_axes.setdefault(dataset, {})
    if feature not in known:
        known[feature] = _with_gap(axis_of(dataset, feature), dataset.train.columns[feature])
    return known[feature]


def label_axis(dataset: Dataset) -> Axis:
    """For labels that are numbers. They count as the column after the last feature."""
    known = _axes.setdefault(dataset, {})
    index = len(dataset.features)
    if index not in known:
        known[index] = Axis.along(dataset.train.labels, index, Feature(dataset.label), missing=False)
    return known[index]


def plane_of(frame: Frame) -> Plane:
    dataset = frame.dataset
    view = frame.view
    count = len(dataset.features)
    x, y = view.x % count, view.y % count
    if view.follow and frame.learner and frame.learner.feature not in (None, x, y):
        x = frame.learner.feature or 0
    y = (x + 1) % count if x == y else y
    known = _planes.setdefault(dataset, {})
    # Only cuts halfway between values leave room to spread them.
    spreads = count > 2 and frame.document.settings.thresholds == Settings().thresholds
    axis = spread_axis if spreads else axis_of
    if (x, y, spreads) not in known:
        if len(known) > 3:
            known.clear()
        test = dataset.test.columns if dataset.test else None
        known[x, y, spreads] = Plane(
            axis(dataset, x),
            axis(dataset, y) if count > 1 else None,
            dataset.train.columns,
            test,
            dataset.categorical,
        )
    return known[x, y, spreads]


def anchor(frame: Frame) -> np.ndarray:
    """The row through which the plot slices the other features."""
    if frame.view.probe is not None and len(frame.view.probe) == len(frame.dataset.features):
        return np.array(frame.view.probe)
    if (values := frame.selected_values) is not None:
        return values
    return (
        plane_of(frame).medians.copy()
        if len(frame.dataset.features) > 2
        else np.zeros(len(frame.dataset.features))
    )


def slice_note(frame: Frame) -> str:
    others = len(frame.dataset.features) - 2
    if others <= 0:
        return ""
    if frame.view.probe:
        through = "the probe"
    elif frame.selected_values is not None:
        through = "the selected point"
    else:
        through = "the medians"
    features = "feature" if others == 1 else "features"
    return f"Background: a slice through {through} in the other {others} {features}"


def _stays_round(frame: Frame, x: Axis, y: Axis) -> bool:
    if isinstance(frame.family, Circles):  # unless that would squeeze the points into a streak
        return (
            x.scale == y.scale and 1 / _MOST_SQUEEZED < (x.high - x.low) / (y.high - y.low) < _MOST_SQUEEZED
        )
    generator = frame.document.generator
    return generator is not None and generator.shape in _ROUND_SHAPES


def fitted_width(frame: Frame, aspect: float) -> tuple[float, float]:
    axis = plane_of(frame).x
    # A marker takes a smaller share of a wide plot's width. But textbooks, with their few points,
    # put a threshold a tenth of the range below them.
    narrowing = 1 if len(frame.dataset.train) <= MOST_ROWS else max(aspect, 1)
    return replace(axis, margin=axis.margin / narrowing).extent


def fitted_window(frame: Frame, aspect: float) -> tuple[float, float, float, float]:
    """Left, right, bottom and top that show all points.

    The data is stretched to fill the plot, except that a circle stays round.
    """
    plane = plane_of(frame)
    left, right = fitted_width(frame, aspect)
    if plane.y is None:
        reach = 1.25 * frame.scale * _highest_score(frame)
        return left, right, -reach, reach
    return kept_round(frame, (left, right, *plane.y.extent), aspect)


def kept_round(
    frame: Frame, window: tuple[float, float, float, float], aspect: float
) -> tuple[float, float, float, float]:
    """The window, made wider or taller if a circle would otherwise be stretched."""
    plane = plane_of(frame)
    if plane.y is None or not _stays_round(frame, plane.x, plane.y):
        return window
    left, right, bottom, top = window
    width, height = right - left, top - bottom
    wider = max(height * aspect - width, 0) / 2
    taller = max(width / aspect - height, 0) / 2
    return left - wider, right + wider, bottom - taller, top + taller


def _highest_score(frame: Frame) -> float:
    """At the last round or this one, so that the scale rarely changes while stepping."""
    if not frame.run or not frame.run.rounds:
        return 1.0
    scores = [frame.run.train.scores(t) for t in (frame.run.rounds, frame.voted)]
    return max(*(float(np.abs(part).max()) for part in scores), 1.0)
