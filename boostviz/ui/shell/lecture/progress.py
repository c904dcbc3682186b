"""A dot for each step of a lesson, and the mark of a question."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from boostviz.ui import theme
from boostviz.ui.shell.lecture.place import Place

_QUESTION = "Predict"


class Progress(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self._at = 0
        self._steps = 1
        self._question = False

    def show_place(self, place: Place) -> None:
        self._at = place.at
        self._steps = len(place.lesson.steps)
        self._question = place.step.question
        count = f"Step {self._at + 1} of {self._steps}"
        self.setToolTip(count)
        self.setAccessibleDescription(f"{count}: {_QUESTION}" if self._question else count)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme.current()
        line = self.fontMetrics().height()
        width = self.fontMetrics().horizontalAdvance(_QUESTION) + line
        badge = QRectF(self.width() - width, (self.height() - line) / 2, width, line)
        pitch = min(0.7 * line, (badge.left() - line) / self._steps)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent))
            for at in range(self._steps):
                painter.setOpacity(1 if at <= self._at else 0.35)
                radius = line * (0.24 if at == self._at else 0.14)
                painter.drawEllipse(QPointF(0.5 * line + at * pitch, self.height() / 2), radius, radius)
            if self._question:
                painter.setOpacity(1)
                painter.drawRoundedRect(badge, line / 2, line / 2)
                painter.setPen(QColor(colours.paper))
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, _QUESTION)
