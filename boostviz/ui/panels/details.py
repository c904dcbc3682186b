"""A card with one detail at a time. Only the one in sight is built and drawn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from boostviz.explain.frame import Frame
from boostviz.explain.sheets import Sheet
from boostviz.ui.intents import Intents
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import Choice, column, label, row, scaled_font, tool
from boostviz.ui.worker import MANY_ROWS, Worker


@dataclass(frozen=True)
class Detail:
    title: str
    about: str
    # Gives a widget with `show_frame`. With many rows its `prepare`, if any, runs on a worker before that.
    build: Callable[[Intents], QWidget]


class Group(QWidget):
    """Several views as one detail."""

    def __init__(self, *views: Any, across: bool = False) -> None:
        super().__init__()
        self.views = views
        layout = (row if across else column)(spacing=0)
        for view in views:
            layout.addWidget(view, 1)
        self.setLayout(layout)

    def show_frame(self, frame: Frame) -> None:
        for view in self.views:
            view.show_frame(frame)


class Details(QFrame):
    def __init__(self, intents: Intents, details: dict[str, Detail], columns: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self._intents, self._details, self._pages = intents, details, dict[str, Any]()
        self._frame: Frame | None = None
        self._name = ""
        self._drawn: object = None  # the position and view that the page was last prepared for
        self.worker, self.waiting = Worker(self), label(kind="muted", wrap=True)
        self.waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = {name: tool(detail.title, tip=detail.about) for name, detail in details.items()}
        for chip in buttons.values():
            chip.setObjectName("chip")
            chip.setFont(scaled_font(self.font(), 0.95))
        self.chooser, self._stack = (
            Choice(buttons, lambda name: intents.see(detail=name), columns),
            QStackedWidget(),
        )
        self._stack.addWidget(self.waiting)
        self.setLayout(column(self.chooser, self._stack, grow=self._stack, margin=5, spacing=3))

    @property
    def page(self) -> Any:
        return self._pages.get(self._name)

    def show_frame(self, frame: Frame) -> None:
        name = frame.view.detail if frame.view.detail in self._details else next(iter(self._details))
        if name not in self._pages:
            self._pages[name] = self._details[name].build(self._intents)
            self._stack.addWidget(self._pages[name])
        self.chooser.select(name)
        last, self._frame = self._frame, frame
        if last and _outlived(last, frame):
            self._let_go(replace(frame, run=None, round=0))
        other_work = name != self._name or not last or not last.run or last.document is not frame.document
        self._name = name
        slow = len(frame.dataset.train) > MANY_ROWS or (
            hasattr(self.page, "is_slow") and self.page.is_slow(frame)
        )
        if not (frame.run and slow and hasattr(self.page, "prepare")):
            self.worker.abandon()
            self._drawn = None
            self._draw(frame)
        elif frame.run.stopped is None and frame.round == frame.run.rounds:
            self._wait("This follows when training ends.")  # Keeping up with it would take its cores.
        else:
            if other_work:
                self._wait("Working…")
            if not self.worker.busy:
                self._prepare(frame)

    def _draw(self, frame: Frame) -> None:
        self._stack.setCurrentWidget(self.page)
        self.page.show_frame(frame)

    def _wait(self, why: str) -> None:
        self.worker.abandon()
        self._drawn = None
        self.waiting.setText(why)
        self._stack.setCurrentWidget(self.waiting)

    def _prepare(self, frame: Frame) -> None:
        """The page follows when its numbers are ready, and skips the frames that came meanwhile."""
        page = self.page
        state = frame.round, frame.phase, frame.view, frame.booster, frame.run and frame.run.stopped
        if state == self._drawn:  # A run that has only grown has the same rounds.
            return

        def show(_: object) -> None:
            self._drawn = state
            self._draw(frame)
            if self._frame and self._frame is not frame:
                self._prepare(self._frame)

        self.worker.start("", lambda *_: page.prepare(frame), show, self._wait)

    def _let_go(self, blank: Frame) -> None:
        """A view out of sight still holds the last run that it drew, which can be hundreds of megabytes."""
        for page in self._pages.values():
            for table in page.findChildren(SheetView):
                table.set_sheet(Sheet(0, []))
            page.show_frame(blank)
            for view in (*page.findChildren(Chart), *page.findChildren(Canvas)):
                view.show_frame(blank)


def _outlived(old: Frame, new: Frame) -> bool:
    """Whether a run or dataset has been replaced, unless both are so small that nothing had to wait."""
    if not new.run:
        return old.run is not None or old.dataset is not new.dataset
    return old.document is not new.document and old.dataset.train.columns.size > MANY_ROWS
