"""How hot loops are compiled and cached. Importing this imports numba, so the window does it late."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba

from boostviz.compiler import HelperCompiler, KernelCache, KernelCompiler
from boostviz.paths import compiled_folder

# Nothing compiled here allocates, so reference counting is switched off: with it, every
# array passed between two kernels costs atomic operations.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HELPER = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": HelperCompiler}


def kernel(function: Callable[..., Any]) -> Any:
    """A compiled function that Python calls. It releases the GIL and is cached on disk."""
    compiled = numba.njit(fastmath=False, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    outer, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(compiled_folder())
    with suppress(RuntimeError):  # Nowhere is writable: compile on each start instead.
        compiled._cache = KernelCache(function)
    numba.config.CACHE_DIR = outer
    return compiled


def helper(function: Callable[..., Any]) -> Any:
    """A compiled function that only other compiled functions call."""
    return numba.njit(fastmath=False, **_HELPER)(function)


def finite_helper(function: Callable[..., Any]) -> Any:
    """A helper that never meets NaN, so that its sums and maxima can use vector instructions."""
    return numba.njit(fastmath={"nnan", "nsz", "reassoc"}, **_HELPER)(function)
