"""Light and dark colours. Class colours are from Okabe and Ito's colour-blind-safe set."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow


@dataclass(frozen=True)
class Theme:
    window: str
    paper: str
    ink: str
    muted: str
    line: str
    accent: str
    soft: str  # the accent as a background
    alarm: str
    test: str
    classes: tuple[str, ...]

    def colour(self, k: int) -> QColor:
        """Of a class; grey for a negative number, which stands for the rest."""
        if k < 0:
            return QColor(self.muted)
        if k < len(self.classes):
            return QColor(self.classes[k])
        return QColor.fromHslF(k * 0.381966 % 1, 0.6, (0.42, 0.55, 0.65)[k % 3])

    def tint(self, colour: QColor | str, strength: float) -> QColor:
        paper = QColor(self.paper)
        full = QColor(colour)
        pairs = zip(
            (paper.red(), paper.green(), paper.blue()), (full.red(), full.green(), full.blue()), strict=True
        )
        return QColor(*(round(old + (new - old) * strength) for old, new in pairs))


LIGHT = Theme(
    "#f3f4f7", "#ffffff", "#1b2130", "#626b7d", "#d8dce4", "#3b4fd0", "#e2e6fb", "#c8202f", "#b0338f",
    ("#0072b2", "#e69500", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c6d31", "#7b5cc4"),
)  # fmt: skip
DARK = Theme(
    "#1b1e26", "#12141a", "#e9ecf3", "#9ba4b6", "#363c4b", "#8fa0ff", "#2f3760", "#ff6b76", "#f08ad4",
    ("#4aa8e8", "#f2ab27", "#22bd8f", "#dd8fba", "#f0772a", "#9ad5f7", "#bd9e39", "#a48ae6"),
)  # fmt: skip

PLAIN_BUTTONS = "QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }"

_current = [LIGHT]


def current() -> Theme:
    return _current[-1]


@contextmanager
def using(theme: Theme) -> Iterator[None]:
    """Draw pictures in a theme, whatever the window has."""
    _current.append(theme)
    try:
        yield
    finally:
        _current.pop()


def apply(choice: str) -> None:
    """Use "light", "dark", or anything else for the system's theme."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system = DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    theme = _current[0] = {"light": LIGHT, "dark": DARK}.get(choice, system)
    app.setPalette(_palette(theme))
    for window in app.topLevelWidgets():
        if isinstance(window, QMainWindow):
            dress(window)


def dress(window: QMainWindow) -> None:
    """With a sheet for the whole application, a widget would be styled anew for each parent it gains."""
    window.setStyleSheet(_style_sheet(_current[0]))


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.paper), QColor(theme.window))
    role = QPalette.ColorRole
    colours = {
        theme.paper: (role.Base, role.ToolTipBase, role.HighlightedText),
        theme.window: (role.AlternateBase,),
        theme.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight, role.Link, role.Accent),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.tint(theme.muted, 0.65))
    return palette


def _style_sheet(t: Theme) -> str:
    faint = t.tint(t.muted, 0.65).name()
    return f"""
    QFrame#card {{ background: {t.paper}; border: 1px solid {t.line}; border-radius: 8px; }}
    QFrame#popup {{ background: {t.paper}; border: 1px solid {faint}; }}
    QFrame#lesson {{ background: {t.soft}; border-radius: 8px; }}
    QLabel#heading {{ color: {t.muted}; font-weight: 600; }}
    QLabel#muted {{ color: {t.muted}; }}
    QLabel#alarm {{ color: {t.alarm}; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 3px 2px; }}
    QToolButton:hover, QPushButton:hover {{ background: {t.soft}; }}
    QToolButton:checked, QPushButton:checked {{ background: {t.soft}; color: {t.accent}; }}
    QToolButton#tile {{ padding: 3px 0 0; }}
    QToolButton#tile:checked, QToolButton#tile:focus {{ border-color: {t.accent}; }}
    QToolButton#chip {{ padding: 2px 3px; color: {t.muted}; }}
    QToolButton#chip:checked {{ color: {t.accent}; }}
    QToolButton#tab {{ border: none; border-bottom: 2px solid {t.line}; border-radius: 0; padding: 5px 0;
        background: transparent; color: {t.muted}; }}
    QToolButton#tab:hover, QToolButton#tab:focus {{ color: {t.ink}; border-color: {t.muted}; }}
    QToolButton#tab:checked {{ color: {t.accent}; border-color: {t.accent}; }}
    QPushButton {{ background: {t.paper}; border: 1px solid {t.line}; border-radius: 6px;
        padding: 4px 10px; }}
    QPushButton#quiet {{ background: transparent; border-color: transparent; }}
    QPushButton#quiet:hover, QPushButton#quiet:checked {{ background: {t.soft}; }}
    QPushButton#invitation {{ color: {t.accent}; border-color: {t.accent}; padding: 3px 10px; }}
    QPushButton#primary, QPushButton:default {{ background: {t.accent}; color: {t.paper};
        border-color: {t.accent}; }}
    QPushButton:disabled, QPushButton#primary:disabled {{ background: {t.window}; color: {faint};
        border-color: {t.line}; }}
    QToolButton:focus, QPushButton:focus, QPushButton#primary:focus, QPushButton#quiet:focus {{
        border-color: {t.ink}; }}
    QTableView {{ selection-background-color: {t.soft}; selection-color: {t.ink}; }}
    QHeaderView {{ background: {t.paper}; }}
    QHeaderView::section {{ background: {t.paper}; color: {t.muted}; border: none; padding: 3px 4px;
        border-bottom: 1px solid {t.line}; }}
    QTableView {{ gridline-color: {t.line}; }}
    QCheckBox::indicator:unchecked {{ background: {t.paper}; border: 1px solid {faint}; border-radius: 2px; }}
    QSplitter::handle {{ background: transparent; }}
    {PLAIN_BUTTONS}
    QMenuBar {{ border: none; padding: 2px 4px 0; }}
    QMenuBar::item {{ padding: 5px 8px; border-radius: 6px; background: transparent; }}
    QMenuBar::item:selected {{ background: {t.soft}; }}
    QScrollBar {{ background: {t.paper}; border: none; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {t.line}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::handle:hover {{ background: {t.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QMenu {{ border: 1px solid {faint}; }}
    QMenu::item:selected {{ background: {t.soft}; color: {t.ink}; }}
    QToolTip {{ background: {t.paper}; color: {t.ink}; border: 1px solid {t.line}; }}
    """
