"""Cells and places that the user types."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from boostviz import limits
from boostviz.datasets.dataset import Dataset, Feature, Samples
from boostviz.datasets.edits import add, without_empty_classes
from boostviz.datasets.generators import SIGNS
from boostviz.datasets.tables.cells import (
    UnclearMark,
    class_order,
    is_missing,
    name_key,
    number_name,
    parse_number,
    tidy,
)
from boostviz.datasets.tables.levels import positions
from boostviz.datasets.tables.names import MOST_LETTERS
from boostviz.errors import InputError

_SIGN_NAMES = {"+": "1", "-": "-1", "−": "-1", "–": "-1"}
_BRACKETED = re.compile(r"(.*?)\((.*)\)(.*)")
_HEAVIEST = 1e100  # so that any number of weights can be added up
ADVICE = "Write thousands with no separator (1200), and fractions as 1.2."


def typed_number(text: str) -> float | None:
    """With a decimal point or comma. “1.200” is a fraction, as the window itself writes it."""
    point, comma = parse_number(text, "."), parse_number(text, ",")
    if point is not None and comma is not None and "," in text:
        raise UnclearMark(text.strip(), ADVICE)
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


class Places(NamedTuple):
    """The columns of the table of points that follow the features."""

    label: int
    name: int
    weight: int


def places_of(dataset: Dataset) -> Places:
    count = len(dataset.features)
    return Places(count, count + 1, count + 2)


def titles(dataset: Dataset) -> list[str]:
    return [*(feature.name for feature in dataset.features), dataset.label, "name", "weight"]


def parse_weight(text: str) -> float:
    """A number or a fraction. An empty cell is the usual weight."""
    if not text.strip():
        return 1.0
    above, slash, below = text.partition("/")
    numerator = typed_number(above)
    denominator = typed_number(below) if slash else 1.0
    if numerator is None or not denominator or not 0 <= numerator / denominator <= _HEAVIEST:
        raise InputError(f"“{text}” is not a weight. Type a number from 0, or a fraction such as 1/8.")
    return numerator / denominator


def weight_text(weight: float) -> str:
    """As it was most likely typed."""
    decimal = f"{weight:.15g}"
    fraction = Fraction(weight).limit_denominator(9999)
    return str(fraction) if float(fraction) == weight else decimal


def _split(text: str) -> list[str]:
    """A comma parts values only where nothing else does, since it may be a decimal mark."""
    separator = next((each for each in (";", ", ", " ", ",") if each in text), ";")
    return [part.strip() for part in text.split(separator) if part.strip()]


def whole_row(dataset: Dataset, text: str) -> list[str] | None:
    """The cells of a point that is typed in one go, as “(1,2)+” or “1, 2, +”. None for a single value."""
    if dataset.features[0].categories is not None or typed_number(text) is not None:
        return None
    pieces = bracketed.groups() if (bracketed := _BRACKETED.fullmatch(text)) else (text,)
    cells = [cell for piece in pieces for cell in _split(piece.strip(" ,;:"))]
    return cells if len(cells) > len(dataset.features) else None


def refuse_lone_signs(features: Sequence[Feature], cells: Sequence[str]) -> None:
    """In a file a dash is a missing number, but a typed one is a class that landed in the wrong cell."""
    for feature, text in zip(features, cells, strict=False):
        if feature.categories is None and text.strip() in _SIGN_NAMES:
            raise InputError(f"“{text}” looks like a class, but “{feature.name}” needs a number.")


def set_cells(dataset: Dataset, row: int, column: int, block: list[list[str]]) -> Dataset:
    """Type a block of cells over the table of points. Rows past the end are added."""
    end = column + max(map(len, block), default=0)
    if end > (width := len(titles(dataset))):
        raise InputError(f"The rows would get {end} cells, but the table has {width}.")
    return set_columns(dataset, row, range(column, end), block)


def set_columns(dataset: Dataset, row: int, columns: Sequence[int], block: list[list[str]]) -> Dataset:
    """`columns` says where in the table each column of the block goes."""
    places = places_of(dataset)
    missing = max(row + len(block) - len(dataset.train), 0)
    dataset = add(dataset, np.zeros((len(dataset.features), missing)), 0)
    rows = dataset.train  # A fresh copy, so it can be filled in place.
    labels: dict[int, str] = {}
    names: dict[int, bytes] = {}
    weights: dict[int, float] = {}
    for r, cells in enumerate(block, row):
        try:
            for c, text in zip(columns, cells, strict=False):
                if c == places.label and dataset.has_numbers:
                    rows.labels[r] = _number_meant(dataset, text)
                elif c == places.label:
                    labels[r] = _class_meant(dataset, text)
                elif c == places.name:
                    names[r] = tidy(text)[:MOST_LETTERS].encode()
                elif c == places.weight:
                    weights[r] = parse_weight(text)
                else:
                    rows.columns[c, r] = parse_value(dataset, c, text)
        except InputError as error:
            raise InputError(f"Row {dataset.row_name(r)}: {error}") from None
    dataset = _with_weights(_with_names(dataset, names), weights)
    return dataset if dataset.has_numbers else _with_typed_labels(dataset, labels)


def _number_meant(dataset: Dataset, text: str) -> float:
    value = typed_number(text)
    if value is None:
        raise InputError(f"“{text}” is not a number, which “{dataset.label}” needs.")
    if not abs(value) <= limits.NUMBER:
        raise InputError(f"“{text}” is too large. The limit is {limits.NUMBER:g}.")
    return value


def _class_meant(dataset: Dataset, text: str) -> str:
    text = text.strip()
    if not text:
        raise InputError("Every point needs a class, such as + or −.")
    if text in dataset.classes or set(SIGNS).isdisjoint(dataset.classes):
        return text
    return _SIGN_NAMES.get(text, text)


def _with_names(dataset: Dataset, typed: dict[int, bytes]) -> Dataset:
    if not typed:
        return dataset
    names = [typed.get(r, old) for r, old in enumerate(dataset.train.names_or_blanks.tolist())]
    train = replace(dataset.train, names=np.array(names, np.bytes_) if any(names) else None)
    return replace(dataset, train=train)


def _with_weights(dataset: Dataset, typed: dict[int, float]) -> Dataset:
    if not typed:
        return dataset
    weights = dataset.train.weights_or_ones.copy()
    weights[list(typed)] = list(typed.values())
    plain = dataset.weight_column is None and (weights == 1).all()
    return replace(dataset, train=replace(dataset.train, weights=None if plain else weights))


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


def check_titles(names: list[str]) -> None:
    if not all(names):
        raise InputError("Every feature needs a name.")
    if len(set(map(name_key, names))) < len(names):
        raise InputError("Each feature, and the class, needs a name of its own.")


def with_feature_names(dataset: Dataset, names: list[str]) -> Dataset:
    """Fewer names drop the last features, and more add features that are 0."""
    names = [tidy(name)[:MOST_LETTERS] for name in names]
    check_titles([*names, dataset.label])
    kept = [replace(feature, name=name) for feature, name in zip(dataset.features, names, strict=False)]
    added = [Feature(name) for name in names[len(kept) :]]

    def fitted(rows: Samples) -> Samples:
        return replace(
            rows, columns=np.vstack([rows.columns[: len(kept)], np.zeros((len(added), len(rows)))])
        )

    test = dataset.test and fitted(dataset.test)
    return replace(dataset, features=(*kept, *added), train=fitted(dataset.train), test=test)


def parse_place(dataset: Dataset, text: str, shown: list[int], others: np.ndarray) -> tuple[float, ...]:
    """Typed values for the features on show, or for all of them. The rest come from `others`."""
    text = text.strip(" ()")
    parts = [text] if len(dataset.features) == 1 and text else _split(text)
    features = shown if len(parts) == len(shown) else list(range(len(dataset.features)))
    if len(parts) != len(features):
        raise InputError(f"Type {len(shown)} values with a semicolon between them, not {len(parts)}.")
    typed = {f: parse_value(dataset, f, part) for f, part in zip(features, parts, strict=True)}
    return tuple((dict(enumerate(others.tolist())) | typed).values())
