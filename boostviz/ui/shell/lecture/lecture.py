"""The lesson under way, be it of the course or the user's own: it sets each step up in the workspace."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from boostviz.document.lessons import Script, course
from boostviz.document.work import Page, Step, Work
from boostviz.ui.shell.files import Files
from boostviz.ui.shell.lecture.bar import LessonBar
from boostviz.ui.shell.lecture.editor import Editor
from boostviz.ui.shell.lecture.outline import fill_outline
from boostviz.ui.shell.lecture.place import Place
from boostviz.ui.shell.menus import Entry, Item
from boostviz.ui.shell.tabs.tab import Tab
from boostviz.ui.shell.workspace import Workspace
from boostviz.ui.widgets import scaled_font


class Lecture(QObject):
    changed = Signal()  # the step, or whether a lesson is open

    def __init__(self, window: QWidget, workspace: Workspace, files: Files) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._files = files
        self._course = tuple(course())
        self._place: Place | None = None
        self._presenting = False
        self._loose: list[Page] = []  # work by hand that was saved with the lesson, but is in no step
        self._editor = Editor(workspace, files.saver.save, partial(self._set_making, False))
        self._editor.edited.connect(self._keep)
        self._editor.deleted.connect(self._after_deleting)
        self.bar = LessonBar(self._editor, self.step, self._show_outline, self._leave)
        self.set_presenting(None)
        files.replaced.connect(self._close)
        files.opened.connect(self._open)
        files.recovered.connect(self._resume)

    @property
    def is_open(self) -> bool:
        return self._place is not None

    @property
    def beside(self) -> str | None:
        """The panel that the step is about."""
        return self._place.step.beside if self._place else None

    def begin_course(self) -> None:
        self.begin(self._course, 0)

    def begin(self, scripts: tuple[Script, ...], chapter: int) -> None:
        self._files.replace_work(lambda: self._stage(Place.in_course(scripts, chapter)))

    def step(self, by: int) -> None:
        if self._place and self._place.can_move(by):
            self._go(self._place.moved(by))

    def entries(self) -> list[Entry]:
        """Of the Lessons menu."""
        entries: list[Entry] = [Item("Outline", self._show_outline, "Ctrl+L", enabled=lambda: self.is_open)]
        for chapter, script in enumerate(self._course):
            if script.part:
                entries.append(None)
            entries.append(Item(script.title.replace("&", "&&"), partial(self.begin, self._course, chapter)))
        return [
            *entries,
            None,
            Item(
                "Add this to my own lesson", self._editor.add, "Ctrl+K", enabled=lambda: not self._presenting
            ),
            Item("Edit this lesson", self._edit, enabled=lambda: self.is_open),
        ]

    def set_presenting(self, type_size: float | None) -> None:
        font = self._window.font()
        self._presenting = type_size is not None
        factor = 0.9 * type_size / font.pointSizeF() if type_size else 1.05
        self.bar.set_type(scaled_font(font, factor), self._presenting)
        self._show_bar()

    def _show_bar(self) -> None:
        self._editor.show_place(self._place)
        if self._place:
            self.bar.show_place(self._place, editing=self._files.collecting and not self._presenting)
        else:
            self.bar.hide()

    def _arrive(self, place: Place | None) -> None:
        self._place = place
        self._show_bar()
        self.changed.emit()

    def _stage(self, place: Place) -> None:
        self._workspace.show_step(place.step)
        self._arrive(place)

    def _go(self, place: Place) -> None:
        self._files.replace_page(place.step.page.tab, partial(self._stage, place))

    def _show_outline(self) -> None:
        assert self._place
        menu = QMenu(self.bar)
        menu.setFont(scaled_font(self._window.font(), 1.2 if self._presenting else 1))
        fill_outline(menu, self._place, self._go)
        for page in self._loose:
            action = menu.addAction(f"Work on the {page.tab} that is in no step")
            show = partial(self._workspace.show_step, Step("", page))
            action.triggered.connect(partial(self._files.replace_page, page.tab, show))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.bar.mapToGlobal(self.bar.rect().bottomLeft()))

    def _leave(self) -> None:
        if self._workspace.lesson:
            self._files.replace_work(lambda: None)
        else:
            self._close()

    def _close(self) -> None:
        self._files.collecting = False
        self._loose = []
        if self.is_open:
            for tab in self._workspace.findChildren(Tab):
                tab.show_all_guides()
        self._arrive(None)

    def _open(self, work: Work) -> None:
        if lesson := work.lesson:
            pages = work.pages.values()
            self._loose = [
                page for page in pages if page.document.handmade and not lesson.holds(page.document)
            ]
            self._stage(Place(lesson))

    def _resume(self) -> None:
        """After a crash, go on making the lesson with the tabs as they were."""
        if lesson := self._workspace.lesson:
            shown = self._workspace.as_step().page
            states = [(step.page.document, step.page.round) for step in lesson.steps]
            state = shown.document, shown.round
            self._keep(Place(lesson, states.index(state) if state in states else len(states) - 1))

    def _set_making(self, on: bool) -> None:
        self._files.collecting = on
        self._show_bar()

    def _edit(self) -> None:
        assert self._place
        self._keep(Place(self._place.lesson, self._place.at))

    def _keep(self, place: Place) -> None:
        """Make the place's lesson the user's own, to be saved."""
        if not self._workspace.lesson:
            self._files.state.detach()
        self._files.collecting = True
        self._workspace.set_lesson(place.lesson)
        self._arrive(place)

    def _after_deleting(self, place: Place | None) -> None:
        if place:
            self._keep(place)
            self._go(place)
        else:
            self._files.state.detach()
            self._workspace.set_lesson(None)
            self._close()
