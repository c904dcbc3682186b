"""How hot loops are compiled and cached. Importing this imports numba, so the window does it late."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

from boostviz import compile_cache
from boostviz.compiler import HelperCompiler, KernelCache, KernelCompiler
from boostviz.paths import compiled_folder

# Nothing compiled here allocates, so reference counting is switched off: with it, every
# array passed between two kernels costs atomic operations.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HELPER = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": HelperCompiler}


class Kernel:
    """A compiled function that Python calls. It releases the GIL, and is cached on disk where that works."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder = compiled_folder() / f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._sealed = 0  # how many compilations the checksum covers
        jit = numba.njit(fastmath=False, pipeline_class=KernelCompiler, **_OPTIONS)
        self.compiled = jit(function)
        if compile_cache.make_safe(self._folder):
            outer, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(self._folder)
            with suppress(RuntimeError):  # Nowhere is writable.
                cache = KernelCache(function)
                # If this folder is not, numba takes another, which nothing would check.
                if Path(cache.cache_path).is_relative_to(self._folder):
                    self.compiled._cache = cache
            numba.config.CACHE_DIR = outer

    def __call__(self, *arguments: Any) -> Any:
        try:
            result = self.compiled(*arguments)
        except OSError:  # It was compiled, but could not be kept.
            result = self.compiled(*arguments)
        if len(self.compiled.overloads) > self._sealed:
            self._sealed = len(self.compiled.overloads)
            if self.compiled.stats.cache_misses:
                compile_cache.seal(self._folder)
        return result


def kernel(function: Callable[..., Any]) -> Any:
    return Kernel(function)


def helper(function: Callable[..., Any]) -> Any:
    """A compiled function that only other compiled functions call."""
    return numba.njit(fastmath=False, **_HELPER)(function)


def finite_helper(function: Callable[..., Any]) -> Any:
    """A helper that never meets NaN, so that its sums and maxima can use vector instructions."""
    return numba.njit(fastmath={"nnan", "nsz", "reassoc"}, **_HELPER)(function)
