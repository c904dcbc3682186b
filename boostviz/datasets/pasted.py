"""A block of text pasted into the table of points."""

from dataclasses import replace

import numpy as np

from boostviz.datasets import typed
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.tables.cells import (
    UnclearMark,
    is_missing,
    looks_numeric,
    name_key,
    possible_marks,
    tidy,
)
from boostviz.datasets.tables.layout import Overrides, guess_layout
from boostviz.datasets.tables.source import Source
from boostviz.datasets.tables.table import read_table
from boostviz.errors import InputError
from boostviz.task import Task

Block = list[list[str]]
_NAME_TITLES = ("", "name", "point", "id", "i", "#")
_LABEL_TITLES = ("class", "label")
_WEIGHT_TITLES = ("weight", "w", "sampleweight", "startingweight")


def paste(dataset: Dataset, row: int, column: int, text: str) -> Dataset:
    """An empty table takes the block's shape. In any other, a header may give the columns' order."""
    if not text.strip():
        return dataset
    places = typed.places_of(dataset)
    block = _cells(text, one_column=column == places.label or _is_one_column(text))
    if not len(dataset.train) and not dataset.test and column == 0 and len(block[0]) > 1:
        return _as_whole_table(dataset, block)
    known = list(map(name_key, typed.titles(dataset)))
    first = list(map(name_key, block[0]))
    if len(block) > 1 and set(first) <= set(known) and len(set(first)) == len(first):
        return typed.set_columns(dataset, row, [known.index(title) for title in first], block[1:])
    if column == 0 and len(block[0]) == places.name + 1 and _are_names(block[-1][:1], dataset):
        body = block[1:] if _has_header(block) else block
        return typed.set_columns(dataset, row, [places.name, *range(places.name)], body)
    if len(block) > 1 and _has_words_for_numbers(block[0], dataset.features[column:]):
        block = block[1:]
    return typed.set_cells(dataset, row, column, block)


def _cells(text: str, one_column: bool) -> Block:
    """Read as a file would be."""
    source = Source.pasted(text)
    # A few rows are too little to guess titles or a header from, and a wrong guess would drop a point.
    overrides = Overrides(separator="\t" if one_column else None, header=False, skip=0)
    try:
        table = read_table(source, guess_layout(source, overrides), Task())
    except UnclearMark as error:
        raise UnclearMark(error.cell, typed.ADVICE) from None
    spellings = (each.spellings for each in table.columns)
    cells = ([texts[k] for k in entries.tolist()] for texts, entries in spellings)
    return [list(row) for row in zip(*cells, strict=True)]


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


def _is_word(cell: str) -> bool:
    return not (looks_numeric(cell) or "/" in cell or is_missing(cell, among_numbers=True))


def _has_words_for_numbers(cells: list[str], features: tuple[Feature, ...]) -> bool:
    numbers = [cell for cell, feature in zip(cells, features, strict=False) if feature.categories is None]
    return any(map(_is_word, numbers)) and not any(map(looks_numeric, numbers))


def _has_header(block: Block) -> bool:
    return len(block) > 1 and not any(map(looks_numeric, block[0])) and any(map(_is_word, block[0][:-1]))


def _are_names(cells: list[str], dataset: Dataset) -> bool:
    """Whether a first column has words where the first feature needs numbers."""
    return dataset.features[0].categories is None and all(map(_is_word, cells))


def _are_classes(cells: list[str]) -> bool:
    return all(not looks_numeric(cell) or cell.strip().lstrip("+-−") in ("0", "1") for cell in cells)


def _as_whole_table(dataset: Dataset, block: Block) -> Dataset:
    """Perhaps names, then the features and the class, then perhaps names and weights."""
    header = [tidy(cell) for cell in block[0]] if _has_header(block) else []
    body = block[1:] if header else block
    cells = [list(each) for each in zip(*body, strict=True)]
    keys = [name_key(title) for title in header]
    rest = list(range(len(cells)))

    def take(found: list[int]) -> int | None:
        return rest.pop(rest.index(found[0])) if found else None

    name = take([0] if _are_names(cells[0], dataset) else [])
    if header:
        if name is None and len(rest) > 2:
            name = take([c for c in rest if keys[c] in _NAME_TITLES])
        # Among the first two, a weight is more likely something that was measured.
        weight = take([c for c in rest[2:] if keys[c] in _WEIGHT_TITLES])
        label = take([c for c in rest if keys[c] in _LABEL_TITLES])
    else:
        if name is None:
            name = take([c for c in rest[3:] if any(map(_is_word, cells[c]))])
        weight = take(rest[3:] if len(rest) == 4 and _are_classes(cells[rest[2]]) else [])
        label = None
    ends_in_label = len(rest) > 2 or (
        len(rest) == 2 and (dataset.has_numbers or _are_classes(cells[rest[1]]))
    )
    if label is None and ends_in_label:
        label = rest.pop()

    if header:
        features = tuple(Feature(header[c]) for c in rest)
    elif len(rest) <= len(dataset.features):
        features = dataset.features[: len(rest)]
    else:
        raise InputError(
            f"These rows have {len(rest)} values before the class, and the table has "
            f"{len(dataset.features)}. Paste them with a header."
        )
    title = header[label] if header and label is not None else dataset.label
    typed.check_titles([*(feature.name for feature in features), title])
    empty = Samples.of(np.empty((len(features), 0)), np.empty(0), as_numbers=dataset.has_numbers)
    dataset = replace(dataset, features=features, label=title, train=empty, weight_column=None)
    places = typed.places_of(dataset)
    goals = {c: f for f, c in enumerate(rest)}
    for c, place in ((label, places.label), (name, places.name), (weight, places.weight)):
        if c is not None:
            goals[c] = place
    return typed.set_columns(dataset, 0, [goals[c] for c in range(len(cells))], body)
