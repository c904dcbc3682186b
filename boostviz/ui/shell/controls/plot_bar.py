"""The switches above the points plot: what is shown, on which axes, and what the mouse does."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of
from boostviz.explain.scores import has_score_picture, shows_scores
from boostviz.ui.intents import Intents
from boostviz.ui.openers import MenuOpener
from boostviz.ui.panel import Panel
from boostviz.ui.plots.gestures import Gestures
from boostviz.ui.plots.pool_gestures import PoolGestures
from boostviz.ui.shell.controls.edit_bar import EditBar
from boostviz.ui.widgets import Choice, Combo, button, check, column, holder, label, row, tool


class PlotBar(QWidget, Panel):
    """Only its first row is always there."""

    def __init__(
        self,
        heading: QWidget,
        intents: Intents,
        gestures: Gestures,
        pool: PoolGestures,
        train_on_shown: Callable[[], None],
    ) -> None:
        super().__init__()
        self._intents = intents
        see = intents.see
        self.view = MenuOpener("View", "What the plot shows")
        self.view.setObjectName("quiet")
        self.editing = EditBar(intents, gestures, pool)
        self.fit = tool("Fit the plot to the data", lambda: see(zoom=None), "fit")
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
        axes = row(self.across, label("×", "muted"), self.up, self.follow, self.only, None)
        for box in (self.across, self.up):
            axes.setStretchFactor(box, 3)
        self._axes = holder(axes)
        self.booster = Combo(
            "Whose booster", {}, lambda k: see(booster=k), "Whose booster's cuts and weights are shown", 13
        )
        for box in (self.across, self.up, self.booster):
            box.setMinimumWidth(4 * self.fontMetrics().height())
        scores = tool(
            "Scores", tip="Each row's score over this round's feature: true in any number of features"
        )
        plane = tool("Plane", tip="Two features, with a slice through the others as the background")
        self.picture = Choice(
            {False: scores, True: plane},
            lambda wants_plane: (
                gestures.open_plane() if wants_plane else see(plane=False, zoom=None, alone=False)
            ),
        )
        middle = holder(row(self._axes))
        self._data_row = holder(row(middle, self.booster, grow=middle))
        top = row(heading, self.picture, self.fit, self.view, self.editing.toggle, grow=heading, spacing=2)
        self.setLayout(column(top, self._data_row, self.editing, spacing=4))
        self._plane = 0, 1

    def _set_axes(self, x: int, y: int, x_changed: bool) -> None:
        if x == y:  # Choosing the other axis's feature swaps the two.
            x, y = (x, self._plane[0]) if x_changed else (self._plane[1], y)
        self._intents.see(x=x, y=y, own_axes=True, follow=False, zoom=None)

    def show_frame(self, frame: Frame) -> None:
        view = frame.view
        dataset = frame.dataset
        plane = plane_of(frame)
        self.fit.setVisible((view.score_zoom if shows_scores(frame) else view.zoom) is not None)
        many = len(dataset.features) > 2 and not dataset.is_pool and not shows_scores(frame)
        self._data_row.setVisible(many or frame.boosters > 1)
        self.picture.setVisible(has_score_picture(frame))
        self.picture.select(not shows_scores(frame))
        self._axes.setVisible(many)
        self.booster.setVisible(frame.boosters > 1)
        if many and plane.y:
            self._plane = plane.x.index, plane.y.index
            for box, f in zip((self.across, self.up), self._plane, strict=True):
                box.offer({f: feature.name for f, feature in enumerate(dataset.features)})
                box.select(f)
            self.follow.setChecked(view.follow)
        if frame.boosters > 1:
            self.booster.offer({k: f"{frame.class_name(k)} vs rest" for k in range(frame.boosters)})
            self.booster.select(frame.booster)
        self.editing.show_frame(frame)
