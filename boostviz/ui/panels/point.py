"""One place or point: each learner's vote on it, and a point's history or its number's contributions."""

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from boostviz.datasets.typed import parse_place
from boostviz.errors import InputError
from boostviz.explain.analysis import importance_is_slow
from boostviz.explain.contributions import breakdown, is_placed
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, plane_of
from boostviz.explain.probe import probe_sheet
from boostviz.explain.sheets import Sheet, selection_text
from boostviz.ui.intents import Intents
from boostviz.ui.panel import (
    NUMBERS,
    POINTS,
    TABLE,
    Group,
    Panel,
    PanelType,
    PictureExport,
    has_many_rows,
    with_classes,
)
from boostviz.ui.panels.group import PlotGroup
from boostviz.ui.plots.curves import HistoryChart, MarginHistoryChart
from boostviz.ui.plots.predictions import ContributionBars
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import Choice, column, label, row


class PointPanel(QWidget, Panel):
    forms = "History", "Votes"  # the names of the picture and of the table
    outcome = "Vote"

    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._intents = intents
        self._votes_wanted = False
        self._frame: Frame | None = None
        self.place = QLineEdit()
        self.place.setAccessibleName("Coordinates to probe")
        self.place.returnPressed.connect(self._probe)
        self.form = Choice(dict(zip((False, True), self.forms, strict=True)), self._set_form)
        self.verdict = label(wrap=True)
        self.votes = SheetView("Votes on this place")
        self.verdict.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)  # The charts then hold still.
        self.history = PlotGroup(*self.plots(intents))
        self._body = QStackedWidget()
        for page in (self.history, self.votes):
            self._body.addWidget(page)
        self.setLayout(
            column(
                row(self.place, self.form, grow=self.place),
                self.verdict,
                self._body,
                grow=self._body,
                margin=2,
                spacing=3,
            )
        )

    def plots(self, intents: Intents) -> list[Panel]:
        return [HistoryChart(intents), MarginHistoryChart(intents)]

    def has_picture(self, frame: Frame) -> bool:
        return frame.selected is not None

    def _set_form(self, votes: bool) -> None:
        self._votes_wanted = votes
        if self._frame:
            self.show_frame(self._frame)

    def _probe(self) -> None:
        if frame := self._frame:
            try:
                place = parse_place(frame.dataset, self.place.text(), plane_of(frame).features, anchor(frame))
            except InputError as error:
                self.verdict.setText(str(error))
            else:
                self.place.clearFocus()
                self._intents.see(probe=place)

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        features = frame.dataset.features
        shown = plane_of(frame).features
        placed = is_placed(frame)
        through = anchor(frame)
        self.place.setPlaceholderText("Type " + "; ".join(features[f].name for f in shown))
        if not self.place.hasFocus():
            self.place.setText("; ".join(features[f].text(through[f]) for f in shown) if placed else "")
        sheet, verdict = probe_sheet(frame, through) if placed and frame.run else (Sheet(0, []), "")
        if verdict and (selection := selection_text(frame)):
            verdict = f"{selection} {self.outcome}: {verdict}"
        elif verdict and frame.dataset.has_numbers:
            verdict = f"{self.outcome}: {verdict}"
        self.verdict.setText(verdict or "Click a point or any place in the plot, or type coordinates.")
        votes = self._votes_wanted or not self.has_picture(frame)
        self.form.select(votes)
        self.form.setEnabled(self.has_picture(frame))
        self._body.setCurrentWidget(self.votes if votes else self.history)
        if votes:
            self.votes.set_sheet(sheet)
            self.votes.mark(sheet.count - 1, follow=True)
        else:
            self.history.show_frame(frame)

    def let_go(self, blank: Frame) -> None:
        self.show_frame(blank)
        self.votes.set_sheet(Sheet(0, []))
        self.history.let_go(blank)


class NumberPointPanel(PointPanel):
    forms = "Contributions", "Rounds"
    outcome = "Predicted"

    def plots(self, intents: Intents) -> list[Panel]:
        return [ContributionBars(intents)]

    def has_picture(self, frame: Frame) -> bool:
        return is_placed(frame)

    def is_slow(self, frame: Frame) -> bool:
        return is_placed(frame) and (has_many_rows(frame) or importance_is_slow(frame))

    def prepare(self, frame: Frame) -> None:
        breakdown(frame)


POINT = PanelType(
    name="point",
    title="Point",
    tooltip="Follow one point, or probe any place",
    build=PointPanel,
    needs=with_classes(TABLE),
    exports=(
        PictureExport("point-weight", HistoryChart, HistoryChart.title, with_classes(POINTS)),
        PictureExport("point-margin", MarginHistoryChart, MarginHistoryChart.title, with_classes(POINTS)),
    ),
    group=Group.ROUND,
)
NUMBER_POINT = PanelType(
    name="point",
    title="Point",
    tooltip="Take one point's prediction apart, or probe any place",
    build=NumberPointPanel,
    needs=NUMBERS,
    exports=(PictureExport("contributions", ContributionBars, ContributionBars.title, NUMBERS),),
    group=Group.ROUND,
)
WEIGHT = PanelType(
    name="weight",
    title="Weight",
    tooltip="The selected point's weight over the rounds",
    build=HistoryChart,
    needs=with_classes(POINTS),
    group=None,
)
