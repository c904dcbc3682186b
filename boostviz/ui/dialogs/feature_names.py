"""Whether points have one feature or two, and what these are called."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from boostviz.datasets.dataset import Dataset
from boostviz.ui.widgets import Combo, label, row


class FeatureNames(QWidget):
    def __init__(self, change: Callable[[list[str]], None]) -> None:
        super().__init__()
        self._change = change
        self._names: list[str] = []
        self._spare_name = ""  # for a second feature
        self.count = Combo("Features", {1: "One feature", 2: "Two features"}, self._set_count, letters=11)
        self._fields = [QLineEdit(), QLineEdit()]
        for field, name in zip(self._fields, ("First feature", "Second feature"), strict=True):
            field.setAccessibleName(name)
            field.editingFinished.connect(self._rename)
        self.setLayout(row(self.count, label("called"), *self._fields))

    def show_dataset(self, dataset: Dataset) -> None:
        self._names = [feature.name for feature in dataset.features]
        taken = (self._names[0].casefold(), dataset.label.casefold())
        self._spare_name = next(name for name in ("y", "x2", "z") if name not in taken)
        self.setVisible(len(self._names) <= len(self._fields))
        self.count.select(len(self._names))
        self._fields[1].setVisible(len(self._names) > 1)
        for field, name in zip(self._fields, self._names, strict=False):
            field.setText(name)

    def _set_count(self, count: int) -> None:
        if count != len(self._names):
            self._change([*self._names, self._spare_name][:count])

    def _rename(self) -> None:
        names = [field.text() for field in self._fields[: len(self._names)]]
        if self.isVisible() and names != self._names:
            self._change(names)
