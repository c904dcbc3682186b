"""A card with one detail at a time. Only the one in sight is built and drawn."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QStackedWidget

from boostviz.document.view import View
from boostviz.explain.frame import Frame
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Panel, PanelType
from boostviz.ui.panels.chooser import PanelChooser
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import column, label
from boostviz.ui.worker import MANY_ROWS, Worker


class Details(QFrame):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.setObjectName("card")
        self._intents = intents
        self._pages: dict[PanelType, Panel] = {}
        self.page: Panel | None = None
        self.pinned: str | None = None  # shown without the tabs, whatever the view asks for
        self._frame: Frame | None = None
        self._drawn: object = None  # the position and view that the page was last prepared for
        self.worker = Worker(self)
        self.waiting = label(kind="muted", wrap=True)
        self.waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.chooser = PanelChooser(lambda name: intents.see(detail=name))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._stack.setMinimumSize(1, 4 * self.fontMetrics().height())  # No panel may enlarge the window.
        self.setLayout(column(self.chooser, self._stack, grow=self._stack, margin=5, spacing=4))

    def pin(self, name: str | None) -> None:
        self.pinned = name
        self.chooser.setVisible(name is None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_fonts()

    def _fit_fonts(self) -> None:
        """A table has a smaller font of its own, and a page that is added later inherits none."""
        for page in self._pages.values():
            page.as_widget().setFont(self.font())
        for table in self.findChildren(SheetView):
            table.set_type(self.font())

    def _page_of(self, panel: PanelType) -> Panel:
        if panel not in self._pages:
            self._pages[panel] = panel.build(self._intents)
            self._stack.addWidget(self._pages[panel].as_widget())
            self._fit_fonts()
        return self._pages[panel]

    def show_frame(self, frame: Frame) -> None:
        chosen = self._choose(frame)
        page = self._page_of(chosen)
        last = self._frame
        self._frame = frame
        if last and _has_other_data(last, frame):
            for table in self.findChildren(SheetView):
                table.unsort()
        if last and _outlived(last, frame):
            # A page out of sight still holds the last run that it drew, which can be hundreds of megabytes.
            blank = replace(frame, run=None, round=0)
            for each in self._pages.values():
                each.let_go(blank)
        other_work = (
            page is not self.page or not last or not last.run or not last.document.trains_as(frame.document)
        )
        self.page = page
        if not (frame.run and page.is_slow(frame)):
            self.worker.abandon()
            self._drawn = None
            self._draw(page, frame)
        elif frame.run.stopped is None and frame.round == frame.run.rounds:
            self._wait("This follows when training ends.")  # Keeping up with it would take its cores.
        else:
            if other_work:
                self._wait("Working…")
            if not self.worker.busy:
                self._prepare(page, frame)

    def _choose(self, frame: Frame) -> PanelType:
        panels = panels_for(frame)
        if self.pinned:
            return panels[self.pinned]
        offered = {name: panel for name, panel in panels.items() if panel.group}
        chosen = offered.get(frame.view.detail) or offered[View.detail]
        self.chooser.show_choice(frame, list(offered.values()), chosen)
        return chosen

    def _draw(self, page: Panel, frame: Frame) -> None:
        self._stack.setCurrentWidget(page.as_widget())
        page.show_frame(frame)

    def _wait(self, why: str) -> None:
        self.worker.abandon()
        self._drawn = None
        self.waiting.setText(why)
        self._stack.setCurrentWidget(self.waiting)

    def _prepare(self, page: Panel, frame: Frame) -> None:
        """The page follows when its numbers are ready, and skips the frames that came meanwhile."""
        stopped = frame.run and frame.run.stopped
        state = frame.round, frame.phase, frame.view, frame.booster, stopped, frame.document.threshold
        if state == self._drawn:  # A run that has only grown has the same rounds.
            return

        def show(_: object) -> None:
            self._drawn = state
            self._draw(page, frame)
            if self._frame and self._frame is not frame:
                self._prepare(page, self._frame)

        self.worker.start("", lambda *_: page.prepare(frame), show, self._wait)


def _has_other_data(old: Frame, new: Frame) -> bool:
    """Data whose rows were only edited is still the same."""
    return (old.dataset.name, old.dataset.features) != (new.dataset.name, new.dataset.features)


def _outlived(old: Frame, new: Frame) -> bool:
    """Whether a run or dataset has been replaced, unless both are so small that nothing had to wait."""
    if not new.run:
        return old.run is not None or old.dataset is not new.dataset
    return not old.document.trains_as(new.document) and old.dataset.train.columns.size > MANY_ROWS
