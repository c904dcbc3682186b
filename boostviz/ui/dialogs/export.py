"""Choose what to export, in which format and size, with a preview."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QMessageBox, QProgressBar, QWidget

from boostviz import limits
from boostviz.datasets.tables.roles import listing
from boostviz.document.assignment import USUAL_TITLE, Assignment, has_variants
from boostviz.document.atomic import refuse_overwriting
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.validation import with_cheap_folds
from boostviz.task import Task
from boostviz.ui.dialogs.messages import Answer, Role, ask, choose_target, dialog_buttons
from boostviz.ui.dialogs.so_far import SoFarBox
from boostviz.ui.export import kinds
from boostviz.ui.export.pictures import Picture, Size, as_image
from boostviz.ui.widgets import Combo, Spin, button, column, form, holder, label, row
from boostviz.ui.worker import Tell, Worker

_ABOUT_VARIANTS = (
    "A variant is an exercise of the same size with other points. With two or more, each gets a worksheet, "
    "a key, and a .boostviz document without the answers, in which a student can check their work."
)
_PROGRESS_STEPS = 1000


def _completed(what: str, request: kinds.Request, task: Task) -> kinds.Request:
    if what != "errors":
        return request
    return replace(request, frame=with_cheap_folds(request.frame, task.quiet()))


def _preview_of(picture: Picture) -> QImage:
    width, height = picture.pixels
    shrink = min(960 / width, 640 / height)
    image = as_image(picture, (max(round(width * shrink), 1), max(round(height * shrink), 1)))
    image.setDevicePixelRatio(2)
    return image


class ExportDialog(QDialog):
    """It exports the frames that it was opened with, whatever the window has come to show since."""

    def __init__(self, parent: QWidget, frames: list[Frame], what: str | None, inputs: list[Path]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._inputs = inputs
        self._previewer = Worker(self)
        self._exporter = Worker(self)
        self._exporter.changed.connect(self._show_progress)
        frame = self._frame = frames[0]
        self._kinds = (kinds.comparison_kinds(frames) if len(frames) > 1 else {}) | kinds.export_kinds()
        offered = {
            name: kind.title for name, kind in self._kinds.items() if kind.needs.met_by(frame) or name == what
        }
        self.what = Combo("What", offered, lambda _: self._refresh(), letters=28)
        self.what.select(what if what in offered else next(iter(offered)))
        self.format = Combo("Format", {}, lambda _: None)
        self._size: Size | None = None  # Until the user types one, the boxes follow the natural size.
        self.width_box = Spin("Width", (50, 8000), lambda _: self._resize(), 100, " px")
        self.height_box = Spin("Height", (50, 8000), lambda _: self._resize(), 100, " px")
        for box in (self.width_box, self.height_box):
            box.setEnabled(False)  # until the first preview gives them a size
        self.rounds = QLineEdit(", ".join(map(str, kinds.telling_rounds(frame))))
        self.rounds.setAccessibleName("Rounds")
        self.rounds.textEdited.connect(lambda _: self._refresh())
        self.title = QLineEdit(placeholderText=USUAL_TITLE, maxLength=limits.TITLE_LETTERS)
        self.title.setAccessibleName("Title")
        self.variants = Spin("Variants", (1, limits.VARIANTS), lambda _: None)
        self._about_variants = label(_ABOUT_VARIANTS, "muted", wrap=True)
        self.so_far = SoFarBox(frame)
        self._form = form(
            self.what, self.format, self.width_box, self.height_box, self.rounds, self.title, self.variants
        )
        self.preview = label(kind="muted")
        self.problem = label(kind="alarm", wrap=True)
        self.preview.setFixedSize(480, 320)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Exporting")
        self.progress.hide()
        self._choices = holder(column(self._form, self._about_variants, self.so_far))
        self.copy = button("Copy to clipboard", self._copy)
        buttons = dialog_buttons(self, "Save…")
        self.save = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.setLayout(
            column(
                self._choices,
                self.preview,
                self.problem,
                self.progress,
                row(self.copy, None, buttons),
                margin=12,
            )
        )
        self._refresh()

    def _request(self) -> kinds.Request:
        texts = self.rounds.text().replace(",", " ").split() if self.what.value == "sheet" else []
        if not all(text.isdecimal() for text in texts):
            raise InputError("List the rounds as whole numbers, such as 1, 2, 3, 10.")
        assignment = Assignment(self.title.text(), int(self.variants.value()))
        return kinds.Request(
            self._frame, self._size, [int(text) for text in texts], assignment, self.so_far.isChecked()
        )

    def _resize(self) -> None:
        self._size = int(self.width_box.value()), int(self.height_box.value())
        self._refresh()

    def _start_preview(self, draw: Callable[[kinds.Request], Picture]) -> None:
        what = self.what.value
        asked = self._request()

        def work(task: Task, _tell: Tell) -> tuple[Frame, Size, QImage]:
            request = _completed(what, asked, task)
            picture = draw(request)
            return request.frame, picture.pixels, _preview_of(picture)

        self._previewer.start("", work, lambda drawn: self._show(*drawn), self._refuse)

    def _show(self, frame: Frame, size: Size, image: QImage) -> None:
        self._frame = frame  # with its folds, which need not be found again
        if self._size is None:
            for box, pixels in zip((self.width_box, self.height_box), size, strict=True):
                box.select(pixels)
                box.setEnabled(True)
        self.preview.setPixmap(QPixmap.fromImage(image))

    def _refuse(self, problem: str) -> None:
        self.preview.setText(self._kinds[self.what.value].about)
        self._set_problem(problem)

    def _set_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        for control in (self.save, self.copy):
            control.setEnabled(not problem)

    def _refresh(self) -> None:
        kind = self._kinds[self.what.value]
        self.format.offer({suffix: kinds.FORMATS[suffix] for suffix in kind.suffixes})
        for field in (self.width_box, self.height_box):
            self._form.setRowVisible(field, kind.preview is not None)
        self._form.setRowVisible(self.rounds, self.what.value == "sheet")
        is_worksheet = self.what.value == "worksheet"
        self._form.setRowVisible(self.title, is_worksheet)
        offers_variants = is_worksheet and has_variants(self._frame.document)
        self._form.setRowVisible(self.variants, offers_variants)
        self._about_variants.setVisible(offers_variants)
        self.so_far.setVisible(self.what.value == "model" and self.so_far.applies)
        self.copy.setVisible(".png" in kind.suffixes)
        self._previewer.abandon()
        self._set_problem("")
        if not kind.needs.met_by(self._frame):
            self._refuse("This does not suit the data or settings on show.")
        elif kind.preview:
            if self.preview.pixmap().isNull():  # An old picture stays until the new one is there.
                self.preview.setText("Drawing…")
            try:
                self._start_preview(kind.preview)
            except InputError as error:
                self._refuse(str(error))
        else:
            self.preview.setText(kind.about)

    def _export(self, make: Callable[[kinds.Request, Task], object], then: Tell) -> None:
        what = self.what.value
        asked = self._request()

        def done(result: object) -> None:
            self.done(QDialog.DialogCode.Accepted)
            then(result)

        def failed(problem: str) -> None:
            self._set_exporting(False)
            self._refresh()
            self.problem.setText(problem or "Cancelled. Nothing was written.")

        self._previewer.abandon()
        self.problem.clear()
        self._set_exporting(True)
        self._exporter.start(
            "Exporting", lambda task, _: make(_completed(what, asked, task), task), done, failed
        )

    def _set_exporting(self, exporting: bool) -> None:
        self.progress.setVisible(exporting)
        for control in (self._choices, self.save, self.copy):
            control.setEnabled(not exporting)

    def _show_progress(self) -> None:
        """With no maximum, the bar only shows that work goes on."""
        share = self._exporter.progress
        self.progress.setMaximum(0 if share is None else _PROGRESS_STEPS)
        self.progress.setValue(round(_PROGRESS_STEPS * (share or 0)))

    def _copy(self) -> None:
        if draw := self._kinds[self.what.value].preview:
            self._export(lambda request, _: as_image(draw(request)), QGuiApplication.clipboard().setImage)

    def reject(self) -> None:
        """Cancel ends an export that is under way, and otherwise the dialog."""
        if self._exporter.busy:
            self._exporter.cancel()
        else:
            super().reject()

    def done(self, result: int) -> None:
        self._previewer.abandon()
        super().done(result)

    def accept(self) -> None:
        stem = Path(self._frame.dataset.name).stem.replace(" ", "-").lower()
        choose_target(self, "Export", f"{stem}-{self.what.value}{self.format.value}", self._confirm)

    def _paths(self, path: Path) -> list[Path]:
        return self._kinds[self.what.value].paths(self._request(), path)

    def _confirm(self, path: Path) -> None:
        """The file chooser has asked only about the name that was typed."""
        taken = [each.name for each in self._paths(path) if each != path and each.exists()]
        if taken:
            answers: list[Answer] = [
                ("Cancel", Role.RejectRole, None),
                ("Replace", Role.DestructiveRole, lambda: self.write(path)),
            ]
            ask(self, f"This would also replace {listing(taken)}.", answers)
        else:
            self.write(path)

    def _tell_written(self, paths: list[Path]) -> None:
        """A single file has the name that the user has just given it."""
        if len(paths) > 1:
            names = listing([each.name for each in paths], most=6)
            text = f"Wrote {len(paths)} files to {paths[0].parent}:\n\n{names}."
            ask(self.parentWidget(), text, [("OK", Role.RejectRole, None)], icon=QMessageBox.Icon.Information)

    def write(self, path: Path) -> None:
        what = self.what.value
        kind = self._kinds[what]
        paths = self._paths(path)
        inputs = self._inputs

        def save(request: kinds.Request, task: Task) -> None:
            for each in paths:
                refuse_overwriting(each, *inputs)
            kinds.write(what, kind, request, path, task)

        self._export(save, lambda _: self._tell_written(paths))
