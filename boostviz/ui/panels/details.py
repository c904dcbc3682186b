"""A card with one detail at a time. Only the one in sight is built and drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from boostviz.explain.frame import Frame
from boostviz.explain.sheets import Sheet
from boostviz.ui.intents import Intents
from boostviz.ui.panels.sheet_view import SheetView
from boostviz.ui.plots.chart import Canvas, Chart
from boostviz.ui.widgets import Choice, column, row, scaled_font, tool
from boostviz.ui.worker import Worker

_MANY_ROWS = 300_000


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
        self.worker = Worker(self)
        buttons = {name: tool(detail.title, tip=detail.about) for name, detail in details.items()}
        for chip in buttons.values():
            chip.setObjectName("chip")
            chip.setFont(scaled_font(self.font(), 0.95))
        self.chooser, self._stack = (
            Choice(buttons, lambda name: intents.see(detail=name), columns),
            QStackedWidget(),
        )
        self.setLayout(column(self.chooser, self._stack, grow=self._stack, margin=5, spacing=3))

    @property
    def page(self) -> Any:
        return self._stack.currentWidget()

    def show_frame(self, frame: Frame) -> None:
        name = frame.view.detail if frame.view.detail in self._details else next(iter(self._details))
        if name not in self._pages:
            self._pages[name] = self._details[name].build(self._intents)
            self._stack.addWidget(self._pages[name])
        self.chooser.select(name)
        self._stack.setCurrentWidget(self._pages[name])
        last, self._frame = self._frame, frame
        if last and not frame.run and (last.run or last.dataset is not frame.dataset):
            self._let_go(frame)
        if not (frame.run and len(frame.dataset.train) > _MANY_ROWS and hasattr(self.page, "prepare")):
            self.worker.abandon()
            self.page.show_frame(frame)
        elif not self.worker.busy:
            self._prepare(last)

    def _prepare(self, last: Frame | None) -> None:
        """The page follows when its numbers are ready, and skips the frames that came meanwhile."""
        page, frame = self.page, self._frame
        assert frame and frame.run
        if last and last.run is not frame.run and frame.run.stopped is None:
            return  # Training has the cores. The page waits for its end, or for the user.

        def show(_: object) -> None:
            page.show_frame(frame)
            if frame is not self._frame:
                self._prepare(frame)

        self.worker.start("", lambda *_: page.prepare(frame), show, lambda _: None)

    def _let_go(self, frame: Frame) -> None:
        """A view out of sight still holds the last run that it drew, which can be hundreds of megabytes."""
        for page in self._pages.values():
            for table in page.findChildren(SheetView):
                table.set_sheet(Sheet(0, []))
            page.show_frame(frame)
            for view in (*page.findChildren(Chart), *page.findChildren(Canvas)):
                view.show_frame(frame)
