"""Where the app's own files are."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def bundled(folder: str, *parts: str) -> Path:
    """Under `data` or `resources`: beside the package in a checkout, inside it in a wheel or bundle."""
    root = _PACKAGE if (_PACKAGE / folder).is_dir() else _PACKAGE.parent
    return root.joinpath(folder, *parts)


@cache
def compiled_folder() -> Path:
    """The cache of the compiled loops, one for each installation and state of their sources.

    numba notices a change only in a cached function's own file, not in the files of those that it calls.
    """
    names = ("jit.py", "compiler.py", "engine/layout.py", "engine/kernels/*.py")
    sources = [path.read_bytes() for name in names for path in sorted(_PACKAGE.glob(name))]
    digest = hashlib.sha256(b"".join([os.fsencode(_PACKAGE), sys.version.encode(), *sources])).hexdigest()
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("boostviz"), digest[:16])
