"""What drives the scores: all features' step functions, their importance, or one feature alone."""

from enum import Enum, auto

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from boostviz.explain.analysis import at_the_end, focus_importances, importance_is_slow, importances
from boostviz.explain.effects import reach
from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of
from boostviz.ui.intents import Intents
from boostviz.ui.panel import (
    AXIS_CUTS,
    CONTRIBUTIONS,
    SINGLE_FEATURES,
    Group,
    Panel,
    PanelType,
    PictureExport,
    has_many_rows,
)
from boostviz.ui.plots.effects import EffectGrid
from boostviz.ui.plots.features import ImportanceBars, StepChart
from boostviz.ui.widgets import Choice, Combo, column, row


class Form(Enum):
    ALL = auto()
    IMPORTANCE = auto()
    ONE = auto()


class EffectScroll(QScrollArea, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.grid = EffectGrid(intents)
        self.setWidget(self.grid)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        # A bar that came and went would change the number of columns, and so whether it is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def _fit(self) -> None:
        self.grid.setMinimumHeight(self.grid.height_for_all(self.viewport().width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def show_frame(self, frame: Frame) -> None:
        self.grid.show_frame(frame)
        self._fit()


class FeaturePanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._frame: Frame | None = None
        self._wanted = Form.ALL
        self.all = EffectScroll(intents)
        self.bars = ImportanceBars(intents)
        self.steps = StepChart(intents)
        self._pages: dict[Form, Panel] = {
            Form.ALL: self.all,
            Form.IMPORTANCE: self.bars,
            Form.ONE: self.steps,
        }
        self.form = Choice({Form.ALL: "All", Form.IMPORTANCE: "Importance", Form.ONE: "One"}, self._set_form)
        self.feature = Combo("Feature", {}, self._pick, letters=3)
        self.feature.setPlaceholderText("Feature")
        self.bars.picked.connect(self._pick)
        self.all.grid.picked.connect(self._pick)
        top = row(self.form, self.feature, grow=self.feature)
        self.setLayout(column(top, self.all, self.bars, self.steps, spacing=2))

    def _set_form(self, form: Form) -> None:
        self._wanted = form
        if self._frame:
            self.show_frame(self._frame)

    def _pick(self, feature: int) -> None:
        self.steps.feature = feature
        self._set_form(Form.ONE)

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame) or importance_is_slow(at_the_end(frame))

    def prepare(self, frame: Frame) -> None:
        if CONTRIBUTIONS.met_by(frame):
            reach(frame)
            focus_importances(frame)
        importances(frame)

    def show_frame(self, frame: Frame) -> None:
        if self._frame and self._frame.dataset.features != frame.dataset.features:
            self.steps.feature = None
        self._frame = frame
        picked = self.steps.feature
        self.feature.offer({f: feature.name for f, feature in enumerate(frame.dataset.features)})
        has_all = CONTRIBUTIONS.met_by(frame)
        form = Form.IMPORTANCE if self._wanted is Form.ALL and not has_all else self._wanted
        self.form.buttons[Form.ALL].setEnabled(has_all)
        self.form.select(form)
        shown = plane_of(frame).x.index if picked is None else picked
        self.feature.select(shown if form is Form.ONE else None)
        for each, page in self._pages.items():
            page.as_widget().setVisible(each is form)
        self._pages[form].show_frame(frame)

    def let_go(self, blank: Frame) -> None:
        self.show_frame(blank)
        for page in self._pages.values():
            page.let_go(blank)


FEATURES = PanelType(
    name="features",
    title="Features",
    tooltip="Importance and step functions",
    build=FeaturePanel,
    needs=AXIS_CUTS,
    exports=(
        PictureExport("importance", ImportanceBars, ImportanceBars.title, SINGLE_FEATURES),
        PictureExport("effects", EffectGrid, EffectGrid.title, CONTRIBUTIONS),
        PictureExport("steps", StepChart, StepChart.title, AXIS_CUTS),
    ),
    group=Group.VOTE,
)
