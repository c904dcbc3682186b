"""Label the rows of another file with the model on show."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from boostviz.datasets.tables.layout import Layout
from boostviz.datasets.tables.source import Source, open_new_rows
from boostviz.document.atomic import refuse_overwriting, replacing
from boostviz.document.predictions import NewRows, read_new_rows, table_rows, write_predictions
from boostviz.engine.model import Model
from boostviz.explain.frame import Frame
from boostviz.explain.predictions import plan_text, prediction_notes, threshold_notes
from boostviz.explain.wording import count_of
from boostviz.task import Task
from boostviz.ui.dialogs.labelled_pictures import LabelledPicturesDialog
from boostviz.ui.dialogs.messages import Answer, Role, ask, choose_file, choose_target, present, show_problem
from boostviz.ui.dialogs.pictures_to_label import PicturesDialog
from boostviz.ui.dialogs.reading import ReadingDialog
from boostviz.ui.dialogs.so_far import SoFarBox, is_midway, is_tuned, so_far_text
from boostviz.ui.dialogs.text_options import TextOptions
from boostviz.ui.widgets import column, label, row
from boostviz.ui.worker import Tell, Worker


class NewRowsDialog(ReadingDialog):
    """Shows what was found in the file, and lets the user say how it is written."""

    def __init__(self, parent: QWidget, worker: Worker, frame: Frame, path: Path, source: Source) -> None:
        super().__init__(parent, worker, f"Label {path.name}")
        self._frame = frame
        self._path = path
        self._source = source
        self.rows: NewRows | None = None
        self._options = TextOptions(source, self._read, self._read)
        self._options.show_missing(frame.document.dataset.missing_words)
        self.ok.setText("Write…")
        options = row(self._options.writing, self._options.rows, spacing=22)
        self.so_far = SoFarBox(frame)
        self.so_far.setChecked(is_tuned(frame))
        self.so_far.toggled.connect(self._show_plan)
        self.plan = label(wrap=True)
        self._show_plan()
        self.setLayout(column(options, self.so_far, self.plan, None, self.footer, margin=12, spacing=8))
        self.so_far.setVisible(self.so_far.applies)
        self.resize(620, 280)
        self.ok.setFocus()
        self._read()

    @property
    def rounds(self) -> int:
        return self._frame.voted if self.so_far.isChecked() else self._frame.model.rounds

    def _show_plan(self) -> None:
        self.plan.setText(plan_text(self._frame.document, self.rounds, self._frame.model.rounds))

    def _read(self) -> None:
        """The layout comes first, so that its guesses are on show even if the rows are refused."""
        find = self._options.layout_finder(self._source, self._path)
        self.run(lambda *_: find(), self._take_layout)

    def _take_layout(self, result: tuple[Source, Layout]) -> None:
        source, layout = result
        document = self._frame.document
        reading = self._options.reading
        self._options.show_layout(layout)
        self.run(lambda task, _: table_rows(document, source, layout, reading, task), self._take)

    def _take(self, rows: NewRows) -> None:
        self.rows = rows
        self.finish(f"{count_of(rows.count, 'row')} to label.", rows.notes)


def apply_model(window: QWidget, reader: Worker, writer: Worker, frame: Frame, inputs: list[Path]) -> None:
    document = frame.document
    failed = partial(show_problem, window)

    def report(text: str) -> None:
        ask(window, text, [("OK", Role.RejectRole, None)], icon=QMessageBox.Icon.Information)

    def write(model: Model, rows: NewRows, target: Path) -> None:
        def job(task: Task, _tell: Tell) -> str:
            refuse_overwriting(target, *inputs, *rows.files)
            with replacing(target) as file:
                tally = write_predictions(file, document, model, rows, task)
            used = count_of(model.rounds, "round")
            return " ".join(
                [
                    f"Wrote {count_of(rows.count, 'row')} to “{target.name}”, using {used}.",
                    *rows.notes,
                    *prediction_notes(document.dataset, *tally),
                ]
            )

        writer.wait()
        writer.start("Predicting", job, report, failed)

    def choose_output(path: Path, rows: NewRows, rounds: int) -> None:
        model = frame.model.window(0, rounds)
        choose_target(
            window, "Write the predictions", f"{path.stem}-predicted.csv", partial(write, model, rows)
        )

    def review(path: Path, source: Source) -> None:
        dialog = NewRowsDialog(window, reader, frame, path, source)

        def go_on() -> None:
            assert dialog.rows
            choose_output(path, dialog.rows, dialog.rounds)

        dialog.accepted.connect(go_on)
        present(dialog)

    def show_labels(path: Path, rows: NewRows, rounds: int) -> None:
        dialog = LabelledPicturesDialog(window, reader, frame, rows, rounds)
        dialog.accepted.connect(partial(choose_output, path, rows, rounds))
        present(dialog)

    def choose_round(path: Path, rows: NewRows) -> None:
        go_on = partial(show_labels, path, rows)
        last = frame.model.rounds
        if not is_midway(frame):
            go_on(last)
            return
        answers: list[Answer] = [
            (f"Use all {last:,} rounds", Role.AcceptRole, partial(go_on, last)),
            (so_far_text(frame), Role.AcceptRole, partial(go_on, frame.voted)),
            ("Cancel", Role.RejectRole, None),
        ]
        question = f"Which rounds should label the {count_of(rows.count, 'image')}?"
        ask(window, " ".join([question, *threshold_notes(document.dataset, document.threshold)]), answers)

    def read_images(path: Path) -> None:
        reader.start(
            "Reading",
            lambda task, _: read_new_rows(document, path, task),
            partial(choose_round, path),
            failed,
        )

    def read_table(path: Path) -> None:
        reader.start("Reading", lambda task, _: open_new_rows(path, task=task), partial(review, path), failed)

    if document.dataset.image_shape:
        present(PicturesDialog(window, read_images))
    else:
        choose_file(window, "Choose the rows to label", read_table)
