"""Whether a typed number is a value, rounded."""

from collections.abc import Sequence

import numpy as np

from boostviz.explain.homework.expression import Number

_LEAST_PLACES = 2  # that may be cut off, and not rounded
_FLOAT_NOISE = 1e-9
_LEAST_ROUNDED_WHOLE = 100  # With three digits, a number needs no decimals.


def _span(number: Number) -> tuple[float, float]:
    """The values that it may stand for."""
    if np.isinf(number.value):
        return number.value, number.value
    toward_zero = away = _FLOAT_NOISE
    if number.places is not None:
        # Digits may be cut off. From the third place on, books also nudge a last digit to make a sum of 1.
        unit = 10.0 ** -max(number.places, _LEAST_PLACES)
        away += 0.999 * unit
        toward_zero += 0.999 * unit if number.places > _LEAST_PLACES else unit / 2
        if number.places < _LEAST_PLACES:
            toward_zero = away = 0.05 + _FLOAT_NOISE
    elif abs(number.value) >= _LEAST_ROUNDED_WHOLE and number.value.is_integer():
        toward_zero = away = 0.5 + _FLOAT_NOISE
    if number.value < 0:
        return number.value - away, number.value + toward_zero
    return number.value - toward_zero, number.value + away


class Written:
    """The numbers in one step's cells, with None for a blank."""

    def __init__(self, numbers: Sequence[Number | None]) -> None:
        self.filled = np.array([number is not None for number in numbers])
        self._values = np.array([number.value if number else np.nan for number in numbers])
        self._low, self._high = np.array(
            [_span(number) if number else (np.nan, np.nan) for number in numbers]
        ).T
        places = [number.places for number in numbers if number and number.places]
        self.places = max(places, default=None)

    def fits(self, values: np.ndarray) -> np.ndarray:
        """For each cell. A blank fits anything."""
        return ~self.filled | ((self._low <= values) & (values <= self._high))

    def equals(self, values: np.ndarray) -> bool:
        """Whether all cells hold the values to two decimals, even where they show only one."""
        return bool((self.fits(values) & ~(np.abs(self._values - values) >= 10.0**-_LEAST_PLACES)).all())

    def over(self, values: np.ndarray) -> np.ndarray:
        """What is written, and `values` in the blanks."""
        return np.where(self.filled, self._values, values)
