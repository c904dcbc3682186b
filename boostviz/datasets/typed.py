"""Cells and places that the user types or pastes."""

from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.edits import add, without_empty_classes
from boostviz.datasets.generators import SIGNS
from boostviz.datasets.tables.cells import (
    UnclearMark,
    class_order,
    is_missing,
    looks_numeric,
    name_key,
    number_name,
    parse_number,
    possible_marks,
    tidy,
)
from boostviz.datasets.tables.layout import Overrides, guess_layout
from boostviz.datasets.tables.levels import positions
from boostviz.datasets.tables.source import Source
from boostviz.datasets.tables.table import read_table
from boostviz.errors import InputError
from boostviz.task import Task

_SIGN_NAMES = {"+": "1", "-": "-1", "−": "-1"}
_ADVICE = "Write thousands with no separator (1200), and fractions as 1.2."


def typed_number(text: str) -> float | None:
    """With a decimal point or comma. “1.200” is a fraction, as the window itself writes it."""
    point, comma = parse_number(text, "."), parse_number(text, ",")
    if point is not None and comma is not None and "," in text:
        raise UnclearMark(text.strip(), _ADVICE)
    return comma if point is None else point


def parse_value(dataset: Dataset, feature: int, text: str) -> float:
    """A typed number or category of one feature."""
    described = dataset.features[feature]
    if described.categories and (category := positions([text], described.categories)[0]) >= 0:
        return float(category)
    if is_missing(text, among_numbers=True) or text == described.text(np.nan):
        return np.nan
    if described.categories is not None:
        raise InputError(f"“{text}” is not a category of “{described.name}”.")
    if (value := typed_number(text)) is None:
        raise InputError(f"“{text}” is not a number, which “{described.name}” needs.")
    return value


def set_cells(dataset: Dataset, row: int, column: int, block: list[list[str]]) -> Dataset:
    """Type a block of cells over the table of features and label. Rows past the end are added."""
    features, missing = len(dataset.features), max(row + len(block) - len(dataset.train), 0)
    dataset = add(dataset, np.zeros((features, missing)), 0)
    rows = dataset.train  # A fresh copy, so it can be filled in place.
    typed: dict[int, str] = {}
    for r, cells in enumerate(block, row):
        if column + len(cells) > features + 1:
            raise InputError(
                f"Row {dataset.row_name(r)} would get {column + len(cells)} cells, "
                f"but the table has {features + 1}."
            )
        try:
            for c, text in enumerate(cells, column):
                if c < features:
                    rows.columns[c, r] = parse_value(dataset, c, text)
                elif text.strip():
                    typed[r] = _SIGN_NAMES.get(text.strip(), text) if dataset.classes[:2] == SIGNS else text
                else:
                    raise InputError("Every point needs a label.")
        except InputError as error:
            raise InputError(f"Row {dataset.row_name(r)}: {error}") from None
    return _with_typed_labels(dataset, typed)


def _with_typed_labels(dataset: Dataset, typed: dict[int, str]) -> Dataset:
    """A new name becomes a class, and a class that lost its last row goes."""
    classes = list(dataset.classes)
    code = {}
    for text in sorted(set(typed.values()), key=class_order):
        if positions([text], classes)[0] < 0:
            classes.append(number_name(tidy(text)))
            limits.enforce(len(classes), limits.CLASSES, "classes")
        code[text] = positions([text], classes)[0]
    dataset.train.labels[list(typed)] = [code[text] for text in typed.values()]
    return without_empty_classes(replace(dataset, classes=tuple(classes)))


def pasted_block(text: str, dataset: Dataset, column: int) -> list[list[str]]:
    """The cells of text pasted at a column, read as a file would be, without a first row of names."""
    if not text.strip():
        return []
    source = Source.pasted(text)
    one_column = column == len(dataset.features) or _is_one_column(text)
    # A few rows are too little to guess titles or a header from, and a wrong guess would drop a point.
    overrides = Overrides(separator="\t" if one_column else None, header=False, skip=0)
    try:
        table = read_table(source, guess_layout(source, overrides), Task())
    except UnclearMark as error:
        raise UnclearMark(error.cell, _ADVICE) from None
    spellings = (each.spellings for each in table.columns)
    cells = ([texts[k] for k in entries.tolist()] for texts, entries in spellings)
    block = [list(row) for row in zip(*cells, strict=True)]
    return block[1:] if len(block) > 1 and _is_header(block[0], dataset, column) else block


def _is_one_column(text: str) -> bool:
    """Whether its commas belong to numbers. Lines that are all like “1,5” are points, as in a file."""
    lines = text.strip().splitlines()
    if "," not in text or not all(map(looks_numeric, lines)):
        return False
    return (
        len(lines) == 1
        or all("." in possible_marks(line) for line in lines)
        or not all("," in line for line in lines)
    )


def _is_header(cells: list[str], dataset: Dataset, column: int) -> bool:
    """Whether a row has the table's names, or only words where numbers belong."""
    features = dataset.features[column:]
    names = [*(feature.name for feature in features), dataset.label]
    if list(map(name_key, cells)) == list(map(name_key, names[: len(cells)])):
        return True
    filled = [
        cell
        for cell, feature in zip(cells, features, strict=False)
        if feature.categories is None and not is_missing(cell, among_numbers=True)
    ]
    return bool(filled) and not any(map(looks_numeric, filled))


def parse_place(dataset: Dataset, text: str, shown: list[int], others: np.ndarray) -> tuple[float, ...]:
    """Typed values for the features on show, or for all of them. The rest come from `others`."""
    text = text.strip(" ()")
    parts = (
        [text]
        if len(dataset.features) == 1
        else text.split(next((s for s in (";", ", ", " ", ",") if s in text), ";"))
    )
    parts = [part for part in parts if part.strip()]
    features = shown if len(parts) == len(shown) else list(range(len(dataset.features)))
    if len(parts) != len(features):
        raise InputError(f"Type {len(shown)} values with a semicolon between them, not {len(parts)}.")
    typed = {f: parse_value(dataset, f, part.strip()) for f, part in zip(features, parts, strict=True)}
    return tuple((dict(enumerate(others.tolist())) | typed).values())
