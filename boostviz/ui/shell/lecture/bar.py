"""A lesson's text, with the way to its next step."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from boostviz.document.lessons import Lesson, Step
from boostviz.ui.widgets import button, column, label, row, tool


class LessonBar(QFrame):
    changed = Signal()  # the step, or whether a lesson is open

    def __init__(self, stage: Callable[[Step, Callable[[], None]], None]) -> None:
        """`stage` sets a step up and then calls back, unless the user declines to leave their work."""
        super().__init__()
        self.setObjectName("lesson")
        self._stage = stage
        self._steps = list[Step]()
        self._at = 0
        self._name = ""
        self.title = label(kind="heading")
        self.text = label(wrap=True)
        self.back = button("Back", lambda: self.step(-1), "Page Up")
        self.next = button("Next", lambda: self.step(1), "Page Down")
        self.next.setObjectName("primary")
        self.leave = tool("Leave the lesson", self.hide, "close")
        words = column(self.title, self.text, spacing=1)
        self.setLayout(row(words, self.back, self.next, self.leave, grow=words, margin=8))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    @property
    def beside(self) -> str | None:
        return None if self.isHidden() else self._steps[self._at].beside

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.changed.emit()

    def begin(self, lesson: Lesson) -> None:
        self._go(lesson.title, lesson.steps(), 0)

    def step(self, by: int) -> None:
        if self._at + by >= len(self._steps):
            self.hide()
        elif self._at + by >= 0:
            self._go(self._name, self._steps, self._at + by)

    def _go(self, name: str, steps: list[Step], at: int) -> None:
        def staged() -> None:
            self._name = name
            self._steps = steps
            self._at = at
            self.title.setText(f"{name}: step {at + 1} of {len(steps)}")
            self.text.setText(steps[at].text)
            self.back.setEnabled(at > 0)
            self.next.setText("Next" if at + 1 < len(steps) else "Done")
            self.setVisible(True)

        self._stage(steps[at], staged)
