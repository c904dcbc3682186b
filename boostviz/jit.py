"""How hot loops are compiled and cached. Importing this imports numba, so the window does it late."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs

# Nothing compiled here allocates, so reference counting is switched off: with it, every
# array passed between two kernels costs atomic operations.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _cache_folder() -> str:
    # numba notices a change only in the cached function's own file, not in the files of
    # the functions that it calls. A folder per state of all kernel sources closes that gap.
    package = Path(__file__).parent
    sources = [package / "jit.py", *sorted(package.glob("engine/kernels/*.py"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    return str(Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("boostviz"), digest[:16]))


_CACHE = _cache_folder()


def kernel(function: Callable[..., Any]) -> Any:
    """A compiled function that Python calls. It releases the GIL and is cached on disk."""
    compiled = numba.njit(fastmath=False, **_OPTIONS)(function)
    outer, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE
    with suppress(RuntimeError):  # Nowhere is writable: compile on each start instead.
        compiled.enable_caching()
    numba.config.CACHE_DIR = outer
    return compiled


def helper(function: Callable[..., Any]) -> Any:
    """A compiled function that only other compiled functions call."""
    return numba.njit(fastmath=False, no_cpython_wrapper=True, **_OPTIONS)(function)


def inlined(function: Callable[..., Any]) -> Any:
    """A helper with one caller.

    LLVM optimises all that a function calls once more for each level above it.
    """
    return numba.njit(fastmath=False, inline="always", **_OPTIONS)(function)


def finite_helper(function: Callable[..., Any]) -> Any:
    """A helper that never meets NaN, so that its sums and maxima can use vector instructions."""
    return numba.njit(fastmath={"nnan", "nsz", "reassoc"}, no_cpython_wrapper=True, **_OPTIONS)(function)
