"""Opening and saving, with the questions that keep unsaved work from being lost."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from boostviz.datasets.images.pictures import SUFFIXES
from boostviz.datasets.images.sources import recognise
from boostviz.datasets.tables.source import Source, open_source
from boostviz.document import storage
from boostviz.document.atomic import refuse_overwriting
from boostviz.document.catalogue import PRESETS
from boostviz.document.document import Document
from boostviz.document.work import Work
from boostviz.engine.settings import Settings
from boostviz.ui import preferences
from boostviz.ui.dialogs.image_import import ImageDialog
from boostviz.ui.dialogs.messages import Answer, Role, ask, choose_file, choose_target, present, show_problem
from boostviz.ui.dialogs.table_import import TableDialog
from boostviz.ui.shell.recovery import Recovery
from boostviz.ui.shell.tabs.digits import first_page
from boostviz.ui.shell.workspace import Workspace
from boostviz.ui.worker import Worker

Then = Callable[[], object]


def _stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Files(QObject):
    changed = Signal()  # the path, or whether there is unsaved work
    replaced = Signal()  # other data has taken the place of what was shown

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self.path: Path | None = None
        self._stamp: object = None  # of the file, as this window last read or wrote it
        self._saved_comparison: tuple[Settings, ...] = ()
        # Saving has a worker of its own, so that nothing opened meanwhile can take its place.
        self.reader = Worker(self)
        self.writer = Worker(self)
        self._saving = False  # the writer has other jobs too, which nothing needs to wait for
        self.recovery = Recovery(self, lambda: self._workspace.work() if self.unsaved else None)
        self._workspace.edited.connect(self.changed)
        self.changed.connect(self.recovery.note_change)

    @property
    def unsaved(self) -> bool:
        """Work by hand always counts. A change of settings counts once there is a file to keep it in."""
        if self.path and self._workspace.compared != self._saved_comparison:
            return True
        sessions = self._workspace.documents.values()
        return any(
            each.document is not each.saved and (each.document.handmade or each.saved is None or self.path)
            for each in sessions
        )

    @property
    def inputs(self) -> list[Path]:
        """The files behind the work in any tab, which no export may replace."""
        return [*self._data_files(), self.path] if self.path else self._data_files()

    def _data_files(self) -> list[Path]:
        return [file for document in self._documents() for file in document.dataset.files]

    def _problem(self, message: str) -> None:
        show_problem(self._window, message)

    def finish_saving(self) -> None:
        if self._saving:
            self.writer.wait()

    def guard(self, then: Then) -> None:
        self.finish_saving()
        if not self.unsaved:
            then()
            return
        answers: list[Answer] = [
            ("Save", Role.AcceptRole, lambda: self.save(then)),
            ("Discard", Role.DestructiveRole, then),
            ("Cancel", Role.RejectRole, None),
        ]
        if self.path:
            ask(self._window, f"Save your changes to “{self.path.name}” first?", answers)
        else:
            ask(self._window, "Save your changes to this data first?", answers)

    def replace_data(self, change: Then) -> None:
        """Other data is other work: saving it must not overwrite the document that was open."""

        def go_on() -> None:
            self.path = None
            self.replaced.emit()
            change()
            self.changed.emit()

        self.guard(go_on)

    def choose(self) -> None:
        choose_file(self._window, "Open a table, images or a document", self.open)

    def open(self, path: Path) -> None:
        if storage.is_document(path):
            self._load(path, lambda: self._note(path))
        elif path.suffix.lower() in SUFFIXES:
            self._workspace.switch("digits")
            self._workspace.digits().read_picture(path)
        else:
            self.reader.start(
                f"Reading {path.name}",
                lambda task, _: None if recognise(path) else open_source(path, task=task),
                lambda source: self._import(source, path),
                self._problem,
            )

    def take(self, data: QMimeData) -> None:
        """Whatever was dropped or pasted."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if paths:
            self.open(paths[0])
        elif "\n" in data.text().strip():  # Before pictures: a spreadsheet offers one of the cells too.
            self._import(Source.pasted(data.text()), None)
        elif data.hasImage():
            self._workspace.switch("digits")
            self._workspace.digits().read_picture(QImage(data.imageData()))
        else:
            self._problem("That is no table, picture or file. Copy some rows of a table, then paste.")

    def _note(self, path: Path) -> None:
        self.path = path
        self._stamp = _stamp_of(path)
        self._saved_comparison = self._workspace.compared
        preferences.note_recent(path)

    def _load(self, path: Path, then: Then) -> None:
        def show(work: Work) -> None:
            self.replaced.emit()
            self._workspace.open(work)
            then()
            self.changed.emit()

        def read() -> None:
            before = self._documents()

            def loaded(work: Work) -> None:
                if self.unsaved and self._documents() != before:  # Edited while it was being read.
                    self.guard(read)
                else:
                    show(work)

            self.reader.start(
                f"Opening {path.name}", lambda task, _: storage.load(path, task), loaded, self._problem
            )

        # Ask first: "Save" may write the very file that is about to be read.
        self.guard(read)

    def _documents(self) -> list[Document]:
        return [session.document for session in self._workspace.documents.values()]

    def _import(self, source: Source | None, path: Path | None) -> None:
        if source is None:
            self.open_images(path)
            return
        dialog = TableDialog(self._window, self.reader, source, path)

        def accepted() -> None:
            dataset = dialog.dataset
            axes = dialog.axes
            assert dataset
            document = Document(dataset)

            def show() -> None:
                self._workspace.points.start(document, axes)
                self._workspace.switch("points")
                if path:
                    preferences.note_recent(path)
                else:  # Pasted rows may exist nowhere else.
                    self._workspace.points.session.saved = None

            self.replace_data(show)

        dialog.accepted.connect(accepted)
        present(dialog)

    def open_images(self, path: Path | None = None) -> None:
        dialog = ImageDialog(self._window, self.reader, path)

        def accepted() -> None:
            assert dialog.dataset and dialog.images.path
            page = first_page(PRESETS[dialog.preset.value].applied(Document(dialog.dataset)))
            chosen = dialog.images.path

            def show() -> None:
                self._workspace.digits(page)
                self._workspace.switch("digits")
                preferences.note_recent(chosen)

            self.replace_data(show)

        dialog.accepted.connect(accepted)
        present(dialog)

    def save(self, then: Then | None = None) -> None:
        self.finish_saving()
        if (path := self.path) is None:
            self.save_as(then)
        elif _stamp_of(path) in (self._stamp, None):
            self._write(path, then)
        else:
            answers: list[Answer] = [
                ("Save as…", Role.AcceptRole, lambda: self.save_as(then)),
                ("Replace", Role.DestructiveRole, lambda: self._write(path, then)),
                ("Cancel", Role.RejectRole, None),
            ]
            ask(self._window, f"“{path.name}” has changed on disk since it was opened here.", answers)

    def save_as(self, then: Then | None = None) -> None:
        stem = (self.path or Path(self._workspace.tab.session.document.dataset.name)).stem
        choose_target(self._window, "Save", stem + storage.SUFFIX, lambda path: self._write(path, then))

    def _write(self, path: Path, then: Then | None) -> None:
        self.writer.wait()
        work = self._workspace.work()
        data_files = self._data_files()

        def save(*_: object) -> None:
            refuse_overwriting(path, *data_files)
            storage.save(path, work)

        def failed(message: str) -> None:
            self._saving = False
            self._problem(message)

        def saved(_: object) -> None:
            self._saving = False
            for name, page in work.pages.items():
                self._workspace.documents[name].saved = page.document
            self._note(path)
            self.changed.emit()
            if then:
                self.guard(then)  # Asks again only if there were more edits while it was saving.

        self._saving = True
        self.writer.start(f"Saving {path.name}", save, saved, failed)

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

        def recovered() -> None:
            self.path = None
            for session in self._workspace.documents.values():
                session.saved = None
            self.recovery.adopt(orphan)

        answers: list[Answer] = [
            ("Recover", Role.AcceptRole, lambda: self._load(orphan, recovered)),
            ("Discard", Role.DestructiveRole, discard),
            ("Later", Role.RejectRole, go_on),
        ]
        ask(self._window, "boostviz ended with unsaved work last time. Recover it?", answers)
