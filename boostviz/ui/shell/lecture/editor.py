"""The controls for making a lesson. Each turns the place in the lesson into a new one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from boostviz import limits
from boostviz.document.work import Lesson, Step
from boostviz.ui.dialogs.messages import Answer, Role, ask, show_problem
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.shell.lecture.place import Place
from boostviz.ui.shell.workspace import Workspace
from boostviz.ui.widgets import Combo, button, check, row, tool

_FIRST_TITLE = "My lesson"


class TextField(QPlainTextEdit):
    written = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Text of the step")
        self.setPlaceholderText("Write what this step shows, or ask what will happen next.")
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(2)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 10)
        self.textChanged.connect(self._report)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def _report(self) -> None:
        excess = len(self.toPlainText()) - limits.STEP_LETTERS
        if excess <= 0:
            self.written.emit(self.toPlainText())
            return
        # Refuse the end of what was just typed or pasted, and keep the text after it.
        with QSignalBlocker(self):
            cursor = self.textCursor()
            cursor.movePosition(
                QTextCursor.MoveOperation.PreviousCharacter, QTextCursor.MoveMode.KeepAnchor, excess
            )
            cursor.removeSelectedText()
        self.written.emit(self.toPlainText()[: limits.STEP_LETTERS])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clearFocus()
        else:
            super().keyPressEvent(event)


class Editor(QWidget):
    """A row of tools. The bar puts `text` where a step's text is read."""

    edited = Signal(object)  # the new Place; the tabs stay as they are
    deleted = Signal(object)  # the Place that is left to show, or None

    def __init__(self, workspace: Workspace, save: Callable[[], None], done: Callable[[], None]) -> None:
        super().__init__()
        self._workspace = workspace
        self._place: Place | None = None
        self.text = TextField()
        self.text.written.connect(lambda text: self._change(text=text))
        self.title = QLineEdit()
        self.title.setAccessibleName("Title of the lesson")
        self.title.setPlaceholderText("Title of the lesson")
        self.title.setMaxLength(limits.TITLE_LETTERS)
        self.title.textEdited.connect(self._retitle)
        self.title.returnPressed.connect(self.title.clearFocus)
        self.question = check(
            "Question",
            lambda on: self._change(question=on),
            "Ask for a prediction, and hide the rounds to come",
        )
        self.beside = Combo(
            "Panel beside", {}, self._put_beside, "What presentation mode shows beside the plot", letters=12
        )
        self.earlier = tool("Earlier", lambda: self._move(-1), tip="Move this step one place earlier")
        self.later = tool("Later", lambda: self._move(1), tip="Move this step one place later")
        self.setLayout(
            row(
                self.title,
                button("Add step", self.add, "Add what is on show now, after this step"),
                tool("Replace", self._retake, tip="Make this step show what is on show now. Its text stays"),
                self.earlier,
                self.later,
                tool("Delete", self._ask_to_delete, tip="Delete this step"),
                self.question,
                self.beside,
                button("Save lesson", save),
                button("Done", done, "Put these tools away"),
                grow=self.title,
            )
        )

    def show_place(self, place: Place | None) -> None:
        self._place = place
        if place is None:
            return
        step = place.step
        self.text.show_text(step.text)
        if self.title.text() != place.lesson.title:
            self.title.setText(place.lesson.title)
        self.question.setChecked(step.question)
        frame = replace(self._workspace.tab.session.frame, document=step.page.document, run=None, round=0)
        offered = {
            name: panel.title
            for name, panel in panels_for(frame).items()
            if panel.group or name == step.beside
        }
        self.beside.offer(
            {None: "No panel beside"} | {name: f"Beside: {title}" for name, title in offered.items()}
        )
        self.beside.select(step.beside)
        self.beside.setEnabled(not step.compared)
        self.earlier.setEnabled(place.at > 0)
        self.later.setEnabled(place.at + 1 < len(place.lesson.steps))

    @property
    def _current(self) -> Place:
        assert self._place
        return self._place

    def _on_show(self) -> Step:
        step = self._workspace.as_step()
        detail = step.page.view.detail
        if step.compared or detail not in panels_for(self._workspace.tab.session.frame):
            return step
        return replace(step, beside=detail)

    def add(self) -> None:
        """With no lesson open, this begins one. In a lesson of the course, it goes on with a copy."""
        place = self._place
        if place is None:
            self.edited.emit(Place(Lesson(_FIRST_TITLE, (self._on_show(),))))
        elif len(place.lesson.steps) < limits.STEPS:
            at = place.at + 1
            self.edited.emit(Place(place.lesson.spliced(at, at, self._on_show()), at))
        else:
            show_problem(self.window(), f"A lesson can have up to {limits.STEPS} steps.")
            return
        self.text.setFocus()

    def _change(self, **changes: Any) -> None:
        lesson, at = self._current.lesson, self._current.at
        self.edited.emit(Place(lesson.spliced(at, at + 1, replace(lesson.steps[at], **changes)), at))

    def _retitle(self, title: str) -> None:
        self.edited.emit(Place(replace(self._current.lesson, title=title), self._current.at))

    def _put_beside(self, name: str | None) -> None:
        page = self._current.lesson.steps[self._current.at].page
        if name:  # Outside presentation mode, the panel that a step is about is the one in front.
            page = replace(page, view=replace(page.view, detail=name))
            self._workspace.tab.intents.see(detail=name)
        self._change(beside=name, page=page)

    def _retake(self) -> None:
        shown = self._on_show()
        beside = shown.beside if self._current.step.beside else None
        self._change(page=shown.page, compared=shown.compared, beside=beside)

    def _move(self, by: int) -> None:
        lesson, at = self._current.lesson, self._current.at
        moved = lesson.spliced(at, at + 1).spliced(at + by, at + by, lesson.steps[at])
        self.edited.emit(Place(moved, at + by))

    def _ask_to_delete(self) -> None:
        answers: list[Answer] = [
            ("Cancel", Role.RejectRole, None),
            ("Delete", Role.DestructiveRole, self._delete),
        ]
        ask(self.window(), f"Delete step {self._current.at + 1}? That cannot be undone.", answers)

    def _delete(self) -> None:
        at = self._current.at
        lesson = self._current.lesson.spliced(at, at + 1)
        self.deleted.emit(Place(lesson, min(at, len(lesson.steps) - 1)) if lesson.steps else None)
