"""Keep compiled code between launches, and never hand numba a file that has been damaged.

numba loads machine code from its cache unchecked, so a torn write would stop or kill every later launch.
"""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

_SEAL = "checksum"


def _digest(folder: Path) -> bytes:
    files = sorted(folder.glob("*/*.nb[ic]"))
    return hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in files)).digest()


def seal(folder: Path) -> None:
    with suppress(OSError):
        (folder / _SEAL).write_bytes(_digest(folder))


def is_sealed(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _digest(folder)
    except OSError:
        return False


def make_safe(folder: Path) -> bool:
    """Remove the folder unless it is as it was sealed. False if that cannot be done."""
    if is_sealed(folder):
        return True
    shutil.rmtree(folder, ignore_errors=True)
    return not any(folder.glob("*/*.nb[ic]"))
