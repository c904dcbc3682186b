"""The three tabs as one piece of work. A tab is built when it is first needed."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from boostviz.document import catalogue
from boostviz.document.work import Page, Work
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
    edited = Signal()  # any tab's document
    replacement_asked = Signal(object)  # a call that puts other data in place of the work
    table_asked = Signal()
    images_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name = "points"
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
        if self._compare and self._compare.sessions:
            return self._compare.compared, self._compare.playhead.wanted
        return self._compared

    def compare_with_rival(self) -> None:
        self.compare((), END)

    def compare(self, compared: tuple[Settings, ...], round: int) -> None:
        """With fewer than two settings, the points tab's own meet a relative."""
        page = self.points.session.page()
        if len(compared) < 2:
            compared = page.document.settings, rival_of([page.document.settings])
        if self._compare is None:
            self._compare = CompareTab()
            self._add(self._compare)
        self._compare.compare(replace(page, round=round), compared)
        self._bring("compare")

    def work(self) -> Work:
        compared, round = self._comparison()
        pages = {name: session.page() for name, session in self.documents.items()}
        return Work(
            pages, self.name, compared, min(round, max((each.rounds for each in compared), default=0))
        )

    def open(self, work: Work) -> None:
        """Every tab starts afresh: none keeps data of the work before, which a save would carry
        into this file.
        """
        self.points.session.open(work.pages.get("points") or Page(catalogue.built_in("circle")))
        self.points.gestures.set_tool("inspect")
        if "digits" in work.pages:
            self.digits(work.pages["digits"])
        elif self._digits:
            self._digits.start(catalogue.built_in("digits"))
        self._compared = work.compared, work.compared_round if work.compared else END
        if self._compare:
            self._compare.compare(self.points.session.page(), ())
        self.switch(work.tab)
