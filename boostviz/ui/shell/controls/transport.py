"""The one bar that moves through the rounds, and that shows the work under way."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QSlider, QWidget

from boostviz.ui.icons import set_icon
from boostviz.ui.shell.playhead import END, SPEEDS, Playhead
from boostviz.ui.widgets import Combo, button, check, label, plain_tip, row, tool
from boostviz.ui.worker import Worker


class Transport(QWidget):
    def __init__(
        self,
        playhead: Callable[[], Playhead],
        set_phases: Callable[[bool], None],
        retrain: Callable[[], None],
    ) -> None:
        super().__init__()
        self._playhead = playhead
        self._busy = list[Worker]()
        self.first = tool("First round", lambda: playhead().jump(0), "first", "First round (Home)")
        self.back = tool("Back", lambda: playhead().nudge(-1), "back", "Back (Left)")
        self.forward = tool("Forward", lambda: playhead().nudge(1), "forward", "Forward (Right)")
        self.last = tool("Last round", lambda: playhead().jump(END), "last", "Last round (End)")
        self.play = button("Play", lambda: playhead().toggle(), "Play or pause (Space)")
        self.play.setObjectName("primary")
        self.play.setIconSize(QSize(18, 18))
        self.play.setMinimumSize(self.fontMetrics().horizontalAdvance("Pause") + 52, 32)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Round")
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(lambda round: playhead().jump(round))
        self.position = label()
        self.position.setMinimumWidth(self.fontMetrics().horizontalAdvance("0000 / 0000"))
        speeds = {speed: "½ a second" if speed == 0.5 else f"{speed:g} a second" for speed in SPEEDS}
        self.speed = Combo("Speed", speeds, lambda speed: playhead().set_speed(speed), "Steps a second", 9)
        self.phases = check(
            "Four phases", set_phases, "Step through each round's search, mistakes, vote and reweighting"
        )
        self.status = label(kind="muted")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setTextVisible(False)
        self.progress.setFixedSize(60, 8)
        self.cancel = button("Cancel", self.cancel_work, "Stop this work (Esc)")
        self.retrain = button("Train", retrain)
        work = QWidget()
        work.setLayout(row(self.status, self.progress, self.cancel, self.retrain, grow=self.status))
        work.setFixedWidth(28 * self.fontMetrics().height() * 4 // 5)
        steps = row(self.first, self.back, self.play, self.forward, self.last, spacing=2)
        self.setLayout(
            row(
                steps, self.slider, self.position, self.speed, self.phases, work, grow=self.slider, spacing=10
            )
        )

    def cancel_work(self) -> None:
        for worker in self._busy:
            worker.cancel()

    def show_position(self) -> None:
        playhead = self._playhead()
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, playhead.last)
            self.slider.setValue(playhead.round)
        self.position.setText(f"{playhead.round} / {playhead.last}")
        name = "pause" if playhead.playing else "play"
        if self.play.property("iconName") != name:
            set_icon(self.play, name)
            self.play.setText("Pause" if playhead.playing else "Play")
        self.speed.select(playhead.speed)
        self.phases.setChecked(playhead.phases)

    def show_work(self, busy: list[Worker], outcome: str, interrupted: bool) -> None:
        self._busy = busy
        text = f"{busy[0].title}…" if busy else outcome
        self.status.setText(text)
        self.status.setToolTip(plain_tip(text))
        share = busy[0].progress if busy else 0
        self.progress.setRange(0, 0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))
        self.progress.setVisible(bool(busy))
        self.cancel.setVisible(bool(busy))
        self.retrain.setVisible(interrupted and not busy)
