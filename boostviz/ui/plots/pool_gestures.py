"""What the mouse does in a pool's grid. One gesture is one undo step."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from boostviz import limits
from boostviz.datasets import pools
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.tables.cells import tidy
from boostviz.engine.learners.pool import own_choice
from boostviz.errors import InputError
from boostviz.explain.pool import describe
from boostviz.ui.dialogs.messages import show_problem
from boostviz.ui.intents import Intents, RowEdit
from boostviz.ui.plots.pool_grid import PoolGrid
from boostviz.ui.plots.pool_layout import Spot
from boostviz.ui.widgets import plain_tip

_LEAST_FIELD_LINES = 6


class _NameField(QLineEdit):
    """It lies over a name while that is typed. Esc leaves the name as it was."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, maxLength=limits.POOL_LETTERS)
        self.setAccessibleName("New name")
        self.hide()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.setModified(False)
                self.editingFinished.emit()
            return True
        return super().event(event)


class PoolGestures(QObject):
    def __init__(self, grid: PoolGrid, intents: Intents) -> None:
        super().__init__(grid)
        self._grid = grid
        self._intents = intents
        self._tool = "inspect"
        self._stroke: tuple[object, bool] | None = None  # its gesture, and whether it ticks or clears
        self._renaming: tuple[Dataset, Spot] | None = None
        self._field = _NameField(grid)
        self._field.editingFinished.connect(self._finish_renaming)
        grid.setMouseTracking(True)
        grid.installEventFilter(self)

    @property
    def _dataset(self) -> Dataset:
        assert self._grid.shown
        return self._grid.shown.dataset

    def set_tool(self, tool: str) -> None:
        self._tool = tool
        self._grid.set_use(even=tool in ("add", "erase"), choosing=tool == "cut")
        self._grid.setCursor(
            Qt.CursorShape.ArrowCursor if tool == "inspect" else Qt.CursorShape.PointingHandCursor
        )

    def add_classifier(self) -> None:
        self._edit("new classifier", lambda: pools.add_classifier(self._dataset))

    def add_point(self) -> None:
        self._edit("new point", lambda: pools.add_point(self._dataset))

    def _edit(self, name: str, change: Callable[[], Dataset], gesture: object = None) -> None:
        try:
            dataset = change()
        except InputError as error:
            show_problem(self._grid.window(), str(error))
        else:
            self._intents.edit_rows(RowEdit(dataset, name, None, gesture))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._grid.set_hovered(None)
        if not isinstance(event, QMouseEvent) or self._grid.shown is None:
            return False
        at = event.position()
        spot = self._grid.places().spot(at)
        if event.type() == QEvent.Type.MouseMove:
            self._grid.set_hovered(spot.classifier)
            self._grid.setToolTip(plain_tip(describe(self._grid.shown, *spot)))
            self._tick(spot)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._stroke = None
        elif event.button() == Qt.MouseButton.LeftButton:
            self._finish_renaming()
            self._press(spot, at)
        return True

    def _press(self, spot: Spot, at: QPointF) -> None:
        classifier, point = spot
        if self._tool == "inspect":
            self._intents.see(selected=point)
        elif self._tool == "cut":
            if classifier is not None and self._grid.shown and self._grid.shown.learner:
                self._intents.choose(own_choice(classifier))
        elif classifier is not None and point is not None:
            if self._tool == "add":
                self._stroke = object(), not self._dataset.train.columns[classifier, point]
                self._tick(spot)
        elif spot != Spot() and at.x() < self._grid.places().cells.right():
            (self._begin_renaming if self._tool == "add" else self._remove)(spot)

    def _tick(self, spot: Spot) -> None:
        classifier, point = spot
        if self._stroke and classifier is not None and point is not None:
            gesture, missed = self._stroke
            if self._dataset.train.columns[classifier, point] != missed:
                self._edit("tick", lambda: pools.tick(self._dataset, classifier, point, missed), gesture)

    def _remove(self, spot: Spot) -> None:
        classifier, point = spot
        if classifier is not None:
            self._edit("removal", lambda: pools.remove_classifier(self._dataset, classifier))
        elif point is not None:
            self._edit("removal", lambda: pools.remove_point(self._dataset, point))

    def _begin_renaming(self, spot: Spot) -> None:
        self._renaming = self._dataset, spot
        if spot.classifier is not None:
            self._field.setText(self._dataset.features[spot.classifier].name)
        elif spot.point is not None:
            self._field.setText(self._dataset.row_name(spot.point))
        layout = self._grid.places()
        name = layout.box(spot)
        self._field.resize(
            round(max(name.width(), _LEAST_FIELD_LINES * layout.line)), self._field.sizeHint().height()
        )
        self._field.move(round(name.left()), round(name.center().y() - self._field.height() / 2))
        self._field.show()
        self._field.selectAll()
        self._field.setFocus()

    def _finish_renaming(self) -> None:
        if self._renaming is None:
            return
        dataset, (classifier, point) = self._renaming
        self._renaming = None
        self._grid.window().setFocus()  # Qt would hand it to a button, and Space would press that.
        self._field.hide()
        if not self._field.isModified() or dataset is not self._dataset:
            return
        name = tidy(self._field.text())
        if classifier is not None:
            self._edit("renaming", lambda: pools.rename_classifier(dataset, classifier, name))
        elif point is not None:
            self._edit("renaming", lambda: pools.rename_point(dataset, point, name))
