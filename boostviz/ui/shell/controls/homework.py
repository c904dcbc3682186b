"""“Check my work”: the table, what its marks mean, and the buttons that give answers away."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from boostviz import limits
from boostviz.document.answers import Cell, by_cell
from boostviz.explain.frame import Frame
from boostviz.explain.homework.exercise import Exercise
from boostviz.explain.homework.kinds import exercise_of, obstacle
from boostviz.explain.homework.report import report
from boostviz.ui.shell.controls.answer_table import AnswerTable, Filled, Write
from boostviz.ui.widgets import button, column, holder, label, row, scaled_font

_FIRST_ROUNDS = 3  # on show for any exercise, so that their number tells nothing
_REMARK_LINES = 3
_MARGIN = 9


class Homework(QFrame):
    grown = Signal()  # the table wants another width

    def __init__(self, write: Write, leave: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._write = write
        self._source: object = None
        self._exercise: Exercise | None = None
        self._answers: dict[Cell, str] = {}
        self._asked: set[Cell] = set()
        self._filled = Filled()
        self.headline = label()
        self.headline.setFont(scaled_font(self.font(), 1.25, bold=True))
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.remark = label(wrap=True)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remark.setMinimumHeight(_REMARK_LINES * self.fontMetrics().lineSpacing() + 2)
        self.conventions = label(kind="muted", wrap=True)
        self.table = AnswerTable(self._take)
        self.table.selectionModel().currentChanged.connect(self._show_report)
        self._one = button("Show the answer", self._reveal_one, "Of the cell that you are at")
        self._all = button("Show all answers", self._show_asked)
        self._all.setCheckable(True)
        self._work = holder(
            column(self.table, self.conventions, row(self._one, self._all, None), grow=self.table)
        )
        done = button("Done", leave, "Back to the rounds, which show the answers. Yours are kept.")
        layout = column(
            row(self.headline, done, grow=self.headline),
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
            self._source = source
            self._asked = set()
            self._all.setChecked(False)
            is_ready = frame.run and frame.run.stopped and not obstacle(document)
            self._exercise = exercise_of(frame) if is_ready else None
        self._work.setVisible(self._exercise is not None)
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

    def _take(self, texts: Mapping[Cell, str]) -> None:
        self._asked -= texts.keys()
        self._write({cell: " ".join(text.split())[: limits.ANSWER_LETTERS] for cell, text in texts.items()})

    def _mark(self, exercise: Exercise) -> None:
        shows_all = self._all.isChecked()
        begun = max((cell.round for cell in [*self._answers, *self._asked]), default=0)
        rounds = min(
            max(_FIRST_ROUNDS, begun + 1, exercise.rounds if shows_all else 0), limits.CHECKED_ROUNDS
        )
        marking = exercise.mark(self._answers, rounds)
        revealed = {
            cell: text
            for cell, text in marking.key.items()
            if (cell in self._asked or (shows_all and cell.round <= exercise.rounds))
            and text != self._answers.get(cell)
        }
        self._filled = Filled(exercise.lines, rounds, self._answers, marking, revealed)
        self.table.show_filled(self._filled)
        self.conventions.setText(" ".join(marking.conventions.values()))
        self.conventions.setVisible(bool(marking.conventions))
        self._show_report()
        self.grown.emit()

    def _show_report(self) -> None:
        if self._exercise and self.table.currentIndex().isValid():
            self._say(*report(self._filled.marking, self._filled.lines, self.table.cell))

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
