"""Choose what to export, in which format and size, with a preview."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QProgressDialog, QWidget

from boostviz.document.atomic import refuse_overwriting
from boostviz.errors import Cancelled, InputError
from boostviz.explain.frame import Frame
from boostviz.task import Task
from boostviz.ui.dialogs.messages import choose_target, dialog_buttons
from boostviz.ui.export import kinds
from boostviz.ui.export.pictures import as_image
from boostviz.ui.widgets import Combo, Spin, button, column, form, label, row


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, frames: list[Frame], what: str | None, inputs: list[Path]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._inputs = inputs
        frame = self._frame = frames[0]
        self._kinds = (
            {"comparison": kinds.comparison_kind(frames)} if len(frames) > 1 else {}
        ) | kinds.export_kinds()
        offered = {
            name: kind.title for name, kind in self._kinds.items() if kind.needs.met_by(frame) or name == what
        }
        self.what = Combo("What", offered, lambda _: self._refresh(), letters=28)
        self.what.select(what if what in offered else next(iter(offered)))
        self.format = Combo("Format", {}, lambda _: None)
        self.width_box = Spin("Width", (200, 8000), lambda _: self._refresh(), 100, " px")
        self.height_box = Spin("Height", (200, 8000), lambda _: self._refresh(), 100, " px")
        self.width_box.select(1200)
        self.height_box.select(800)
        self.rounds = QLineEdit(", ".join(map(str, kinds.telling_rounds(frame))))
        self.rounds.setAccessibleName("Rounds")
        self.rounds.textEdited.connect(lambda _: self._refresh())
        self._form = form(self.what, self.format, self.width_box, self.height_box, self.rounds)
        self.preview = label(kind="muted")
        self.problem = label(kind="alarm", wrap=True)
        self.preview.setFixedSize(480, 320)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.copy = button("Copy to clipboard", self._copy)
        buttons = dialog_buttons(self, "Save…")
        self.save = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.setLayout(
            column(self._form, self.preview, self.problem, row(self.copy, None, buttons), margin=12)
        )
        self._refresh()

    def _request(self) -> kinds.Request:
        texts = self.rounds.text().replace(",", " ").split() if self.what.value == "sheet" else []
        if not all(text.isdecimal() for text in texts):
            raise InputError("List the rounds as whole numbers, such as 1, 2, 3, 10.")
        return kinds.Request(
            self._frame,
            (int(self.width_box.value()), int(self.height_box.value())),
            [int(text) for text in texts],
        )

    def _refresh(self) -> None:
        kind = self._kinds[self.what.value]
        self.format.offer({suffix: kinds.FORMATS[suffix] for suffix in kind.suffixes})
        for field in (self.width_box, self.height_box):
            self._form.setRowVisible(field, kind.preview is not None)
        self._form.setRowVisible(self.rounds, self.what.value == "sheet")
        self.copy.setVisible(".png" in kind.suffixes)
        self.preview.setText(kind.about)
        problem = "" if kind.needs.met_by(self._frame) else "This does not suit the data or settings on show."
        try:
            if kind.preview:
                request = self._request()
                shrink = min(960 / request.size[0], 640 / request.size[1])
                image = as_image(
                    kind.preview(request),
                    (max(round(request.size[0] * shrink), 1), max(round(request.size[1] * shrink), 1)),
                )
                image.setDevicePixelRatio(2)
                self.preview.setPixmap(QPixmap.fromImage(image))
        except InputError as error:
            problem = str(error)
        self.problem.setText(problem)
        for control in (self.save, self.copy):
            control.setEnabled(not problem)

    def _copy(self) -> None:
        if picture := self._kinds[self.what.value].preview:
            request = self._request()
            QGuiApplication.clipboard().setImage(as_image(picture(request), request.size))
            super().accept()

    def accept(self) -> None:
        stem = Path(self._frame.dataset.name).stem.replace(" ", "-").lower()
        choose_target(self, "Export", f"{stem}-{self.what.value}{self.format.value}", self.write)

    def write(self, path: Path) -> None:
        """Pictures are painted by widgets, so this runs on the window's thread and lets events in
        as it goes.
        """
        progress = QProgressDialog("Exporting…", "Cancel", 0, 1_000_000, self)
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setMinimumDuration(150)
        task = Task(lambda share: progress.setValue(min(int(1_000_000 * share), 999_999)))
        progress.canceled.connect(task.cancel)
        try:
            refuse_overwriting(path, *self._inputs)
            kinds.write(self.what.value, self._kinds[self.what.value], self._request(), path, task)
        except InputError as error:
            self.problem.setText(str(error))
        except Cancelled:
            self.problem.setText("Cancelled. Nothing was written.")
        else:
            super().accept()
        finally:
            progress.reset()
            progress.deleteLater()
