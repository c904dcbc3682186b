"""The switches above the points plot: what is shown, on which axes, and what the mouse does."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Panel
from boostviz.ui.plots.gestures import TOOLS, Gestures, usable
from boostviz.ui.widgets import Choice, Combo, button, check, column, holder, label, row, tool


class PlotBar(QWidget, Panel):
    def __init__(self, intents: Intents, gestures: Gestures, train_on_shown: Callable[[], None]) -> None:
        super().__init__()
        self._gestures = gestures
        self._intents = intents
        see = intents.see
        self.regions = Choice({False: "Vote so far", True: "This stump"}, lambda alone: see(alone=alone))
        self.predicted = tool(
            "Predicted",
            lambda: see(predicted=self.predicted.isChecked()),
            tip="Colour points by their predicted label, not their true one",
        )
        self.test = tool(
            "Test points", lambda: see(test=self.test.isChecked()), tip="Also show the test points, hollow"
        )
        for switch in (self.predicted, self.test):
            switch.setCheckable(True)
        buttons = {
            name: tool(title, icon="" if name == "cut" else name, tip=f"{title}: {hint}")
            for name, (title, hint) in TOOLS.items()
        }
        self.tools = Choice(buttons, gestures.set_tool)
        self.fit = tool("Fit the plot to the data", lambda: see(zoom=None), "fit")

        self.hint = label(kind="muted", wrap=True)
        self.ink_box = Combo("Class of new points", {}, gestures.set_ink)
        self.best = button(
            "Use the best", lambda: intents.choose(None), "Let boosting choose this round's stump again"
        )
        self._tool_row = holder(row(self.hint, self.ink_box, self.best, grow=self.hint))

        self.across = Combo(
            "Horizontal axis", {}, lambda f: self._set_axes(f, self.up.value, True), "Horizontal axis"
        )
        self.up = Combo(
            "Vertical axis", {}, lambda f: self._set_axes(self.across.value, f, False), "Vertical axis"
        )
        self.follow = check(
            "Follow", lambda on: see(follow=on), "Put the feature of each round's cut on an axis"
        )
        self.only = button(
            "Train on these two", train_on_shown, "Leave out every other feature. Undo brings them back."
        )
        axes = row(self.across, label("×", "muted"), self.up, self.follow, self.only)
        for box in (self.across, self.up):
            axes.setStretchFactor(box, 1)
        self._axes = holder(axes)
        self.booster = Combo(
            "Whose booster", {}, lambda k: see(booster=k), "Whose booster's cuts and weights are shown", 13
        )
        self._data_row = holder(row(self._axes, self.booster, grow=self._axes))
        top = row(self.regions, self.predicted, self.test, None, self.tools, self.fit, spacing=4)
        self.setLayout(column(top, self._data_row, self._tool_row, spacing=3))
        self._plane = 0, 1
        gestures.changed.connect(self.show_tool)

    def _set_axes(self, x: int, y: int, x_changed: bool) -> None:
        if x == y:  # Choosing the other axis's feature swaps the two.
            x, y = (x, self._plane[0]) if x_changed else (self._plane[1], y)
        self._intents.see(x=x, y=y, follow=False, zoom=None)

    def show_frame(self, frame: Frame) -> None:
        view = frame.view
        dataset = frame.dataset
        plane = plane_of(frame)
        self.regions.select(view.alone)
        self.regions.buttons[True].setText(f"This {frame.noun}")
        self.predicted.setChecked(view.predicted)
        self.test.setChecked(view.test and dataset.test is not None)
        self.test.setEnabled(dataset.test is not None)
        self.fit.setEnabled(view.zoom is not None)
        many = len(dataset.features) > 2
        self._data_row.setVisible(many or frame.boosters > 1)
        self._axes.setVisible(many)
        self.booster.setVisible(frame.boosters > 1)
        if many and plane.y:
            self._plane = plane.x.index, plane.y.index
            for box, f in zip((self.across, self.up), self._plane, strict=True):
                box.offer({f: feature.name for f, feature in enumerate(dataset.features)})
                box.select(f)
            self.follow.setChecked(view.follow)
        self.booster.offer({k: f"{frame.class_name(k)} vs rest" for k in range(frame.boosters)})
        self.booster.select(frame.booster)
        self.ink_box.offer({k: frame.class_name(k) for k in range(len(dataset.classes))})
        for name, widget in self.tools.buttons.items():
            widget.setEnabled(usable(name, frame))
        self.best.setVisible(frame.chosen_by_user)
        self.show_tool()

    def show_tool(self) -> None:
        gestures = self._gestures
        self.tools.select(gestures.tool)
        self.hint.setText(gestures.hint)
        self.ink_box.select(gestures.ink)
        self.ink_box.setVisible(gestures.tool in ("add", "brush"))
        self._tool_row.setVisible(bool(gestures.hint))
