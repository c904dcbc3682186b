"""The panels that only a pool of classifiers has."""

from boostviz.engine.learners.pool import own_choice
from boostviz.explain.frame import Frame
from boostviz.explain.pool import classifier_in
from boostviz.explain.pool_table import classifiers_sheet
from boostviz.explain.sheets import Sheet
from boostviz.ui.intents import Intents
from boostviz.ui.panel import POOL, Group, Panel, PanelType, PictureExport, TableExport
from boostviz.ui.panels.group import PlotGroup
from boostviz.ui.plots.curves import HistoryChart, MarginHistoryChart
from boostviz.ui.plots.pool_grid import PoolGrid
from boostviz.ui.sheet_view import SheetView


class ClassifierTable(SheetView, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__("Classifiers")
        self._intents = intents
        self._has_round = False
        self.opened.connect(self._choose)

    def _choose(self, classifier: int) -> None:
        if self._has_round:
            self._intents.choose(own_choice(classifier))

    def show_frame(self, frame: Frame) -> None:
        self._has_round = frame.learner is not None
        self.set_sheet(classifiers_sheet(frame) if frame.dataset.is_pool else Sheet(0, []))
        self.mark(classifier_in(frame, frame.round))


GRID = PanelType(
    name="plot",
    title="Grid",
    tooltip=PoolGrid.title,
    build=PoolGrid,
    needs=POOL,
    exports=(PictureExport("grid", PoolGrid, PoolGrid.title, POOL),),
    group=None,
)
SEARCH = PanelType(
    name="search",
    title="Search",
    tooltip="Each classifier's misses and ε. Double-click one to make it this round's",
    build=ClassifierTable,
    needs=POOL,
    exports=(
        TableExport(
            "classifiers", classifiers_sheet, "Table of the classifiers", "Each one's misses and its ε.", POOL
        ),
    ),
    group=Group.ROUND,
)
POINT = PanelType(
    name="point",
    title="Point",
    tooltip="One point's weight and margin over the rounds",
    build=lambda intents: PlotGroup(HistoryChart(intents), MarginHistoryChart(intents)),
    needs=POOL,
    group=Group.ROUND,
)
