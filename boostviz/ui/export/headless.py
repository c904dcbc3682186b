"""Exports for the command line, with no display."""

import os
import sys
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


def export_file(what: str, request: Request, dark: bool, path: Path) -> None:
    if sys.platform == "linux":  # Elsewhere the native platform is always there, and only it has the fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    dataset = request.frame.dataset
    if what == "plot" and len(request.rounds) > 1:
        what = "sheet"
    elif what == "plot" and dataset.is_pool:
        what = "grid"
    elif what == "plot" and dataset.image_shape:
        what = "gallery"
    with theme.using(theme.DARK if dark else theme.LIGHT):
        write(what, export_kinds()[what], request, path, Task())
