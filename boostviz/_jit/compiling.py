"""Turn functions into kernels. Importing this imports numba, so kernels are imported inside functions."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator

from boostviz._jit import cache, portable

# Nothing compiled here allocates, so reference counting is switched off: with it, every
# array passed between two functions costs atomic operations.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
_lock = threading.Lock()

if cache.uses_shipped():
    # numba loads only what was compiled for the processor that it targets, and fixes that at its first use.
    numba.config.CPU_NAME = portable.LEVEL
    numba.config.CPU_FEATURES = ""


class Locator(UserProvidedCacheLocator):
    """Tells numba where a kernel is cached. Its own locators go by the source's path, insist on a writable
    folder, and in a bundle go by the program's file, so a copy or a move would lose the cache.
    """

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._folder = cache.folder_of(function.__module__, function.__name__)

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return cache.key()

    def ensure_cache_path(self) -> None:
        """numba calls this before it writes."""
        if self._folder.is_relative_to(cache.SHIPPED):
            raise OSError("A bundle is never changed.")
        super().ensure_cache_path()


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        _, element, axes = get_args(hint)
        return numba.types.Array(numba.from_dtype(np.dtype(element)), axes, "C")
    if hint in _SCALARS:
        return _SCALARS[hint]
    return numba.types.NamedTuple(_argument_types(hint), hint)


def _argument_types(owner: Any) -> tuple[Any, ...]:
    hints = get_type_hints(owner, include_extras=True)
    return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")


class Kernel:
    """A compiled function that Python calls. It releases the GIL, and is cached on disk where that works.

    Its annotations are its one signature, so it can be made ready before there is any data.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._folder = cache.folder_of(function.__module__, function.__name__)
        self.compiled: Any = None

    def __call__(self, *arguments: Any) -> Any:
        return (self.compiled or self.load())(*arguments)

    @cached_property
    def unchecked(self) -> Callable[..., Any]:
        """For arguments that a plain call has accepted before. Checking thirty arrays costs more than a
        whole round on small data.
        """
        compiled = self.load()
        return compiled.get_overload(compiled.signatures[0])

    def load(self) -> Any:
        with _lock:
            if self.compiled is None:
                signature = _argument_types(self._function)
                self.compiled = self._through_cache(signature) or self._jit(signature)
        return self.compiled

    def _jit(self, signature: tuple[Any, ...] | None = None, cached: bool = False) -> Any:
        return numba.njit(signature, fastmath=False, cache=cached, **_OPTIONS)(self._function)

    def _through_cache(self, signature: tuple[Any, ...]) -> Any:
        cache.forget_unused()
        if not cache.make_safe(self._folder):
            return None
        # The setting is the whole process's, where other libraries may use numba too.
        outer = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{Locator.__name__}"
        try:
            compiled = self._jit(cached=True)
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = outer
        with suppress(OSError):  # On a full or read-only disk it is compiled, but not kept.
            compiled.compile(signature)
            if compiled.stats.cache_misses:
                cache.seal(self._folder)
        if not compiled.signatures:
            return None
        compiled.disable_compile()
        return compiled


def kernel(function: Callable[..., Any]) -> Kernel:
    return Kernel(function)


def helper(function: Callable[..., Any]) -> Any:
    """A compiled function that only other compiled functions call."""
    return numba.njit(fastmath=False, no_cpython_wrapper=True, **_OPTIONS)(function)


def finite_helper(function: Callable[..., Any]) -> Any:
    """A helper that never meets NaN, so that its sums and maxima can use vector instructions."""
    return numba.njit(fastmath={"nnan", "nsz", "reassoc"}, no_cpython_wrapper=True, **_OPTIONS)(function)
