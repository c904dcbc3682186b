"""With resampling: the cumulative weights, the drawn table, and a line for the user's own draws."""

from PySide6.QtWidgets import QLineEdit, QWidget

from boostviz.errors import InputError
from boostviz.explain.draw_sheets import cumulative_sheet, draw_summary, drawn_sheet
from boostviz.explain.draw_typing import draws_text, parse_draws
from boostviz.explain.draws import can_type, draw_of, resamples, try_draws, typed_draws
from boostviz.explain.frame import Frame
from boostviz.ui.intents import Intents
from boostviz.ui.panel import POINTS, Group, Need, Panel, PanelType, TableExport
from boostviz.ui.sheet_view import SheetView
from boostviz.ui.widgets import Choice, column, label, name_control, row

_QUICK_VALUES = 50_000


class DrawsPanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._intents = intents
        self._frame: Frame | None = None
        self._shows_drawn = False
        self._entered_for: object = None
        self.form = Choice({False: "Cumulative", True: "Drawn table"}, self._set_form)
        self.table = SheetView("Table of draws", hint="Step to a round to see its draws")
        self.table.picked.connect(self._select)
        self.entry = QLineEdit()
        name_control(
            self.entry,
            "Your draws",
            "Type or paste this round's draws and press Enter: rows by name or number, or random numbers "
            "from 0 to 1. Empty the line to draw at random again.",
        )
        self.entry.setPlaceholderText("Your draws: rows, or numbers 0 to 1")
        self.entry.textEdited.connect(lambda: intents.pause())
        self.entry.returnPressed.connect(self._enter)
        self.summary = label(kind="muted", wrap=True)
        self.problem = label(kind="alarm", wrap=True)
        parts = row(self.form, None), self.table, self.summary, self.problem, self.entry
        self.setLayout(column(*parts, grow=self.table, spacing=2))

    def _set_form(self, shows_drawn: bool) -> None:
        self._shows_drawn = shows_drawn
        if self._frame:
            self.show_frame(self._frame)

    def _select(self, position: int) -> None:
        if self._frame and (draw := draw_of(self._frame)):
            self._intents.see(selected=int(draw.rows[position]) if self._shows_drawn else position)

    def _enter(self) -> None:
        assert self._frame
        try:
            typed = parse_draws(self.entry.text(), self._frame.dataset)
            if typed:
                try_draws(self._frame, typed)
        except InputError as error:
            self._show_problem(str(error))
        else:
            self._show_problem("")
            self.window().setFocus()  # Undo and the arrow keys are the run's again.
            self._show_entry(self._frame)  # in case the change is declined
            self._intents.set_draws(typed)

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))
        self.summary.setVisible(not text)

    def _show_entry(self, frame: Frame) -> None:
        typed = typed_draws(frame)
        self.entry.setText(draws_text(typed, frame.dataset) if typed else "")

    def is_slow(self, frame: Frame) -> bool:
        return frame.dataset.train.columns.size > _QUICK_VALUES

    def prepare(self, frame: Frame) -> None:
        _ = draw_of(frame), frame.weights_before

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        draw = draw_of(frame)
        self.form.select(self._shows_drawn)
        self.table.set_sheet(drawn_sheet(frame) if self._shows_drawn else cumulative_sheet(frame))
        if not self._shows_drawn:
            self.table.mark(frame.selected)
        self.summary.setText(draw_summary(frame, draw) if draw else "")
        self.entry.setVisible(can_type(frame))
        # Looking around leaves a half-typed line alone.
        if self._entered_for != (place := (frame.document, frame.round, frame.booster)):
            self._entered_for = place
            self._show_entry(frame)
            self._show_problem("")


RESAMPLING = Need(lambda frame: POINTS.met_by(frame) and resamples(frame), "It needs a table and resampling.")
DRAWS = PanelType(
    name="draws",
    title="Draws",
    tooltip="The rows that were drawn by weight, and your own draws",
    build=DrawsPanel,
    needs=RESAMPLING,
    exports=(
        TableExport(
            "cumulative",
            cumulative_sheet,
            "Table of this round's cumulative weights",
            "Each row's weight, their running sum, and how often it was drawn.",
            RESAMPLING,
        ),
        TableExport(
            "draws", drawn_sheet, "Table of this round's draws", "The rows in the order drawn.", RESAMPLING
        ),
    ),
    group=Group.ROUND,
)
