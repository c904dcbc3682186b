"""Bring in a table, images or a picture, from a file or the clipboard."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.pictures import SUFFIXES
from boostviz.datasets.images.recognition import recognise
from boostviz.datasets.tables.pool_file import read_pool
from boostviz.datasets.tables.source import Source, open_source
from boostviz.document.catalogue import opened_in_window
from boostviz.ui import preferences
from boostviz.ui.dialogs.image_import import ImageDialog
from boostviz.ui.dialogs.messages import present, show_problem
from boostviz.ui.dialogs.table_import import TableDialog
from boostviz.ui.shell.file_state import FileState
from boostviz.ui.shell.tabs.digits import first_page
from boostviz.ui.shell.tabs.tab import Guard
from boostviz.ui.shell.workspace import Workspace
from boostviz.ui.worker import Worker


def _pool_or_table(source: Source) -> Dataset | Source:
    """A pool is read at once, since there is nothing to ask about it."""
    return read_pool(source) or source


class Importer:
    def __init__(
        self, window: QWidget, workspace: Workspace, state: FileState, reader: Worker, replace_data: Guard
    ) -> None:
        self._window = window
        self._workspace = workspace
        self._state = state
        self._reader = reader
        self._replace_data = replace_data
        self._problem = partial(show_problem, window)

    def open(self, path: Path) -> None:
        if path.suffix.lower() in SUFFIXES:
            self._state.picture = path
            self._workspace.switch("digits")
            self._workspace.digits().read_picture(path)
        else:
            self._reader.start(
                f"Reading {path.name}",
                lambda task, _: None if recognise(path) else _pool_or_table(open_source(path, task=task)),
                lambda found: self._import(found, path),
                self._problem,
            )

    def take(self, data: QMimeData) -> None:
        """Rows or a picture that came without a file."""
        if "\n" in data.text().strip():  # Before pictures: a spreadsheet offers one of the cells too.
            source = Source.pasted(data.text())
            self._reader.start(
                "Reading",
                lambda *_: _pool_or_table(source),
                lambda found: self._import(found, None),
                self._problem,
            )
        elif data.hasImage():
            self._workspace.switch("digits")
            self._workspace.digits().read_picture(QImage(data.imageData()))
        else:
            self._problem("That is no table, picture or file. Copy some rows of a table, then paste.")

    def _import(self, found: Dataset | Source | None, path: Path | None) -> None:
        if found is None:
            self.open_images(path)
            return
        if isinstance(found, Dataset):
            self._show_points(found, None, path)
            return
        dialog = TableDialog(self._window, self._reader, found, path)

        def accepted() -> None:
            assert dialog.dataset
            self._show_points(dialog.dataset, dialog.axes, path)

        dialog.accepted.connect(accepted)
        dialog.images.button.clicked.connect(lambda: self.open_images(path))
        present(dialog)

    def _show_points(self, dataset: Dataset, axes: tuple[int, int] | None, path: Path | None) -> None:
        def show() -> None:
            document = opened_in_window(dataset)
            # An exercise is followed from its start. Of a real table, people first want the result.
            is_real = len(dataset.features) > 2 and len(dataset.train) > limits.CHECKED_ROWS
            self._workspace.points.start(document, axes, document.settings.rounds if is_real else 0)
            self._workspace.switch("points")
            if path:
                preferences.note_recent(path)
            else:  # Pasted rows may exist nowhere else.
                self._workspace.points.session.saved = None

        self._replace_data(show)

    def open_images(self, path: Path | None = None) -> None:
        dialog = ImageDialog(self._window, self._reader, path)

        def accepted() -> None:
            assert dialog.document and dialog.images.path
            page = first_page(dialog.document)
            chosen = dialog.images.path

            def show() -> None:
                self._workspace.digits(page)
                self._workspace.switch("digits")
                preferences.note_recent(chosen)

            self._replace_data(show)

        dialog.accepted.connect(accepted)
        present(dialog)
