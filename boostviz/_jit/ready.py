"""Get every kernel ready on a worker, so that the window's thread never waits for the compiler.

numba compiles one function at a time in a process, and the search takes about as long as all the other
kernels together. So on the very first launch a second process compiles it, and hands it over through the
cache. If that fails, it is compiled here like any other.
"""

import gc
import importlib
import os
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess

from boostviz import processes
from boostviz._jit import cache
from boostviz.task import Task
from boostviz.threads import core_count

_ENGINE = "boostviz.engine.kernels"
_QUICK = (
    "boostviz.explain.raster",
    *(
        f"{_ENGINE}.{name}"
        for name in ("binning", "scoring", "leaves", "logit", "gradients", "criteria", "tracing", "shapley")
    ),
)
_SLOW, _SLOW_KERNEL = f"{_ENGINE}.growth", "grow"
# Importing numba holds the GIL, so the window gets to paint first.
_FIRST_PAINT_SECONDS = 0.1

_done = threading.Event()
_helpers: list[BaseProcess] = []


def is_ready() -> bool:
    return _done.is_set()


def begin() -> None:
    """Call this as early in a launch as possible."""
    folder = cache.folder_of(_SLOW, _SLOW_KERNEL)
    if core_count() > 1 and not cache.is_sealed(folder) and cache.claim_root():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                _helpers.append(processes.start(_help, _SLOW))


def get_ready(task: Task) -> None:
    if is_ready():
        return
    time.sleep(_FIRST_PAINT_SECONDS)
    for module in _QUICK:
        _load(module, task)
    for process in _helpers:
        while process.is_alive():
            task.check()
            process.join(processes.POLL_SECONDS)
    _load(_SLOW, task)
    gc.freeze()  # Walking the compiler's objects would make each full collection a visible stall.
    _done.set()


def _load(module: str, task: Task) -> None:
    from boostviz._jit.compiling import Kernel

    for member in vars(importlib.import_module(module)).values():
        if isinstance(member, Kernel):
            task.check()
            member.load()


def _help(module: str) -> None:
    gc.disable()
    for unneeded in ("scipy", "colorama"):  # numba takes a third of a second longer if it finds them.
        sys.modules[unneeded] = None  # type: ignore[assignment]
    _load(module, Task())
