"""MNIST's format: two zero bytes, the type, the number of axes, their sizes, and big-endian values."""

import gzip
import io
import math
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np

from boostviz import limits
from boostviz.datasets.files import read_bytes
from boostviz.errors import InputError
from boostviz.task import Task

_GZIP = b"\x1f\x8b"
_GZIP_FAULTS = (OSError, EOFError, zlib.error)
_TYPES = {
    b"\0\0\x08": "u1",
    b"\0\0\x09": "i1",
    b"\0\0\x0b": ">i2",
    b"\0\0\x0c": ">i4",
    b"\0\0\x0d": ">f4",
    b"\0\0\x0e": ">f8",
}


def _unpacked(file: BinaryIO) -> BinaryIO | gzip.GzipFile:
    is_packed = file.read(2) == _GZIP
    file.seek(0)
    return gzip.GzipFile(fileobj=file) if is_packed else file


def is_idx(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _unpacked(file).read(3) in _TYPES
    except _GZIP_FAULTS:  # The reader of tables names the fault.
        return False


def read_idx(path: Path, task: Task) -> np.ndarray:
    stream = _unpacked(io.BytesIO(read_bytes(path)))
    try:
        kind = _TYPES.get(stream.read(3))
        axes = int.from_bytes(stream.read(1))
        sizes = stream.read(4 * axes)
        if kind is None or not 1 <= axes <= 4 or len(sizes) < 4 * axes:
            raise InputError(f"“{path.name}” is not an IDX file of images or labels.")
        shape = np.frombuffer(sizes, ">u4").tolist()
        count = math.prod(shape)
        limits.enforce(count, limits.CELLS, f"values in “{path.name}”")
        item = np.dtype(kind).itemsize
        data = bytearray()
        while len(data) <= count * item and (chunk := stream.read(1 << 20)):
            data += chunk
            task.report(len(data) / max(count * item, 1))
    except _GZIP_FAULTS:
        raise InputError(f"“{path.name}” is a damaged gzip file.") from None
    if len(data) != count * item or not count:
        raise InputError(f"“{path.name}” announces {count:,} values but holds {len(data) / item:,.10g}.")
    return np.frombuffer(data, kind).reshape(shape)
