"""Read a user's file into memory, and its bytes into text."""

import io
import re
from itertools import filterfalse, islice
from pathlib import Path

from boostviz import limits
from boostviz.errors import InputError
from boostviz.processes import apart
from boostviz.task import Task

# What spreadsheets save. A table has few words to judge by, so each rarer candidate only adds wrong guesses.
ENCODINGS = (
    *("utf-8", "utf-16"),
    *(f"cp{page}" for page in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 850)),
    *("mac-roman", "gb18030", "big5hkscs", "cp932", "cp949"),
)
_GUESSED = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
# chardet holds the GIL for about a millisecond a megabyte.
_HELD_BYTES = 16_000_000
_TELLING_LINES = 2000
# After a byte beyond ASCII, a bar may be the second half of a Chinese or Japanese character.
_BETWEEN_WORDS = re.compile(rb'[\s,;"]|(?<![\x80-\xff])\|')


def read_bytes(path: Path) -> bytes:
    try:
        limits.enforce(path.stat().st_size, limits.FILE_BYTES, f"bytes in “{path.name}”")
        with path.open("rb") as file:
            # The size of a pipe or device is unknown until it has been read.
            data = file.read() if path.is_file() else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read “{path}”: {error.strerror}.") from None
    limits.enforce(len(data), limits.FILE_BYTES, f"bytes in “{path.name}”")
    if not data:
        raise InputError(f"“{path.name}” is empty.")
    return data


def detect_encoding(path: Path, data: bytes, task: Task | None = None) -> str:
    """With a task, somebody is watching, and a large file is judged in another process."""
    if task and len(data) > _HELD_BYTES and path.is_file():
        return apart(task, _encoding_of, path)
    return _encoding_of(path, data)


def _encoding_of(path: Path, data: bytes | None = None) -> str:
    import chardet

    data = _telling_words(data or read_bytes(path))
    encoding = chardet.detect(
        data, max_bytes=len(data), prefer_superset=False, compat_names=False, include_encodings=_GUESSED
    )["encoding"]
    if encoding is None:
        raise InputError(f"“{path.name}” is a binary file, not text.")
    return encoding


def _telling_words(data: bytes) -> bytes:
    """The words beyond ASCII, once each. chardet knows prose, and a table's numbers drown its few accents."""
    if data.isascii() or b"\0" in data:  # Zero bytes, as in UTF-16, tell by their places.
        return data
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(data)), _TELLING_LINES)
    words = filterfalse(bytes.isascii, _BETWEEN_WORDS.split(b"".join(lines)))
    return b" ".join(dict.fromkeys(words)) + b"\n"


def text_stream(data: bytes, encoding: str) -> "io.TextIOWrapper[io.BytesIO]":
    """The text, with every kind of line end read as a newline."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError:
        raise InputError(f"“{encoding}” is not a known text encoding.") from None


def read_text(path: Path) -> str:
    data = read_bytes(path)
    encoding = detect_encoding(path, data)
    try:
        return text_stream(data, encoding).read()
    except UnicodeError:
        raise InputError(f"“{path.name}” is cut short, or is not {encoding} text.") from None
