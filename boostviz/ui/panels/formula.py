"""The vote as a formula, to read and to copy."""

from dataclasses import replace
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTextEdit, QWidget

from boostviz.explain.frame import Frame
from boostviz.explain.notation import LATEX, PLAIN, Notation
from boostviz.explain.written_vote import WrittenVote, vote_text, written_vote
from boostviz.task import Task
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.panel import NUMBERS, POINTS, Group, Panel, PanelType, TextExport, with_classes
from boostviz.ui.plots.quality import NO_VOTE
from boostviz.ui.widgets import column, label, row, tool

# A stump has three nodes. More than these would slow a step, or make a click wait.
_NODES_SHOWN = 36
_NODES_COPIED = 3000
_NOTATIONS = {".txt": PLAIN, ".tex": LATEX}


def _paragraph(text: str, style: str) -> str:
    return f'<p style="white-space: pre-wrap; {style}">{escape(text)}</p>'


def _html(vote: WrittenVote) -> str:
    parts = (
        (vote.sums, "margin: 0 0 10px 18px; text-indent: -18px; font-weight: 600"),
        (vote.learners, "margin: 0 0 3px 18px; text-indent: -18px"),
        (vote.remarks, f"margin: 8px 0 0 0; color: {theme.current().muted}"),
    )
    return "".join(_paragraph(line, style) for lines, style in parts for line in lines)


class FormulaPanel(QWidget, Panel):
    def __init__(self, _intents: Intents) -> None:
        super().__init__()
        self._frame: Frame | None = None
        self.text = QTextEdit(readOnly=True, placeholderText=NO_VOTE)
        self.text.setAccessibleName("The vote as a formula")
        self.text.setFrameShape(QTextEdit.Shape.NoFrame)
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, the arrows still step.
        self.news = label(kind="muted")
        self._buttons = (
            tool("Copy", lambda: self._copy(PLAIN)),
            tool("Copy LaTeX", lambda: self._copy(LATEX)),
        )
        self.setLayout(column(self.text, row(None, self.news, *self._buttons), grow=self.text, spacing=2))

    def _copy(self, notation: Notation) -> None:
        assert self._frame
        QGuiApplication.clipboard().setText(vote_text(self._frame, notation, _NODES_COPIED))
        self.news.setText("Copied")

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        has_vote = bool(frame.run and (frame.voted or frame.has_residuals))
        for button in self._buttons:
            button.setEnabled(has_vote)
        self.news.clear()
        scrolled = self.text.verticalScrollBar().value()
        self.text.setHtml(_html(written_vote(frame, _ON_SCREEN, _NODES_SHOWN)) if has_vote else "")
        self.text.verticalScrollBar().setValue(scrolled)


class _OnScreen(Notation):
    times = "\N{NO-BREAK SPACE}"  # A line never parts a learner from its α.


_ON_SCREEN = _OnScreen()


def _exported(frame: Frame, suffix: str, task: Task) -> str:
    return vote_text(frame, _NOTATIONS[suffix], task=task)


FORMULA = PanelType(
    name="formula",
    title="H(x)",
    tooltip="The vote as a formula, to read and to copy",
    build=FormulaPanel,
    needs=with_classes(POINTS),
    group=Group.VOTE,
    exports=(
        TextExport(
            "formula",
            _exported,
            tuple(_NOTATIONS),
            "The vote as a formula",
            "H(x), or for numbers F(x), up to this round, with every learner spelled out.",
        ),
    ),
)
SUM = replace(
    FORMULA, title="F(x)", tooltip="The sum as a formula, to read and to copy", needs=NUMBERS, exports=()
)
