"""Menus that are built from data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu


@dataclass(frozen=True)
class Item:
    text: str
    run: Callable[[], object]
    keys: str = ""  # several are parted by "; "
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] = lambda: True
    current_text: Callable[[], str] | None = None  # where that depends on what is shown


@dataclass(frozen=True)
class Submenu:
    text: str
    items: Callable[[], list[Item]]  # asked each time that it opens


@dataclass(frozen=True)
class FixedSubmenu:
    """Its items are there from the start, so they can have keys."""

    text: str
    entries: list["Entry"]


Entry = Item | Submenu | FixedSubmenu | None


def _action(item: Item, menu: QMenu) -> QAction:
    action = menu.addAction(item.text)
    action.setShortcuts(QKeySequence.listFromString(item.keys) if item.keys else [])
    action.setCheckable(item.checked is not None)
    action.triggered.connect(lambda: item.enabled() and item.run())
    return action


def _show_states(actions: list[tuple[Item, QAction]], open_now: bool) -> None:
    """A closed menu leaves its items enabled, since each checks for itself when its shortcut is pressed."""
    for item, action in actions:
        action.setEnabled(item.enabled() or not open_now)
        action.setChecked(bool(item.checked and item.checked()))
        if item.current_text:
            action.setText(item.current_text())


def _refill(menu: QMenu, submenu: Submenu) -> None:
    menu.clear()
    _show_states([(item, _action(item, menu)) for item in submenu.items()], open_now=True)
    if menu.isEmpty():
        menu.addAction("Nothing yet").setEnabled(False)


def fill_menu(menu: QMenu, entries: list[Entry]) -> list[QAction]:
    """Returns the actions that stay."""
    actions = []
    nested = []
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            inner = menu.addMenu(entry.text)
            inner.aboutToShow.connect(partial(_refill, inner, entry))
        elif isinstance(entry, FixedSubmenu):
            nested += fill_menu(menu.addMenu(entry.text), entry.entries)
        else:
            actions.append((entry, _action(entry, menu)))
    menu.aboutToShow.connect(partial(_show_states, actions, True))
    menu.aboutToHide.connect(partial(_show_states, actions, False))
    return [action for _, action in actions] + nested
