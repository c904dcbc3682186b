"""Exports for the command line and for Python, with no display."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boostviz.errors import InputError
from boostviz.task import Task
from boostviz.ui import theme
from boostviz.ui.application import application
from boostviz.ui.export.kinds import FORMATS, Request, export_kinds, write


def export_kind(what: str | None, path: Path) -> str:
    """With no name given, the first kind that can be written in the file's format."""
    kinds = export_kinds()
    suffix = path.suffix.lower()
    if what is not None and what not in kinds:
        raise InputError(f"There is no export “{what}”. Choose from {', '.join(kinds)}.")
    allowed = kinds[what].suffixes if what else tuple(FORMATS)
    if suffix not in allowed:
        raise InputError(f"The name “{path.name}” must end in one of {', '.join(allowed)}.")
    return what or next(name for name, kind in kinds.items() if suffix in kind.suffixes)


def meant_kind(what: str, request: Request) -> str:
    """“plot” stands for the main picture of any data."""
    dataset = request.frame.dataset
    if what != "plot":
        return what
    if len(request.rounds) > 1:
        return "sheet"
    if dataset.is_pool:
        return "grid"
    return "gallery" if dataset.image_shape else what


@contextmanager
def off_screen(dark: bool) -> Iterator[None]:
    if sys.platform == "linux":  # Elsewhere the native platform is always there, and only it has the fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "darwin":  # No icon in the Dock, and no taking of the keyboard.
        os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    application()
    with theme.using(theme.DARK if dark else theme.LIGHT):
        yield


def export_file(what: str, request: Request, dark: bool, path: Path) -> None:
    what = meant_kind(what, request)
    with off_screen(dark):
        write(what, export_kinds()[what], request, path, Task())
