"""Progress and cancellation for long work, with no knowledge of who is watching."""

from collections.abc import Callable

import numpy as np

from boostviz.errors import Cancelled


class Task:
    def __init__(self, on_progress: Callable[[float], None] | None = None) -> None:
        # An array, so that compiled loops can watch it without the GIL.
        self.flag = np.zeros(1, np.uint8)
        self._on_progress = on_progress

    @property
    def cancelled(self) -> bool:
        return bool(self.flag[0])

    def cancel(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, done: float) -> None:
        """Announce the share of the work that is done, or raise `Cancelled`."""
        self.check()
        if self._on_progress:
            self._on_progress(done)
