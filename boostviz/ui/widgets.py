"""Small controls with this app's habits: plain text, an accessible name, and no focus from a click.

A click gives no button the focus, so that Space and the arrows keep driving the rounds. Each control
reports only what the user does, never what the program sets.
"""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from boostviz.datasets.tables.cells import parse_number
from boostviz.ui.icons import set_icon

Part = QWidget | QLayout | None  # None is stretchable space
_LEAST_REMARK_LINES = 6


def plain_tip(text: str) -> str:
    """Tooltips guess whether they hold HTML, so make them HTML that shows the text."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def scaled_font(font: QFont, factor: float = 1.0, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    if bold:
        result.setWeight(QFont.Weight.DemiBold)
    return result


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setObjectName(kind)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(40)  # A long word in users' text must not widen the window.
    return widget


class Remark(QLabel):
    """One muted line that takes what room is left. The tooltip has all of it."""

    def __init__(self, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName("muted")
        self.setAlignment(align | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str, more: str = "") -> None:
        if (tip := plain_tip(f"{text} {more}".strip())) != self.toolTip():
            self.setText(text)
            self.setToolTip(tip)

    def fitting_text(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.width() < _LEAST_REMARK_LINES * self.fontMetrics().height():
            return  # A few letters would say nothing.
        with QPainter(self) as painter:
            painter.drawText(self.rect(), int(self.alignment()), self.fitting_text())


def name_control(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip))
    is_typed_in = isinstance(widget, QLineEdit | QAbstractSpinBox)
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus if is_typed_in else Qt.FocusPolicy.TabFocus)
    if isinstance(widget, QAbstractButton):
        # Without the focus, it was the mouse. Take the keys back from whatever field was last typed in.
        widget.pressed.connect(lambda: None if widget.hasFocus() else widget.window().setFocus())


def button(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    widget = QPushButton(text)
    name_control(widget, text.rstrip("…"), tip)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    return widget


def tool(name: str, action: Callable[[], object] | None = None, icon: str = "", tip: str = "") -> QToolButton:
    widget = QToolButton()
    name_control(widget, name, tip or (name if icon else ""))
    widget.setText(name)
    if icon:
        set_icon(widget, icon)
        widget.setIconSize(QSize(20, 20))
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def check(text: str, action: Callable[[bool], object], tip: str = "") -> QCheckBox:
    widget = QCheckBox(text)
    name_control(widget, text, tip)
    widget.clicked.connect(lambda: action(widget.isChecked()))
    return widget


class Combo(QComboBox):
    def __init__(
        self,
        name: str,
        options: Mapping[Any, str],
        action: Callable[[Any], object],
        tip: str = "",
        letters: int = 8,
    ) -> None:
        super().__init__()
        name_control(self, name, tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self._options: dict[Any, str] = {}
        self.offer(options)
        self.activated.connect(lambda _: action(self.value))

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))

    def showPopup(self) -> None:
        longest = max(self._options.values(), key=len, default="")
        self.view().setMinimumWidth(min(self.fontMetrics().horizontalAdvance(longest) + 50, 500))
        super().showPopup()

    def select(self, value: Any) -> None:
        self.setCurrentIndex(list(self._options).index(value) if value in self._options else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change what passes under the mouse.


class Spin(QDoubleSpinBox):
    """A number field that takes a decimal point or comma in every locale, and shows a point."""

    def __init__(
        self,
        name: str,
        span: tuple[float, float],
        action: Callable[[Any], object],
        step: float = 1,
        suffix: str = "",
        tip: str = "",
    ) -> None:
        super().__init__()
        name_control(self, name, tip)
        self.setDecimals(0 if step >= 1 else 4)
        self.setRange(*span)
        self.setSingleStep(step)
        self.setSuffix(suffix)
        self.valueChanged.connect(lambda value: action(int(value) if step >= 1 else value))

    def select(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def _typed(self, text: str) -> float | None:
        if text and text == self.specialValueText():
            return self.minimum()
        text = text.removesuffix(self.suffix()).replace(self.locale().decimalPoint(), ".")
        readings = [value for mark in ".," if (value := parse_number(text, mark)) is not None]
        if not readings:
            return None
        # “1,200” has two readings: in a field for whole numbers it is 1200.
        return min(readings) if self.decimals() else round(max(readings))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        value = self._typed(text)
        if value is not None and self.minimum() <= value <= self.maximum():
            return QValidator.State.Acceptable, text, position
        if value is not None or not re.search(r"[^\W\d]", text.removesuffix(self.suffix())):
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Invalid, text, position

    def fixup(self, text: str) -> str:
        """A number out of range becomes the nearest one allowed."""
        value = self._typed(text)
        if value is None:
            return text
        return self.textFromValue(min(max(value, self.minimum()), self.maximum())) + self.suffix()

    def valueFromText(self, text: str) -> float:
        value = self._typed(text)
        return self.value() if value is None else value

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if event.key() == Qt.Key.Key_Space or (control and event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y)):
                event.ignore()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clearFocus()


class Choice(QWidget):
    """A few buttons of which one is down."""

    def __init__(
        self,
        options: Mapping[Any, str | QToolButton],
        action: Callable[[Any], object],
        columns: int = 99,
        spacing: int = 2,
    ) -> None:
        super().__init__()
        self.buttons: dict[Any, QAbstractButton] = {}
        self._group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(spacing)
        for position, (value, option) in enumerate(options.items()):
            widget = self.buttons[value] = tool(option) if isinstance(option, str) else option
            widget.setCheckable(True)
            widget.clicked.connect(lambda _=False, value=value: action(value))
            if columns < len(options):
                widget.setSizePolicy(QSizePolicy.Policy.MinimumExpanding, QSizePolicy.Policy.Fixed)
            self._group.addButton(widget)
            grid.addWidget(widget, *divmod(position, columns))

    def select(self, value: Any) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)
        elif down := self._group.checkedButton():
            self._group.setExclusive(False)
            down.setChecked(False)
            self._group.setExclusive(True)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part, ...], grow: Part, margin: int, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box


def row(*parts: Part, grow: Part = None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow, margin, spacing)


def column(*parts: Part, grow: Part = None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow, margin, spacing)


def form(*fields: QWidget) -> QFormLayout:
    """Each field beside its accessible name; a check box stands alone."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        if isinstance(field, QCheckBox):
            layout.addRow(field)
        else:
            layout.addRow(field.accessibleName(), field)
    return layout


def holder(layout: QLayout, kind: str = "") -> QFrame:
    widget = QFrame()
    widget.setObjectName(kind)
    widget.setLayout(layout)
    return widget
