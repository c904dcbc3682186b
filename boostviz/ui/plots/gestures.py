"""What the mouse does in the points plot. One gesture is one undo step."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from boostviz.datasets import edits
from boostviz.datasets.dataset import Dataset
from boostviz.engine.learners.family import Chosen
from boostviz.engine.learners.learner import Learner
from boostviz.engine.learners.shapes.family import Shapes
from boostviz.explain.candidates import (
    against_the_best,
    as_learner,
    better_direction,
    can_choose,
    pair_through,
)
from boostviz.explain.frame import Frame
from boostviz.explain.names import row_name
from boostviz.explain.plane import anchor, label_axis, plane_of
from boostviz.explain.scores import opening_axes, shows_scores
from boostviz.ui.intents import Intents, RowEdit
from boostviz.ui.plots.point_plot import PointPlot

TOOLS = {
    "inspect": ("Inspect", "click a point or any place; drag to pan; scroll to zoom."),
    "move": ("Move", "drag a point."),
    "add": ("Add", "click to add a point; a right click adds the next class."),
    "brush": ("Brush", "drag to spray points; the right button sprays the next class."),
    "relabel": ("Relabel", "click a point to give it the next class."),
    "erase": ("Erase", "click or drag over points."),
    "cut": ("Your turn", "click to cut upright, or right-click to cut across."),
}
POOL_TOOLS = {
    "inspect": ("Inspect", "click a point's column to follow it."),
    "add": ("Tick", "click the points that a classifier misses. Click a name to change it."),
    "erase": ("Remove", "click the name of a classifier or of a point."),
    "cut": ("Your turn", "click a classifier to make it this round's."),
}
STAIR_TOOLS = {
    "inspect": TOOLS["inspect"],
    "move": ("Move", "drag a point; up and down changes its number."),
    "add": ("Add", "click to add a point."),
    "brush": ("Brush", "drag to spray points."),
    "erase": TOOLS["erase"],
    "cut": ("Your turn", "click to cut there."),
}
LANDSCAPE_TOOLS = {
    "inspect": TOOLS["inspect"],
    "move": TOOLS["move"],
    "add": ("Add", "click to add a point with the number of its nearest neighbour."),
    "relabel": ("Renumber", "drag a point up or down to change its number."),
    "erase": TOOLS["erase"],
    "cut": TOOLS["cut"],
}
# Every undo step keeps a copy of the values.
MOST_EDITED_VALUES = 400_000
_BRUSH_PIXELS = 14
_ERASER_PIXELS = 8
_CLICK_PIXELS = 4


def tools_for(frame: Frame) -> dict[str, tuple[str, str]]:
    dataset = frame.dataset
    if dataset.has_numbers:
        return STAIR_TOOLS if len(dataset.features) == 1 else LANDSCAPE_TOOLS
    return POOL_TOOLS if dataset.is_pool else TOOLS


def usable(tool: str, frame: Frame) -> bool:
    if tool == "cut" and frame.view.checking:
        return False
    if frame.dataset.is_pool or tool not in tools_for(frame):
        return tool in tools_for(frame)
    if tool == "cut":
        return (frame.family.has_candidates or frame.family.has_pairs) and frame.dataset.trainable
    if tool == "relabel" and not frame.dataset.has_numbers:  # A class is one byte a row.
        return True
    return tool == "inspect" or frame.dataset.train.columns.size <= MOST_EDITED_VALUES


class Gestures(QObject):
    changed = Signal()  # the tool or its hint

    def __init__(self, plot: PointPlot, intents: Intents, frame: Frame) -> None:
        super().__init__(plot)
        self._intents = intents
        self._frame = frame
        self.tool = "inspect"
        self.ink = 1
        self.trial: Learner | None = None  # the cut under the mouse, while it is the user's turn
        self._first: int | None = None  # the row picked first, for a line or a circle
        self._gesture: object = None
        self._pressed_at = QPointF()
        self._last_at = QPointF()
        self._other = False  # whether the right button started the gesture
        self._held: tuple[int, float, float] | None = None  # a row, and the mouse's offset from it
        self._renumbered: tuple[int, Dataset] | None = None  # a row, and the data when it was picked up
        self._random = np.random.default_rng(0)
        self.set_plot(plot)

    def set_plot(self, plot: PointPlot) -> None:
        self._plot = plot
        plot.viewport().installEventFilter(self)
        self._show_cursor()

    def _show_cursor(self) -> None:
        self._plot.viewport().setCursor(
            Qt.CursorShape.ArrowCursor if self.tool == "inspect" else Qt.CursorShape.CrossCursor
        )

    @property
    def hint(self) -> str:
        frame = self._frame
        if self._first is not None and not self.trial:
            first = row_name(frame, self._first)
            return f"Your turn: from {first}, click a second point. A right click starts again."
        if self.trial or frame.chosen_by_user:
            return against_the_best(frame, self.trial or frame.learner)
        if self.tool == "cut" and isinstance(frame.family, Shapes):
            return f"Your turn: {frame.family.picking}"
        return "" if self.tool == "inspect" else "{}: {}".format(*tools_for(frame)[self.tool])

    def open_plane(self) -> None:
        if shows_scores(self._frame):
            x, y = opening_axes(self._frame)
            self._intents.see(plane=True, x=x, y=y, zoom=None)

    def set_tool(self, tool: str) -> None:
        if tool != "inspect":  # A score is no place to put a point or a cut.
            self.open_plane()
        self.tool = tool
        self._first = None
        self.trial = None
        self._plot.set_preview(None)
        self._show_cursor()
        if tool != "inspect":
            self._intents.pause()
        if tool == "cut" and not self._frame.round:
            self._intents.go(1)
        self.changed.emit()

    def set_ink(self, label: int) -> None:
        self.ink = label

    def show_frame(self, frame: Frame) -> None:
        if frame.document is not self._frame.document:
            self._first = None
        self._frame = frame
        self.ink %= len(frame.dataset.classes) or 2
        self.trial = None
        if not usable(self.tool, frame) or (shows_scores(frame) and self.tool != "inspect"):
            self.set_tool("inspect")

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and self.trial:
            self._try(None)
        if not isinstance(event, QMouseEvent) or event.button() == Qt.MouseButton.MiddleButton:
            return False
        at = event.position()
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            if not self._plot.aim(at, editing=self.tool not in ("inspect", "cut")):
                return False
            self._gesture = object()
            self._pressed_at = at
            self._other = event.button() == Qt.MouseButton.RightButton
            self._press(at)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if self._gesture is not None:
                self._release(at)
            self._gesture = None
            self._held = None
            self._renumbered = None
        elif self.tool == "cut":
            self._plot.aim(at, editing=False)
            self._try(self._candidate(at))
        elif self._gesture is not None:
            self._drag(at)
        else:
            return False
        return self.tool != "inspect"

    def _values(self, x: float, y: float) -> dict[int, float]:
        plane = plane_of(self._frame)
        places = zip((plane.x, plane.y), (x, y), self._plot.pixel_size(), strict=True)
        return {axis.index: axis.rounded_value(place, pixel) for axis, place, pixel in places if axis}

    @property
    def _height_is_number(self) -> bool:
        return self._frame.dataset.has_numbers and plane_of(self._frame).y is None

    def _number(self, y: float) -> float:
        return label_axis(self._frame.dataset).rounded_value(y, self._plot.pixel_size()[1])

    def _label(self, x: float, y: float) -> float:
        """Of a new point."""
        dataset = self._frame.dataset
        if not dataset.has_numbers:
            return (self.ink + self._other) % len(dataset.classes)
        if self._height_is_number:
            return self._number(y)
        return float(dataset.train.labels[self._plot.distances(x, y).argmin()]) if len(dataset.train) else 0.0

    def _renumber(self, row: int, dataset: Dataset, at: QPointF) -> None:
        """The plot's height stands for the range of the numbers."""
        axis = label_axis(dataset)
        pixel = (axis.high - axis.low) / self._plot.box.height()
        start = float(axis.position(dataset.train.labels[row : row + 1])[0])
        number = axis.rounded_value(start + (self._pressed_at.y() - at.y()) * pixel, pixel)
        self._edit(edits.relabel(dataset, row, number))

    def _row(self, x: float, y: float) -> np.ndarray:
        row = anchor(self._frame)
        values = self._values(x, y)
        row[list(values)] = list(values.values())
        return row

    def _edit(self, dataset: Dataset) -> None:
        # The zoom is pinned, so that the axes hold still under the mouse.
        self._intents.edit_rows(RowEdit(dataset, self.tool, self._plot.window_range, self._gesture))

    def _press(self, at: QPointF) -> None:
        frame = self._frame
        x, y = self._plot.plot_position(at)
        row = self._plot.row_at(x, y, frame.selected) if self.tool in ("move", "relabel") else None
        if row is not None and self.tool == "move":
            across, up = plane_of(frame).places(frame.dataset.train.columns[:, row : row + 1], jitter=False)
            if self._height_is_number:
                up = label_axis(frame.dataset).position(frame.dataset.train.labels[row : row + 1])
            self._held = row, x - across[0], y - up[0]
        elif row is not None and frame.dataset.has_numbers:
            self._renumbered = row, frame.dataset
        elif row is not None:
            label = (int(frame.dataset.train.labels[row]) + 1) % len(frame.dataset.classes)
            self._edit(edits.relabel(frame.dataset, row, label))
        elif self.tool in ("add", "brush"):
            self._add(at)
        elif self.tool == "erase":
            self._drag(at)
        elif self.tool == "cut":
            self._try(self._candidate(at))

    def _add(self, at: QPointF) -> None:
        dataset = self._frame.dataset
        self._last_at = at
        offsets = self._random.normal(0, _BRUSH_PIXELS, (3, 2)) if self.tool == "brush" else np.zeros((1, 2))
        places = [self._plot.plot_position(at + QPointF(*offset)) for offset in offsets.tolist()]
        rows = np.array([self._row(*place) for place in places])
        self._edit(edits.add(dataset, rows.T, np.array([self._label(*place) for place in places])))

    def _drag(self, at: QPointF) -> None:
        dataset = self._frame.dataset
        x, y = self._plot.plot_position(at)
        if self._held and self._held[0] < len(dataset.train):
            row, across, up = self._held
            moved = edits.move(dataset, row, self._values(x - across, y - up))
            self._edit(edits.relabel(moved, row, self._number(y - up)) if self._height_is_number else moved)
        elif self._renumbered:
            self._renumber(*self._renumbered, at)
        elif self.tool == "brush" and (at - self._last_at).manhattanLength() >= _BRUSH_PIXELS:
            self._add(at)
        elif (
            self.tool == "erase"
            and (rows := np.flatnonzero(self._plot.distances(x, y) < _ERASER_PIXELS)).size
        ):
            self._edit(edits.erase(dataset, rows))

    def _release(self, at: QPointF) -> None:
        x, y = self._plot.plot_position(at)
        if self.tool == "cut" and (chosen := self._candidate(at)):
            self._first = None
            self._intents.choose(chosen)
        elif self.tool == "cut" and self._frame.family.has_pairs:
            self._first = None if self._other else self._plot.row_at(x, y)
            self._try(None)
        elif self.tool == "inspect" and (at - self._pressed_at).manhattanLength() <= _CLICK_PIXELS:
            self._inspect(x, y)

    def _inspect(self, x: float, y: float) -> None:
        see = self._intents.see
        point = self._plot.point_at(x, y)
        if point is None and shows_scores(self._frame):
            see(selected=None)
        elif point is None:
            see(probe=tuple(self._row(x, y).tolist()), detail="point")
        elif point.test:
            see(selected_test=point.row, detail="point")
        elif self._frame.view.detail in ("weights", "heaviest"):  # These tables mark the row themselves.
            see(selected=point.row)
        else:
            see(selected=point.row, detail="point")

    def _candidate(self, at: QPointF) -> Chosen | None:
        if not can_choose(self._frame):
            return None
        return self._pair(at) if self._frame.family.has_pairs else self._stump(at)

    def _pair(self, at: QPointF) -> Chosen | None:
        """The second point is the one nearest to the mouse, so that there is always something to see."""
        if self._first is None or self._other:
            return None
        second = int(self._plot.distances(*self._plot.plot_position(at)).argmin())
        return pair_through(self._frame, self._first, second)

    def _stump(self, at: QPointF) -> Chosen | None:
        frame = self._frame
        cuts = list(self._values(*self._plot.plot_position(at)).items())
        feature, threshold = cuts[-1 if self._other else 0]
        # In the strip for missing values: set those apart, which only a number's cut can.
        if np.isnan(threshold):
            return None if frame.dataset.categorical[feature] else better_direction(frame, feature, -np.inf)
        return better_direction(frame, feature, threshold)

    def _try(self, candidate: Chosen | None) -> None:
        self.trial = as_learner(self._frame, candidate) if candidate else None
        self._plot.set_preview(self.trial)
        self.changed.emit()
