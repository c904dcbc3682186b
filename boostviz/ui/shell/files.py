"""Opening and replacing work, with the questions that keep unsaved work from being lost."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QWidget

from boostviz.document import storage
from boostviz.document.work import Work
from boostviz.ui.dialogs.messages import Answer, Role, ask, choose_file, show_problem
from boostviz.ui.shell.file_state import FileState
from boostviz.ui.shell.importing import Importer
from boostviz.ui.shell.recovery import Recovery
from boostviz.ui.shell.saving import Saver, Then
from boostviz.ui.shell.workspace import Workspace
from boostviz.ui.worker import Worker


class Files(QObject):
    changed = Signal()  # the path, or whether there is unsaved work
    replaced = Signal()  # other data has taken the place of what was shown
    opened = Signal(object)  # the Work of a document
    recovered = Signal()

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self.collecting = False  # a lesson is being made, so an opened document is material for it
        self.state = FileState(workspace)
        self.reader = Worker(self)
        self.importer = Importer(window, workspace, self.state, self.reader, self.replace_data)
        self.saver = Saver(window, workspace, self.state, self.guard)
        self.saver.saved.connect(self.changed)
        self.recovery = Recovery(self, lambda: self._workspace.work() if self.state.unsaved else None)
        self._workspace.edited.connect(self.changed)
        self.changed.connect(self.recovery.note_change)

    def _problem(self, message: str) -> None:
        show_problem(self._window, message)

    def guard(self, then: Then) -> None:
        self.saver.finish()
        if not self.state.unsaved:
            then()
            return
        answers: list[Answer] = [
            ("Save", Role.AcceptRole, lambda: self.saver.save(then)),
            ("Discard", Role.DestructiveRole, then),
            ("Cancel", Role.RejectRole, None),
        ]
        if self.state.path:
            ask(self._window, f"Save your changes to “{self.state.path.name}” first?", answers)
        elif self._workspace.lesson:
            ask(self._window, "Save your lesson first?", answers)
        else:
            ask(self._window, "Save your changes to this data first?", answers)

    def replace_work(self, change: Then) -> None:
        """Leave the document, and its lesson if it has one."""

        def go_on() -> None:
            self.state.detach()
            self._workspace.set_lesson(None)
            self.replaced.emit()
            change()
            self.changed.emit()

        self.guard(go_on)

    def replace_data(self, change: Then) -> None:
        """The user's own lesson outlasts a change of data, which may be for its next step."""
        if not self._workspace.lesson:
            self.replace_work(change)
        elif any(map(self.state.is_loose, self._workspace.documents.values())):
            self._ask_to_discard(change)
        else:
            change()

    def replace_page(self, tab: str, change: Then) -> None:
        """Make way for a step. It takes only one tab, so work in the other needs no question."""
        session = self._workspace.documents.get(tab)
        loose = session is not None and self.state.is_loose(session)
        if self._workspace.lesson and loose:
            self._ask_to_discard(change)
        elif not self._workspace.lesson and (loose or self.state.path):
            self.replace_work(change)
        else:
            change()

    def _ask_to_discard(self, change: Then) -> None:
        answers: list[Answer] = [("Cancel", Role.RejectRole, None), ("Discard", Role.DestructiveRole, change)]
        ask(self._window, "Your changes to the points or stumps are in no step. Discard them?", answers)

    def choose(self) -> None:
        choose_file(self._window, "Open a table, images or a document", self.open)

    def open(self, path: Path) -> None:
        if storage.is_document(path):
            self._open_document(path)
        else:
            self.importer.open(path)

    def take(self, data: QMimeData) -> None:
        """Whatever was dropped or pasted."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if paths:
            self.open(paths[0])
        else:
            self.importer.take(data)

    def _read(self, path: Path, then: Callable[[Work], None]) -> None:
        self.reader.start(
            f"Opening {path.name}", lambda task, _: storage.load(path, task), then, self._problem
        )

    def _open_document(self, path: Path) -> None:
        def opened(work: Work) -> None:
            self.state.note(path, work)
            self.opened.emit(work)

        def collect(work: Work) -> None:
            if work.lesson:
                self._load(path, opened)
            else:
                self.replace_data(lambda: self._workspace.open(replace(work, lesson=self._workspace.lesson)))

        if self.collecting:
            self._read(path, collect)
        else:
            self._load(path, opened)

    def take_work(self, work: Work, then: Callable[[Work], None] = lambda _: None) -> None:
        self.replaced.emit()
        self._workspace.open(work)
        then(work)
        self.changed.emit()

    def _load(self, path: Path, then: Callable[[Work], None]) -> None:
        def read() -> None:
            before = self.state.documents, self._workspace.lesson

            def loaded(work: Work) -> None:
                edited_meanwhile = (self.state.documents, self._workspace.lesson) != before
                if self.state.unsaved and edited_meanwhile:
                    self.guard(read)
                else:
                    self.take_work(work, then)

            self._read(path, loaded)

        # Ask first: "Save" may write the very file that is about to be read.
        self.guard(read)

    def begin(self, path: Path | None = None) -> None:
        """Offer the work that a crash left behind, if any. Unless it is taken, open the file."""

        def go_on() -> None:
            if path:
                self.open(path)

        orphan = self.recovery.orphan()
        if orphan is None:
            go_on()
            return

        def discard() -> None:
            orphan.unlink(missing_ok=True)
            go_on()

        def recovered(work: Work) -> None:
            self.state.path = None
            for session in self._workspace.documents.values():
                if not work.lesson or session.document.handmade or not session.document.origin:
                    session.saved = None
            self.recovery.adopt(orphan)
            self.recovered.emit()

        answers: list[Answer] = [
            ("Recover", Role.AcceptRole, lambda: self._load(orphan, recovered)),
            ("Discard", Role.DestructiveRole, discard),
            ("Later", Role.RejectRole, go_on),
        ]
        ask(self._window, "boostviz ended with unsaved work last time. Recover it?", answers)
