"""The round in a sentence, with its formulas typeset."""

from PySide6.QtCore import QEvent, QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from boostviz.explain.formula import Formula, Over, formula_text
from boostviz.explain.frame import Frame
from boostviz.explain.narration import Narration, narrate
from boostviz.ui import theme
from boostviz.ui.plots.captions import font_to_fit
from boostviz.ui.plots.glyphs import draw_text, pen
from boostviz.ui.widgets import column, label, row, scaled_font

_CORNER_ROOM = 120  # pixels, for the controls that float there


def _width(metrics: QFontMetricsF, part: str | Over) -> float:
    if isinstance(part, str):
        return metrics.horizontalAdvance(part)
    return max(metrics.horizontalAdvance(part.top), metrics.horizontalAdvance(part.bottom)) + 6


class Formulas(QWidget):
    """Up to two formulas, one under the other or, in a wide space, side by side."""

    def __init__(self, side_by_side: bool) -> None:
        super().__init__()
        self._side_by_side = side_by_side
        self._formulas: tuple[Formula, ...] = ()
        self.setAccessibleName("Formulas")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_formulas(self, formulas: tuple[Formula, ...]) -> None:
        self._formulas = formulas
        self.setAccessibleDescription("; ".join(map(formula_text, formulas)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, (2 * self.fontMetrics().height() + 3) * (1 if self._side_by_side else 2))

    def _font(self, room: float) -> QFont:
        """Widths do not follow a font's size exactly, and a number that lost a digit would mislead."""
        for percent in range(104, 30, -4):
            font = scaled_font(self.font(), percent / 100)
            metrics = QFontMetricsF(font)
            if all(sum(_width(metrics, part) for part in formula) <= room - 2 for formula in self._formulas):
                break
        return font

    def paintEvent(self, _event: QPaintEvent) -> None:
        room = self.width() / (max(len(self._formulas), 1) if self._side_by_side else 1)
        height = self.height() / (1 if self._side_by_side else 2)
        ink = theme.current().ink
        with QPainter(self) as painter:
            painter.setFont(self._font(max(room, 40)))
            metrics = QFontMetricsF(painter.font())
            for k, formula in enumerate(self._formulas):
                x, top = (k * room, 0.0) if self._side_by_side else (0.0, k * height)
                middle = top + height / 2
                line = metrics.height()
                for part in formula:
                    width = _width(metrics, part)
                    if isinstance(part, str):
                        draw_text(
                            painter, QRectF(x, top, width + 2, height), part, ink, Qt.AlignmentFlag.AlignLeft
                        )
                    else:
                        draw_text(painter, QRectF(x, middle - line, width, line), part.top, ink)
                        draw_text(painter, QRectF(x, middle, width, line), part.bottom, ink)
                        painter.setPen(pen(ink, max(round(line / 20), 1)))
                        painter.drawLine(QLineF(x + 1, middle, x + width - 1, middle))
                    x += width


class NarrationCard(QFrame):
    """Its height is fixed, so that nothing around it moves from round to round."""

    lines = 3
    wide = False

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = label()
        self.sentence = label(wrap=True)
        self.formulas = Formulas(self.wide)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(self._arrange())
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._fit_fonts()

    def _arrange(self) -> QBoxLayout:
        return column(self.title, self.sentence, self.formulas, margin=9, spacing=2)

    def show_frame(self, frame: Frame) -> None:
        self.show_narration(narrate(frame))

    def show_narration(self, narration: Narration) -> None:
        self.title.setText(narration.title)
        self.sentence.setText(narration.sentence)
        self.formulas.set_formulas(narration.formulas)
        self._fit_sentence()

    def _fit_sentence(self) -> None:
        room = QRectF(self.sentence.rect()).adjusted(0, 0, -2, 0)
        self.sentence.setFont(font_to_fit(self.font(), room, self.sentence.text()))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_sentence()

    def _fit_fonts(self) -> None:
        self.title.setFont(scaled_font(self.font(), 1.25, bold=True))
        self.formulas.setFont(self.font())
        self.sentence.setFixedHeight(self.lines * self.fontMetrics().lineSpacing() + 2)
        self._fit_sentence()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_fonts()


class Caption(NarrationCard):
    """The same along the bottom of a presentation, where every line is taken from the plot."""

    lines = 2
    wide = True

    def _arrange(self) -> QBoxLayout:
        self.title.setWordWrap(True)
        self.title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        words = column(self.sentence, self.formulas, spacing=0)
        layout = row(self.title, words, grow=words, spacing=36)
        layout.setContentsMargins(12, 4, _CORNER_ROOM, 4)
        return layout

    def _fit_fonts(self) -> None:
        super()._fit_fonts()
        self.title.setFont(scaled_font(self.font(), bold=True))
        self.title.setFixedWidth(self.title.fontMetrics().horizontalAdvance("Round 000 of 000"))
