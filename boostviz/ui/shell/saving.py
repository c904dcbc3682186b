"""Write the work to a document, on a worker."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from boostviz.document import storage
from boostviz.document.atomic import refuse_overwriting
from boostviz.ui.dialogs.messages import Answer, Role, ask, choose_target, show_problem
from boostviz.ui.shell.file_state import FileState
from boostviz.ui.shell.workspace import Workspace
from boostviz.ui.worker import Worker

Then = Callable[[], object]


class Saver(QObject):
    saved = Signal()

    def __init__(
        self, window: QWidget, workspace: Workspace, state: FileState, guard: Callable[[Then], None]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._state = state
        self._guard = guard
        # Saving has a worker of its own, so that nothing opened meanwhile can take its place.
        self.writer = Worker(self)
        self._saving = False  # the writer has other jobs too, which nothing needs to wait for

    def finish(self) -> None:
        if self._saving:
            self.writer.wait()

    def save(self, then: Then | None = None) -> None:
        self.finish()
        if (path := self._state.path) is None:
            self.save_as(then)
        elif not self._state.changed_on_disk:
            self._write(path, then)
        else:
            answers: list[Answer] = [
                ("Save as…", Role.AcceptRole, lambda: self.save_as(then)),
                ("Replace", Role.DestructiveRole, lambda: self._write(path, then)),
                ("Cancel", Role.RejectRole, None),
            ]
            ask(self._window, f"“{path.name}” has changed on disk since it was opened here.", answers)

    def save_as(self, then: Then | None = None) -> None:
        stem = (self._state.path or Path(self._workspace.tab.session.document.dataset.name)).stem
        if self._workspace.lesson and not self._state.path:
            stem = " ".join(re.findall(r"[\w'-]+", self._workspace.lesson.title)) or "Lesson"
        choose_target(self._window, "Save", stem + storage.SUFFIX, lambda path: self._write(path, then))

    def _write(self, path: Path, then: Then | None) -> None:
        self.writer.wait()
        work = self._workspace.work()
        data_files = self._state.data_files

        def save(*_: object) -> None:
            refuse_overwriting(path, *data_files)
            storage.save(path, work)

        def failed(message: str) -> None:
            self._saving = False
            show_problem(self._window, message)

        def saved(_: object) -> None:
            self._saving = False
            self._state.note_saved(path, work)
            self.saved.emit()
            if then:
                self._guard(then)  # Asks again only if there were more edits while it was saving.

        self._saving = True
        self.writer.start(f"Saving {path.name}", save, saved, failed)
