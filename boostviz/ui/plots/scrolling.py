"""How far a wheel or a trackpad has scrolled."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

NOTCH = 120  # Qt's angle for one click of a wheel


def scrolled(event: QWheelEvent, per_notch: float) -> float:
    """In pixels, along the axis that moved more. Towards the start is positive."""
    angle = max(event.angleDelta().y(), event.angleDelta().x(), key=abs)
    pixels = max(event.pixelDelta().y(), event.pixelDelta().x(), key=abs)
    # Some systems give a wheel's clicks in pixels too, and disagree about how many.
    clicked = angle != 0 and angle % NOTCH == 0 and event.phase() == Qt.ScrollPhase.NoScrollPhase
    return pixels if pixels and not clicked else angle / NOTCH * per_notch
