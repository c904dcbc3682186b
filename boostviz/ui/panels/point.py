"""One place or point: its contributions, each learner's vote on it, and a point's history."""

from enum import Enum, auto
from typing import ClassVar

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from boostviz.datasets.typed import parse_place
from boostviz.errors import InputError
from boostviz.explain.analysis import importance_is_slow
from boostviz.explain.contributions import breakdown, edited_features, is_placed
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, plane_of
from boostviz.explain.probe import probe_sheet
from boostviz.explain.scores import shows_scores
from boostviz.explain.sheets import Sheet, selection_text
from boostviz.ui.intents import Intents
from boostviz.ui.panel import (
    CONTRIBUTIONS,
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
from boostviz.ui.panels.why import WhyPanel
from boostviz.ui.plots.curves import HistoryChart, MarginHistoryChart
from boostviz.ui.plots.waterfall import Waterfall
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import Choice, column, holder, label, plain_tip, row


class Form(Enum):
    WHY = auto()
    HISTORY = auto()
    VOTES = auto()


def _forms_of(frame: Frame) -> list[Form]:
    """Those that have something to show, the default first. In two features, the plot itself shows why."""
    forms = []
    if frame.selected is not None and not frame.dataset.has_numbers:
        forms.append(Form.HISTORY)
    forms.append(Form.VOTES)
    if is_placed(frame) and CONTRIBUTIONS.met_by(frame):
        leads = frame.dataset.has_numbers or len(frame.dataset.features) > 2 or edited_features(frame)
        forms.insert(0 if leads else len(forms), Form.WHY)
    return forms


class PointPanel(QWidget, Panel):
    forms: ClassVar = {Form.WHY: "Why", Form.HISTORY: "History", Form.VOTES: "Votes"}
    outcome = "Vote"

    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._intents = intents
        self._wanted: Form | None = None
        self._frame: Frame | None = None
        self.place = QLineEdit()
        self.place.setAccessibleName("Coordinates to probe")
        self.place.returnPressed.connect(self._probe)
        self._place_row = holder(row(label("At", kind="muted"), self.place, spacing=3))
        self.form = Choice(self.forms, self._set_form)
        self.verdict = label(wrap=True)
        self.votes = SheetView("Votes on this place")
        self.verdict.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)  # The charts then hold still.
        self.history = PlotGroup(HistoryChart(intents), MarginHistoryChart(intents))
        self.why = WhyPanel(intents)
        self.why.refused.connect(self.verdict.setText)
        self._body = QStackedWidget()
        for page in (self.history, self.votes, self.why):
            self._body.addWidget(page)
        self.setLayout(
            column(
                row(self._place_row, None, self.form, spacing=3),
                self.verdict,
                self._body,
                grow=self._body,
                margin=2,
                spacing=3,
            )
        )

    def _form_of(self, frame: Frame) -> Form:
        forms = _forms_of(frame)
        return self._wanted if self._wanted and self._wanted in forms else forms[0]

    def is_slow(self, frame: Frame) -> bool:
        return Form.WHY in _forms_of(frame) and (has_many_rows(frame) or importance_is_slow(frame))

    def prepare(self, frame: Frame) -> None:
        breakdown(frame)  # whatever the form, so that a click on another never has to wait

    def _set_form(self, form: Form) -> None:
        self._wanted = form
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
        names = "; ".join(features[f].name for f in shown)
        self.place.setPlaceholderText(names)
        self.place.setToolTip(plain_tip(f"A place in the plot. Type {names} and press Enter."))
        self._place_row.setVisible(not shows_scores(frame))  # The scores' picture has no coordinates to type.
        if not self.place.hasFocus():
            self.place.setText("; ".join(features[f].text(through[f]) for f in shown) if placed else "")
        sheet, verdict = probe_sheet(frame, through) if placed and frame.run else (Sheet(0, []), "")
        if verdict and edited_features(frame):
            verdict = f"{selection_text(frame)} {self.outcome} if edited: {verdict}"
        elif verdict and (selection := selection_text(frame)):
            verdict = f"{selection} {self.outcome}: {verdict}"
        elif verdict and frame.dataset.has_numbers:
            verdict = f"{self.outcome}: {verdict}"
        hint = "Click a point or any place in the plot, or type coordinates."
        if shows_scores(frame):
            hint = "Click a point in the plot."
        self.verdict.setText(verdict or hint)
        form = self._form_of(frame)
        self.form.select(form)
        for each, button in self.form.buttons.items():
            button.setEnabled(each in _forms_of(frame))
        if form is Form.VOTES:
            self._body.setCurrentWidget(self.votes)
            self.votes.set_sheet(sheet)
            self.votes.mark(sheet.count - 1, follow=True)
        else:
            page = self.why if form is Form.WHY else self.history
            self._body.setCurrentWidget(page)
            page.show_frame(frame)

    def let_go(self, blank: Frame) -> None:
        self.show_frame(blank)
        self.votes.set_sheet(Sheet(0, []))
        self.why.let_go(blank)
        self.history.let_go(blank)


class NumberPointPanel(PointPanel):
    forms: ClassVar = {Form.WHY: "Why", Form.VOTES: "Rounds"}
    outcome = "Predicted"


POINT = PanelType(
    name="point",
    title="Point",
    tooltip="Follow one point, or probe any place",
    build=PointPanel,
    needs=with_classes(TABLE),
    exports=(
        PictureExport("contributions", Waterfall, Waterfall.title, CONTRIBUTIONS),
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
