"""Label the rows of another file with the model on show."""

from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from boostviz.document.atomic import refuse_overwriting, replacing
from boostviz.explain.frame import Frame
from boostviz.explain.predictions import read_new_rows, write_predictions
from boostviz.explain.wording import count_of
from boostviz.task import Task
from boostviz.ui.dialogs.messages import Role, ask, choose_file, choose_target, show_problem
from boostviz.ui.worker import Tell, Worker


def apply_model(window: QWidget, worker: Worker, frame: Frame) -> None:
    document, model = frame.document, frame.model

    def report(text: str) -> None:
        ask(window, text, [("OK", Role.RejectRole, None)], icon=QMessageBox.Icon.Information)

    def write(source: Path, target: Path) -> None:
        def job(task: Task, _tell: Tell) -> str:
            refuse_overwriting(target, source)
            rows = read_new_rows(document, source, task)
            with replacing(target) as file:
                write_predictions(file, document, model, rows, task)
            written = count_of(rows.columns.shape[1], "row")
            return " ".join(
                [f"Wrote {written} to “{target.name}”, using {count_of(model.rounds, 'round')}.", *rows.notes]
            )

        worker.wait()
        worker.start("Predicting", job, report, lambda message: show_problem(window, message))

    def choose_output(source: Path) -> None:
        choose_target(
            window,
            "Write the predictions",
            f"{source.stem}-predicted.csv",
            lambda target: write(source, target),
        )

    choose_file(window, "Choose the rows to label", choose_output)
