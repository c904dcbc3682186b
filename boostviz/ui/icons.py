"""Line icons on a 24-unit grid, in the theme's colours."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QWidget

from boostviz.ui import theme

_SOLID = {"first", "back", "play", "pause", "forward", "last"}
_PATHS = {
    "first": "M6 6v12M18 6l-8 6 8 6z",
    "back": "M15 7l-7 5 7 5z",
    "play": "M8 5l11 7-11 7z",
    "pause": "M7 6h3v12H7zM14 6h3v12h-3z",
    "forward": "M9 7l7 5-7 5z",
    "last": "M18 6v12M6 6l8 6-8 6z",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "cut": "M12 3v18M5 8v.1M7 15v.1M17 7v.1M19 13v.1M16 17v.1",
    "table": "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
    "keyboard": "M3 7h18v11H3zM7 11v.1M10.3 11v.1M13.7 11v.1M17 11v.1M8 14.5h8",
    "move": "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    "add": "M12 4a8 8 0 1 0 .01 0M12 8v8M8 12h8",
    "brush": "M20 4l-9 8 2 2zM10 13c-4 0-2 5-6 6 5 2 9 0 8-4z",
    "relabel": "M4 9h15l-4-4M20 15H5l4 4",
    "erase": "M9 19l-5-5 10-10 6 6-9 9zM8 10l6 6M9 19h11",
    "fit": "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    "close": "M7 7l10 10M17 7L7 17",
}


@cache
def _pixmap(name: str, colour: str) -> QPixmap:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{_PATHS[name]}" '
        f'fill="{colour if name in _SOLID else "none"}" stroke="{colour}" stroke-width="1.8" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(60, 60)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return pixmap


def icon(name: str) -> QIcon:
    colours = theme.current()
    result = QIcon(_pixmap(name, colours.paper if name in ("play", "pause") else colours.ink))
    result.addPixmap(_pixmap(name, colours.accent), state=QIcon.State.On)
    result.addPixmap(_pixmap(name, colours.tint(colours.muted, 0.5).name()), QIcon.Mode.Disabled)
    return result


def set_icon(button: QAbstractButton, name: str) -> None:
    button.setProperty("iconName", name)
    button.setIcon(icon(name))


def recolour_icons(window: QWidget) -> None:
    for button in window.findChildren(QAbstractButton):
        if name := button.property("iconName"):
            button.setIcon(icon(name))
