"""A click in a field must give it the keyboard. The driver's `type` sets the focus itself."""

from unittest.mock import Mock

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit
from shiboken6 import delete

from boostviz.ui.panels.registry import PANELS


def deaf_fields(holder):
    """Spin boxes and editable combos hold a line edit, and take the focus for it."""
    fields = [
        edit.parent() if isinstance(edit.parent(), QAbstractSpinBox | QComboBox) else edit
        for edit in holder.findChildren(QLineEdit)
    ]
    both = Qt.FocusPolicy.StrongFocus.value
    return [field.accessibleName() for field in fields if field.focusPolicy().value & both != both]


def test_every_field_takes_the_keyboard_from_a_click_and_from_tab(user, tmp_path):
    for kind in PANELS:
        panel = kind.build(Mock())
        assert not deaf_fields(panel)
        delete(panel)
    for tab in ("Digits", "Compare", "Points"):
        user.click(tab)
    user.press("Ctrl+E")
    assert user.dialog and not deaf_fields(user.window)
    user.dialog.reject()
    (tmp_path / "table.csv").write_text("a,b,class\n1,2,x\n3,4,y\n")
    user.open(tmp_path / "table.csv")
    assert user.dialog and not deaf_fields(user.window)
