"""Progress and cancellation for long work, with no knowledge of who is watching."""

from collections.abc import Callable

from boostviz.errors import Cancelled


class Task:
    def __init__(self, on_progress: Callable[[float], None] | None = None) -> None:
        self.cancelled = False
        self._on_progress = on_progress

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, done: float) -> None:
        """Announce the share of the work that is done, or raise `Cancelled`."""
        self.check()
        if self._on_progress:
            self._on_progress(done)
