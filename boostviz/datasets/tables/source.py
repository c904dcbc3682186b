"""Where a table comes from: the clipboard, or a file, whose own bytes choose its reader."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from boostviz.datasets.files import detect_encoding, read_bytes, text_stream
from boostviz.datasets.formats import packed
from boostviz.datasets.formats.arff import is_arff, read_arff
from boostviz.datasets.formats.declaration import Declaration
from boostviz.datasets.formats.foreign import refuse_foreign
from boostviz.datasets.formats.libsvm import is_libsvm, read_libsvm
from boostviz.datasets.formats.matrices import array_parts, array_table
from boostviz.datasets.formats.orange import orange_header
from boostviz.datasets.formats.pairing import labels_partner, named_as_labels, testing_partner, training_first
from boostviz.datasets.formats.stored import holds_arrays, named_arrays
from boostviz.datasets.tables.workbook import OLD_EXCEL, ZIP, read_workbook
from boostviz.errors import InputError
from boostviz.task import Task

_HEAD_CHARACTERS = 100_000
_MOST_PACKINGS = 3  # A zip can be made to hold itself.
_MOST_LISTED = 8


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    data: bytes
    encoding: str
    sheets: tuple[str, ...] = ()  # of a workbook, whose chosen sheet `data` holds as CSV
    sheet: str | None = None
    decimal: str | None = None  # if known
    files: tuple[Path, ...] = ()  # none for the clipboard
    declared: Declaration | None = None  # by a format that describes its columns
    parts: tuple[str, ...] = ()  # the tables in a zip, or those that a file's arrays can make
    part: str | None = None
    test_part: str | None = None  # the one that goes with `part`
    labels: "Source | None" = None  # the member of a zip that holds the labels of `part`
    notes: tuple[str, ...] = ()

    @classmethod
    def pasted(cls, text: str) -> "Source":
        return cls("Pasted table", text.encode(errors="replace"), "utf-8")


@dataclass(frozen=True)
class _Request:
    path: Path
    sheet: str | None
    encoding: str | None
    task: Task | None
    packings: int = 0  # that have been opened on the way here


def open_source(
    path: Path, sheet: str | None = None, encoding: str | None = None, task: Task | None = None
) -> Source:
    """`sheet` names a workbook's sheet, or a part of any other file that holds several tables."""
    source = _source(path.name, read_bytes(path), _Request(path, sheet, encoding, task))
    return replace(source, files=(path.absolute(),))


def open_new_rows(
    path: Path, sheet: str | None = None, encoding: str | None = None, task: Task | None = None
) -> Source:
    """For testing or predicting, where a file's test part is meant sooner than its training part."""
    source = open_source(path, sheet, encoding, task)
    if sheet is None and source.test_part:
        return open_source(path, source.test_part, encoding, task)
    return source


def _source(name: str, data: bytes, request: _Request) -> Source:
    if request.packings > _MOST_PACKINGS:
        raise InputError(f"“{request.path.name}” is packed too many times over. Unpack it first.")
    refuse_foreign(name, data)
    if holds_arrays(name, data):
        return _from_arrays(name, data, request.sheet)
    if packed.is_compressed(data):
        unpacked = packed.decompressed(name, data, request.task or Task())
        return _source(name, unpacked, replace(request, packings=request.packings + 1))
    if members := packed.member_names(name, data):
        return _from_zip(name, data, members, request)
    if data.startswith((ZIP, OLD_EXCEL)):
        found = read_workbook(name, data, request.sheet)
        return Source(name, found.data, "utf-8", found.titles, found.title, found.decimal)
    return _from_text(name, data, request)


def _listed(parts: Sequence[str]) -> str:
    shown = ", ".join(f"“{part}”" for part in parts[:_MOST_LISTED])
    return f"{shown} and more" if len(parts) > _MOST_LISTED else shown


def _chosen(name: str, parts: Sequence[str], wanted: str | None) -> str:
    if wanted is not None and wanted not in parts:
        raise InputError(f"“{name}” has no part “{wanted}”. It has {_listed(parts)}.")
    return wanted or parts[0]


def _part_notes(part: str, others: Sequence[str]) -> tuple[str, ...]:
    if not others:
        return ()
    return (f"Read “{part}”; there is also {_listed(others)} (--part on the command line).",)


def _from_arrays(name: str, data: bytes, wanted: str | None) -> Source:
    arrays = named_arrays(name, data)
    parts, tests = array_parts(name, arrays)
    part = _chosen(name, list(parts), wanted)
    used = [parts[title] for title in (part, tests.get(part)) if title]
    arrays_used = {key for pair in used for key in (pair.data, pair.labels)} | {None}
    rivals = [title for title, pair in parts.items() if not {pair.data, pair.labels} <= arrays_used]
    return Source(
        name,
        b"",
        "utf-8",
        declared=array_table(arrays, parts[part]),
        parts=tuple(parts),
        part=part,
        test_part=tests.get(part),
        notes=_part_notes(part, rivals),
    )


def _from_zip(name: str, data: bytes, members: list[str], request: _Request) -> Source:
    inner = replace(request, packings=request.packings + 1)
    if len(members) == 1:  # The sheet or part that is asked for can only be one of the member's.
        return _source(Path(members[0]).name, packed.member(name, data, members[0]), inner)
    parts = sorted(training_first(members), key=lambda member: named_as_labels(Path(member).stem))
    part = _chosen(name, parts, request.sheet)

    def opened(member: str) -> Source:
        return _source(Path(member).name, packed.member(name, data, member), replace(inner, sheet=None))

    source = opened(part)
    labels = labels_partner(part, parts)
    notes = _part_notes(part, [other for other in parts if other not in (part, labels)])
    return replace(
        source,
        parts=tuple(parts),
        part=part,
        test_part=testing_partner(part, parts),
        labels=opened(labels) if labels else None,
        notes=(*notes, *source.notes),
    )


def _from_text(name: str, data: bytes, request: _Request) -> Source:
    if request.encoding:
        encoding = request.encoding
    elif request.packings:  # Another process could not read these bytes from the path.
        encoding = detect_encoding(Path(name), data)
    else:
        encoding = detect_encoding(request.path, data, request.task)
    head = _head(data, encoding)
    task = request.task or Task()
    if is_arff(head):
        declared, rows = read_arff(_text(name, data, encoding), task)
        return Source(name, rows.encode(encoding), encoding, decimal=".", declared=declared)
    if is_libsvm(head):
        return Source(name, b"", encoding, declared=read_libsvm(_text(name, data, encoding), task))
    return Source(name, data, encoding, declared=orange_header(name, head))


def _head(data: bytes, encoding: str) -> list[str]:
    stream = text_stream(data, encoding)
    stream.reconfigure(errors="replace")  # Reading the whole reports a wrong encoding.
    lines: list[str] = []
    with suppress(UnicodeError):  # UTF-16 still objects to a missing byte-order mark.
        lines = stream.readlines(_HEAD_CHARACTERS) + list(islice(stream, 3))
    return [line.removeprefix("\ufeff") for line in lines]


def _text(name: str, data: bytes, encoding: str) -> str:
    try:
        return text_stream(data, encoding).read().removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"“{name}” is not {encoding} text.") from None
