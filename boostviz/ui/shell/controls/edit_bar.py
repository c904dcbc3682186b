"""The tools that come out with Edit, and the line that says what the mouse does now."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from boostviz.explain.frame import Frame
from boostviz.ui.icons import set_icon
from boostviz.ui.intents import Intents
from boostviz.ui.plots.gestures import TOOLS, Gestures, usable
from boostviz.ui.widgets import Choice, Combo, button, column, holder, label, row, tool


class EditBar(QWidget):
    def __init__(self, intents: Intents, gestures: Gestures) -> None:
        super().__init__()
        self._gestures = gestures
        self._can_type = False
        self.toggle = button("Edit", self._toggle, "Move, add or relabel points, or make a cut of your own")
        self.toggle.setObjectName("quiet")
        self.toggle.setCheckable(True)
        set_icon(self.toggle, "edit")
        buttons = {
            name: tool(title, icon=name, tip=f"{title}: {hint}")
            for name, (title, hint) in TOOLS.items()
            if name != "inspect"
        }
        for each in buttons.values():
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.tools = Choice(buttons, gestures.set_tool)
        self.table = button("As a table…", intents.open_point_table, "Type or paste the points")
        self._tool_row = holder(row(self.tools, None))
        self.hint = label(kind="muted", wrap=True)
        self.ink_box = Combo("Class of new points", {}, gestures.set_ink)
        self.best = button(
            "Use the best", lambda: intents.choose(None), "Let boosting choose this round's stump again"
        )
        self.setLayout(
            column(
                self._tool_row, row(self.hint, self.ink_box, self.best, self.table, grow=self.hint), spacing=3
            )
        )
        gestures.changed.connect(self._show_tool)

    def _toggle(self) -> None:
        first = next(name for name, each in self.tools.buttons.items() if each.isEnabled())
        self._gestures.set_tool(first if self.toggle.isChecked() else "inspect")

    def show_frame(self, frame: Frame) -> None:
        self.ink_box.offer({k: frame.class_name(k) for k in range(len(frame.dataset.classes))})
        for name, widget in self.tools.buttons.items():
            widget.setEnabled(usable(name, frame))
        self._can_type = usable("move", frame)
        self.best.setVisible(frame.chosen_by_user)
        self._show_tool()

    def _show_tool(self) -> None:
        gestures = self._gestures
        editing = gestures.tool != "inspect"
        self.toggle.setChecked(editing)
        self.tools.select(gestures.tool)
        self._tool_row.setVisible(editing)
        self.table.setVisible(self._can_type and gestures.tool in ("move", "add"))
        self.hint.setText(gestures.hint)
        self.ink_box.select(gestures.ink)
        self.ink_box.setVisible(gestures.tool in ("add", "brush"))
        self.setVisible(bool(gestures.hint))
