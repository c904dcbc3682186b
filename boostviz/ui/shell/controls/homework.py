"""“Check my work”: the table, what its marks mean, and the buttons that give answers away."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from boostviz import limits
from boostviz.document.answers import Cell, by_cell
from boostviz.explain.frame import Frame
from boostviz.explain.homework.exercise import FIRST_ROUNDS, Exercise, Marking
from boostviz.explain.homework.kinds import exercise_of, obstacle
from boostviz.explain.homework.report import report, tie_note
from boostviz.ui.shell.controls.answer_table import LEGEND, AnswerTable, Filled, Write
from boostviz.ui.widgets import button, column, holder, label, row, scaled_font

_REMARK_LINES = 5
_SLICE_SECONDS = 0.015  # of marking, between which the window takes keys and paints
_MARGIN = 9


class Homework(QFrame):
    grown = Signal()  # the table wants another width
    solution_asked = Signal(int, str)  # the round to open at, and a note on how it differs from the answers

    def __init__(self, write: Write, leave: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._write = write
        self._close = leave
        self._source: object = None
        self._exercise: Exercise | None = None
        self._answers: dict[Cell, str] = {}
        self._asked: set[Cell] = set()
        self._filled = Filled()
        self._typed: Cell | None = None  # last
        self._moves = 0  # of the cursor since then
        self._drafts: Iterator[Marking] = iter(())
        self._draft = Marking()
        self._marker = QTimer(self)
        self._marker.timeout.connect(self._go_on_marking)
        self.headline = label()
        self.headline.setFont(scaled_font(self.font(), 1.25, bold=True))
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.remark = label(wrap=True)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remark.setFixedHeight(_REMARK_LINES * self.fontMetrics().lineSpacing() + 2)
        self.conventions = label(kind="muted", wrap=True)
        self.table = AnswerTable(self._take)
        self.table.selectionModel().currentChanged.connect(self._follow_cursor)
        self._one = button("Show the answer", self._reveal_one, "Of the cell that you are at")
        self._all = button("Show all answers", self._show_asked)
        self._all.setCheckable(True)
        self._work = holder(
            column(
                self.table,
                self.conventions,
                label(LEGEND, "muted", wrap=True),
                row(self._one, self._all, None),
                grow=self.table,
            )
        )
        self._leave = button(
            "Close", self.show_solution, "Back to the rounds, which show the answers. Yours are kept."
        )
        layout = column(
            row(self.headline, self._leave, grow=self.headline),
            self.remark,
            self._work,
            grow=self._work,
            margin=_MARGIN,
            spacing=4,
        )
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def show_frame(self, frame: Frame) -> None:
        """The frame has the run that is hidden from all other views."""
        document = frame.document
        answers = by_cell(document.answers)
        source = document.dataset, document.settings, frame.run
        if (source, answers) == (self._source, self._answers):
            return
        self._answers = answers
        if source != self._source:
            self.let_go()
            self._source = source
            self._asked = set()
            self._filled = Filled()
            self._all.setChecked(False)
            is_ready = frame.run and frame.run.stopped and not obstacle(document)
            self._exercise = exercise_of(frame) if is_ready else None
        self._work.setVisible(self._exercise is not None)
        self._leave.setText("Show the solution" if self._exercise else "Close")
        self._leave.setAccessibleName(self._leave.text())
        if self._exercise:
            self._mark(self._exercise)
        else:
            self._say(
                "Check my work", obstacle(document) or "The exercise is not trained yet.", is_alarm=False
            )

    @property
    def wanted_width(self) -> int:
        return self.table.wanted_width + 2 * _MARGIN

    def let_go(self) -> None:
        self._source = None
        self._exercise = None
        self._typed = None
        self._drafts = iter(())
        self._marker.stop()

    def show_solution(self) -> None:
        if self._exercise:
            *_, marking = self._draft, *self._drafts  # The last answer may not be marked yet.
            rounds = self._exercise.rounds
            last = max((cell.round for cell in self._answers), default=rounds)
            self._close()
            self.solution_asked.emit(min(last, rounds), tie_note(marking, self._answers))
        else:
            self._close()

    def _take(self, texts: Mapping[Cell, str]) -> None:
        self._asked -= texts.keys()
        self._typed = next(iter(texts), None)
        self._moves = 0
        self._write({cell: " ".join(text.split())[: limits.ANSWER_LETTERS] for cell, text in texts.items()})

    def _mark(self, exercise: Exercise) -> None:
        """The answers show at once, and their marks when they are worked out."""
        begun = max((cell.round for cell in [*self._answers, *self._asked]), default=0)
        rounds = max(FIRST_ROUNDS, begun + 1, exercise.rounds if self._all.isChecked() else 0)
        rounds = min(rounds, limits.CHECKED_ROUNDS)
        old = self._filled
        unchanged = {
            cell: mark
            for cell, mark in old.marking.marks.items()
            if old.answers.get(cell) == self._answers.get(cell)
        }
        revealed = {cell: text for cell, text in old.revealed.items() if cell.round <= rounds}
        self._filled = Filled(exercise.lines, rounds, self._answers, Marking(unchanged), revealed)
        self._drafts = exercise.drafts(self._answers, rounds)
        self._marker.start()
        self.table.show_filled(self._filled)

    def _go_on_marking(self) -> None:
        """In slices, since a thread of pure Python would keep the window waiting for the interpreter."""
        until = time.perf_counter() + _SLICE_SECONDS
        for draft in self._drafts:
            self._draft = draft
            if time.perf_counter() > until:
                return
        self._marker.stop()
        self._show_marks(self._draft)

    def _show_marks(self, marking: Marking) -> None:
        assert self._exercise
        shows_all = self._all.isChecked()
        revealed = {
            cell: text
            for cell, text in marking.key.items()
            if (cell in self._asked or (shows_all and cell.round <= self._exercise.rounds))
            and text != self._answers.get(cell)
        }
        reveals_others = revealed != self._filled.revealed
        self._filled = replace(self._filled, marking=marking, revealed=revealed)
        self.table.show_filled(self._filled)
        self.conventions.setText(" ".join(marking.conventions.values()))
        self.conventions.setVisible(bool(marking.conventions))
        self._show_report()
        if reveals_others:
            self.grown.emit()

    def _follow_cursor(self) -> None:
        self._moves += 1
        self._show_report()

    def _show_report(self) -> None:
        if self._exercise and not self._marker.isActive() and self.table.currentIndex().isValid():
            just_typed = self._typed if self._moves <= 1 else None  # Enter itself is one move.
            self._say(*report(self._filled.marking, self._filled.lines, self.table.cell, just_typed))

    def _say(self, headline: str, remark: str, is_alarm: bool) -> None:
        self.headline.setText(headline)
        self.remark.setText(remark)
        self.remark.setObjectName("alarm" if is_alarm else "")
        self.remark.style().polish(self.remark)

    def _reveal_one(self) -> None:
        self._asked.add(self.table.cell)
        self._show_asked()

    def _show_asked(self) -> None:
        assert self._exercise
        self._mark(self._exercise)
        self.table.setFocus()
