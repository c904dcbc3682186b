"""A copy of unsaved work on disk, so that a crash loses none of it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer

from boostviz.document import storage
from boostviz.document.work import Work
from boostviz.ui.preferences import state_folder
from boostviz.ui.worker import Worker

_DELAY_MILLISECONDS = 1000


def _lock(copy: Path) -> QLockFile:
    lock = QLockFile(f"{copy}.lock")
    lock.setStaleLockTime(0)  # Stale only once its process is gone, however old it is.
    return lock


class Recovery(QObject):
    def __init__(self, parent: QObject, unsaved: Callable[[], Work | None]) -> None:
        super().__init__(parent)
        self._unsaved = unsaved
        self._folder = state_folder() / "recovery"
        self._copy = self._folder / f"{uuid4().hex}{storage.SUFFIX}"
        self._held = _lock(self._copy)
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self.write)
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._held.tryLock(0)

    def note_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> None:
        work = self._unsaved()
        copy = self._copy

        def job(*_: object) -> None:
            if work:
                storage.save(copy, work)
            else:
                with suppress(OSError):
                    copy.unlink()

        self._worker.start("Keeping a copy", job, lambda _: None, lambda _: None)

    def orphan(self) -> Path | None:
        """The newest copy whose window is gone."""
        for copy in sorted(self._folder.glob(f"*{storage.SUFFIX}"), key=lambda path: -path.stat().st_mtime):
            lock = _lock(copy)
            if lock.tryLock(0):
                lock.unlock()
                return copy
        return None

    def adopt(self, orphan: Path) -> None:
        """Make a recovered copy this window's own, so that it is never without one."""
        self._worker.join()
        orphan.replace(self._copy)

    def close(self) -> None:
        self._timer.stop()
        self._worker.abandon()
        self._worker.join()
        with suppress(OSError):
            self._copy.unlink()
        self._held.unlock()
