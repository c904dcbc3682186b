"""The named arrays of a MATLAB .mat or a numpy .npy or .npz file. Nothing is ever unpickled."""

import io
import math
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np

from boostviz import limits
from boostviz.datasets.formats.mat_check import check_elements
from boostviz.errors import InputError

_NPY, _ZIP = b"\x93NUMPY", b"PK\x03\x04"
_MATLAB_VERSION, _MATLAB_ORDER = slice(124, 126), slice(126, 128)
_MATLAB_5, _MATLAB_73 = 1, 2  # as scipy numbers them
_KINDS = "biufUS"  # truth values, whole and real numbers, and text


def holds_arrays(name: str, head: bytes) -> bool:
    """`head` is the file's first 512 bytes or more."""
    return head.startswith(_NPY) or _is_npz(head) or _is_matlab(name, head)


def _is_npz(head: bytes) -> bool:
    first_member = head[30 : 30 + int.from_bytes(head[26:28], "little")]
    return head.startswith(_ZIP) and first_member.endswith(b".npy")


def _is_matlab(name: str, head: bytes) -> bool:
    if head[_MATLAB_ORDER] in (b"IM", b"MI") and 0 in head[_MATLAB_VERSION]:
        return True
    return name.lower().endswith(".mat") and 0 in head[:4]  # Version 4 has no signature.


def named_arrays(name: str, data: bytes) -> dict[str, np.ndarray]:
    """Dense arrays of numbers, of text, or of records of these, in the file's order. At least one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            if data.startswith(_NPY):
                found = {"array": _npy(name, data)}
            elif data.startswith(_ZIP):
                found = _npz(name, data)
            else:
                found = _matlab(name, data)
    except InputError:
        raise
    except Exception as error:  # The libraries raise a dozen kinds for a damaged file.
        raise InputError(f"“{name}” is damaged or cut short ({error}).") from None
    arrays = {key: array for key, array in found.items() if array.size > 1 and _is_plain(array.dtype)}
    if not arrays:
        raise InputError(f"“{name}” holds no array of real numbers or text.")
    return arrays


def _is_plain(kind: np.dtype) -> bool:
    if kind.names:
        return all(kind[field].base.kind in _KINDS for field in kind.names)
    return kind.kind in _KINDS and kind.itemsize > 0


def _enforce_size(name: str, count: int) -> None:
    limits.enforce(count, limits.CELLS, f"values in “{name}”")


def _npy(name: str, data: bytes) -> np.ndarray:
    stream = io.BytesIO(data)
    if np.lib.format.read_magic(stream) == (1, 0):
        shape, _, kind = np.lib.format.read_array_header_1_0(stream)
    else:
        shape, _, kind = np.lib.format.read_array_header_2_0(stream)
    if kind.hasobject:
        raise InputError(
            f"“{name}” holds pickled Python objects, which could run code and are never opened. "
            "Save it again as array.astype(float), or with array.astype(str) for words."
        )
    _enforce_size(name, math.prod(shape))
    if math.prod(shape) * kind.itemsize > len(data):
        raise InputError(f"“{name}” is cut short.")
    array = np.load(io.BytesIO(data), allow_pickle=False)
    for part in [array[field] for field in kind.names] if kind.names else [array]:
        if part.dtype.kind == "U":  # numpy lets through numbers that are no characters.
            part.astype(part.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
    return array


def _npz(name: str, data: bytes) -> dict[str, np.ndarray]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
    limits.enforce(sum(each.file_size for each in members), limits.FILE_BYTES, f"unpacked bytes in “{name}”")
    found = {}
    for member in members:
        with archive.open(member) as stream:
            found[member.filename.removesuffix(".npy")] = _npy(name, stream.read(member.file_size))
    return found


def _matlab(name: str, data: bytes) -> dict[str, np.ndarray]:
    import scipy.io

    version = scipy.io.matlab.matfile_version(io.BytesIO(data))[0]
    if version == _MATLAB_5:
        check_elements(name, data)
    elif version == _MATLAB_73:
        raise InputError(
            f"“{name}” is a MATLAB v7.3 file, which is HDF5. In MATLAB, load it and save it with -v7."
        )
    _enforce_size(name, sum(math.prod(shape) for _, shape, _ in scipy.io.whosmat(io.BytesIO(data))))
    variables = scipy.io.loadmat(io.BytesIO(data))
    return {
        key: array
        for variable, value in variables.items()
        if not variable.startswith("__")
        for key, array in _unwrapped(name, variable, value)
    }


def _unwrapped(name: str, key: str, value: Any) -> Iterator[tuple[str, np.ndarray]]:
    """The plain arrays in a sparse matrix, a struct or a cell array of words."""
    import scipy.sparse

    if scipy.sparse.issparse(value):
        _enforce_size(name, math.prod(value.shape))
        matrix = value.tocsc()
        matrix.check_format()  # toarray trusts the indices.
        yield key, matrix.toarray()
    elif type(value) is not np.ndarray:  # A MATLAB object, such as a table, which only MATLAB can read.
        return
    elif value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _unwrapped(name, f"{key}.{field}", value[field].item())
    elif value.dtype != object:
        yield key, value
    elif all(cell.dtype.kind in "Uiuf" and cell.size <= 1 for cell in value.flat):
        words = [str(cell.item()) if cell.size else "" for cell in value.flat]
        yield key, np.array(words).reshape(value.shape)
