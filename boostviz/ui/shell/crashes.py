"""An unexpected exception is logged and shown, and the work is kept."""

import logging
import platform
import sys
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from boostviz.ui.dialogs.messages import Answer, Role, ask
from boostviz.ui.preferences import state_folder
from boostviz.version import __version__

if TYPE_CHECKING:
    from boostviz.ui.shell.window import Window


def report_crashes(window: "Window") -> None:
    log = state_folder() / "boostviz.log"
    seen = set()

    def show(details: str) -> None:
        window.workspace.tab.playhead.pause()
        window.files.recovery.write()
        answers: list[Answer] = [
            ("Go on", Role.RejectRole, None),
            ("Copy details", Role.ActionRole, lambda: QGuiApplication.clipboard().setText(details)),
        ]
        text = (
            "Something went wrong inside boostviz. Your work is still here and can be "
            f"saved.\n\nThe details are in {log}."
        )
        ask(window, text, answers, details, QMessageBox.Icon.Critical)

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        stack = "".join(traceback.format_exception(kind, error, trace))
        place = kind, tuple((entry.filename, entry.lineno) for entry in traceback.extract_tb(trace))
        if place in seen:  # A fault in painting comes again with every repaint.
            return
        seen.add(place)
        details = (
            f"boostviz {__version__}, Python {platform.python_version()}, {platform.platform()}\n{stack}"
        )
        if sys.stderr:
            sys.stderr.write(stack)
        with suppress(OSError):
            handler = RotatingFileHandler(log, maxBytes=500_000, backupCount=1, encoding="utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            handler.emit(logging.makeLogRecord({"msg": details}))
            handler.close()
        QTimer.singleShot(0, window, lambda: show(details))

    sys.excepthook = hook
