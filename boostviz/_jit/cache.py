"""Keep compiled code between launches, and never hand numba a file that has been damaged.

numba loads machine code from its cache unchecked, so a torn write would stop or kill every later launch.
"""

import hashlib
import os
import platform
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

from boostviz._jit import portable

_PACKAGE = Path(__file__).parents[1]
# Only a bundle has this folder. It is read and never written.
SHIPPED = _PACKAGE / "_jit" / "shipped"
# All of the engine, since a kernel may take a function or a constant from any part of it. Names that begin
# with a dot are left out here and below: macOS adds such files to archives.
_SOURCES = ("_jit/[!.]*.py", "engine/**/[!.]*.py", "explain/raster.py")
_CODE = "[!.]*.nb[ic]"
COMPILER_PACKAGES = ("llvmlite", "numba", "numpy")
_SEAL = "checksum"
_KEY_DIGITS = 16
_KEPT_SECONDS = 30 * 24 * 3600


def sources() -> list[Path]:
    return [path for name in _SOURCES for path in sorted(_PACKAGE.glob(name))]


@cache
def key() -> str:
    """The same for every copy of these sources, wherever it lies and whatever its files' times.

    numba notices a change only in a cached function's own file, not in the files of those that it calls.
    """
    tools = [platform.python_version(), *map(version, COMPILER_PACKAGES)]
    if sys.platform == "darwin":  # There, numba refuses what another release of the system compiled.
        tools.append(platform.release())
    parts = [*map(str.encode, tools), *(path.read_bytes() for path in sources())]
    return hashlib.sha256(b"".join(parts)).hexdigest()[:_KEY_DIGITS]


@cache
def uses_shipped() -> bool:
    return (SHIPPED / key()).is_dir() and portable.runs_here()


@cache
def _users_root() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("boostviz"), key())


@cache
def folder_of(module: str, kernel: str) -> Path:
    """The bundle's own if it is sound and suits this processor, or else the user's."""
    name = f"{module.rpartition('.')[2]}.{kernel}"
    shipped = SHIPPED / key() / name
    return shipped if uses_shipped() and is_sealed(shipped) else _users_root() / name


@cache
def forget_unused() -> None:
    """Mark these sources' folder as used, and remove those that no launch has used for a month."""
    with suppress(OSError):
        os.utime(_users_root())
    with suppress(OSError):
        for root in _users_root().parent.iterdir():
            # NUMBA_CACHE_DIR may hold other programs' folders too.
            is_ours = re.fullmatch(f"[0-9a-f]{{{_KEY_DIGITS}}}", root.name) and any(root.glob(f"*/{_SEAL}"))
            if is_ours and time.time() - root.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(root, ignore_errors=True)


def _digest(folder: Path) -> bytes:
    files = sorted(folder.glob(_CODE))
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
    return not any(folder.glob(_CODE))
