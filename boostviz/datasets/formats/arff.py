"""Weka's ARFF: a header of typed attributes, then dense or sparse rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from boostviz import limits
from boostviz.datasets.formats.declaration import Attribute, Declaration, Delimited, Kind, Stored, Use
from boostviz.errors import InputError
from boostviz.task import Task

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
# Like Weka, this takes commas and white space alike for separators.
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[^\s,{{}}%'"][^\s,{{}}%]*|[{{}}'"]""")
_COMMENT_LINE = re.compile(r"\n%.*")
_ESCAPES = {"n": " ", "r": " ", "t": " "}
_KINDS = {
    **dict.fromkeys(("numeric", "real", "integer"), Kind.NUMBER),
    "string": Kind.TEXT,
    "date": Kind.DATE,
}
_WEIGHT = Attribute("instance weight", Kind.NUMBER, Use.WEIGHT)
_LINES_A_CHECK = 2000


def is_arff(head: Iterable[str]) -> bool:
    first = next((line.strip() for line in head if line.strip() and line.lstrip()[0] != "%"), "")
    return bool(re.match(r"@(relation|attribute)\s", first, re.IGNORECASE))


def read_arff(text: str, task: Task) -> tuple[Declaration, str]:
    """With the rows as CSV, on the lines that they had. Sparse rows are stored instead."""
    stream = io.StringIO(text)
    attributes, last_line = _header(stream)
    body = stream.read()
    if "%" in body:
        body = _COMMENT_LINE.sub("\n", "\n" + body)[1:]
    first_line = last_line + 1
    if "{" in body and re.search(r"(?m)^[ \t]*\{|\}[ \t]*$", body):
        return _stored(attributes, body, first_line, task), ""
    if not _is_plain(body):
        written = io.StringIO()
        rows = (list(map(_unquoted, tokens)) for _, tokens in _rows(body, first_line, task))
        csv.writer(written).writerows(rows)
        body = written.getvalue()
    return Declaration(attributes, Delimited(",", first_line)), "\n" * last_line + body


def _is_plain(body: str) -> bool:
    """Whether it is CSV as it stands, which is much quicker to read."""
    return not any(mark in body for mark in "'\"%\t") and body.count(" ") == body.count(", ")


def _header(stream: Iterable[str]) -> tuple[tuple[Attribute, ...], int]:
    attributes: list[Attribute] = []
    for line, written in enumerate(stream, 1):
        text = written.strip()
        if found := _ATTRIBUTE.fullmatch(text):
            attributes.append(_attribute(_unquoted(found[1]), found[2], line))
            limits.enforce(len(attributes), limits.COLUMNS, "columns")
        elif text.lower().startswith("@data") and attributes:
            return _with_class(attributes), line
        elif text and not text.lower().startswith(("%", "@relation")):
            raise InputError(f"Line {line} of the ARFF header should be “@attribute NAME TYPE”.")
    raise InputError("The ARFF header has no “@data” line after its attributes.")


def _attribute(name: str, kind: str, line: int) -> Attribute:
    if kind.startswith("{"):
        values = [_unquoted(token) for token in _tokens(kind, line) if token not in ("{", "}")]
        return Attribute(name, Kind.CATEGORY, values=tuple(values))
    word = re.split(r"[\s%\[(]", kind)[0].lower()
    if word not in _KINDS:
        raise InputError(
            f"Line {line}: the attribute “{name}” is of the type “{word[:60]}”. "
            "Only numeric, nominal, string and date attributes can be read."
        )
    return Attribute(name, _KINDS[word])


def _with_class(attributes: list[Attribute]) -> tuple[Attribute, ...]:
    """ARFF marks no class. By custom it is called so, or is a nominal last attribute."""
    named = [c for c, each in enumerate(attributes) if each.name.lower() in ("class", "label", "target")]
    if named or attributes[-1].kind == Kind.CATEGORY:
        c = named[-1] if named else -1
        attributes[c] = replace(attributes[c], use=Use.LABEL)
    return tuple(attributes)


def _tokens(text: str, line: int) -> list[str]:
    tokens = _TOKEN.findall(text)
    if tokens and tokens[-1].startswith("%"):
        tokens.pop()
    if "'" in tokens or '"' in tokens:
        raise InputError(f"Line {line} opens a quote that is never closed.")
    return tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _rows(body: str, first_line: int, task: Task) -> Iterator[tuple[int, list[str]]]:
    for line, text in enumerate(io.StringIO(body), first_line):
        if line % _LINES_A_CHECK == 0:
            task.check()
        yield line, _tokens(text, line)


def _stored(attributes: tuple[Attribute, ...], body: str, first_line: int, task: Task) -> Declaration:
    """Rows such as “{1 red, 7 2.5}”, or with a weight such as “{3}” at their end."""
    most_rows = body.count("\n") + 1
    limits.enforce_shape(most_rows, len(attributes))
    columns = [_omitted(attribute, most_rows) for attribute in attributes]
    lines: list[int] = []
    weights = []
    for line, tokens in _rows(body, first_line, task):
        if not tokens:
            continue
        weighted = len(tokens) > 3 and tokens[-3::2] == ["{", "}"]
        weights.append(_number(tokens[-2], line) if weighted else 1.0)
        for c, token in _cells(tokens[:-3] if weighted else tokens, len(attributes), line):
            is_number = attributes[c].kind == Kind.NUMBER
            columns[c][len(lines)] = _number(_unquoted(token), line) if is_number else _unquoted(token)
        lines.append(line)
    columns = [column[: len(lines)] for column in columns]
    if any(weight != 1 for weight in weights):
        attributes = (*attributes, _WEIGHT)
        columns.append(np.array(weights))
    return Declaration(attributes, Stored(columns, np.array(lines, np.int32)))


def _omitted(attribute: Attribute, rows: int) -> np.ndarray:
    """What a sparse row leaves out is 0, which for a nominal attribute is its first value."""
    if attribute.kind == Kind.NUMBER:
        return np.zeros(rows)
    return np.full(rows, attribute.values[0] if attribute.values else "", object)


def _cells(tokens: list[str], width: int, line: int) -> Iterable[tuple[int, str]]:
    if tokens[0] != "{":
        if len(tokens) != width:
            raise InputError(f"Line {line} has {len(tokens)} values, but there are {width} attributes.")
        return enumerate(tokens)
    indices = tokens[1:-1:2]
    in_range = all(index.isdecimal() and len(index) < 10 and int(index) < width for index in indices)
    if tokens[-1] != "}" or len(tokens) % 2 or not in_range:
        raise InputError(f"Line {line} should be “{{index value, …}}” with indices from 0 to {width - 1}.")
    return zip(map(int, indices), tokens[2:-1:2], strict=True)


def _number(token: str, line: int) -> float:
    try:
        return np.nan if token == "?" else float(token)
    except ValueError:
        raise InputError(f"Line {line}: “{token[:60]}” is not a number.") from None
