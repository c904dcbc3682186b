"""Which files lie behind the work, and whether the work has changed since it was saved."""

from pathlib import Path

from boostviz.document.document import Document
from boostviz.document.work import Lesson, Work
from boostviz.engine.settings import Settings
from boostviz.ui import preferences
from boostviz.ui.shell.session import Session
from boostviz.ui.shell.workspace import Workspace


def _stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class FileState:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.path: Path | None = None
        self.picture: Path | None = None  # the one last put on the drawing pad
        self._stamp: object = None  # of the file, as this window last read or wrote it
        self._saved_comparison: tuple[Settings, ...] = ()
        self._saved_lesson: Lesson | None = None
        self._saved_with_lesson: list[Document] = []  # what the tabs held then

    @property
    def documents(self) -> list[Document]:
        return [session.document for session in self._workspace.documents.values()]

    @property
    def unsaved(self) -> bool:
        """Work by hand always counts. A change of settings counts once there is a file to keep it in."""
        sessions = self._workspace.documents.values()
        if lesson := self._workspace.lesson:  # The file is for the lesson, and the tabs are its workbench.
            return lesson is not self._saved_lesson or any(
                self.is_loose(each) and each.document not in self._saved_with_lesson for each in sessions
            )
        if self.path:
            changed = any(each.document is not each.saved for each in sessions)
            return changed or self._workspace.compared != self._saved_comparison
        return any(map(self.is_loose, sessions))

    def is_loose(self, session: Session) -> bool:
        """Whether it holds work that neither a setting nor a step of the lesson could bring back."""
        document = session.document
        lesson = self._workspace.lesson
        if document is session.saved or (lesson and lesson.holds(document)):
            return False
        return document.handmade or session.saved is None

    @property
    def changed_on_disk(self) -> bool:
        return self.path is not None and _stamp_of(self.path) not in (self._stamp, None)

    @property
    def inputs(self) -> list[Path]:
        """The files behind the work in any tab, which no export may replace."""
        return [*self.data_files, self.path] if self.path else self.data_files

    @property
    def data_files(self) -> list[Path]:
        documents = self.documents
        if lesson := self._workspace.lesson:
            documents += [step.page.document for step in lesson.steps]
        files = [file for document in documents for file in document.dataset.files]
        return [*files, self.picture] if self.picture else files

    def note(self, path: Path, work: Work) -> None:
        self.path = path
        self._stamp = _stamp_of(path)
        self._saved_comparison = self._workspace.compared
        self._saved_lesson = work.lesson
        preferences.note_recent(path)

    def note_saved(self, path: Path, work: Work) -> None:
        if work.lesson:  # Work that is in no step stays loose: the next step would still replace it.
            self._saved_with_lesson = [page.document for page in work.pages.values()]
        else:
            for name, page in work.pages.items():
                self._workspace.documents[name].saved = page.document
        self.note(path, work)

    def detach(self) -> None:
        """What follows is other work: saving it must not overwrite the document that was open."""
        self.path = None
        self._saved_lesson = None
        self._saved_with_lesson = []
