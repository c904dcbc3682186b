"""A table from a file's arrays."""

from collections.abc import Mapping

import numpy as np

from boostviz import limits
from boostviz.datasets.formats.declaration import Attribute, Declaration, Kind, Stored, Use
from boostviz.datasets.formats.pairing import Pair, label_vector, pairs, possible_pairs, testing_partner
from boostviz.errors import InputError

Arrays = Mapping[str, np.ndarray]
_NAME_LISTS = ("featurenames", "columns", "columnnames", "colnames", "varnames", "attributenames", "names")


def _title(pair: Pair) -> str:
    return f"{pair.data}+{pair.labels}" if pair.labels else pair.data


def array_parts(name: str, arrays: Arrays) -> tuple[dict[str, Pair], dict[str, str]]:
    """The tables that can be made, the likeliest first, and the test table of those that have one."""
    limits.enforce(len(arrays), limits.ARRAYS, f"arrays in “{name}”")
    likeliest = {pair.data: pair for pair in pairs(arrays) if arrays[pair.data].ndim <= 2}
    if not likeliest:
        raise InputError(f"“{name}” holds arrays of three or more dimensions. Open it as images.")
    others = [pair for data in likeliest for pair in possible_pairs(arrays, data)]
    alone = [Pair(data, None, 0) for data in likeliest]
    parts = {_title(pair): pair for pair in (*likeliest.values(), *others, *alone)}
    tests = {}
    for title, pair in parts.items():
        partner = testing_partner(pair.data, list(likeliest))
        if partner and bool(likeliest[partner].labels) == bool(pair.labels):
            tests[title] = _title(likeliest[partner])
    return parts, tests


def array_table(arrays: Arrays, pair: Pair) -> Declaration:
    data = arrays[pair.data]
    notes = []
    if data.dtype.names:
        names, columns = _fields(data.ravel())
    else:
        matrix = data.T if pair.axis and data.ndim == 2 else data
        matrix = matrix.reshape(len(matrix), -1)
        limits.enforce_shape(*matrix.shape)
        columns = list(matrix.T)
        names = _listed_names(arrays, len(columns))
        if pair.axis:
            notes.append(f"Each column of “{pair.data}” is an example.")
    if pair.labels and not any(names) and data.dtype.kind not in "US":
        attributes = [Attribute(name, Kind.NUMBER, Use.FEATURE) for name in names]
    else:
        attributes = [Attribute(name) for name in names]
    rows = len(columns[0])
    if pair.labels:
        labels = label_vector(arrays[pair.labels], rows)
        if labels is None:
            raise InputError(f"“{pair.labels}” does not have one label for each row of “{pair.data}”.")
        if labels.size < arrays[pair.labels].size:
            notes.append(f"“{pair.labels}” is one-hot, so the classes are its positions from 0.")
        attributes.append(Attribute("label", use=Use.LABEL))
        columns.append(labels)
    stored = Stored([_plain(column) for column in columns], np.arange(1, rows + 1, dtype=np.int32))
    return Declaration(tuple(attributes), stored, tuple(notes))


def _fields(records: np.ndarray) -> tuple[list[str], list[np.ndarray]]:
    """A field of several values gives a column for each."""
    names = []
    columns: list[np.ndarray] = []
    for field in records.dtype.names or ():
        block = records[field].reshape(len(records), -1).T
        limits.enforce_shape(len(records), len(columns) + len(block))
        names += [field] if len(block) == 1 else [f"{field} {k}" for k in range(1, len(block) + 1)]
        columns += list(block)
    return names, columns


def _listed_names(arrays: Arrays, count: int) -> list[str]:
    for key, array in arrays.items():
        if key.lower().replace("_", "") in _NAME_LISTS and array.dtype.kind in "US" and array.size == count:
            return [name.strip() for name in _plain(array).ravel().tolist()]
    return [""] * count


def _plain(column: np.ndarray) -> np.ndarray:
    if column.dtype.kind == "S":
        return np.char.decode(column, "utf-8", "replace")
    return column.astype(np.uint8) if column.dtype.kind == "b" else column
