"""Runs first in the bundle.

scipy.ndimage imports scipy.special for `rotate` alone, which boostviz does not call. It would bring 45 MB of
linear algebra, so the bundle has an empty module in its place.
"""

import sys
from types import ModuleType

sys.modules["scipy.special"] = ModuleType("scipy.special")
