"""Opening and saving, with the questions that keep unsaved work from being lost."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.pictures import SUFFIXES
from boostviz.datasets.images.recognition import recognise
from boostviz.datasets.tables.pool_file import read_pool
from boostviz.datasets.tables.source import Source, open_source
from boostviz.document import storage
from boostviz.document.atomic import refuse_overwriting
from boostviz.document.catalogue import PRESETS
from boostviz.document.document import Document
from boostviz.document.work import Lesson, Work
from boostviz.engine.settings import Settings
from boostviz.ui import preferences
from boostviz.ui.dialogs.image_import import ImageDialog
from boostviz.ui.dialogs.messages import Answer, Role, ask, choose_file, choose_target, present, show_problem
from boostviz.ui.dialogs.table_import import TableDialog
from boostviz.ui.shell.recovery import Recovery
from boostviz.ui.shell.session import Session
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


def _pool_or_table(source: Source) -> Dataset | Source:
    """A pool is read at once, since there is nothing to ask about it."""
    return read_pool(source) or source


class Files(QObject):
    changed = Signal()  # the path, or whether there is unsaved work
    replaced = Signal()  # other data has taken the place of what was shown
    opened = Signal(object)  # the Work of a document
    recovered = Signal()

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self.path: Path | None = None
        self._stamp: object = None  # of the file, as this window last read or wrote it
        self._saved_comparison: tuple[Settings, ...] = ()
        self._saved_lesson: Lesson | None = None
        self._saved_with_lesson: list[Document] = []  # what the tabs held then
        self.collecting = False  # a lesson is being made, so an opened document is material for it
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
        sessions = self._workspace.documents.values()
        if lesson := self._workspace.lesson:  # The file is for the lesson, and the tabs are its workbench.
            return lesson is not self._saved_lesson or any(
                self._is_loose(each) and each.document not in self._saved_with_lesson for each in sessions
            )
        if self.path:
            changed = any(each.document is not each.saved for each in sessions)
            return changed or self._workspace.compared != self._saved_comparison
        return any(map(self._is_loose, sessions))

    def _is_loose(self, session: Session) -> bool:
        """Whether it holds work that neither a setting nor a step of the lesson could bring back."""
        document = session.document
        lesson = self._workspace.lesson
        if document is session.saved or (lesson and lesson.holds(document)):
            return False
        return document.handmade or session.saved is None

    @property
    def inputs(self) -> list[Path]:
        """The files behind the work in any tab, which no export may replace."""
        return [*self._data_files(), self.path] if self.path else self._data_files()

    def _data_files(self) -> list[Path]:
        documents = self._documents()
        if lesson := self._workspace.lesson:
            documents += [step.page.document for step in lesson.steps]
        return [file for document in documents for file in document.dataset.files]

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
        elif self._workspace.lesson:
            ask(self._window, "Save your lesson first?", answers)
        else:
            ask(self._window, "Save your changes to this data first?", answers)

    def detach(self) -> None:
        """What follows is other work: saving it must not overwrite the document that was open."""
        self.path = None
        self._saved_lesson = None
        self._saved_with_lesson = []

    def replace_work(self, change: Then) -> None:
        """Leave the document, and its lesson if it has one."""

        def go_on() -> None:
            self.detach()
            self._workspace.set_lesson(None)
            self.replaced.emit()
            change()
            self.changed.emit()

        self.guard(go_on)

    def replace_data(self, change: Then) -> None:
        """The user's own lesson outlasts a change of data, which may be for its next step."""
        if not self._workspace.lesson:
            self.replace_work(change)
        elif any(map(self._is_loose, self._workspace.documents.values())):
            self._ask_to_discard(change)
        else:
            change()

    def replace_page(self, tab: str, change: Then) -> None:
        """Make way for a step. It takes only one tab, so work in the other needs no question."""
        session = self._workspace.documents.get(tab)
        loose = session is not None and self._is_loose(session)
        if self._workspace.lesson and loose:
            self._ask_to_discard(change)
        elif not self._workspace.lesson and (loose or self.path):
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
        elif path.suffix.lower() in SUFFIXES:
            self._workspace.switch("digits")
            self._workspace.digits().read_picture(path)
        else:
            self.reader.start(
                f"Reading {path.name}",
                lambda task, _: None if recognise(path) else _pool_or_table(open_source(path, task=task)),
                lambda found: self._import(found, path),
                self._problem,
            )

    def take(self, data: QMimeData) -> None:
        """Whatever was dropped or pasted."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if paths:
            self.open(paths[0])
        elif "\n" in data.text().strip():  # Before pictures: a spreadsheet offers one of the cells too.
            source = Source.pasted(data.text())
            self.reader.start(
                "Reading",
                lambda *_: _pool_or_table(source),
                lambda found: self._import(found, None),
                self._problem,
            )
        elif data.hasImage():
            self._workspace.switch("digits")
            self._workspace.digits().read_picture(QImage(data.imageData()))
        else:
            self._problem("That is no table, picture or file. Copy some rows of a table, then paste.")

    def _note(self, path: Path, work: Work) -> None:
        self.path = path
        self._stamp = _stamp_of(path)
        self._saved_comparison = self._workspace.compared
        self._saved_lesson = work.lesson
        preferences.note_recent(path)

    def _read(self, path: Path, then: Callable[[Work], None]) -> None:
        self.reader.start(
            f"Opening {path.name}", lambda task, _: storage.load(path, task), then, self._problem
        )

    def _open_document(self, path: Path) -> None:
        def opened(work: Work) -> None:
            self._note(path, work)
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

    def _load(self, path: Path, then: Callable[[Work], None]) -> None:
        def show(work: Work) -> None:
            self.replaced.emit()
            self._workspace.open(work)
            then(work)
            self.changed.emit()

        def read() -> None:
            before = self._documents(), self._workspace.lesson

            def loaded(work: Work) -> None:
                edited_meanwhile = (self._documents(), self._workspace.lesson) != before
                if self.unsaved and edited_meanwhile:
                    self.guard(read)
                else:
                    show(work)

            self._read(path, loaded)

        # Ask first: "Save" may write the very file that is about to be read.
        self.guard(read)

    def _documents(self) -> list[Document]:
        return [session.document for session in self._workspace.documents.values()]

    def _import(self, found: Dataset | Source | None, path: Path | None) -> None:
        if found is None:
            self.open_images(path)
            return
        if isinstance(found, Dataset):
            self._show_points(found, None, path)
            return
        dialog = TableDialog(self._window, self.reader, found, path)

        def accepted() -> None:
            assert dialog.dataset
            self._show_points(dialog.dataset, dialog.axes, path)

        dialog.accepted.connect(accepted)
        dialog.images.button.clicked.connect(lambda: self.open_images(path))
        present(dialog)

    def _show_points(self, dataset: Dataset, axes: tuple[int, int] | None, path: Path | None) -> None:
        def show() -> None:
            self._workspace.points.start(Document.of(dataset), axes)
            self._workspace.switch("points")
            if path:
                preferences.note_recent(path)
            else:  # Pasted rows may exist nowhere else.
                self._workspace.points.session.saved = None

        self.replace_data(show)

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
        if self._workspace.lesson and not self.path:
            stem = " ".join(re.findall(r"[\w'-]+", self._workspace.lesson.title)) or "Lesson"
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
            if work.lesson:  # Work that is in no step stays loose: the next step would still replace it.
                self._saved_with_lesson = [page.document for page in work.pages.values()]
            else:
                for name, page in work.pages.items():
                    self._workspace.documents[name].saved = page.document
            self._note(path, work)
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

        def recovered(work: Work) -> None:
            self.path = None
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
