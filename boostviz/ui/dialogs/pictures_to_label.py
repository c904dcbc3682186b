"""Ask which pictures to label. No system's chooser takes both a file and a folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QWidget

from boostviz.ui.dialogs.messages import choose_file
from boostviz.ui.widgets import button, column, label, row


class PicturesDialog(QDialog):
    def __init__(self, window: QWidget, then: Callable[[Path], None]) -> None:
        super().__init__(window)
        self._window = window
        self._then = then
        self.setWindowTitle("Label pictures")
        self.setAcceptDrops(True)
        about = label(wrap=True)
        about.setText(
            "Drop a picture, a folder or zip of pictures, or a file of images here, or choose one. "
            "With a subfolder for each class, you also get the error."
        )
        file = button("Choose a file…", lambda: self._choose(folder=False))
        folder = button("Choose a folder…", lambda: self._choose(folder=True))
        buttons = row(file, folder, None, button("Cancel", self.reject))
        self.setLayout(column(about, None, buttons, margin=16, spacing=12))
        self.resize(440, 140)

    def _choose(self, folder: bool) -> None:
        self.accept()
        choose_file(self._window, "Choose the pictures to label", self._then, folder)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.accept()
        self._then(Path(event.mimeData().urls()[0].toLocalFile()))
