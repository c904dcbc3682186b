"""The one bar that moves through the rounds, and that shows the work under way."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QProgressBar

from boostviz.ui.icons import set_icon
from boostviz.ui.openers import MenuOpener
from boostviz.ui.shell.controls.timeline import Timeline
from boostviz.ui.shell.menus import Entry, Item, fill_menu
from boostviz.ui.shell.playhead import END, SPEEDS
from boostviz.ui.shell.tabs.tab import Tab
from boostviz.ui.widgets import Remark, button, column, holder, row, tool
from boostviz.ui.worker import Worker


def _pace(speed: float, phases: bool) -> str:
    step = "phase" if phases else "round"
    if speed < 1:
        return f"A {step} in {1 / speed:g} seconds"
    return f"1 {step} a second" if speed == 1 else f"{speed:g} {step}s a second"


class Transport(QFrame):
    def __init__(self, tab: Callable[[], Tab], retrain: Callable[[], None]) -> None:
        """`tab` gives the one in front."""
        super().__init__()
        self.setObjectName("card")
        self._tab = tab
        self._busy = list[Worker]()
        self.first = tool("First round", lambda: tab().playhead.jump(0), "first", "First round (Home)")
        self.back = tool("Back", lambda: tab().playhead.nudge(-1), "back", "Back (Left)")
        self.forward = tool("Forward", lambda: tab().playhead.nudge(1), "forward", "Forward (Right)")
        self.last = tool("Last round", lambda: tab().playhead.jump(END), "last", "Last round (End)")
        self.play = button("Play", lambda: tab().playhead.toggle(), "Play or pause (Space)")
        self.play.setObjectName("primary")
        self.play.setIconSize(QSize(18, 18))
        line = self.fontMetrics().height()
        self.play.setMinimumSize(self.fontMetrics().horizontalAdvance("Pause") + 56, round(2.3 * line))
        self.timeline = Timeline()
        self.timeline.valueChanged.connect(lambda round: tab().playhead.jump(round))
        self.pace = MenuOpener("Pace", "How fast it plays, and whether a round is one step or four")
        self.pace.setObjectName("quiet")
        fill_menu(self.pace.choices, self._paces())
        self.status = Remark(Qt.AlignmentFlag.AlignRight)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setTextVisible(False)
        self.progress.setFixedHeight(8)
        self.cancel = button("Cancel", self.cancel_work, "Stop this work (Esc)")
        self.retrain = button("Train", retrain)
        controls = row(None, self.progress, self.cancel, self.retrain, self.pace)
        work = holder(column(None, controls, self.status, None, spacing=1))
        work.setFixedWidth(12 * line)
        steps = row(self.first, self.back, self.play, self.forward, self.last, spacing=2)
        layout = row(steps, self.timeline, work, grow=self.timeline, spacing=12)
        layout.setContentsMargins(8, 4, 10, 3)
        self.setLayout(layout)

    def _paces(self) -> list[Entry]:
        def speed_item(speed: float) -> Item:
            text = "½ a second" if speed == 0.5 else f"{speed:g} a second"
            return Item(
                text, partial(self._set_speed, speed), checked=lambda: self._tab().playhead.speed == speed
            )

        phases = Item(
            "Four phases a round",
            lambda: self._tab().intents.see(phases=not self._tab().playhead.phases),
            checked=lambda: self._tab().playhead.phases,
        )
        return [phases, None, *map(speed_item, SPEEDS)]

    def _set_speed(self, speed: float) -> None:
        self._tab().playhead.set_speed(speed)
        self.show_position()

    def cancel_work(self) -> None:
        for worker in self._busy:
            worker.cancel()

    def show_position(self) -> None:
        tab = self._tab()
        playhead = tab.playhead
        self.timeline.show_position(playhead.round, playhead.last, tab.sole_frame)
        name = "pause" if playhead.playing else "play"
        if self.play.property("iconName") != name:
            set_icon(self.play, name)
            self.play.setText("Pause" if playhead.playing else "Play")
        self.pace.set_caption(_pace(playhead.speed, playhead.phases))

    def show_work(self, busy: list[Worker], outcome: str, interrupted: bool) -> None:
        self._busy = busy
        self.status.say(f"{busy[0].title}…" if busy else outcome)
        share = busy[0].progress if busy else 0
        self.progress.setRange(0, 0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))
        self.progress.setVisible(bool(busy))
        self.cancel.setVisible(bool(busy))
        self.retrain.setVisible(interrupted and not busy)
        self.pace.setVisible(not busy and not interrupted)
