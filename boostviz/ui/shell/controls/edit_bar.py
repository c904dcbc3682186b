"""The tools that come out with Edit, and the line that says what the mouse does now."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from boostviz.explain.frame import Frame
from boostviz.ui.icons import set_icon
from boostviz.ui.intents import Intents
from boostviz.ui.plots.gestures import TOOLS, Gestures, tools_for, usable
from boostviz.ui.plots.pool_gestures import PoolGestures
from boostviz.ui.widgets import Choice, Combo, button, column, holder, label, plain_tip, row, tool


class EditBar(QWidget):
    def __init__(self, intents: Intents, gestures: Gestures, pool: PoolGestures) -> None:
        super().__init__()
        self._gestures = gestures
        self._can_type = False
        self.toggle = button("Edit", self._toggle, "Change the data, or make a choice of your own")
        self.toggle.setObjectName("quiet")
        self.toggle.setCheckable(True)
        set_icon(self.toggle, "edit")
        buttons = {name: tool(title, icon=name) for name, (title, _) in TOOLS.items() if name != "inspect"}
        for each in buttons.values():
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.tools = Choice(buttons, gestures.set_tool)
        self.table = button("As a table…", intents.open_point_table, "Type or paste the points")
        self._tools_shown: object = None
        self._has_classes = False
        self._additions = holder(
            row(button("Add a classifier", pool.add_classifier), button("Add a point", pool.add_point))
        )
        self._tool_row = holder(row(self.tools, None, self._additions))
        self.hint = label(kind="muted", wrap=True)
        self.ink_box = Combo("Class of new points", {}, gestures.set_ink)
        self.best = button(
            "Use the best", lambda: intents.choose(None), "Let boosting choose in this round again"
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
        self._has_classes = not (frame.dataset.is_pool or frame.dataset.has_numbers)
        self._additions.setVisible(frame.dataset.is_pool)
        self._offer(tools_for(frame))
        for name, widget in self.tools.buttons.items():
            widget.setEnabled(usable(name, frame))
        self._can_type = usable("move", frame)
        self.best.setVisible(frame.chosen_by_user)
        self._show_tool()

    def _offer(self, tools: dict[str, tuple[str, str]]) -> None:
        if tools is self._tools_shown:
            return
        self._tools_shown = tools
        for name, widget in self.tools.buttons.items():
            widget.setVisible(name in tools)
            if name in tools:
                title, hint = tools[name]
                widget.setText(title)
                widget.setAccessibleName(title)
                widget.setToolTip(plain_tip(f"{title}: {hint}"))

    def _show_tool(self) -> None:
        gestures = self._gestures
        editing = gestures.tool != "inspect"
        self.toggle.setChecked(editing)
        self.tools.select(gestures.tool)
        self._tool_row.setVisible(editing)
        self.table.setVisible(self._can_type and gestures.tool in ("move", "add"))
        self.hint.setText(gestures.hint)
        self.ink_box.select(gestures.ink)
        self.ink_box.setVisible(gestures.tool in ("add", "brush") and self._has_classes)
        self.setVisible(bool(gestures.hint))
