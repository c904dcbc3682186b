"""Buttons that name a choice and open the controls that change it."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from boostviz.ui.widgets import column, name_control

_ARROW = " ▾"
_MOST_LETTERS = 40


class Opener(QPushButton):
    """Its caption may be a user's text, so it is shown as it is, and cut short where room lacks."""

    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__()
        name_control(self, name, tip)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.caption = ""
        self.set_caption(name)

    def set_caption(self, caption: str) -> None:
        if caption != self.caption:
            self.caption = caption
            self.setAccessibleDescription(caption)
            self.setText(self._fitted(_MOST_LETTERS * self.fontMetrics().averageCharWidth()))

    def _fitted(self, width: int) -> str:
        shown = self.fontMetrics().elidedText(
            " ".join(self.caption.split()), Qt.TextElideMode.ElideRight, width
        )
        return shown.replace("&", "&&") + _ARROW

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(5 * self.fontMetrics().height(), 1000))

    def paintEvent(self, _event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if (lacking := self.sizeHint().width() - self.width()) > 0:
            whole = self.fontMetrics().horizontalAdvance(self.text().removesuffix(_ARROW))
            option.text = self._fitted(whole - lacking)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def place_for(self, size: QSize) -> QPoint:
        """Under the button or else over it, and always on the screen."""
        own = QRect(self.mapToGlobal(QPoint(0, 0)), self.size())
        screen = self.screen().availableGeometry()
        top = own.bottom() + 3
        if top + size.height() > screen.bottom():
            top = max(own.top() - size.height() - 2, screen.top())
        return QPoint(max(min(own.left(), screen.right() - size.width()), screen.left()), top)


class MenuOpener(Opener):
    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__(name, tip)
        self.choices = QMenu(self)
        self.clicked.connect(lambda: self.choices.popup(self.place_for(self.choices.sizeHint())))

    def renew_menu(self) -> None:
        self.choices.deleteLater()
        self.choices = QMenu(self)


class Popup(QFrame):
    """A card of controls. A click elsewhere closes it, and so does Esc."""

    def __init__(self, opener: Opener, content: QWidget) -> None:
        super().__init__(opener, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.opener = opener
        layout = column(content, margin=12)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        opener.clicked.connect(self._open)

    def _open(self) -> None:
        self.move(self.opener.place_for(self.sizeHint()))
        self.show()
        self.setFocus()  # Qt would hand it to the first control.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Qt passes the click that closes a pop-up on to what is under it, and the opener would open it again.
        on_opener = self.opener.rect().contains(self.opener.mapFromGlobal(event.globalPosition().toPoint()))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay, on_opener)
        super().mousePressEvent(event)


class FormOpener(Opener):
    def __init__(self, name: str, content: QWidget, tip: str = "") -> None:
        super().__init__(name, tip)
        self.popup = Popup(self, content)
