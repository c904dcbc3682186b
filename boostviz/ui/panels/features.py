"""Importance above, and the step function of the feature picked there."""

from PySide6.QtWidgets import QWidget

from boostviz.explain.analysis import importance_is_slow, importances
from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of
from boostviz.ui.intents import Intents
from boostviz.ui.panel import (
    AXIS_CUTS,
    SINGLE_FEATURES,
    Group,
    Panel,
    PanelType,
    PictureExport,
    has_many_rows,
)
from boostviz.ui.plots.features import ImportanceBars, StepChart
from boostviz.ui.widgets import Choice, Combo, column, row


class FeaturePanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._frame: Frame | None = None
        self.bars = ImportanceBars(intents)
        self.steps = StepChart(intents)
        self.form = Choice(
            {False: "Importance", True: "Step function"},
            lambda steps: self._pick(self.feature.value if steps else None),
        )
        self.feature = Combo("Feature", {}, self._pick, letters=3)
        self.bars.picked.connect(self._pick)
        self.setLayout(
            column(row(self.form, self.feature, grow=self.feature), self.bars, self.steps, spacing=2)
        )

    def _pick(self, feature: int | None) -> None:
        self.steps.feature = feature
        if self._frame:
            self.show_frame(self._frame)

    def is_slow(self, frame: Frame) -> bool:
        return has_many_rows(frame) or (self.steps.feature is None and importance_is_slow(frame))

    def prepare(self, frame: Frame) -> None:
        importances(frame)

    def show_frame(self, frame: Frame) -> None:
        if self._frame and self._frame.dataset.features != frame.dataset.features:
            self.steps.feature = None
        self._frame = frame
        picked = self.steps.feature
        self.feature.offer({f: feature.name for f, feature in enumerate(frame.dataset.features)})
        self.feature.select(plane_of(frame).x.index if picked is None else picked)
        self.form.select(picked is not None)
        self.bars.setVisible(picked is None)
        self.steps.setVisible(picked is not None)
        (self.bars if picked is None else self.steps).show_frame(frame)

    def let_go(self, blank: Frame) -> None:
        self.show_frame(blank)
        self.bars.let_go(blank)
        self.steps.let_go(blank)


FEATURES = PanelType(
    name="features",
    title="Features",
    tooltip="Importance and step functions",
    build=FeaturePanel,
    needs=AXIS_CUTS,
    exports=(
        PictureExport("importance", ImportanceBars, ImportanceBars.title, SINGLE_FEATURES),
        PictureExport("steps", StepChart, StepChart.title, AXIS_CUTS),
    ),
    group=Group.VOTE,
)
