"""Keep compiled code between launches, and never hand numba a file that has been damaged.

numba loads machine code from its cache unchecked, so a torn write would stop or kill every later launch.
"""

import hashlib
import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parents[1]
_SOURCES = (
    "_jit/*.py",
    "engine/kernels/*.py",
    "engine/learners/question.py",
    "engine/methods/*.py",
    "engine/rounding.py",
)
_SEAL = "checksum"


@cache
def _root() -> Path:
    """One for each installation and state of the sources.

    numba notices a change only in a cached function's own file, not in the files of those that it calls.
    """
    sources = [path.read_bytes() for name in _SOURCES for path in sorted(_PACKAGE.glob(name))]
    digest = hashlib.sha256(b"".join([os.fsencode(_PACKAGE), sys.version.encode(), *sources])).hexdigest()
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("boostviz"), digest[:16])


def folder_of(module: str, kernel: str) -> Path:
    return _root() / f"{module.rpartition('.')[2]}.{kernel}"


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
