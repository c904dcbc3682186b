"""The three sets of candidate thresholds."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import numpy as np

from boostviz import limits
from boostviz.errors import InputError


@dataclass(frozen=True)
class Thresholds:
    """Midpoints if both fields are empty."""

    steps: int = 0
    grid: tuple[float, ...] = ()

    @property
    def count(self) -> int:
        """Thresholds per feature; 0 for midpoints, which depend on the data."""
        return self.steps + 2 if self.steps else len(self.grid)

    def values(self, columns: np.ndarray) -> np.ndarray:
        """The rising thresholds of each feature, as features × count."""
        if not self.steps:
            return np.tile(np.array(self.grid, float), (len(columns), 1))
        low = np.nan_to_num(np.fmin.reduce(columns, axis=1))[:, None]
        high = np.nan_to_num(np.fmax.reduce(columns, axis=1))[:, None]
        # Halving is exact, and keeps max − min from overflowing.
        with np.errstate(over="ignore"):
            half_step = (high / 2 - low / 2) / self.steps
            return np.nan_to_num(2 * (low / 2 + np.arange(-1, self.steps + 1) * half_step))


@lru_cache(maxsize=32)
def parse_thresholds(text: str) -> Thresholds:
    kind, *parts = text.strip().split(":")
    if kind == "midpoints" and not parts:
        return Thresholds()
    try:
        if kind == "steps" and len(parts) == 1 and int(parts[0]) > 0:
            count, thresholds = int(parts[0]), Thresholds(steps=int(parts[0]))
        else:
            # In decimal, so that the grid holds the 0.3 that a file holds, not 0.30000000000000004.
            start, stop, step = (Decimal(part) for part in parts)
            if kind != "grid" or step <= 0 or stop <= start or not math.isfinite(stop - start + step):
                raise ValueError
            count = math.ceil((stop - start) / step)
            values = (float(start + k * step) for k in range(min(count, limits.THRESHOLDS)))
            thresholds = Thresholds(grid=tuple(values))
    except (ValueError, ArithmeticError):
        raise InputError(
            f"Thresholds “{text}” are not understood. Use midpoints, steps:K with K at least 1, "
            "or grid:START:STOP:STEP with START below STOP and STEP above 0."
        ) from None
    limits.enforce(count, limits.THRESHOLDS, "thresholds per feature")
    return thresholds
