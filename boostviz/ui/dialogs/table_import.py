"""Open a table. Every guess is in sight and can be changed; for an ordinary file, Enter is enough."""

import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.formats.rows import plain_side
from boostviz.datasets.label_kind import TASKS, LabelKind
from boostviz.datasets.tables.assembly import assemble
from boostviz.datasets.tables.label_file import LabelFile, found_labels, with_test_pair
from boostviz.datasets.tables.labels import with_positive
from boostviz.datasets.tables.layout import Overrides
from boostviz.datasets.tables.loading import open_test_table
from boostviz.datasets.tables.one_hot import Group
from boostviz.datasets.tables.roles import Guess, Role, label_group, with_label, with_role
from boostviz.datasets.tables.source import Source
from boostviz.datasets.tables.split import with_split
from boostviz.datasets.tables.table import Column, read_table
from boostviz.explain.plane import axis_of
from boostviz.task import Task
from boostviz.ui.dialogs.image_offer import ImageOffer
from boostviz.ui.dialogs.messages import choose_file
from boostviz.ui.dialogs.reading import ReadingDialog
from boostviz.ui.dialogs.table_files import Ask, Labelled, TestRows, labelled
from boostviz.ui.dialogs.table_preview import PAGE, TablePreview
from boostviz.ui.dialogs.text_options import TextOptions
from boostviz.ui.widgets import Combo, column, form, row
from boostviz.ui.worker import Tell, Worker

_KINDS = {kind: name for name, kind in TASKS.items()}
# Parsing holds the GIL for milliseconds at a time, so the dialog gets to appear first.
_LARGE_BYTES, _HEAD_START_SECONDS = 5_000_000, 0.05


def _file_choices(without: str, chosen: LabelFile | None) -> dict[LabelFile | Ask | None, str]:
    choices: dict[LabelFile | Ask | None, str] = {None: without}
    if chosen:
        choices[chosen] = chosen.name
    choices[Ask.FOR_A_FILE] = "Another file…"
    return choices


