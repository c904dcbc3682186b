"""See AdaBoost at work. `fit` trains on arrays and data frames; docs/api.md describes what it returns."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from boostviz.errors import InputError
from boostviz.version import __version__

__all__ = ["DrawingError", "Fit", "InputError", "Plot", "Stump", "__version__", "fit", "load", "show"]

# Each name is imported when it is first used, so that the window's start waits for none of them.
_HOMES = {
    "DrawingError": "boostviz.api.drawing",
    "Plot": "boostviz.api.plot",
    "fit": "boostviz.api.fitting",
    "Fit": "boostviz.api.run",
    "load": "boostviz.api.run",
    "show": "boostviz.api.fitting",
    "Stump": "boostviz.engine.learners.family",
}
# These need scikit-learn, which is optional, so `import *` leaves them out.
_ESTIMATORS = dict.fromkeys(("Classifier", "Regressor"), "boostviz.api.estimators")

if TYPE_CHECKING:
    from boostviz.api.drawing import DrawingError
    from boostviz.api.estimators import Classifier as Classifier
    from boostviz.api.estimators import Regressor as Regressor
    from boostviz.api.fitting import fit, show
    from boostviz.api.plot import Plot
    from boostviz.api.run import Fit, load
    from boostviz.engine.learners.family import Stump
else:

    def __getattr__(name: str) -> object:
        homes = _HOMES | _ESTIMATORS
        if name not in homes:
            raise AttributeError(f"module 'boostviz' has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)


def __dir__() -> list[str]:
    """`help` fetches every name that is listed."""
    return sorted({*globals(), *_HOMES, *(_ESTIMATORS if find_spec("sklearn") else ())})
