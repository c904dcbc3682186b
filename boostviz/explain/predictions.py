"""Apply a model to a new file, and write its rows with a label and a probability."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from boostviz.datasets.files import text_stream
from boostviz.datasets.images.pixels import as_columns
from boostviz.datasets.images.sources import ImageSource, read_images
from boostviz.datasets.tables.assembly import Reading, matched_values
from boostviz.datasets.tables.layout import Overrides, guess_layout
from boostviz.datasets.tables.records import is_filler, records
from boostviz.datasets.tables.source import open_source
from boostviz.datasets.tables.table import read_table
from boostviz.document.document import Document
from boostviz.engine.model import Model, winners
from boostviz.explain.markup import spreadsheet_cell
from boostviz.task import Task

_BATCH_VALUES = 10_000_000


@dataclass(frozen=True, eq=False)
class NewRows:
    columns: np.ndarray
    header: list[str]
    cells: Iterable[list[str]]  # as the file has them
    notes: list[str]


def read_new_rows(
    document: Document,
    path: Path,
    task: Task,
    overrides: Overrides | None = None,
    sheet: str | None = None,
    reading: Reading | None = None,
) -> NewRows:
    if shape := document.dataset.image_shape:
        images, _ = read_images(ImageSource(path, shape=shape), task)
        return NewRows(as_columns(images), ["image"], ([str(i + 1)] for i in range(len(images))), [])
    overrides = overrides or Overrides()
    source = open_source(path, sheet, overrides.encoding)
    layout = guess_layout(source, overrides)
    table, notes = read_table(source, layout, task), list[str]()
    columns = np.array(matched_values(table, document.dataset, reading or Reading(), notes))

    def cells() -> Iterator[list[str]]:
        lines = islice(text_stream(source.data, layout.encoding), layout.first_line - 1, None)
        rows = (cells for *_, cells in records(lines, layout.separator, layout.quote))
        return (row[: len(table.columns)] for row in rows if not is_filler(row))

    return NewRows(columns, [column.written or column.name for column in table.columns], cells(), notes)


def write_predictions(
    file: BinaryIO, document: Document, model: Model, rows: NewRows, task: Task, encoding: str = "utf-8-sig"
) -> None:
    """By default with the byte-order mark that makes Excel read UTF-8."""
    text = io.TextIOWrapper(file, encoding, newline="")
    writer, cells = csv.writer(text), iter(rows.cells)
    names = [spreadsheet_cell(name) for name in document.dataset.classes]
    count, step = rows.columns.shape[1], min(_BATCH_VALUES // len(document.features), 5000)
    try:
        writer.writerow(
            map(spreadsheet_cell, [*rows.header, f"predicted {document.dataset.label}", "probability"])
        )
        for first in range(0, count, step):
            task.report(first / count)
            scores = model.scores(document.columns(rows.columns[:, first : first + step]))
            chances = model.probabilities(scores).max(axis=0).tolist()
            for k, chance, row in zip(winners(scores).tolist(), chances, cells, strict=False):
                writer.writerow([*map(spreadsheet_cell, row), names[k], f"{chance:.6f}"])
    finally:
        text.detach()
