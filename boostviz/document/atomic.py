"""Write a file so that it is either the old one or the whole new one."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from boostviz.errors import InputError

if sys.platform != "win32":
    import fcntl

_DRAFT = ".boostviz-{}.part"
_CLOSING_SECONDS = 60


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "It is read-only or not a file")
        _clear_abandoned_drafts(target.parent)
        with _new_draft(target.parent) as draft:
            with draft.open("r+b") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write “{path}”: {error.strerror or error}. Nothing was changed.") from None


@contextmanager
def _new_draft(folder: Path) -> Iterator[Path]:
    """An empty file, locked for as long as its save lives. The system frees the lock of a killed process."""
    while True:
        draft = folder / _DRAFT.format(uuid4().hex)
        draft.touch(exist_ok=False)
        try:
            with ExitStack() as held:
                if sys.platform != "win32":
                    with suppress(OSError):  # On a disk without locks, nobody clears drafts either.
                        fcntl.flock(held.enter_context(draft.open("r+b")), fcntl.LOCK_EX)
                if draft.exists():  # Another save may have cleared it before it was locked.
                    yield draft
                    return
        finally:
            with suppress(OSError):
                draft.unlink()


def _clear_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 32)):
        with suppress(OSError):  # Its save is alive, or it is not ours to remove.
            if sys.platform == "win32":
                # Windows removes no open file, but a live draft is closed just before it is renamed.
                if time.time() - draft.stat().st_mtime > _CLOSING_SECONDS:
                    draft.unlink()
            else:
                with draft.open("r+b") as file:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    draft.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def refuse_overwriting(output: Path, *inputs: Path | None) -> None:
    if output.exists() and any(path and path.exists() and path.samefile(output) for path in inputs):
        raise InputError(f"“{output}” is also an input. Choose another name, so that it is not overwritten.")
