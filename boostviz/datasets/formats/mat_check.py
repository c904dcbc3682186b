"""Check the nesting of a MATLAB 5 file. scipy trusts it, and crashes the process where it is damaged."""

import math
import struct
import zlib
from collections.abc import Iterator

from boostviz import limits

_HEADER_BYTES = 128
_MATRIX, _COMPRESSED = 14, 15
_VALUE_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CELL, _STRUCT, _OBJECT, _SPARSE, _OPAQUE = 1, 2, 3, 5, 17
_PLAIN_CLASSES = range(4, 16)
_COMPLEX = 0x800


def check_elements(name: str, data: bytes) -> None:
    """Raises ValueError, or refuses a file that unpacks past the limit."""
    order = "<" if data[126:128] == b"IM" else ">"
    unpacked = 0
    for kind, content in _elements(memoryview(data)[_HEADER_BYTES:], order):
        variables = [(kind, content)]
        if kind == _COMPRESSED:
            inflated = zlib.decompressobj().decompress(content, limits.FILE_BYTES + 1 - unpacked)
            unpacked += len(inflated)
            limits.enforce(unpacked, limits.FILE_BYTES, f"unpacked bytes in “{name}”")
            variables = list(_elements(memoryview(inflated), order))
        for _, variable in variables:
            _check_matrix(variable, order)


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at < len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        if kind >> 16:  # Up to four bytes share their tag's eight.
            yield kind & 0xFFFF, data[at + 4 : at + 4 + (kind >> 16)]
            at += 8
        else:
            yield kind, data[at + 8 : at + 8 + size]
            at += 8 + size + (0 if kind == _COMPRESSED else -size % 8)


def _check_matrix(data: memoryview, order: str) -> None:
    if not data:
        return
    parts = list(_elements(data, order))
    flags = struct.unpack_from(order + "I", parts[0][1])[0]
    array_class = flags & 0xFF
    nested = [content for kind, content in parts if kind == _MATRIX]
    plain = sum(kind in _VALUE_TYPES for kind, _ in parts)
    whole = len(parts[0][1]) == 8 and plain + len(nested) == len(parts)
    if array_class != _OPAQUE:
        shape = [length for (length,) in struct.iter_unpack(order + "i", parts[1][1])]
        whole = whole and len(shape) >= 2 and min(shape) >= 0
        if array_class in _PLAIN_CLASSES:
            # Flags, shape and name, then the values: for a sparse matrix after their rows and columns.
            expected = (6 if array_class == _SPARSE else 4) + bool(flags & _COMPLEX)
            whole = whole and plain == len(parts) == expected
        elif array_class in (_CELL, _STRUCT, _OBJECT):
            whole = whole and math.prod(shape) <= max(len(nested), 1)
    if not whole:
        raise ValueError("a variable's parts do not fit together")
    for content in nested:
        _check_matrix(content, order)
