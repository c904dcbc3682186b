"""Every menu item and shortcut, as data."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Unpack

from PySide6.QtGui import QGuiApplication, QKeySequence

from boostviz.document.view import View
from boostviz.ui import preferences
from boostviz.ui.intents import ViewChanges
from boostviz.ui.plots.gestures import TOOLS, usable
from boostviz.ui.shell.menus import Entry, Item, Submenu, fill_menu
from boostviz.ui.shell.playhead import END
from boostviz.ui.shell.workspace import TABS

if TYPE_CHECKING:
    from boostviz.ui.shell.window import Window


def menus(window: "Window") -> dict[str, list[Entry]]:
    files = window.files
    space = window.workspace

    def view() -> View:
        return space.tab.session.view

    def see(**changes: Unpack[ViewChanges]) -> None:
        space.tab.intents.see(**changes)

    def switch(
        text: str,
        checked: Callable[[], bool],
        turn: Callable[[bool], None],
        keys: str = "",
        on_points: bool = True,
    ) -> Item:
        return Item(
            text, lambda: turn(not checked()), keys, checked, lambda: not on_points or space.name != "digits"
        )

    def in_front(name: str) -> bool:
        return space.name == name

    points = partial(in_front, "points")

    def trained() -> bool:
        return space.tab.session.run is not None and not space.tab.session.worker.busy

    def tool(name: str, key: int) -> Item:
        gestures = space.points.gestures
        return Item(
            TOOLS[name][0],
            partial(gestures.set_tool, name),
            f"Alt+{key}",
            lambda: gestures.tool == name,
            lambda: points() and usable(name, space.points.session.frame),
        )

    def theme(name: str) -> Item:
        return Item(
            name.title(),
            partial(window.set_theme, name),
            checked=lambda: preferences.recall("theme", "system") == name,
        )

    return {
        "&File": [
            Item("&Open…", files.choose, "Ctrl+O"),
            Item("Open &images…", files.open_images, "Ctrl+Shift+O"),
            Submenu(
                "Open &recent",
                lambda: [
                    Item(path.name.replace("&", "&&"), partial(files.open, path))
                    for path in preferences.recent_files()
                ],
            ),
            None,
            Item("&Save", files.save, "Ctrl+S"),
            Item("Save &as…", files.save_as, "Ctrl+Shift+S"),
            None,
            Item("Apply the &model to a file…", window.apply_model, enabled=trained),
            Item("&Export a plot, table or model…", window.export, "Ctrl+E", enabled=trained),
            Item("Export an a&nimation…", partial(window.export, "animation"), enabled=trained),
            Item("Export a &worksheet…", partial(window.export, "worksheet"), enabled=trained),
            None,
            Item("&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            Item(
                "&Undo", lambda: window.history().undo(), "Ctrl+Z", enabled=lambda: window.history().canUndo()
            ),
            Item(
                "&Redo",
                lambda: window.history().redo(),
                "Ctrl+Shift+Z; Ctrl+Y",
                enabled=lambda: window.history().canRedo(),
            ),
            Item(
                "&Paste a table or picture",
                lambda: files.take(QGuiApplication.clipboard().mimeData()),
                "Ctrl+V",
            ),
            None,
            Item(
                "Points as a &table…",
                window.edit_points,
                "Ctrl+T",
                enabled=lambda: points() and usable("move", space.points.session.frame),
            ),
            None,
            *(tool(name, key) for key, name in enumerate(TOOLS, 1)),
        ],
        "&View": [
            *(
                Item(title, partial(space.switch, name), f"Ctrl+{key}", partial(in_front, name))
                for key, (name, title) in enumerate(TABS.items(), 1)
            ),
            None,
            switch("This round's learner alone", lambda: view().alone, lambda on: see(alone=on), "S"),
            switch("Predicted labels", lambda: view().predicted, lambda on: see(predicted=on), "P"),
            switch("Test points", lambda: view().test, lambda on: see(test=on), "T"),
            switch(
                "Four phases a round", lambda: view().phases, lambda on: see(phases=on), "F", on_points=False
            ),
            switch("α with the ½", lambda: view().half_alpha, lambda on: see(half_alpha=on), on_points=False),
            None,
            Item("Axis ranges…", window.set_ranges, enabled=points),
            Item("Fit the plot to the data", lambda: see(zoom=None), "Ctrl+0"),
            None,
            Submenu("T&heme", lambda: [theme(name) for name in ("system", "light", "dark")]),
            Item(
                "Presentation mode",
                lambda: window.set_presenting(not window.presenting),
                "F5",
                lambda: window.presenting,
            ),
        ],
        "&Rounds": [
            Item("Play or pause", window.press_space, "Space"),
            Item("Forward", lambda: space.tab.playhead.nudge(1), "Right"),
            Item("Back", lambda: space.tab.playhead.nudge(-1), "Left"),
            Item("First round", lambda: space.tab.playhead.jump(0), "Home"),
            Item("Last round", lambda: space.tab.playhead.jump(END), "End"),
            None,
            Item("Next round or lesson step", partial(window.click_through, 1), "PgDown"),
            Item("Previous round or lesson step", partial(window.click_through, -1), "PgUp"),
            Item("Cancel, deselect or leave", window.escape, "Esc"),
        ],
        "&Lessons": window.lecture.entries(),
        "&Help": [
            Item("&Keyboard shortcuts", window.show_shortcuts, "F1"),
            Item("Add to this computer's applications", window.install),
            Item("&About", window.about),
        ],
    }


def build_menus(window: "Window") -> list[tuple[str, str]]:
    """Returns the shortcuts as (what, keys)."""
    shortcuts = []
    for title, entries in menus(window).items():
        for action in fill_menu(window.menuBar().addMenu(title), entries):
            window.addAction(action)  # So that its keys work while the menu bar is hidden.
            keys = QKeySequence.listToString(action.shortcuts(), QKeySequence.SequenceFormat.NativeText)
            if keys:
                shortcuts.append((action.iconText(), keys))  # Qt's text without its "&" and "…"
    return shortcuts
