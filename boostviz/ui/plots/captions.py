"""Text that is never cut short."""

import re

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QFontMetricsF, QPainter

from boostviz.ui.widgets import scaled_font

WORD = re.compile(r"[^\s/_-]+[\s/_-]*|.", re.DOTALL)
_FLAGS = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip)
_LEAST_LEGIBLE = 0.68
_SHRINKING = (1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5, 0.4)


def wrapped(text: str, metrics: QFontMetrics, width: float) -> list[str]:
    """Lines that hold all of the text. A word is broken only if it is wider than a line."""
    lines = [""]
    for word in WORD.findall(text):
        for piece in [word] if metrics.horizontalAdvance(word.rstrip()) <= width else word:
            if lines[-1] and metrics.horizontalAdvance((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]


def if_legible(painter: QPainter, width: float, text: str, shorter: str) -> str:
    """The text, unless one line of it would be too small to read."""
    return text if _LEAST_LEGIBLE * painter.fontMetrics().horizontalAdvance(text) <= width else shorter


def font_to_fit(usual: QFont, box: QRectF, text: str, size: float = 1, bold: bool = False) -> QFont:
    """The largest, up to `size`, in which the wrapped text stays inside the box."""
    for factor in _SHRINKING:
        font = scaled_font(usual, size * factor, bold=bold)
        needed = QFontMetricsF(font).boundingRect(box, _FLAGS, text)
        if needed.width() <= box.width() and needed.height() <= box.height() + 2:
            break
    return font


def draw_caption(
    painter: QPainter, box: QRectF, text: str, colour: QColor | str, size: float = 1, bold: bool = False
) -> None:
    """Centred in the box. It wraps if there is room, and else gets smaller."""
    usual = painter.font()
    painter.setFont(font_to_fit(usual, box, text, size, bold))
    painter.setPen(QColor(colour))
    painter.drawText(box, _FLAGS, text)
    painter.setFont(usual)
