"""See AdaBoost at work. `fit` trains on arrays; docs/api.md describes what it returns."""

from boostviz.api import Fit, fit
from boostviz.engine.learners.family import Stump
from boostviz.errors import InputError
from boostviz.version import __version__

__all__ = ["Fit", "InputError", "Stump", "__version__", "fit"]
