"""The weights as a table: this round's, the same before normalising, or all rounds'. Residuals likewise."""

from PySide6.QtWidgets import QWidget

from boostviz.document.view import WeightsForm
from boostviz.explain.frame import Frame
from boostviz.explain.residual_sheets import all_residuals_sheet, residuals_sheet
from boostviz.explain.sheets import Sheet, weights_sheet
from boostviz.explain.weight_sheets import (
    MOST_WEIGHTS,
    all_weights_sheet,
    fits_one_table,
    normalising_note,
    rounds_on_screen,
    stretch_note,
    unnormalised_sheet,
)
from boostviz.ui.intents import Intents
from boostviz.ui.panel import POINTS, RESIDUALS, Group, Need, Panel, PanelType, TableExport, has_many_rows
from boostviz.ui.panels.tables import NO_POINTS
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import Choice, column, label, row, tool

_FORMS = {
    WeightsForm.ROUND: ("Round", "Before and after this round"),
    WeightsForm.UNNORMALISED: (
        "Unnormalised",
        "This round's new weights before they are divided by their sum",
    ),
    WeightsForm.ALL: ("All rounds", "After every round, side by side"),
}
_QUICK_ROWS = 5000  # for all rounds


def _form_of(frame: Frame) -> WeightsForm:
    if frame.view.weights_form is WeightsForm.UNNORMALISED and not frame.method.has_z:
        return WeightsForm.ROUND
    return frame.view.weights_form


class WeightsPanel(QWidget, Panel):
    title = "Weights"

    def __init__(self, intents: Intents) -> None:
        super().__init__()
        buttons = {form: tool(title, tip=tip) for form, (title, tip) in _FORMS.items()}
        self.form = Choice(buttons, lambda form: intents.see(weights_form=form))
        self.table = SheetView(self.title, hint=NO_POINTS)
        self.table.picked.connect(lambda row: intents.see(selected=row))
        self.note = label(kind="muted", wrap=True)
        self._all: tuple[object, Sheet] = None, Sheet(0, [])
        self.setLayout(column(row(self.form, None), self.table, self.note, grow=self.table, spacing=2))

    def of_round(self, frame: Frame) -> Sheet:
        return weights_sheet(frame)

    def of_rounds(self, frame: Frame, rounds: range) -> Sheet:
        return all_weights_sheet(frame, rounds)

    def is_slow(self, frame: Frame) -> bool:
        if _form_of(frame) is WeightsForm.ALL:
            return len(frame.dataset.train) > _QUICK_ROWS
        return has_many_rows(frame)

    def prepare(self, frame: Frame) -> None:
        if _form_of(frame) is WeightsForm.ALL:
            _ = [field.values for field in self._all_rounds(frame).fields[1:]]
        else:
            _ = frame.weights_before

    def _all_rounds(self, frame: Frame) -> Sheet:
        """Stepping within the rounds on screen works nothing out again."""
        rounds = rounds_on_screen(frame)
        known, sheet = self._all
        if known != (source := (frame.document, frame.run, frame.booster, rounds)):
            sheet = self.of_rounds(frame, rounds)
            self._all = source, sheet
        return sheet

    def show_frame(self, frame: Frame) -> None:
        form = _form_of(frame)
        self.form.select(form)
        self.form.buttons[WeightsForm.UNNORMALISED].setVisible(frame.method.has_z)
        self.table.scrolls_sideways = form is WeightsForm.ALL
        if form is WeightsForm.ALL:
            self._show(self._all_rounds(frame), stretch_note(frame, rounds_on_screen(frame)))
        elif form is WeightsForm.UNNORMALISED:
            self._show(unnormalised_sheet(frame), normalising_note(frame))
        else:
            self._show(self.of_round(frame), "")
        self.table.mark(frame.selected)

    def _show(self, sheet: Sheet, note: str) -> None:
        self.table.set_sheet(sheet)
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def let_go(self, blank: Frame) -> None:
        self._all = None, Sheet(0, [])
        self.show_frame(blank)


class ResidualsPanel(WeightsPanel):
    title = "Residuals"

    def of_round(self, frame: Frame) -> Sheet:
        return residuals_sheet(frame)

    def of_rounds(self, frame: Frame, rounds: range) -> Sheet:
        return all_residuals_sheet(frame, rounds)


_WEIGHTED = Need(lambda frame: not frame.has_residuals, "This method fits residuals, and has no weights.")
WEIGHTS = PanelType(
    name="weights",
    title="Weights",
    tooltip="Each row's weight, vote and score",
    build=WeightsPanel,
    needs=Need(lambda frame: POINTS.met_by(frame) and _WEIGHTED.met_by(frame), POINTS.reason),
    exports=(
        TableExport(
            "weights",
            weights_sheet,
            "Table of this round's weights",
            "Each row's weights, vote and score.",
            _WEIGHTED,
        ),
        TableExport(
            "unnormalised",
            unnormalised_sheet,
            "Table of this round's weights before normalising",
            "Each row's weight before the round, scaled, and then divided by Z.",
            Need(
                lambda frame: POINTS.met_by(frame) and frame.method.has_z,
                "It needs a table, and a method that divides the weights by Z.",
            ),
        ),
        TableExport(
            "all-weights",
            all_weights_sheet,
            "Table of all rounds' weights",
            "Each row's weight at the start and after every round.",
            Need(
                lambda frame: POINTS.met_by(frame) and _WEIGHTED.met_by(frame) and fits_one_table(frame),
                f"It needs a method with weights, and at most {MOST_WEIGHTS:,} of them (rows × rounds).",
            ),
        ),
    ),
    group=Group.ROUND,
)
RESIDUAL_TABLE = PanelType(
    name="weights",
    title=ResidualsPanel.title,
    tooltip="Each row's score, residual and leaf",
    build=ResidualsPanel,
    needs=RESIDUALS,
    exports=(
        TableExport(
            "residuals",
            residuals_sheet,
            "Table of this round's residuals",
            "Each row's label, score before, residual, leaf and score after.",
            RESIDUALS,
        ),
        TableExport(
            "all-residuals",
            all_residuals_sheet,
            "Table of all rounds' residuals",
            "Each row's residual at the start and after every round.",
            Need(
                lambda frame: RESIDUALS.met_by(frame) and fits_one_table(frame),
                f"{RESIDUALS.reason} It holds at most {MOST_WEIGHTS:,} residuals (rows × rounds).",
            ),
        ),
    ),
    group=Group.ROUND,
)
