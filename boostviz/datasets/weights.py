"""What counts as starting weights, wherever they come from."""

from collections.abc import Callable

import numpy as np

from boostviz.errors import InputError


def check_weights(weights: np.ndarray, source: str, describe: Callable[[int], str]) -> None:
    """`describe` says where the weight at a position stands, and what it is."""
    faulty = ~np.isfinite(weights) | (weights < 0)
    if faulty.any():
        raise InputError(f"{describe(int(faulty.argmax()))}, but a weight must be a finite number from 0.")
    if not weights.any():
        raise InputError(f"Every weight in {source} is zero. At least one must be above 0.")
    if not has_finite_sum(weights):
        raise InputError(f"The weights in {source} are too large to add up. Divide them all by one number.")


def has_finite_sum(weights: np.ndarray) -> bool:
    with np.errstate(over="ignore"):
        return bool(np.isfinite(weights.sum()))


def typical_weight(weights: np.ndarray) -> float:
    """For a row added by hand. Whole numbers are counts of rows, and it is one more."""
    return float(weights.mean()) if (weights % 1).any() else 1.0
