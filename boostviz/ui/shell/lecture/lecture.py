"""The lesson under way: it sets each step up in the workspace."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from boostviz.document.lessons import Step, lessons
from boostviz.ui.shell.files import Files
from boostviz.ui.shell.lecture.bar import LessonBar
from boostviz.ui.shell.menus import Entry, Item
from boostviz.ui.shell.workspace import Workspace
from boostviz.ui.widgets import scaled_font


class Lecture(QObject):
    changed = Signal()  # the step, or whether a lesson is open

    def __init__(self, window: QWidget, workspace: Workspace, files: Files) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._files = files
        self.bar = LessonBar(self._stage)
        self.bar.changed.connect(self.changed)
        files.replaced.connect(self.bar.hide)

    @property
    def is_open(self) -> bool:
        return not self.bar.isHidden()

    @property
    def beside(self) -> str | None:
        """The panel that the step is about."""
        return self.bar.beside

    def begin_course(self) -> None:
        self.bar.begin(lessons()[0])

    def step(self, by: int) -> None:
        self.bar.step(by)

    def entries(self) -> list[Entry]:
        """Of the Lessons menu."""
        return [Item(lesson.title, partial(self.bar.begin, lesson)) for lesson in lessons()]

    def set_presenting(self, type_size: float | None) -> None:
        font = self._window.font()
        self.bar.text.setFont(scaled_font(font, 0.8 * type_size / font.pointSizeF() if type_size else 1.05))

    def _stage(self, step: Step, staged: Callable[[], None]) -> None:
        def show() -> None:
            self._workspace.points.session.open(step.page)
            self._workspace.points.gestures.set_tool("inspect")
            if step.compared:
                self._workspace.compare(step.compared, step.page.round)
            else:
                self._workspace.switch("points")
            staged()

        self._files.replace_data(show)
