"""Start the parts that need Qt in a process of their own.

A process has room for one Qt application, and the user's may belong to matplotlib or an editor. This is no
job for `multiprocessing`, which would run the user's script again.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import IO

_PACKAGES = Path(__file__).parents[2]
# OpenCV sets these when it is imported, and its plugins would crash another Qt.
_OF_ANOTHER_QT = ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR")
# The same boostviz as here, installed or not, and nothing from the working folder.
_START = """
import runpy, sys
packages, module = sys.argv.pop(), sys.argv.pop()
if packages not in sys.path:
    sys.path.insert(0, packages)
runpy.run_module(module, run_name="__main__")
"""
if sys.platform == "win32":
    # Ctrl+C and closing a console reach all who share it. The child gets its own, which is never shown.
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


def start(module: str, stdin: IO[bytes] | int, stderr: IO[bytes]) -> subprocess.Popen[bytes]:
    """In its own session, so that interrupting a notebook's kernel does not end it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _START, module, str(_PACKAGES)],
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_QT},
        start_new_session=True,
        creationflags=_CREATION_FLAGS,
    )


def last_words(stderr: IO[bytes]) -> str:
    """Why a child has ended."""
    stderr.seek(0)
    lines = stderr.read().decode(errors="replace").strip().splitlines()
    return lines[-1].removeprefix("boostviz: ") if lines else "It ended without a word."
