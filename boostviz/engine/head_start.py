"""On the very first launch, compile the boosting loop in a second process.

numba compiles one function at a time in a process, and the loop takes longer than all the other kernels
and the window's start together. The result arrives through the cache. If it does not, the loop is
compiled on its first call like any other kernel.
"""

import gc
import os
import sys
from contextlib import suppress
from multiprocessing.process import BaseProcess

import numpy as np

from boostviz import processes
from boostviz.compile_cache import is_sealed
from boostviz.engine.booster import boost_batch
from boostviz.engine.layout import Index
from boostviz.engine.model import Model
from boostviz.engine.replay import Replay
from boostviz.engine.settings import Settings
from boostviz.paths import compiled_folder
from boostviz.task import Task
from boostviz.threads import core_count

_processes: list[BaseProcess] = []


def cached() -> bool:
    return is_sealed(compiled_folder() / "boosting.boost")


def begin() -> None:
    folder = compiled_folder()
    if core_count() > 1 and not cached():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                _processes.append(processes.start(_compile))


def running() -> bool:
    return any(process.is_alive() for process in _processes)


def wait(task: Task) -> None:
    while running():
        task.check()
        _processes[0].join(processes.POLL_SECONDS)


def _compile() -> None:
    gc.disable()
    for unneeded in ("scipy", "colorama"):  # numba takes a third of a second longer if it finds them.
        sys.modules[unneeded] = None  # type: ignore[assignment]
    _boost_no_rounds()


def _boost_no_rounds() -> None:
    """Call the loop with arguments of the usual types, and no other kernel."""
    model = Model.blank(Settings(1), 2, np.zeros(1, np.uint8)).window(0, 0)
    rows = Replay.start(model, np.zeros((1, 2)), np.arange(2, dtype=np.uint8))
    none, slots = np.zeros(0, np.uint8), np.zeros(2, np.int64)
    order, bins = np.zeros((1, 2), np.uint32), np.zeros((1, 2, 1), np.uint64)
    index = Index(order, np.zeros((1, 3), np.uint8), bins, slots, slots, none, np.zeros((1, 0)))
    boost_batch(model, 0, none, rows, index, Task())