class TableDialog(ReadingDialog):
    def __init__(self, parent: QWidget, worker: Worker, source: Source, path: Path | None) -> None:
        super().__init__(parent, worker, f"Open {source.name}")
        self._source, self._path = source, path
        self._found: Labelled | None = None
        self._label_file: LabelFile | None = None
        self._seeks_labels = True  # until the user says where they are
        self._guesses: list[Guess] = []
        self._test: TestRows | None = None  # None until the user chooses
        self._test_labels: Path | None = None
        self._positive: str | None = None
        self._said = LabelKind.UNSAID
        self._shown_axes = 0, 1
        self.axes: tuple[int, int] | None = None  # until the user chooses

        self._options = TextOptions(source, self._read, self._assemble)
        self._options.offer_case()
        self.labels_from = Combo("Labels in", {}, self._set_label_file, "This table, or a file of their own")
        self.label_box = Combo("Label", {}, self._set_label, letters=11)
        self.positive = Combo("Positive class", {}, self._set_positive, "The class that counts as +1")
        self.test_labels = Combo("Test labels", {}, self._set_test_labels)
        self.kind = Combo(
            "Label holds", _KINDS, self._set_kind, "Classes to tell apart, or numbers to come close to"
        )
        self.across = Combo("Horizontal axis", {}, lambda f: self._set_axes(f, self.up.value))
        self.up = Combo("Vertical axis", {}, lambda f: self._set_axes(self.across.value, f))
        self.test = Combo("Test rows", {}, self._set_test, letters=11)
        self.page = Combo("Columns in the preview", {}, lambda _: self._show_roles(), letters=20)
        self.preview = TablePreview(self._set_role)
        self.images = ImageOffer(self.reject)

        self._label_form = form(self.labels_from, self.label_box, self.kind, self.positive)
        self._rows_form = form(self.across, self.up, self.test, self.test_labels)
        self._label_form.setRowVisible(self.positive, False)
        self._rows_form.setRowVisible(self.test_labels, False)
        options = row(
            self._label_form, self._rows_form, self._options.writing, self._options.rows, spacing=16
        )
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
        self.resize(1000, 560)
        self.ok.setFocus()
        self._read()

    def _read(self) -> None:
        find, size = self._options.layout_finder(self._source, self._path), len(self._source.data)
        seeks_labels = self._seeks_labels
        chosen = self._label_file
        self._forget_table()
        if isinstance(self._test, Column | str):
            self._test = None

        def job(task: Task, _tell: Tell) -> Labelled:
            if size > _LARGE_BYTES:
                time.sleep(_HEAD_START_SECONDS)
            table = read_table(*find(), task)
            return labelled(table, found_labels(table) if seeks_labels else chosen, None, task)

        self.run(job, self._take_table)

    def _forget_table(self) -> None:
        self._found = None
        self._forget_label()
        self.preview.show_nothing()

    def _forget_label(self) -> None:
        """What was said was about another column."""
        self._said = LabelKind.UNSAID
        self._positive = None

    def _take_table(self, found: Labelled) -> None:
        self._found = found
        self._guesses = found.guesses
        self._label_file = found.label_file
        count = len(found.table.columns)
        self._options.show_layout(found.plain.layout)
        self.images.offer(plain_side(found.plain) if self._path else None)
        self.labels_from.offer(_file_choices("This table", found.label_file))
        self.labels_from.select(found.label_file)
        self.label_box.offer(found.labels)
        self.page.offer(
            {
                first: f"Columns {first + 1:,} to {min(first + PAGE, count):,}"
                for first in range(0, count, PAGE)
            }
        )
        self.page.setVisible(count > PAGE)
        self._show_roles()
        self._assemble()

    def _show_roles(self) -> None:
        if self._found:
            self.preview.show_table(self._found.table, self._guesses, self.page.value or 0)
            self.label_box.select(None if self._found.refusal else label_group(self._guesses))

    def _set_label_file(self, path: LabelFile | Ask | None, label: Group | None = None) -> None:
        if isinstance(path, Ask):
            self.labels_from.select(self._label_file)
            choose_file(self, "Choose the label file", self._set_label_file)
            return
        self._seeks_labels = False
        self._label_file = path
        if self._found is None:
            self._read()
            return
        plain = self._found.plain
        self._forget_table()
        self.run(lambda task, _: labelled(plain, path, label, task), self._take_table)

    def _set_label(self, group: Group) -> None:
        if self._found is None:
            return
        if self._found.label_file and group[0] < len(self._found.plain.columns):
            self._set_label_file(None, group)
        else:
            self._forget_label()
            self._set_guesses(with_label(self._found.table, self._guesses, group))

    def _set_role(self, c: int, role: Role) -> None:
        if role == Role.LABEL:
            self._set_label((c,))
        elif self._found:
            self._set_guesses(with_role(self._found.table, self._guesses, c, role))

    def _set_guesses(self, guesses: list[Guess]) -> None:
        self._guesses = guesses
        self._show_roles()
        self._assemble()

    def _set_kind(self, kind: LabelKind) -> None:
        self._said = kind
        self._positive = None
        self._assemble()

    def _set_positive(self, name: str) -> None:
        self._positive = name
        self._assemble()

    def _set_test(self, test: TestRows | Ask) -> None:
        if isinstance(test, Ask):
            self._show_test()
            choose_file(self, "Choose the test file", self._set_test)
        else:
            self._test = test
            self._test_labels = None
            self._assemble()

    def _set_test_labels(self, path: Path | Ask | None) -> None:
        if isinstance(path, Ask):
            self._show_test()
            choose_file(self, "Choose the test rows' label file", self._set_test_labels)
        else:
            self._test_labels = path
            self._assemble()

    def _test_rows(self, found: Labelled) -> TestRows:
        return found.usual_test if self._test is None else self._test

    def _show_test(self) -> None:
        if self._found is None:
            return
        test = self._test_rows(self._found)
        chosen = {test: test.name} if isinstance(test, Path) else {}
        self.test.offer({**self._found.tests, **chosen, Ask.FOR_A_FILE: "From another file…"})
        self.test.select(test)
        self.test_labels.offer(_file_choices("In or beside it", self._test_labels))
        self.test_labels.select(self._test_labels)
        self._rows_form.setRowVisible(self.test_labels, isinstance(test, Path))

    def _set_axes(self, x: int, y: int) -> None:
        self.axes = (x, y) if x != y else self._shown_axes[::-1]
        self._show_axes(self.axes)

    def _show_axes(self, axes: tuple[int, int]) -> None:
        self._shown_axes = axes
        self.across.select(axes[0])
        self.up.select(axes[1])

    def _assemble(self) -> None:
        self.kind.select(self._said)
        self._show_test()
        if self._found is None:
            return
        if self._found.refusal:
            self.fail(self._found.refusal)
            return
        table = self._found.table
        guesses = self._guesses
        test = self._test_rows(self._found)
        test_labels = self._test_labels
        positive = self._positive
        reading = replace(self._options.reading, labels=self._said)
        overrides = self._options.overrides

        def job(task: Task, _tell: Tell) -> tuple[Dataset, tuple[int, int]]:
            dataset = assemble(table, guesses, reading)
            if positive in dataset.classes and len(dataset.classes) == 2:
                dataset = with_positive(dataset, positive)
            if isinstance(test, Path):
                rows = open_test_table(test, Overrides(decimal=overrides.decimal), None, task)
                dataset = with_test_pair(dataset, rows, test_labels, reading, task)
            elif isinstance(test, str):
                rows = open_test_table(table.files[0], overrides, test, task)
                dataset = with_test_pair(dataset, rows, None, reading, task)
            elif isinstance(test, Column):
                dataset = with_split(dataset, table, test)
            else:
                dataset = dataset.with_holdout(test)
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
        if not kept:
            self.axes = None
        self._show_axes(self.axes or axes)
        self.kind.select(LabelKind.NUMBERS if dataset.has_numbers else LabelKind.CLASSES)
        self._label_form.setRowVisible(self.positive, len(dataset.classes) == 2)
        self.positive.offer({name: name for name in dataset.classes})
        self.positive.setCurrentIndex(len(dataset.classes) - 1)
        self.succeed(dataset)
