"""Progress and cancellation for long work, with no knowledge of who is watching."""

from collections.abc import Callable

from boostviz.errors import Cancelled


class Task:
    def __init__(self, on_progress: Callable[[float], None] | None = None) -> None:
        self.cancelled = False
        self._on_progress = on_progress
        self._part: Task | None = None

    def cancel(self) -> None:
        self.cancelled = True
        if self._part:
            self._part.cancel()

    def quiet(self) -> "Task":
        """For a part of the work: it is cancelled with this one, and its progress is not passed on."""
        self._part = Task()
        self.check()
        return self._part

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, done: float) -> None:
        """Announce the share of the work that is done, or raise `Cancelled`."""
        self.check()
        if self._on_progress:
            self._on_progress(done)
