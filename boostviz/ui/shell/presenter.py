"""The two small controls of presentation mode."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from boostviz.ui.openers import MenuOpener
from boostviz.ui.panel import Group
from boostviz.ui.panels.registry import panels_for
from boostviz.ui.shell.menus import Entry, Item, fill_menu
from boostviz.ui.shell.tabs.tab import DocumentTab, Tab
from boostviz.ui.widgets import row, tool


class PresenterControls(QWidget):
    """They float over a corner of their parent, so that they take no room from the picture."""

    def __init__(self, parent: QWidget, tab: Callable[[], Tab], leave: Callable[[], None]) -> None:
        super().__init__(parent)
        self._tab = tab
        self._chosen: str | None = None  # the presenter's own panel, for steps that are about none
        self.panel = MenuOpener("Panel", "Show a panel beside the picture (B)")
        self.panel.setObjectName("quiet")
        self.panel.pressed.connect(self._offer)
        self.leave = tool("Leave presentation mode", leave, "close", "Leave presentation mode (Esc)")
        self.setLayout(row(self.panel, self.leave, spacing=0))
        self.hide()

    def place(self, margin: int) -> None:
        self.panel.setVisible(isinstance(self._tab(), DocumentTab))
        self.adjustSize()
        if parent := self.parentWidget():
            self.move(parent.width() - self.width() - margin, parent.height() - self.height() - margin)
        self.raise_()

    def follow(self, asked: str | None) -> None:
        """Show the panel that a lesson's step asks for, or else the one that the presenter chose."""
        if isinstance(tab := self._tab(), DocumentTab):
            tab.show_beside(asked or self._chosen)

    def toggle(self) -> None:
        """Show or hide the panel that is open in the window."""
        if isinstance(tab := self._tab(), DocumentTab):
            self._choose(None if tab.beside else tab.session.view.detail)

    def _choose(self, name: str | None) -> None:
        self._chosen = name
        self.follow(None)

    def _offer(self) -> None:
        tab = self._tab()
        assert isinstance(tab, DocumentTab)

        def item(title: str, name: str | None) -> Item:
            return Item(title, partial(self._choose, name), checked=lambda: tab.details.pinned == name)

        entries: list[Entry] = [item("None", None)]
        panels = panels_for(tab.session.frame).values()
        for group in Group:
            entries += [None, *(item(panel.title, panel.name) for panel in panels if panel.group is group)]
        self.panel.renew_menu()
        fill_menu(self.panel.choices, entries)
