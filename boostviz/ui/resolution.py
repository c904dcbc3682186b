"""Qt counts 72 pixels to the inch on macOS and 96 elsewhere, so a point of type is not one size."""

from PySide6.QtGui import QFont, QGuiApplication

_USUAL_RESOLUTION = 96


def screen_resolution() -> int:
    return round(QGuiApplication.primaryScreen().logicalDotsPerInchY())


def density() -> float:
    """How many of this system's pixels make the length on paper of one usual pixel."""
    return screen_resolution() / _USUAL_RESOLUTION


def local_points(usual: float) -> float:
    """The size of type that has as many pixels here as `usual` points have at the usual resolution."""
    return usual / density()


def usual_points(font: QFont) -> float:
    return font.pointSizeF() * density()
