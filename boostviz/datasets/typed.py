"""Cells and places that the user types or pastes."""

from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.edits import add
from boostviz.datasets.generators import SIGNS
from boostviz.datasets.tables.cells import class_key, class_order, is_missing, looks_numeric, parse_number
from boostviz.datasets.tables.records import is_filler, records
from boostviz.errors import InputError

_SIGN_NAMES = {"+": "1", "-": "-1", "−": "-1"}


def parse_value(dataset: Dataset, feature: int, text: str) -> float:
    """A typed number or category of one feature."""
    described = dataset.features[feature]
    keys = [class_key(name) for name in described.categories or ()]
    if class_key(text) in keys:
        return float(keys.index(class_key(text)))
    if is_missing(text, among_numbers=True) or text == described.text(np.nan):
        return np.nan
    value = parse_number(text, "," if "." not in text else ".")
    if described.categories is not None:
        raise InputError(f"“{text}” is not a category of “{described.name}”.")
    if value is None:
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
                f"Row {r + 1} would get {column + len(cells)} cells, but the table has {features + 1}."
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
            raise InputError(f"Row {r + 1}: {error}") from None
    return _with_typed_labels(dataset, typed)


def _with_typed_labels(dataset: Dataset, typed: dict[int, str]) -> Dataset:
    """A new name takes the place of a class that no row has, or is added."""
    classes, labels = list(dataset.classes), dataset.train.labels
    keys = {text: class_key(text) for text in typed.values()}
    position = {class_key(name): k for k, name in enumerate(classes)}
    used = set(np.delete(labels, list(typed)).tolist()) | set(
        dataset.test.labels.tolist() if dataset.test else ()
    )
    used |= {position[key] for key in keys.values() if key in position}
    for text in sorted(keys, key=class_order):
        if keys[text] not in position:
            k = position[keys[text]] = min(set(range(len(classes) + 1)) - used)
            limits.enforce(k + 1, limits.CLASSES, "classes")
            classes[k : k + 1] = [text.strip()]
            used.add(k)
    labels[list(typed)] = [position[keys[text]] for text in typed.values()]
    if (
        len(classes) == 2
        and tuple(classes) != dataset.classes
        and not dataset.test
        and classes != sorted(classes, key=class_order)
    ):
        classes.reverse()  # As in a file, "yes" is the positive class whichever was typed first.
        labels ^= 1
    return replace(dataset, classes=tuple(classes))


def pasted_block(text: str, dataset: Dataset) -> list[list[str]]:
    """The cells of pasted text, without a first row of names."""
    separator = next(
        (mark for mark in "\t;" if mark in text),
        "," if text.count(",") > len(text.split()) - 1 or ", " in text else " ",
    )
    block = [cells for *_, cells in records(text.splitlines(True), separator, '"') if not is_filler(cells)]
    numeric = not dataset.categorical.all()
    named = (
        len(block) > 1
        and numeric
        and not any(map(looks_numeric, block[0]))
        and any(map(looks_numeric, block[1]))
    )
    return block[named:]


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
