"""The table dialog's offer to open its file as images."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from boostviz.ui.widgets import button, label, row


class ImageOffer(QWidget):
    def __init__(self, leave: Callable[[], None]) -> None:
        super().__init__()
        self._text = label()
        self.button = button("Open as images", leave)
        self.button.setAutoDefault(False)
        self.setLayout(row(self._text, self.button, None))
        self.hide()

    def offer(self, side: int | None) -> None:
        self._text.setText(f"Each row looks like a {side}×{side} image, which the Digits tab can show.")
        self.setVisible(side is not None)
