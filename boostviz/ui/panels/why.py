"""A row's waterfall, and a field to try another value in. The data stays as it is."""

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from boostviz.datasets.typed import parse_value
from boostviz.errors import InputError
from boostviz.explain.contributions import breakdown, edited_features
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor
from boostviz.ui.intents import Intents
from boostviz.ui.panel import Panel
from boostviz.ui.plots.waterfall import Waterfall
from boostviz.ui.widgets import Combo, column, label, name_control, row, tool


class WhyPanel(QWidget, Panel):
    refused = Signal(str)

    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self._intents = intents
        self._frame: Frame | None = None
        self._chosen: int | None = None  # until the user chooses, the first in the waterfall
        self.waterfall = Waterfall(intents)
        self.waterfall.picked.connect(self._choose)
        self.feature = Combo("Feature to edit", {}, self._choose, letters=6)
        self.value = QLineEdit()
        name_control(
            self.value, "Value to try", "Type another value and press Enter. The data does not change."
        )
        self.value.returnPressed.connect(self._try)
        self._categories = QStringListModel(self)
        completer = QCompleter(self._categories, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.value.setCompleter(completer)
        self.reset = tool("Reset", lambda: self._probe(None), tip="Back to the row's own values")
        editor = row(label("What if", kind="muted"), self.feature, self.value, self.reset, spacing=3)
        editor.setStretchFactor(self.feature, 5)
        editor.setStretchFactor(self.value, 3)
        self.setLayout(column(self.waterfall, editor, grow=self.waterfall, spacing=2))

    def _choose(self, feature: int) -> None:
        self._chosen = feature
        self.feature.select(feature)
        self._show_value()
        self.value.setFocus()
        self.value.selectAll()

    def _try(self) -> None:
        if frame := self._frame:
            values = anchor(frame)
            self._chosen = self.feature.value
            try:
                values[self._chosen] = parse_value(
                    frame.dataset, self.feature.value, self.value.text().strip()
                )
            except InputError as error:
                self.refused.emit(str(error))
            else:
                self.value.clearFocus()
                self._probe(tuple(values.tolist()))

    def _probe(self, values: tuple[float, ...] | None) -> None:
        if frame := self._frame:
            self._intents.see(selected=frame.selected, selected_test=frame.selected_test, probe=values)

    def _show_value(self) -> None:
        if frame := self._frame:
            feature = frame.dataset.features[self.feature.value]
            self._categories.setStringList(list(feature.categories or ()))
            self.value.setText(feature.text(anchor(frame)[self.feature.value]))
            self.value.setCursorPosition(0)  # Of a long category, the start says more.

    def show_frame(self, frame: Frame) -> None:
        if self._frame and self._frame.dataset.features != frame.dataset.features:
            self._chosen = None
        self._frame = frame
        self.waterfall.show_frame(frame)
        self.reset.setEnabled(bool(edited_features(frame)))
        self.feature.offer({f: feature.name for f, feature in enumerate(frame.dataset.features)})
        if not (self.value.hasFocus() and self.value.isModified()):
            found = breakdown(frame)
            first = found.parts[0].feature if found and found.parts else 0
            self.feature.select(first if self._chosen is None else self._chosen)
            self._show_value()
