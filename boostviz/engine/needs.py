"""Which kind of label some settings can work with, before there is any data."""

from collections.abc import Mapping
from typing import Any

from boostviz.engine.losses import LOSSES
from boostviz.engine.settings import Settings, algorithms

_FOR_CLASSES = ("multiclass", "trim", "bootstrap", "learner")


def needs_numbers(given: Mapping[str, Any]) -> bool | None:
    """False if these settings need classes, and None if either will do. `Settings` refuses bad values."""
    if loss := LOSSES.get(str(given.get("loss"))):
        return loss.for_numbers
    if method := algorithms().get(str(given.get("algorithm"))):
        return None if method.fits_residuals else False
    changed = (given[name] != getattr(Settings, name) for name in _FOR_CLASSES if name in given)
    return False if any(changed) or given.get("criterion") == "error" else None
