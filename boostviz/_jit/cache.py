"""Keep compiled code between launches, and never hand numba a file that has been damaged.

numba loads machine code from its cache unchecked, so a torn write would stop or kill every later launch.
"""

import hashlib
import os
import platform
import re
import shutil
import stat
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


def _is_exposed(root: Path) -> bool:
    """Whether another user could put code there. NUMBA_CACHE_DIR is often a place like /tmp."""
    if sys.platform == "win32":
        return False
    user = os.geteuid()
    with suppress(OSError):  # What does not exist holds no code.
        around = root.parent.stat()
        anyone_may_replace = around.st_mode & stat.S_IWOTH and not around.st_mode & stat.S_ISVTX
        if anyone_may_replace or around.st_uid not in (0, user):
            return True
        own = root.lstat()
        return own.st_uid != user or bool(own.st_mode & (stat.S_IWGRP | stat.S_IWOTH))
    return False


def _usual_root() -> Path:
    return Path(platformdirs.user_cache_dir("boostviz"), key())


@cache
def _users_root() -> Path:
    named = os.environ.get("NUMBA_CACHE_DIR")
    return Path(named, key()) if named and not _is_exposed(Path(named, key())) else _usual_root()


def claim_root() -> bool:
    """Make the user's folder, closed to others. False if somebody else has made it since it was chosen."""
    root = _users_root()
    with suppress(OSError):
        root.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    return root == _usual_root() or not _is_exposed(root)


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
            is_named_so = re.fullmatch(f"[0-9a-f]{{{_KEY_DIGITS}}}", root.name)
            is_old = is_named_so and time.time() - root.lstat().st_mtime > _KEPT_SECONDS
            if is_old and any(map(is_sealed, root.glob("*"))):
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
    """Remove the folder unless it is as it was sealed. False if it is still not safe to use."""
    if not folder.is_relative_to(SHIPPED) and not claim_root():
        return False
    if is_sealed(folder):
        return True
    shutil.rmtree(folder, ignore_errors=True)
    return not any(folder.glob(_CODE))
