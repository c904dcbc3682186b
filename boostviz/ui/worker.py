"""Run jobs off the window's thread. Only the newest job is ever heard from."""

import gc
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal
from shiboken6 import isValid

from boostviz.errors import Cancelled, InputError
from boostviz.task import Task
from boostviz.ui.errands import post, running_task

Tell = Callable[[Any], None]
# Past this, passes over every row are too slow for one turn of the window: they are split up or handed over.
MANY_ROWS = 300_000
_SECONDS_BETWEEN_NEWS = 0.08
_MILLISECONDS_BETWEEN_LOOKS = 20


@dataclass(eq=False)
class _Job:
    work: Callable[[Task, Tell], Any]
    done: Tell
    failed: Callable[[str], None]
    partial: Tell | None
    task: Task
    last_news: float = 0.0


class _CollectorPause:
    """Python's cycle collector may run on any thread, and would destroy Qt objects there."""

    threads: ClassVar[list[threading.Thread]] = []

    @classmethod
    def start(cls, thread: threading.Thread) -> None:
        gc.disable()
        thread.start()
        cls.threads.append(thread)
        if len(cls.threads) == 1:
            cls._end_when_alone()

    @classmethod
    def _end_when_alone(cls) -> None:
        """On the window's thread. A worker that ended the pause itself would do the overdue collection."""
        cls.threads = [thread for thread in cls.threads if thread.is_alive()]
        if cls.threads:
            application = QCoreApplication.instance()
            assert application
            QTimer.singleShot(_MILLISECONDS_BETWEEN_LOOKS, application, cls._end_when_alone)
        else:
            gc.enable()


class Worker(QObject):
    """A job is `work(task, tell)`. Its callbacks run on the window's thread."""

    changed = Signal()  # `busy`, `title` or `progress`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title = ""
        self.progress: float | None = None
        self._current: _Job | None = None
        self._waiting: _Job | None = None
        self._thread: threading.Thread | None = None
        self._running = False
        self._lock = threading.Lock()
        self._inbox: deque[tuple[_Job, Callable[[Any], None], Any]] = deque()

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(
        self,
        title: str,
        work: Callable[[Task, Tell], Any],
        done: Tell,
        failed: Callable[[str], None],
        partial: Tell | None = None,
    ) -> None:
        """Start a job in place of the one before. If it is cancelled without a result, `failed` gets ""."""
        self.cancel()
        job = _Job(work, done, failed, partial, Task(lambda share: self._progressed(weakly(), share)))
        weakly = weakref.ref(job)  # In a cycle, the job would keep its data until the next full collection.
        self._current = job
        self.title = title
        self.progress = None
        with self._lock:
            self._waiting = job
            idle = not self._running
            self._running = True
        if idle:
            self.join()
            self._thread = threading.Thread(target=self._serve, name="boostviz-worker")
            _CollectorPause.start(self._thread)
        self.changed.emit()

    def cancel(self) -> None:
        """Ask the job to end. It may still deliver what it has."""
        if self._current:
            self._current.task.cancel()

    def abandon(self) -> None:
        """Cancel the job and hear no more of it."""
        self.cancel()
        self._current = None
        self.changed.emit()

    def join(self, seconds: float | None = None) -> None:
        if self._thread:
            self._thread.join(seconds)

    def wait(self, seconds: float | None = None) -> None:
        """Give the job this long, and deliver what has come."""
        self.join(seconds)
        self._deliver()

    def set_progress(self, share: float) -> None:
        self.progress = share
        self.changed.emit()

    def _serve(self) -> None:
        while True:
            with self._lock:
                job = self._waiting
                self._waiting = None
                self._running = job is not None
            if job is None:
                break
            self._post(job, self._finish, self._outcome(job))

    def _outcome(self, job: _Job) -> tuple[Tell, Any]:
        job.last_news = time.monotonic()
        running_task.set(job.task)
        try:
            job.task.check()
            return job.done, job.work(job.task, lambda value: self._news(job, job.partial, value))
        except Cancelled:
            return job.failed, ""
        except InputError as error:
            return job.failed, str(error)
        except MemoryError:
            return job.failed, "There is not enough memory for this."
        except Exception as error:
            return lambda error: _raise_after(job, error), error

    def _progressed(self, job: _Job | None, share: float) -> None:
        if job:
            self._news(job, self.set_progress, share)

    def _news(self, job: _Job, receiver: Tell | None, value: Any) -> None:
        if receiver and time.monotonic() - job.last_news > _SECONDS_BETWEEN_NEWS:
            job.last_news = time.monotonic()
            self._post(job, receiver, value)

    def _post(self, job: _Job, receiver: Tell, value: Any) -> None:
        self._inbox.append((job, receiver, value))
        post(self._deliver)

    def _deliver(self) -> None:
        while self._inbox and isValid(self):  # A dialog takes its workers with it.
            job, receiver, value = self._inbox.popleft()
            if job is self._current and not self._inbox:  # Anything that waits behind it is newer.
                receiver(value)

    def _finish(self, outcome: tuple[Tell, Any]) -> None:
        self._current = None
        try:
            outcome[0](outcome[1])
        finally:
            self.changed.emit()


def _raise_after(job: _Job, error: Exception) -> None:
    """A bug ends the job in good order, then reaches the exception hook on the window's thread."""
    job.failed("")
    raise error
