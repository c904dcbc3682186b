"""A dialog that reads on a worker while the user looks, and hands over what it has read."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from boostviz.datasets.dataset import Dataset
from boostviz.explain.predictions import labels_text
from boostviz.task import Task
from boostviz.ui.dialogs.messages import dialog_buttons, without_option_hints
from boostviz.ui.widgets import column, label, row
from boostviz.ui.worker import Tell, Worker

_MOST_CLASS_COUNTS = 12


class ReadingDialog(QDialog):
    def __init__(self, parent: QWidget, worker: Worker, title: str) -> None:
        """The worker is the window's, since a job may outlive the dialog by a moment."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.worker = worker
        self._ready = False
        self._accept_when_ready = False
        self.dataset: Dataset | None = None
        self._closed = False
        self.summary = label(wrap=True)
        self.notes = label(kind="muted", wrap=True)
        self.problem = label(kind="alarm", wrap=True)
        self.progress = QProgressBar()
        self.buttons = dialog_buttons(self, "Open")
        self.progress.setAccessibleName("Progress")
        self.progress.setTextVisible(False)
        self.progress.setFixedSize(160, 8)
        self.ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.footer = column(
            self.summary, self.notes, self.problem, row(self.progress, None, self.buttons), spacing=4
        )
        worker.changed.connect(self._show_progress)
        # The controls and the dialog refer to each other, and would keep a whole file in memory.
        # Freeing it takes a moment too, so that waits until the window has shown the data.
        self.destroyed.connect(lambda: QTimer.singleShot(200, vars(self).clear))

    def run(self, job: Callable[[Task, Tell], Any], done: Tell, partial: Tell | None = None) -> None:
        if self._closed:  # Closing takes the focus from a field, which counts as the end of an edit.
            return
        self.dataset = None
        self._ready = False
        self._report("Reading…", [], "")
        self.worker.start("Reading", job, done, self.fail, partial)

    def fail(self, message: str) -> None:
        self.dataset = None
        self._ready = False
        self._accept_when_ready = False
        self._report("", [], message)

    def succeed(self, dataset: Dataset) -> None:
        self.dataset = dataset
        tested = f", {len(dataset.test):,} to test" if dataset.test else ""
        heading = "Labels" if dataset.has_numbers else f"{len(dataset.classes)} classes"
        labels = labels_text(dataset, _MOST_CLASS_COUNTS)
        self.finish(f"{len(dataset.train):,} to train{tested}. {heading}: {labels}", dataset.notes)

    def finish(self, summary: str, notes: Sequence[str]) -> None:
        self._ready = True
        self._report(summary, notes, "")
        if self._accept_when_ready:
            self.accept()

    def _report(self, summary: str, notes: Sequence[str], problem: str) -> None:
        self.summary.setText(summary)
        self.notes.setText(without_option_hints(" ".join(notes))[:700])
        self.problem.setText(without_option_hints(problem))
        for text in (self.summary, self.notes, self.problem):
            text.setVisible(bool(text.text()))
        self.ok.setEnabled(not problem)

    def _show_progress(self) -> None:
        share = self.worker.progress
        self.progress.setVisible(self.worker.busy)
        self.progress.setRange(0, 0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))

    def accept(self) -> None:
        """Enter may come before the reading is through."""
        self._accept_when_ready = not self._ready and self.worker.busy
        if self._ready:
            super().accept()

    def done(self, result: int) -> None:
        self._closed = True
        self.worker.abandon()
        super().done(result)
