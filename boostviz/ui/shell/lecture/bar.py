"""A step's text, with its place in the lesson and the ways on from it."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from boostviz.ui import theme
from boostviz.ui.shell.lecture.editor import Editor
from boostviz.ui.shell.lecture.place import Place
from boostviz.ui.shell.lecture.progress import Progress
from boostviz.ui.widgets import button, column, holder, row, scaled_font, tool

_HEADING_WIDTH_IN_LINES = 15.5


@lru_cache(maxsize=16)
def _height_of_tallest(texts: tuple[str, ...], font: QFont, width: int) -> int:
    """A layout asks again and again, and the course has a hundred texts."""
    metrics = QFontMetrics(font)
    wrapped = (metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text) for text in texts)
    return max([2 * metrics.lineSpacing(), *(each.height() for each in wrapped)])


class StepText(QLabel):
    """As tall as the longest of the texts needs, so that the plot stays put from step to step."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._texts: tuple[str, ...] = ()

    def show_place(self, place: Place) -> None:
        self._texts = tuple(" ".join(text.split()) for text in place.texts)
        self.setText(" ".join(place.step.text.split()))

    def heightForWidth(self, width: int) -> int:
        return _height_of_tallest(self._texts, QFont(self.font()), width)


class LessonBar(QFrame):
    def __init__(
        self,
        editor: Editor,
        step: Callable[[int], None],
        outline: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self._editor = editor
        self._question = False
        self.title = tool("Outline", outline)
        self.progress = Progress()
        self.text = StepText()
        self.back = tool("Previous step", lambda: step(-1), "back", "Previous step (Page Up)")
        self.next = button("Next", lambda: step(1), "Page Down")
        self.next.setObjectName("primary")
        self._heading = holder(column(row(self.title, None), self.progress, spacing=0))
        self._buttons = holder(row(self.back, self.next, tool("Leave the lesson", leave, "close"), spacing=2))
        words = row(self.text, editor.text)
        top = row(self._heading, words, self._buttons, grow=words, spacing=14)
        top.setAlignment(self._heading, Qt.AlignmentFlag.AlignVCenter)
        layout = column(top, editor, spacing=4)
        layout.setContentsMargins(8, 4, 6, 4)
        self.setLayout(layout)
        self.hide()

    def set_type(self, font: QFont, presenting: bool) -> None:
        """On a projector the clicker does the buttons' work, and the text takes their room."""
        small = scaled_font(font, 0.8 if presenting else 0.95, bold=True)
        self.text.setFont(font)
        self.title.setFont(small)
        self.progress.setFont(small)
        self._heading.setFixedWidth(round(_HEADING_WIDTH_IN_LINES * self.title.fontMetrics().height()))
        self._buttons.setVisible(not presenting)

    def show_place(self, place: Place, editing: bool) -> None:
        metrics = self.title.fontMetrics()
        room = self._heading.width() - 2 * metrics.height()
        heading = metrics.elidedText(" ".join(place.heading.split()), Qt.TextElideMode.ElideRight, room)
        self.title.setText(f"{heading.replace('&', '&&')} ▾")
        self.progress.show_place(place)
        self.text.show_place(place)
        self.text.setVisible(not editing)
        self._editor.text.setVisible(editing)
        self._editor.setVisible(editing)
        self.back.setEnabled(place.can_move(-1))
        self.next.setEnabled(place.can_move(1))
        self._question = place.step.question
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._question:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.current().accent), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 7, 7)
