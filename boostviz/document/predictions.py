"""Apply a model to a new file, and write its rows with what it predicts."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from boostviz.datasets.dataset import Dataset, Samples
from boostviz.datasets.images.pixels import as_columns
from boostviz.datasets.images.sources import image_files, new_images
from boostviz.datasets.tables.assembly import known_labels, matched_values
from boostviz.datasets.tables.label_file import found_labels, with_labels_named
from boostviz.datasets.tables.layout import Layout, Overrides, guess_layout
from boostviz.datasets.tables.levels import matched_names
from boostviz.datasets.tables.source import Source, open_new_rows
from boostviz.datasets.tables.table import Table, read_table, written_rows
from boostviz.datasets.tables.values import Reading
from boostviz.document.document import Document
from boostviz.document.spreadsheets import spreadsheet_cell
from boostviz.engine.decision import decide
from boostviz.engine.model import Model
from boostviz.engine.repeats import row_hashes
from boostviz.errors import InputError
from boostviz.task import Task

_BATCH_VALUES = 10_000_000


@dataclass(frozen=True, eq=False)
class NewRows:
    columns: np.ndarray
    header: list[str]
    cells: Iterable[list[str]]  # as the file has them
    notes: list[str]
    files: tuple[Path, ...]  # that were read
    layout: Layout | None = None  # of a table
    labels: np.ndarray | None = None  # if the file has them: numbers or positions in the classes, else NaN

    @property
    def count(self) -> int:
        return self.columns.shape[1]


class Tally(NamedTuple):
    """Of the rows that came with a known label."""

    errors: np.ndarray  # 1 for a mistake and else 0, or for numbers the squared error
    trained_on: np.ndarray  # whether each equals a training row
    threshold: float  # that decided between two classes


def read_new_rows(
    document: Document,
    path: Path,
    task: Task,
    overrides: Overrides | None = None,
    sheet: str | None = None,
    reading: Reading | None = None,
) -> NewRows:
    if document.dataset.is_pool:
        raise InputError("A pool of classifiers knows only its own points, so it cannot label others.")
    if document.dataset.image_shape:
        return _image_rows(document.dataset, path, task)
    overrides = overrides or Overrides()
    source = open_new_rows(path, sheet, overrides.encoding)
    return table_rows(document, source, guess_layout(source, overrides), reading or Reading(), task)


def _image_rows(dataset: Dataset, path: Path, task: Task) -> NewRows:
    stack = new_images(dataset, path, task)
    notes = list(stack.notes)
    names = stack.names or map(str, range(1, len(stack.images) + 1))
    cells = [[name.encode(errors="replace").decode()] for name in names]  # A file's name need not be Unicode.
    labels = _known_classes(stack.labels, dataset, notes) if stack.labels else None
    return NewRows(as_columns(stack.images), ["image"], cells, notes, image_files(path, stack), labels=labels)


def _known_classes(labels: list[str], dataset: Dataset, notes: list[str]) -> np.ndarray:
    names = sorted(set(labels) - {""})
    found = matched_names(names, dataset.classes, dataset.label, notes)
    known = {name: k for name, k in zip(names, found, strict=True) if k >= 0}
    if known and -1 in found:
        notes.append(
            f"The error leaves out classes that the model lacks, such as “{names[found.index(-1)]}”."
        )
    return np.array([known.get(label, np.nan) for label in labels])


def _with_partner(table: Table, dataset: Dataset, task: Task, notes: list[str]) -> Table:
    """Labels only add the error to the notes, so a faulty label file does not stop the predictions."""
    try:
        labelled = with_labels_named(table, dataset.label, None, task)
    except InputError:
        notes.append("The label file beside it does not fit its rows, and is not used.")
        return table
    if labelled is not table:
        notes.append(f"The labels are from “{labelled.files[-1].name}”.")
    return labelled


def table_rows(document: Document, source: Source, layout: Layout, reading: Reading, task: Task) -> NewRows:
    table = read_table(source, layout, task).with_default_missing(document.dataset.missing_words)
    notes: list[str] = []
    columns = np.array(matched_values(table, document.dataset, reading, notes))
    labelled = _with_partner(table, document.dataset, task, notes)
    labels = known_labels(labelled, document.dataset, notes)
    partner = found_labels(table)
    files = (*source.files, partner) if isinstance(partner, Path) else source.files
    header = [column.written or column.name for column in table.columns]
    return NewRows(columns, header, written_rows(source, layout), notes, files, layout, labels)


def _marks(layout: Layout | None) -> tuple[str, str]:
    """The separator and decimal mark to write: the input's, which the user's spreadsheet reads."""
    if layout is None:
        return ",", "."
    usual = ";" if layout.decimal == "," else ","
    return layout.separator if layout.separator in ";\t" else usual, layout.decimal


def _titles(dataset: Dataset) -> list[str]:
    titles = [f"predicted {dataset.label}"]
    if not dataset.has_numbers:
        titles.append("probability")
    if len(dataset.classes) == 2:  # The positive one's probability is what rows are ranked by.
        titles.append(f"probability of {dataset.classes[1]}")
    return titles


def _predicted_cells(document: Document, model: Model, scores: np.ndarray, decimal: str) -> list[list[str]]:
    """For each row, what stands under the `_titles`."""
    dataset = document.dataset
    if dataset.has_numbers:
        return [[f"{score:.15g}".replace(".", decimal)] for score in scores[0].tolist()]
    names = [spreadsheet_cell(name) for name in dataset.classes]
    chances = model.probabilities(scores)
    decided = decide(model.method, scores, document.threshold)
    own = chances[decided, np.arange(len(decided))]
    shown = [own, chances[1]] if len(names) == 2 else [own]
    return [
        [names[k], *(f"{number:.6f}".replace(".", decimal) for number in numbers)]
        for k, numbers in zip(decided.tolist(), np.column_stack(shown).tolist(), strict=True)
    ]


def _errors(labels: np.ndarray, scores: np.ndarray, document: Document) -> np.ndarray:
    if document.dataset.has_numbers:
        return np.square(labels - scores[0])
    return decide(document.method, scores, document.threshold) != labels


def _trained_on(rows: NewRows, train: Samples) -> np.ndarray:
    if rows.labels is None:
        return np.zeros(rows.count, bool)
    return np.isin(row_hashes(rows.columns, rows.labels), row_hashes(train.columns, train.labels))


def write_predictions(
    file: BinaryIO, document: Document, model: Model, rows: NewRows, task: Task, encoding: str = "utf-8-sig"
) -> Tally:
    """By default with the byte-order mark that makes Excel read UTF-8."""
    text = io.TextIOWrapper(file, encoding, newline="")
    dataset = document.dataset
    separator, decimal = _marks(rows.layout)
    writer = csv.writer(text, delimiter=separator)
    cells = iter(rows.cells)
    step = min(_BATCH_VALUES // len(document.features), 5000)
    labels = np.full(rows.count, np.nan) if rows.labels is None else rows.labels
    known = ~np.isnan(labels)
    errors = np.zeros(rows.count)
    try:
        writer.writerow(map(spreadsheet_cell, [*rows.header, *_titles(dataset)]))
        for first in range(0, rows.count, step):
            task.report(first / rows.count)
            batch = slice(first, first + step)
            scores = model.scores(document.columns(rows.columns[:, batch]))
            judged = known[batch]
            errors[batch][judged] = _errors(labels[batch][judged], scores[:, judged], document)
            for predicted, row in zip(
                _predicted_cells(document, model, scores, decimal), cells, strict=False
            ):
                writer.writerow([*map(spreadsheet_cell, row), *predicted])
    finally:
        text.detach()
    return Tally(errors[known], _trained_on(rows, dataset.train)[known], document.threshold)
