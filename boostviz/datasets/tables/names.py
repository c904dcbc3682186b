"""A column read as the rows' names."""

import numpy as np

from boostviz.datasets.tables.cells import tidy
from boostviz.datasets.tables.table import Column, Table

MOST_LETTERS = 60
# Names take a second pass over the file, which a larger table gets only on request.
MOST_ROWS_UNASKED = 10_000
_MOST_CELLS_UNASKED = 500_000


def column_names(column: Column) -> np.ndarray:
    """As the file writes them, so that 007 stays 007."""
    cells = (tidy(cell)[:MOST_LETTERS] for cell in column.read_again())
    return np.array([cell.encode() for cell in cells], np.bytes_)


def is_quick_to_name(table: Table) -> bool:
    rows = len(table.lines)
    return rows <= MOST_ROWS_UNASKED and rows * len(table.columns) <= _MOST_CELLS_UNASKED


def tells_rows_apart(column: Column) -> bool:
    numbers = np.unique(column.numbers[~np.isnan(column.numbers)])
    words = {tidy(word)[:MOST_LETTERS] for word in column.words if not column.is_missing(word)}
    return len(numbers) + len(words) == len(column.numbers)
