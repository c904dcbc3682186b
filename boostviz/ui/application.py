"""Start Qt and the window."""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from boostviz.errors import InputError
from boostviz.paths import bundled
from boostviz.version import __version__

try:
    from PySide6.QtCore import (
        QEvent,
        QMessageLogContext,
        QObject,
        Qt,
        QTimer,
        QtMsgType,
        qInstallMessageHandler,
    )
    from PySide6.QtGui import QFileOpenEvent, QIcon
    from PySide6.QtWidgets import QApplication

    from boostviz.ui.resolution import local_points
except ImportError as error:
    raise InputError(
        f"Qt cannot start: {error}. “make system” installs the libraries that it needs."
    ) from None

if TYPE_CHECKING:
    from boostviz.ui.shell.files import Files

_SMALLEST_POINTS = 10
# Painting calls into Python hundreds of times, and each call waits this long while a worker parses text.
SWITCH_SECONDS = 0.0002


class FinderOpens(QObject):
    """macOS passes a double-clicked document as an event, not as an argument."""

    def __init__(self, parent: QObject, open_file: Callable[[Path], None]) -> None:
        super().__init__(parent)
        self._open_file = open_file
        # Cocoa also sends each of the process's arguments once, the launcher's own path among them.
        self._echoes = set(map(os.path.realpath, sys.orig_argv))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            path = os.path.realpath(event.file())
            if path in self._echoes:
                self._echoes.remove(path)
            else:
                self._open_file(Path(event.file()))
        return False


def _explain_failure(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
    """Qt aborts if it cannot reach the display. Say why instead."""
    if kind == QtMsgType.QtFatalMsg:
        print(
            "boostviz: the window cannot open. Either the display does not answer, or Qt lacks a system "
            "library such as libxcb-cursor0 (“make system” installs them).",
            file=sys.stderr,
            flush=True,
        )
        os._exit(2)


def application() -> QApplication:
    if sys.platform == "win32":  # Off screen, Qt does not ask Windows for its fonts.
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        qInstallMessageHandler(_explain_failure)
        app = QApplication(["boostviz"])
        qInstallMessageHandler(None)
    app.setApplicationName("boostviz")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("boostviz")
    app.setStyle("Fusion")
    # Without this, a style sheet stops a widget's font from reaching its children.
    app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    font = app.font()
    # A large screen gets larger type, to be read from further away.
    roomy = app.primaryScreen().size().height() >= 1000
    font.setPointSizeF(max(font.pointSizeF(), local_points(_SMALLEST_POINTS + roomy)))
    app.setFont(font)
    return app


def run_window(begin: Callable[["Files"], None]) -> int:
    """`begin` gives it its first work, once it is on screen."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise InputError(
            "There is no display to open the window on. “boostviz fit” and “boostviz export” need none."
        )
    from boostviz.ui import preferences, theme
    from boostviz.ui.shell.crashes import report_crashes
    from boostviz.ui.shell.window import Window

    sys.setswitchinterval(SWITCH_SECONDS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = application()
    app.setWindowIcon(QIcon(str(bundled("resources", "boostviz.png"))))
    theme.apply(preferences.recall("theme", "system"))
    window = Window()
    report_crashes(window)
    window.closed.connect(lambda: app.exit(0))
    if sys.platform == "darwin":
        app.installEventFilter(FinderOpens(window, window.files.open))
    window.show()
    QTimer.singleShot(0, window, lambda: begin(window.files))
    return app.exec()
