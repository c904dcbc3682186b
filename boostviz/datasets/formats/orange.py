"""Orange's headers: rows of names, types and flags, or one row of names such as “cD#kind”."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from boostviz import limits
from boostviz.datasets.formats.declaration import Attribute, Declaration, Delimited, Kind, Use

_KINDS = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), Kind.NUMBER),
    **dict.fromkeys(("d", "discrete", "categorical"), Kind.CATEGORY),
    **dict.fromkeys(("s", "string", "text"), Kind.TEXT),
    **dict.fromkeys(("t", "time"), Kind.DATE),
}
# Of several flags, the first in this order counts.
_USES = {
    **dict.fromkeys(("i", "ignore"), Use.IGNORED),
    **dict.fromkeys(("m", "meta"), Use.REMARK),
    **dict.fromkeys(("w", "weight"), Use.WEIGHT),
    **dict.fromkeys(("c", "class"), Use.LABEL),
}
_MOST_TITLE_LINES = 10
_CELL = re.compile(r"[^\t,;\n]+")
_FLAGGED = re.compile(r"([cimw]{0,2})([CDST]?)([cimw]{0,2})(?<=.)#(\S.*)")


def orange_header(name: str, head: Sequence[str]) -> Declaration | None:
    """Only narrower lines, such as titles, may stand above it."""
    widest = -1
    for skip, line in enumerate(head[:_MOST_TITLE_LINES]):
        width = len(_CELL.findall(line))
        if width > widest and (found := _header_at(name, head[skip : skip + 3], skip)):
            return found
        widest = max(widest, width)
    return None


def _header_at(name: str, head: Sequence[str], skip: int) -> Declaration | None:
    separator = max("\t,;", key=head[0].count) if "\t" not in head[0] else "\t"
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(head, delimiter=separator)]
    except csv.Error:
        return None
    if len(rows) == 3 and _are_types_and_flags(rows, name.lower().endswith(".tab")):
        attributes = [_typed(*cells) for cells in zip_longest(*rows, fillvalue="")]
        first_line = skip + 4
    elif any(map(_FLAGGED.fullmatch, rows[0])) and not any(map(_FLAGGED.fullmatch, rows[-1])):
        attributes = [_flagged(cell) for cell in rows[0]]
        first_line = skip + 2
    else:
        return None
    while attributes[-1] == Attribute(""):  # Separators at the end of a line make no columns.
        attributes.pop()
    limits.enforce(len(attributes), limits.COLUMNS, "columns")
    if len(classes := [each.name for each in attributes if each.use == Use.LABEL]) > 1:
        note = f"The file marks {len(classes)} columns as the class. Took “{classes[0]}” and left the others."
        return Declaration(_one_class(attributes), Delimited(separator, first_line), (note,))
    return Declaration(tuple(attributes), Delimited(separator, first_line))


def _one_class(attributes: list[Attribute]) -> tuple[Attribute, ...]:
    later = [c for c, each in enumerate(attributes) if each.use == Use.LABEL][1:]
    return tuple(replace(each, use=Use.IGNORED) if c in later else each for c, each in enumerate(attributes))


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", cell) if word]


def _are_types_and_flags(rows: list[list[str]], is_tab: bool) -> bool:
    """Data can hold the letters c and d, or several words, so it takes a sign that data would lack."""
    names, types, flags = rows
    flag_words = [word for cell in flags for word in _words(cell)]
    if not any(types) or any(types[len(names) :] + flags[len(names) :]):
        return False
    if not all(not cell or cell in _KINDS or len(_words(cell)) > 1 for cell in types):
        return False
    if not all(word in _USES or "=" in word[1:] for word in flag_words):
        return False
    names_a_type = any(cell in _KINDS for cell in types)
    has_gaps = sum(map(bool, flags)) < len(names)
    return is_tab or "class" in flag_words or (names_a_type and has_gaps)


def _use(flags: Sequence[str]) -> Use | None:
    return next((use for flag, use in _USES.items() if flag in flags), None)


def _typed(name: str, kind: str, flags: str) -> Attribute:
    if kind and kind not in _KINDS:
        return Attribute(name, Kind.CATEGORY, _use(_words(flags)), tuple(_words(kind)))
    return Attribute(name, _KINDS.get(kind), _use(_words(flags)))


def _flagged(cell: str) -> Attribute:
    if found := _FLAGGED.fullmatch(cell):
        return Attribute(found[4], _KINDS.get(found[2].lower()), _use(list(found[1] + found[3])))
    return Attribute(cell)
