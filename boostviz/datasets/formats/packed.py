"""The files inside a gzip, bzip2, xz or zip file, never unpacked past the limit."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from boostviz import limits
from boostviz.errors import Cancelled, InputError
from boostviz.task import Task

_GZIP, _XZ, _ZIP = b"\x1f\x8b", b"\xfd7zXZ\0", b"PK\x03\x04"
_BZIP2 = re.compile(rb"BZh\d1AY&SY")
_BLOCK_BYTES = 4_000_000
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^/.]|Thumbs\.db$|desktop\.ini$)|/$")
_PROSE = re.compile(
    r"(^|/)(read_?me|licen[cs]e|index$)[^/]*$|\.(names|info|md|pdf|docx?|html?|py|ipynb|m|r|png|jpe?g)$",
    re.IGNORECASE,
)


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled):
        raise
    except Exception as error:  # Each kind of packing has its own errors.
        raise InputError(f"“{name}” cannot be unpacked ({error}).") from None


def _bounded(name: str, stream: io.BufferedIOBase, task: Task) -> bytes:
    unpacked = io.BytesIO()
    while block := stream.read(_BLOCK_BYTES):
        task.check()
        unpacked.write(block)
        limits.enforce(unpacked.tell(), limits.FILE_BYTES, f"unpacked bytes in “{name}”")
    if not unpacked.tell():
        raise InputError(f"“{name}” is empty.")
    return unpacked.getvalue()


def is_compressed(data: bytes) -> bool:
    return data.startswith((_GZIP, _XZ)) or bool(_BZIP2.match(data))


def decompressed(name: str, data: bytes, task: Task) -> bytes:
    file = io.BytesIO(data)
    with _unpacking(name):
        if data.startswith(_GZIP):
            return _bounded(name, gzip.GzipFile(fileobj=file), task)
        return _bounded(name, lzma.LZMAFile(file) if data.startswith(_XZ) else bz2.BZ2File(file), task)


def member_names(name: str, data: bytes) -> list[str] | None:
    """The members that may be tables, the largest first. None for a workbook, or what is no zip."""
    if not data.startswith(_ZIP):
        return None
    with _unpacking(name):
        if not zipfile.is_zipfile(io.BytesIO(data)):
            raise InputError(f"“{name}” is damaged or cut short, and is not a readable workbook or zip.")
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if any(member.filename in _OFFICE_MEMBERS for member in members):
        return None
    members.sort(key=lambda member: -member.file_size)
    files = [each.filename for each in members if each.file_size and not _LITTER.search(each.filename)]
    if not files:
        raise InputError(f"“{name}” holds no files.")
    return [file for file in files if not _PROSE.search(file)] or files


def member(name: str, data: bytes, wanted: str) -> bytes:
    with _unpacking(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
        entry = archive.getinfo(wanted)
        if entry.flag_bits & 1:
            raise InputError(f"“{name}” needs a password. Unpack it, and open the table inside.")
        limits.enforce(entry.file_size, limits.FILE_BYTES, f"unpacked bytes in “{name}”")
        with archive.open(entry) as stream:
            return stream.read(entry.file_size)
