"""Open a set of images, with its labels and a test set."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.pixels import SIDE, as_images
from boostviz.datasets.images.recognition import label_file, matching_test_set
from boostviz.datasets.images.sources import ImageSource, load_images
from boostviz.document.catalogue import PRESETS, USUAL_PRESET
from boostviz.document.document import Document
from boostviz.errors import InputError
from boostviz.task import Task
from boostviz.ui import theme
from boostviz.ui.dialogs.messages import choose_file
from boostviz.ui.dialogs.reading import ReadingDialog
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.pixels import draw_rgb, fit_box, grey_rgb
from boostviz.ui.widgets import Combo, Spin, button, check, column, form, label, row
from boostviz.ui.worker import Tell, Worker

_SAMPLES = 12


class PathField(QWidget):
    def __init__(self, name: str, hint: str, changed: Callable[[], None], folders: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.text = QLineEdit()
        self._changed = changed
        self.text.setAccessibleName(name)
        self.text.setPlaceholderText(hint)
        self.text.editingFinished.connect(lambda: self._chosen(self.path) if self.text.isModified() else None)
        self.file = button("File…", lambda: choose_file(self, name, self._chosen))
        folder = (
            [button("Folder…", lambda: choose_file(self, name, self._chosen, folder=True))] if folders else []
        )
        self.setLayout(row(self.text, self.file, *folder, grow=self.text))

    @property
    def path(self) -> Path | None:
        text = self.text.text().strip(' "')
        return Path(text) if text else None

    def show_path(self, path: Path | None) -> None:
        self.text.setText(str(path or ""))

    def _chosen(self, path: Path | None) -> None:
        self.show_path(path)
        self._changed()


class _Samples(QWidget):
    def __init__(self, dialog: ReadingDialog) -> None:
        super().__init__()
        self._dialog = dialog
        self.setMinimumHeight(80)

    def paintEvent(self, _event: QPaintEvent) -> None:
        dataset = self._dialog.dataset
        width = self.width() / _SAMPLES
        if dataset and dataset.image_shape:
            rows = dataset.train.take(np.unique(np.linspace(0, len(dataset.train) - 1, _SAMPLES).astype(int)))
            with QPainter(self) as painter:
                for j, image in enumerate(as_images(rows.columns, dataset.image_shape)):
                    draw_rgb(
                        painter,
                        fit_box(QRectF(j * width + 2, 2, width - 4, 54), image.shape),
                        grey_rgb(image),
                    )
                    draw_text(
                        painter,
                        QRectF(j * width, 58, width, 20),
                        dataset.classes[rows.labels[j]],
                        theme.current().ink,
                    )


class ImageDialog(ReadingDialog):
    def __init__(self, parent: QWidget, worker: Worker, path: Path | None) -> None:
        super().__init__(parent, worker, "Open images")
        self.images = PathField("Images", "", self._images_chosen, folders=True)
        self.labels = PathField("Labels", "in the file, or ten equal blocks", self._read)
        self.test = PathField("Test images", "in the file, or hold out 20%", self._test_chosen, folders=True)
        self.test_labels = PathField("Test labels", "", self._read)
        self.label_column = Combo(
            "Label column",
            {None: "Find it", "first": "First", "last": "Last"},
            lambda _: self._read(),
            "In a table with one image a row",
        )
        self.order = Combo(
            "Pixel order",
            {None: "Find it", False: "Row by row", True: "Column by column"},
            lambda _: self._read(),
            "Change it if the images lie on their side",
        )
        self.width_box = Spin("Image width", (0, limits.IMAGE_SIDE), lambda _: self._read())
        self.width_box.setSpecialValueText("square")
        self.resample = check("Resample to 13×13", lambda _: self._read())
        self.resample.setChecked(True)
        self.preset = Combo(
            "Preset", {name: preset.title for name, preset in PRESETS.items()}, lambda _: self._prepare()
        )
        self.preset.select(USUAL_PRESET)
        self._samples = _Samples(self)
        self._images_read: Dataset | None = None
        self.document: Document | None = None
        about = (
            "A strip of images side by side, a table with one image a row, MNIST's IDX "
            "files, arrays from MATLAB or numpy, or a folder or zip of pictures or text bitmaps."
        )
        fields = form(
            self.images,
            self.labels,
            self.test,
            self.test_labels,
            self.label_column,
            self.order,
            self.width_box,
            self.preset,
            self.resample,
        )
        self.setLayout(
            column(
                label(about, "muted", wrap=True),
                fields,
                self._samples,
                None,
                self.footer,
                margin=12,
                spacing=8,
            )
        )
        self.resize(720, 520)
        self.images.show_path(path)
        self._images_chosen()

    def _images_chosen(self) -> None:
        path = self.images.path
        self.labels.show_path(path and label_file(path))
        self.test.show_path(path and matching_test_set(path))
        self._test_chosen()

    def _test_chosen(self) -> None:
        self.test_labels.show_path(self.test.path and label_file(self.test.path))
        self._read()

    def _source(self, images: PathField, labels: PathField) -> ImageSource | None:
        shape = (SIDE, SIDE) if self.resample.isChecked() else None
        width = int(self.width_box.value()) or None
        return (
            ImageSource(
                images.path, labels.path, None, shape, width, self.label_column.value, self.order.value
            )
            if images.path
            else None
        )

    def _read(self) -> None:
        self._images_read = None
        source = self._source(self.images, self.labels)
        test = self._source(self.test, self.test_labels)
        if source is None:
            self.worker.abandon()
            self.fail("")
            self.ok.setEnabled(False)
            return

        def job(task: Task, _tell: Tell) -> Dataset:
            dataset = load_images(source, test, task)
            return (
                dataset
                if dataset.test or len(dataset.train) < 5 * len(dataset.classes)
                else dataset.with_holdout(0.2)
            )

        self.run(job, self._take)
        self._samples.update()

    def _take(self, dataset: Dataset) -> None:
        self._images_read = dataset
        self._prepare()

    def _prepare(self) -> None:
        """A preset may not suit so many images. Another can be chosen without reading them again."""
        if self._images_read is None:
            return
        try:
            self.document = PRESETS[self.preset.value].applied(Document(self._images_read))
        except InputError as error:
            self.fail(str(error))
        else:
            self.succeed(self._images_read)
        self._samples.update()
