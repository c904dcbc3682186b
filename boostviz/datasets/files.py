"""Read a user's file into memory, and its bytes into text."""

import io
from pathlib import Path

from boostviz import limits
from boostviz.errors import InputError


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


def detect_encoding(data: bytes, name: str) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError(f"“{name}” is a binary file, not text.")
    return encoding


def text_stream(data: bytes, encoding: str) -> "io.TextIOWrapper[io.BytesIO]":
    """The text, with every kind of line end read as a newline."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError:
        raise InputError(f"“{encoding}” is not a known text encoding.") from None


def read_text(path: Path) -> str:
    data = read_bytes(path)
    return text_stream(data, detect_encoding(data, path.name)).read()
