"""Open a table. Every guess is in sight and can be changed; for an ordinary file, Enter is enough."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.formats.rows import plain_side
from boostviz.datasets.label_kind import TASKS, LabelKind
from boostviz.datasets.tables.assembly import assemble, with_test_table
from boostviz.datasets.tables.layout import Overrides
from boostviz.datasets.tables.loading import open_table
from boostviz.datasets.tables.roles import Guess, Role, guess_roles, with_role
from boostviz.datasets.tables.source import Source
from boostviz.datasets.tables.table import Table, read_table
from boostviz.explain.plane import axis_of
from boostviz.task import Task
from boostviz.ui.dialogs.image_offer import ImageOffer
from boostviz.ui.dialogs.messages import choose_file
from boostviz.ui.dialogs.reading import ReadingDialog
from boostviz.ui.dialogs.table_preview import PAGE, TablePreview
from boostviz.ui.dialogs.text_options import TextOptions
from boostviz.ui.widgets import Combo, column, form, row
from boostviz.ui.worker import Tell, Worker

_TESTS = {0.0: "None", 0.1: "Hold out 10%", 0.2: "Hold out 20%", 0.3: "Hold out 30%", 0.5: "Hold out 50%"}
_KINDS = {kind: name for name, kind in TASKS.items()}
# Smaller tables are likely to be homework, which trains on every row.
_HOLD_OUT_FROM = 100
# Parsing holds the GIL for milliseconds at a time, so the dialog gets to appear first.
_LARGE_BYTES, _HEAD_START_SECONDS = 5_000_000, 0.05


class TableDialog(ReadingDialog):
    def __init__(self, parent: QWidget, worker: Worker, source: Source, path: Path | None) -> None:
        super().__init__(parent, worker, f"Open {source.name}")
        self._source, self._path = source, path
        self._table: Table | None = None
        self._guesses: list[Guess] = []
        self._test: float | Path | None = None
        self._said = LabelKind.UNSAID
        self.axes = 0, 1

        self._options = TextOptions(source, self._read, self._assemble)
        self._options.offer_case()
        self.label_box = Combo("Label", {}, lambda c: self._set_role(c, Role.LABEL), letters=16)
        self.kind = Combo(
            "Label holds", _KINDS, self._set_kind, "Classes to tell apart, or numbers to come close to"
        )
        self.across = Combo("Horizontal axis", {}, lambda f: self._set_axes(f, self.axes[1]))
        self.up = Combo("Vertical axis", {}, lambda f: self._set_axes(self.axes[0], f))
        self.test = Combo("Test rows", {}, self._set_test)
        self.page = Combo("Columns in the preview", {}, lambda _: self._show_roles(), letters=20)
        self.preview = TablePreview(self._set_role)
        self.images = ImageOffer(self.reject)

        choices = form(self.label_box, self.kind, self.across, self.up, self.test)
        options = row(choices, self._options.writing, self._options.rows, spacing=22)
        self.setLayout(
            column(
                self.images,
                options,
                self.page,
                self.preview,
                self.footer,
                grow=self.preview,
                margin=12,
                spacing=8,
            )
        )
        self.page.hide()
        self.resize(920, 600)
        self.ok.setFocus()
        self._read()

    def _read(self) -> None:
        find, size = self._options.layout_finder(self._source, self._path), len(self._source.data)
        self._table = None
        self._said = LabelKind.UNSAID
        self.preview.show_nothing()

        def job(task: Task, _tell: Tell) -> tuple[Table, list[Guess]]:
            if size > _LARGE_BYTES:
                time.sleep(_HEAD_START_SECONDS)
            table = read_table(*find(), task)
            return table, guess_roles(table)

        self.run(job, self._take_table)

    def _take_table(self, result: tuple[Table, list[Guess]]) -> None:
        table, self._guesses = result
        self._table, count = table, len(table.columns)
        self._options.show_layout(table.layout)
        self.images.offer(plain_side(table) if self._path else None)
        self.label_box.offer({c: each.name for c, each in enumerate(table.columns)})
        self.page.offer(
            {
                first: f"Columns {first + 1:,} to {min(first + PAGE, count):,}"
                for first in range(0, count, PAGE)
            }
        )
        self.page.setVisible(count > PAGE)
        if self._test is None:
            self._test = 0.2 if len(table.lines) >= _HOLD_OUT_FROM else 0.0
        self._show_roles()
        self._assemble()

    def _show_roles(self) -> None:
        if self._table:
            self.preview.show_table(self._table, self._guesses, self.page.value or 0)
            self.label_box.select(
                next((c for c, guess in enumerate(self._guesses) if guess.role == Role.LABEL), None)
            )

    def _set_role(self, c: int, role: Role) -> None:
        if self._table:
            if role == Role.LABEL:  # What was said was about another column.
                self._said = LabelKind.UNSAID
            self._guesses = with_role(self._table, self._guesses, c, role)
            self._show_roles()
            self._assemble()

    def _set_kind(self, kind: LabelKind) -> None:
        self._said = kind
        self._assemble()

    def _set_test(self, test: float | Path | str) -> None:
        if isinstance(test, str):
            self.test.select(self._test)
            choose_file(self, "Choose the test file", self._set_test)
        else:
            self._test = test
            self._assemble()

    def _set_axes(self, x: int, y: int) -> None:
        self.axes = (x, y) if x != y else self.axes[::-1]
        self.across.select(self.axes[0])
        self.up.select(self.axes[1])

    def _assemble(self) -> None:
        table, guesses, test = self._table, self._guesses, self._test
        reading = replace(self._options.reading, labels=self._said)
        overrides = self._options.overrides
        self.kind.select(self._said)
        files: dict[Any, str] = {test: test.name} if isinstance(test, Path) else {}
        self.test.offer({**_TESTS, **files, "choose": "From another file…"})
        self.test.select(test)
        if table is None:
            return

        def job(task: Task, _tell: Tell) -> tuple[Dataset, tuple[int, int]]:
            dataset = assemble(table, guesses, reading)
            if isinstance(test, Path):
                dataset = with_test_table(
                    dataset, open_table(test, Overrides(decimal=overrides.decimal), task=task), reading
                )
            else:
                dataset = dataset.with_holdout(test or 0)
            axes = dataset.telling_features()
            for f in axes[: len(dataset.features)]:
                axis_of(dataset, f)  # It is remembered, which spares the window a pass over every row.
            return dataset, axes

        self.run(job, self._take_dataset)

    def _take_dataset(self, result: tuple[Dataset, tuple[int, int]]) -> None:
        dataset, axes = result
        names = {f: feature.name for f, feature in enumerate(dataset.features)}
        kept = [self.across.itemText(f) for f in range(self.across.count())] == list(names.values())
        for box in (self.across, self.up):
            box.offer(names)
        self._set_axes(*(self.axes if kept else axes))
        self.kind.select(LabelKind.NUMBERS if dataset.has_numbers else LabelKind.CLASSES)
        self.succeed(dataset)
