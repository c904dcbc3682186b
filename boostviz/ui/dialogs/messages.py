"""Message boxes and file choosers."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from boostviz.ui.theme import PLAIN_BUTTONS

Answer = tuple[str, QMessageBox.ButtonRole, Callable[[], object] | None]
Role = QMessageBox.ButtonRole
_last_folder = [Path.home()]
_OPTION_HINT = re.compile(r" \(--[a-z-]+( [a-z]+)? on the command line\)")


def without_option_hints(text: str) -> str:
    """Readers word their notes and errors once, for the command line too. The window has controls instead."""
    return _OPTION_HINT.sub("", text)


def present(dialog: QDialog) -> None:
    if popup := QApplication.activePopupWidget():
        popup.close()  # It would keep the mouse and the keys.
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def ask(
    parent: QWidget | None,
    text: str,
    answers: list[Answer],
    details: str = "",
    icon: QMessageBox.Icon = QMessageBox.Icon.Question,
) -> None:
    """The first answer is the default."""
    box = QMessageBox(icon, "boostviz", without_option_hints(text), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setDetailedText(details)
    buttons = [box.addButton(name, role) for name, role, _ in answers]
    box.setDefaultButton(buttons[0])

    def answered() -> None:
        for pressed, (*_, action) in zip(buttons, answers, strict=True):
            if action and pressed is box.clickedButton():
                action()

    box.finished.connect(answered)
    present(box)


def show_problem(parent: QWidget, message: str) -> None:
    """An empty message means that the user cancelled, which needs no box."""
    if message:
        ask(parent, message, [("OK", Role.RejectRole, None)], icon=QMessageBox.Icon.Warning)


def dialog_buttons(dialog: QDialog, verb: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox()
    # It is not under the window's style sheet yet, and a parent now would put it first in the tab order.
    buttons.setStyleSheet(PLAIN_BUTTONS)
    buttons.setStandardButtons(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.button(QDialogButtonBox.StandardButton.Ok).setText(verb)
    buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def _chooser(parent: QWidget, title: str, filters: str, then: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(_last_folder[0]), filters)

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        _last_folder[0] = path.parent
        then(path)

    dialog.accepted.connect(chosen)
    return dialog


def choose_file(parent: QWidget, title: str, then: Callable[[Path], object], folder: bool = False) -> None:
    # No filter: tables come with any extension, or none.
    dialog = _chooser(parent, title, "", then)
    dialog.setFileMode(QFileDialog.FileMode.Directory if folder else QFileDialog.FileMode.ExistingFile)
    present(dialog)


def choose_target(parent: QWidget, title: str, name: str, then: Callable[[Path], object]) -> None:
    """Where to write a file of the kind that `name` suggests."""
    suffix = Path(name).suffix
    dialog = _chooser(
        parent,
        title,
        f"{suffix[1:].upper()} files (*{suffix})",
        lambda path: _confirm(parent, path, suffix, then),
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    present(dialog)


def _confirm(parent: QWidget, path: Path, suffix: str, then: Callable[[Path], object]) -> None:
    """A name with another extension gets the right one added, so that saving never replaces the
    user's table.
    """
    target = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
    if target == path or not target.exists():
        then(target)
    else:
        answers: list[Answer] = [
            ("Cancel", Role.RejectRole, None),
            ("Replace", Role.DestructiveRole, lambda: then(target)),
        ]
        ask(parent, f"“{target.name}” exists already. Replace it?", answers)
