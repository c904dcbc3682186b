"""Choose what to export, in which format and size, with a preview."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QMessageBox, QProgressDialog, QWidget

from boostviz import limits
from boostviz.datasets.tables.roles import listing
from boostviz.document.assignment import USUAL_TITLE, Assignment, has_variants
from boostviz.document.atomic import refuse_overwriting
from boostviz.errors import Cancelled, InputError
from boostviz.explain.frame import Frame
from boostviz.explain.validation import with_cheap_folds
from boostviz.task import Task
from boostviz.ui.dialogs.messages import Answer, Role, ask, choose_target, dialog_buttons
from boostviz.ui.dialogs.so_far import SoFarBox
from boostviz.ui.export import kinds
from boostviz.ui.export.pictures import Picture, Size, as_image
from boostviz.ui.widgets import Combo, Spin, button, column, form, label, row

_ABOUT_VARIANTS = (
    "A variant is an exercise of the same size with other points. With two or more, each gets a worksheet, "
    "a key, and a .boostviz document without the answers, in which a student can check their work."
)


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, frames: list[Frame], what: str | None, inputs: list[Path]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._inputs = inputs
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
        self.copy = button("Copy to clipboard", self._copy)
        buttons = dialog_buttons(self, "Save…")
        self.save = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.setLayout(
            column(
                self._form,
                self._about_variants,
                self.so_far,
                self.preview,
                self.problem,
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

    def _show(self, picture: Picture) -> None:
        width, height = picture.pixels
        self.width_box.select(width)
        self.height_box.select(height)
        shrink = min(960 / width, 640 / height)
        image = as_image(picture, (max(round(width * shrink), 1), max(round(height * shrink), 1)))
        image.setDevicePixelRatio(2)
        self.preview.setPixmap(QPixmap.fromImage(image))

    def _refresh(self) -> None:
        kind = self._kinds[self.what.value]
        if self.what.value == "errors":
            self._frame = with_cheap_folds(self._frame)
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
        self.preview.setText(kind.about)
        problem = "" if kind.needs.met_by(self._frame) else "This does not suit the data or settings on show."
        try:
            if kind.preview:
                self._show(kind.preview(self._request()))
        except InputError as error:
            problem = str(error)
        self.problem.setText(problem)
        for control in (self.save, self.copy):
            control.setEnabled(not problem)

    def _copy(self) -> None:
        if picture := self._kinds[self.what.value].preview:
            QGuiApplication.clipboard().setImage(as_image(picture(self._request())))
            super().accept()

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
        """Pictures are painted by widgets, so this runs on the window's thread and lets events in
        as it goes.
        """
        progress = QProgressDialog("Exporting…", "Cancel", 0, 1_000_000, self)
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setMinimumDuration(150)
        task = Task(lambda share: progress.setValue(min(int(1_000_000 * share), 999_999)))
        progress.canceled.connect(task.cancel)
        try:
            for each in self._paths(path):
                refuse_overwriting(each, *self._inputs)
            kinds.write(self.what.value, self._kinds[self.what.value], self._request(), path, task)
        except InputError as error:
            self.problem.setText(str(error))
        except Cancelled:
            self.problem.setText("Cancelled. Nothing was written.")
        else:
            super().accept()
            self._tell_written(self._paths(path))
        finally:
            progress.reset()
            progress.deleteLater()
