"""A column read as the rows' starting weights."""

from functools import cache

import numpy as np

from boostviz.datasets.tables.cells import parse_number, tidy
from boostviz.datasets.tables.labels import Labels
from boostviz.datasets.tables.table import Column, Table
from boostviz.datasets.weights import check_weights


def column_weights(table: Table, column: Column, labels: Labels) -> np.ndarray:
    """One for each of the table's rows. A row with no label is not used, so its weight may be anything."""
    weights = column.numbers.copy()
    # Beside 12% or $5, a cell without the sign is on an unknown scale.
    if column.codes is not None and not column.unit:
        parse = cache(_fraction)
        for row, cell in enumerate(column.read_again()):
            if column.codes[row] >= 0:
                weights[row] = parse(cell, column.decimal)
    used = np.flatnonzero(labels.present)

    def describe(position: int) -> str:
        row = used[position]
        cell = tidy(list(column.read_again())[row])[:60]
        return f"Line {table.lines[row]} has “{cell}” in column “{column.name}”"

    if len(used):
        check_weights(weights[used], f"column “{column.name}”", describe)
    return weights


def _fraction(text: str, decimal: str) -> float:
    """The value of “1/8” or of a plain number; NaN for anything else."""
    top, slash, bottom = text.partition("/")
    numerator = parse_number(top, decimal)
    denominator = parse_number(bottom, decimal) if slash else 1.0
    if numerator is None or not denominator:
        return np.nan
    return numerator / denominator


def without_weightless_classes(labels: Labels, weights: np.ndarray, notes: list[str]) -> Labels:
    """A class whose rows all have weight 0 is as good as absent, so its rows lose their label."""
    if not labels.classes:
        return labels
    kept = np.unique(labels.values[labels.present & (weights > 0)]).astype(int).tolist()
    for k, name in enumerate(labels.classes):
        if k not in kept:
            count = np.count_nonzero(labels.values == k)
            notes.append(f"The class “{name}” is left out, since all its rows ({count:,}) have weight 0.")
    positions = [kept.index(k) if k in kept else -1 for k in range(len(labels.classes))]
    return labels.renumbered(tuple(labels.classes[k] for k in kept), positions)
