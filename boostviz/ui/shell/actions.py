"""Every menu item and shortcut, as data."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QKeySequence

from boostviz.explain.scores import shows_scores
from boostviz.ui import preferences
from boostviz.ui.intents import ViewChanges
from boostviz.ui.motion import MOTION
from boostviz.ui.plots.gestures import TOOLS, tools_for, usable
from boostviz.ui.shell.menus import Entry, FixedSubmenu, Item, Submenu, fill_menu
from boostviz.ui.shell.playhead import END
from boostviz.ui.shell.workspace import TABS

if TYPE_CHECKING:
    from boostviz.ui.shell.window import Window

Applies = Callable[[], bool]


def _switch(window: "Window", text: str, field: str, keys: str = "", applies: Applies = lambda: True) -> Item:
    """For a field of the view that is on or off."""

    def is_on() -> bool:
        return bool(getattr(window.workspace.tab.session.view, field))

    def turn() -> None:
        window.workspace.tab.intents.see(**cast(ViewChanges, {field: not is_on()}))

    return Item(text, turn, keys, is_on, applies)


def plot_entries(window: "Window") -> list[Entry]:
    """What the plot shows. They are in the View menu, and under the button above the plot."""
    space = window.workspace

    def has_plot() -> bool:
        return space.name != "digits" and not space.points.session.document.dataset.is_pool

    def has_axes() -> bool:
        return space.name == "points" and has_plot()

    def has_classes() -> bool:
        return has_plot() and not space.tab.session.document.dataset.has_numbers

    def has_regions() -> bool:
        return has_classes() and not shows_scores(space.tab.session.frame)

    def has_weights() -> bool:
        frame = space.tab.session.frame
        return has_axes() and not frame.has_residuals and not shows_scores(frame)

    def has_test() -> bool:
        return has_plot() and space.tab.session.document.dataset.test is not None

    return [
        _switch(window, "This round's learner alone", "alone", "S", has_regions),
        _switch(window, "Predicted labels", "predicted", "P", has_classes),
        _switch(window, "Test points", "test", "T", has_test),
        _switch(window, "Weights as fractions", "fractions", "W", has_weights),
        _switch(window, "Rounds still to come", "future", "C"),
        None,
        Item("Axis ranges…", window.set_ranges, enabled=has_axes),
        Item(
            "Fit the plot to the data", lambda: space.tab.intents.see(zoom=None), "Ctrl+0", enabled=has_plot
        ),
    ]


def _round_entries(window: "Window") -> list[Entry]:
    space = window.workspace
    return [
        Item("Play or pause", window.press_space, "Space"),
        Item("Forward", partial(window.press_arrow, 1), "Right"),
        Item("Back", partial(window.press_arrow, -1), "Left"),
        Item("Forward within a lesson step", lambda: space.tab.playhead.nudge(1), "Shift+Right"),
        Item("Back within a lesson step", lambda: space.tab.playhead.nudge(-1), "Shift+Left"),
        Item("First round", lambda: space.tab.playhead.jump(0), "Home"),
        Item("Last round", lambda: space.tab.playhead.jump(END), "End"),
        None,
        Item("Next round or lesson step", partial(window.click_through, 1), "PgDown"),
        Item("Previous round or lesson step", partial(window.click_through, -1), "PgUp"),
        Item("Cancel, deselect or leave", window.escape, "Esc"),
    ]


def menus(window: "Window") -> dict[str, list[Entry]]:
    files = window.files
    space = window.workspace

    def in_front(name: str) -> bool:
        return space.name == name

    points = partial(in_front, "points")

    def trained() -> bool:
        return space.tab.session.frame.run is not None and not space.tab.session.worker.busy

    def applicable() -> bool:
        return trained() and not space.tab.session.document.dataset.is_pool

    def has_alpha() -> bool:
        return not all(session.frame.has_residuals for session in space.tab.sessions)

    def tool(name: str, key: int) -> Item:
        gestures = space.points.gestures
        return Item(
            TOOLS[name][0],
            partial(gestures.set_tool, name),
            f"Alt+{key}",
            lambda: gestures.tool == name,
            lambda: points() and usable(name, space.points.session.frame),
            lambda: (TOOLS | tools_for(space.points.session.frame))[name][0],
        )

    def theme(name: str) -> Item:
        return Item(
            name.title(),
            partial(window.set_theme, name),
            checked=lambda: preferences.recall("theme", "system") == name,
        )

    return {
        "&File": [
            Item("New exer&cise…", window.new_exercise),
            Item("&Open…", files.choose, "Ctrl+O"),
            Item("Open &images…", files.importer.open_images, "Ctrl+Shift+O"),
            Submenu(
                "Open &recent",
                lambda: [
                    Item(path.name.replace("&", "&&"), partial(files.open, path))
                    for path in preferences.recent_files()
                ],
            ),
            None,
            Item("&Save", files.saver.save, "Ctrl+S"),
            Item("Save &as…", files.saver.save_as, "Ctrl+Shift+S"),
            None,
            Item("Apply the &model to a file…", window.apply_model, enabled=applicable),
            Item("&Export a plot, table or model…", window.export, "Ctrl+E", enabled=trained),
            Item("Export an a&nimation…", partial(window.export, "animation"), enabled=trained),
            Item("Export a &worksheet…", partial(window.export, "worksheet"), enabled=trained),
            Item("Export a web pa&ge…", partial(window.export, "page"), enabled=trained),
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
                lambda: files.take(QGuiApplication.clipboard().mimeData() or QMimeData()),  # None if empty
                "Ctrl+V",
            ),
            None,
            Item(
                "Points as a &table…",
                window.edit_points,
                "Ctrl+T",
                enabled=lambda: points() and usable("move", space.points.session.frame),
            ),
            Item(
                "&Check my work",
                lambda: space.points.set_checking(not space.points.session.view.checking),
                "Ctrl+G",
                lambda: space.points.session.view.checking,
                points,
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
            *plot_entries(window),
            None,
            FixedSubmenu("&Rounds", _round_entries(window)),
            _switch(window, "Four phases a round", "phases", "F"),
            _switch(window, "α with the ½", "half_alpha", applies=has_alpha),
            None,
            Item("Motion", lambda: window.set_motion(not MOTION.enabled), checked=lambda: MOTION.enabled),
            Submenu("T&heme", lambda: [theme(name) for name in ("system", "light", "dark")]),
            Item(
                "Presentation mode",
                lambda: window.set_presenting(not window.presenting),
                "F5",
                lambda: window.presenting,
            ),
            Item(
                "A panel beside the presentation",
                lambda: window.presenter.toggle(),
                "B",
                enabled=lambda: window.presenting,
            ),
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
    fill_menu(window.workspace.points.bar.view.choices, plot_entries(window))
    shortcuts = []
    for title, entries in menus(window).items():
        for action in fill_menu(window.menuBar().addMenu(title), entries):
            window.addAction(action)  # So that its keys work while the menu bar is hidden.
            keys = QKeySequence.listToString(action.shortcuts(), QKeySequence.SequenceFormat.NativeText)
            if keys:
                shortcuts.append((action.iconText(), keys))  # Qt's text without its "&" and "…"
    return shortcuts
