"""What is being boosted, and how: two buttons that open the data's and the method's controls."""

import re

from PySide6.QtWidgets import QWidget

from boostviz.document.document import Document
from boostviz.explain.wording import data_summary, settings_summary
from boostviz.ui.dialogs.messages import without_option_hints
from boostviz.ui.openers import FormOpener
from boostviz.ui.widgets import Remark, row


class _Summary(Remark):
    def fitting_text(self) -> str:
        """Facts that do not fit are left out whole, and so is the credit after them."""
        facts = self.text().partition(". ")[0]
        shorter = [facts[: gap.start()] for gap in re.finditer("[,;] ", facts)]
        width = self.fontMetrics().horizontalAdvance
        return next(
            (text for text in (self.text(), facts, *shorter[::-1]) if width(text) <= self.width()), ""
        )


class Heading(QWidget):
    def __init__(self, data_controls: QWidget, method_controls: QWidget) -> None:
        super().__init__()
        self.data = FormOpener("Data", data_controls, "Choose other data, or open your own")
        self.method = FormOpener("Method", method_controls, "The algorithm, its learners and its rounds")
        self.summary = _Summary()
        self.setLayout(row(self.data, self.method, self.summary, grow=self.summary))

    def show_document(self, document: Document, preset: str | None = None) -> None:
        dataset = document.dataset
        self.data.set_caption(f"Data: {dataset.name}, edited" if document.edited else f"Data: {dataset.name}")
        self.method.set_caption(preset or settings_summary(document.settings, len(dataset.classes)))
        self.summary.say(data_summary(document), without_option_hints(" ".join(dataset.notes)))
