"""A dialog that reads on a worker while the user looks, and hands over a dataset."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from boostviz.datasets.dataset import Dataset
from boostviz.task import Task
from boostviz.ui.dialogs.messages import dialog_buttons
from boostviz.ui.widgets import column, label, row
from boostviz.ui.worker import Tell, Worker

_MOST_CLASS_COUNTS = 12


class ReadingDialog(QDialog):
    def __init__(self, parent: QWidget, worker: Worker, title: str) -> None:
        """The worker is the window's, since a job may outlive the dialog by a moment."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.worker, self._accept_when_ready = worker, False
        self.dataset: Dataset | None = None
        self.summary, self.notes, self.problem = (
            label(wrap=True),
            label(kind="muted", wrap=True),
            label(kind="alarm", wrap=True),
        )
        self.progress, self.buttons = QProgressBar(), dialog_buttons(self, "Open")
        self.progress.setAccessibleName("Progress")
        self.progress.setTextVisible(False)
        self.progress.setFixedSize(160, 8)
        self.ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.footer = column(
            self.summary, self.notes, self.problem, row(self.progress, None, self.buttons), spacing=4
        )
        worker.changed.connect(self._show_progress)

    def run(self, job: Callable[[Task, Tell], Any], done: Tell, partial: Tell | None = None) -> None:
        self._report(None, "")
        self.summary.setText("Reading…")
        self.worker.start("Reading", job, done, self.fail, partial)

    def fail(self, message: str) -> None:
        self._accept_when_ready = False
        self._report(None, message)

    def succeed(self, dataset: Dataset) -> None:
        self._report(dataset, "")
        if self._accept_when_ready:
            self.accept()

    def _report(self, dataset: Dataset | None, problem: str) -> None:
        self.dataset, summary = dataset, ""
        if dataset:
            counts = dataset.class_counts()
            classes = ", ".join(
                f"{name} ({count:,})" for name, count in list(counts.items())[:_MOST_CLASS_COUNTS]
            )
            tested = f", {len(dataset.test):,} to test" if dataset.test else ""
            summary = (
                f"{len(dataset.train):,} to train{tested}. {len(counts)} classes: "
                f"{classes}{' …' * (len(counts) > _MOST_CLASS_COUNTS)}"
            )
        self.summary.setText(summary)
        self.notes.setText(" ".join(dataset.notes)[:700] if dataset else "")
        self.problem.setText(problem)
        for text in (self.summary, self.notes, self.problem):
            text.setVisible(bool(text.text()) or (text is self.summary and not problem))
        self.ok.setEnabled(not problem)

    def _show_progress(self) -> None:
        share = self.worker.progress
        self.progress.setVisible(self.worker.busy)
        self.progress.setRange(0, 0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))

    def accept(self) -> None:
        """Enter may come before the reading is through."""
        self._accept_when_ready = self.dataset is None and self.worker.busy
        if self.dataset is not None:
            super().accept()

    def done(self, result: int) -> None:
        self.worker.abandon()
        super().done(result)
