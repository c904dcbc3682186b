"""The three tabs as one piece of work. A tab is built when it is first needed."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from boostviz.document import catalogue
from boostviz.document.work import Lesson, Page, Step, Work
from boostviz.engine.settings import Settings
from boostviz.ui.shell.playhead import END
from boostviz.ui.shell.session import Session
from boostviz.ui.shell.tabs.compare import CompareTab, rival_of
from boostviz.ui.shell.tabs.digits import DigitsTab
from boostviz.ui.shell.tabs.points import PointsTab
from boostviz.ui.shell.tabs.tab import Tab

TABS = {"points": "Points", "digits": "Digits", "compare": "Compare"}


class Workspace(QStackedWidget):
    changed = Signal()  # the tab in front, or the work under way in it
    moved = Signal()  # its playhead
    edited = Signal()  # any tab's document, or the lesson
    replacement_asked = Signal(object)  # a call that puts other data in place of the work
    table_asked = Signal()
    images_asked = Signal()
    labelling_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name = "points"
        self.lesson: Lesson | None = None  # the user's own, which is saved with the tabs
        self._digits: DigitsTab | None = None
        self._compare: CompareTab | None = None
        self._compared: tuple[tuple[Settings, ...], int] = (), END  # from a file, until the tab is shown
        self.points = PointsTab(self.replacement_asked.emit, self.table_asked.emit, self.compare_with_rival)
        self._add(self.points)

    def _add(self, tab: Tab) -> None:
        self.addWidget(tab)
        tab.changed.connect(self.changed)
        tab.playhead.changed.connect(self.moved)
        tab.edited.connect(self.edited)

    @property
    def tab(self) -> Tab:
        tab = self.currentWidget()
        assert isinstance(tab, Tab)
        return tab

    @property
    def documents(self) -> dict[str, Session]:
        return {"points": self.points.session} | ({"digits": self._digits.session} if self._digits else {})

    def digits(self, page: Page | None = None) -> DigitsTab:
        """The digits tab, showing `page` if one is given."""
        if self._digits is None:
            self._digits = DigitsTab(page, self.replacement_asked.emit, self.images_asked.emit)
            self._digits.labelling_asked.connect(self.labelling_asked)
            self._add(self._digits)
        elif page:
            self._digits.session.open(page)
        return self._digits

    def switch(self, name: str) -> None:
        if name == "compare":
            shown = self._compare
            if (
                not shown
                or not shown.sessions
                or shown.session.document.dataset is not self.points.session.document.dataset
            ):
                self.compare(*self._comparison())
                return
        self._bring(name)

    def _bring(self, name: str) -> None:
        self.tab.playhead.pause()
        self.name = name
        self.setCurrentWidget(
            self.digits()
            if name == "digits"
            else self._compare
            if name == "compare" and self._compare
            else self.points
        )
        self.tab.setFocus()  # Qt would hand it to the first button, and Space would press that.
        self.changed.emit()
        self.moved.emit()

    @property
    def compared(self) -> tuple[Settings, ...]:
        return self._comparison()[0]

    def _comparison(self) -> tuple[tuple[Settings, ...], int]:
        compared, round = self._compared
        if self._compare and self._compare.sessions:
            compared, round = self._compare.compared, self._compare.playhead.wanted
        return tuple(filter(self.points.session.document.is_suited_by, compared)), round

    def compare_with_rival(self) -> None:
        self.compare((), END)

    def compare(self, compared: tuple[Settings, ...], round: int) -> None:
        """With fewer than two settings, the points tab's own meet a relative."""
        page = self.points.session.page()
        if len(compared) < 2:
            compared = (
                page.document.settings,
                rival_of([page.document.settings], len(page.document.dataset.classes)),
            )
        self._compare_page(replace(page, round=round), compared)
        self._bring("compare")

    def _adopt(self, settings: Settings) -> None:
        self.switch("points")
        session = self.points.session
        if settings != session.document.settings:
            session.edit(session.document.with_settings(settings), "settings from Compare", to_end=True)

    def _compare_page(self, page: Page, compared: tuple[Settings, ...]) -> None:
        if self._compare is None:
            self._compare = CompareTab(lambda: self.points.session.document.settings)
            self._compare.adopted.connect(self._adopt)
            self._add(self._compare)
        self._compare.compare(page, compared)

    def work(self) -> Work:
        compared, round = self._comparison()
        pages = {name: session.page() for name, session in self.documents.items()}
        last = max((each.rounds for each in compared), default=0)
        return Work(pages, self.name, compared, min(round, last), self.lesson)

    def set_lesson(self, lesson: Lesson | None) -> None:
        self.lesson = lesson
        self.edited.emit()

    def as_step(self) -> Step:
        """What the tab in front shows, without a text."""
        page = replace(self.tab.session.page(), trained=None)
        if self.name != "compare":
            return Step("", page)
        work = self.work()
        page = replace(page, document=self.points.session.document, round=work.compared_round)
        return Step("", page, work.compared)

    def show_step(self, step: Step) -> None:
        """A run that the step shares with what is on show is kept, so that the plot can move on from it."""
        page = step.page
        session = self.documents.get(page.tab)
        if not session or session.document is not page.document or session.interrupted:
            self._open_page(page)
        if step.compared and not self._compares(step):
            self._compare_page(page, step.compared)
        self._bring("compare" if step.compared else page.tab)
        self.points.gestures.set_tool("inspect")
        # The view changes first: the plot tells a move as motion only if nothing else changes with it.
        for each in self.tab.sessions:
            each.view = page.view
            each.look({})
        self.tab.playhead.place(page.round, page.phase)
        self.tab.playhead.moved.emit()
        self.tab.playhead.changed.emit()

    def _open_page(self, page: Page) -> None:
        if page.tab == "digits":
            self.digits(page)
        else:
            self.points.session.open(page)

    def _compares(self, step: Step) -> bool:
        if not self._compare or self._compare.compared != step.compared:
            return False
        session = self._compare.session
        return (
            session.document.dataset is step.page.document.dataset
            and session.view.test == step.page.view.test
        )

    def open(self, work: Work) -> None:
        """Every tab starts afresh: none keeps data of the work before, which a save would carry
        into this file.
        """
        self.lesson = work.lesson
        self.points.session.open(work.pages.get("points") or Page(catalogue.built_in(catalogue.FIRST)))
        self.points.gestures.set_tool("inspect")
        if "digits" in work.pages:
            self.digits(work.pages["digits"])
        elif self._digits:
            self._digits.start(catalogue.built_in("digits"))
        self._compared = work.compared, work.compared_round if work.compared else END
        if self._compare:
            self._compare.compare(self.points.session.page(), ())
        self.switch(work.tab)
