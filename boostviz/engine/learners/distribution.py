"""How the training rows lie along each feature."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boostviz.engine.target import Target


@dataclass(frozen=True, eq=False)
class Distribution:
    values: np.ndarray  # those that are present, rising
    rows: int
    below: np.ndarray | None  # the starting weight of the first k of all rows; None if the rows are alike

    def cells(self, edges: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """One value for each group of rows that no edge parts, and the groups' shares. Missing comes last."""
        edges = self.values if edges is None else edges
        ends = [np.searchsorted(self.values, edges, side) for side in ("left", "right")]
        bounds = np.unique(np.concatenate([*ends, [0, len(self.values)]]))
        bounds_of_all = np.append(bounds, self.rows)
        below = bounds_of_all / self.rows if self.below is None else self.below[bounds_of_all]
        return np.append(self.values[bounds[:-1]], np.nan), np.diff(below)


class Population:
    """The training rows that count, with what each counts for. A feature is sorted when first asked for."""

    def __init__(self, columns: np.ndarray, target: Target) -> None:
        self.columns = columns  # its first `len(shares)` rows
        self._alike = target.shares is None
        counts = np.ones(target.counted) if target.shares is None else target.shares[: target.counted]
        self.shares = counts / counts.sum()
        self._known: dict[int, Distribution] = {}

    @cached_property
    def counted_columns(self) -> np.ndarray:
        return np.ascontiguousarray(self.columns[:, : len(self.shares)])

    def along(self, feature: int) -> Distribution:
        if feature not in self._known:
            column = self.columns[feature, : len(self.shares)]
            if self._alike:
                rising, below = np.sort(column), None
            else:
                order = np.argsort(column)
                rising, below = column[order], np.append(0, np.cumsum(self.shares[order]))
            self._known[feature] = Distribution(rising[: np.searchsorted(rising, np.nan)], len(column), below)
        return self._known[feature]
