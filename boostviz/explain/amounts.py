"""Numbers in the label's unit, which read well whether labels are near 0.001 or near 250,000."""

import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.engine.rounding import SCORE_TIE

_PLACES = 4  # for a label that varies by about 1, as books print it
_SPARE_PLACES = 2  # beyond those, a picture shows nothing
_SMALLEST, _LARGEST = 1e-6, 1e12  # that are written without an exponent
_LARGEST_AMOUNT = 1e7  # more digits than these would tell nothing
_ROUNDING = 1e-13  # of the largest label


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def _written(value: float, places: int, least_digits: int, largest: float = _LARGEST) -> str:
    if not value:
        return "0"
    if _SMALLEST <= abs(value) < largest:
        return f"{value:,.{max(places, least_digits - 1 - _magnitude(value), 0)}f}".replace("-", "−")
    digits, _, exponent = f"{value:.3e}".partition("e")
    return f"{digits}e{int(exponent)}".replace("-", "−")


def amount(value: float) -> str:
    """A few digits, for a number of any size."""
    if not math.isfinite(value):
        return "∞"
    return _written(value, min(_PLACES - _magnitude(value or 1), _PLACES), 3, _LARGEST_AMOUNT)


def rounded_to(value: float, doubt: float) -> str:
    """To the place of the doubt's first digit, or of its second if the first is below 4."""
    if not math.isfinite(value + doubt):
        return amount(value)
    places = -_magnitude(doubt / 4)
    return _written(round(value, places), places, 1, _LARGEST_AMOUNT)


@dataclass(frozen=True)
class Unit:
    """Labels, predictions, residuals and leaves get the same places, so that sums can be checked."""

    places: int = _PLACES
    noise: float = SCORE_TIE  # less than this is what rounding leaves of 0

    def text(self, value: float) -> str:
        return _written(value if abs(value) > self.noise else 0, self.places, 2)

    def signed(self, value: float) -> str:
        return f"+{self.text(value)}" if value > self.noise else self.text(value)

    def at_a_glance(self, value: float) -> str:
        """For a label in a picture, where a tiny number's digits would make it look large."""
        return (
            "≈ 0" if self.noise < abs(value) < 10.0 ** -(self.places + _SPARE_PLACES) else self.signed(value)
        )

    def squared(self, value: float) -> str:
        """A sum or a mean of squares. It falls by orders of magnitude, so it has no fixed places."""
        return amount(value if abs(value) > self.noise**2 else 0)


_units: WeakKeyDictionary[Dataset, Unit] = WeakKeyDictionary()


def unit_of(dataset: Dataset) -> Unit:
    """Of its labels, or for classes of a score."""
    if not dataset.has_numbers or not len(dataset.train):
        return Unit()
    if dataset not in _units:
        labels = dataset.train.labels
        largest = float(np.abs(labels).max()) or 1.0
        spread = largest * float(np.std(labels / largest)) or largest
        _units[dataset] = Unit(_PLACES - round(math.log10(spread)), _ROUNDING * largest)
    return _units[dataset]
