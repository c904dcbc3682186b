"""One row of tabs, and under it a small switch between the panels of the tab in front."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy, QWidget

from boostviz.explain.frame import Frame
from boostviz.ui.panel import Group, PanelType
from boostviz.ui.widgets import Choice, column, row, scaled_font, tool


class PanelChooser(QWidget):
    def __init__(self, choose: Callable[[str], None]) -> None:
        super().__init__()
        self._choose = choose
        self._offered: list[PanelType] = []
        self._last_seen: dict[Group | None, PanelType] = {}
        self.tabs = Choice({group: group.value for group in Group}, self._open, spacing=0)
        for tab in self.tabs.buttons.values():
            tab.setObjectName("tab")
            tab.setFont(scaled_font(self.font(), bold=True))
            tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.switch = Choice({}, choose)
        self._switch_row = row(None, self.switch, None)
        self.setLayout(column(self.tabs, self._switch_row, spacing=5))

    def show_choice(self, frame: Frame, offered: list[PanelType], chosen: PanelType) -> None:
        if offered != self._offered:
            for group, tab in self.tabs.buttons.items():
                tab.setText(group.title(frame))
            self._offer(offered)
        self._last_seen[chosen.group] = chosen
        self.tabs.select(chosen.group)
        self.switch.select(chosen.name)
        for panel in offered:
            self.switch.buttons[panel.name].setVisible(panel.group is chosen.group)

    def _offer(self, offered: list[PanelType]) -> None:
        self._offered = offered
        chips = {panel.name: tool(panel.title, tip=panel.tooltip) for panel in offered}
        for chip in chips.values():
            chip.setObjectName("chip")
            # In a narrow window a title is cut short, and the row stays one.
            chip.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            chip.setMinimumWidth(2 * self.fontMetrics().height())
        for group, tab in self.tabs.buttons.items():
            tab.setToolTip(", ".join(panel.title for panel in offered if panel.group is group))
        old = self.switch
        self.switch = Choice(chips, self._choose)
        self._switch_row.replaceWidget(old, self.switch)
        old.hide()
        old.deleteLater()

    def _open(self, group: Group) -> None:
        """A tab comes back to the panel that it was left on."""
        siblings = [panel for panel in self._offered if panel.group is group]
        last = self._last_seen.get(group)
        self._choose(last.name if last and last in siblings else siblings[0].name)
