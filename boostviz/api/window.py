"""Open the window on a run."""

import sys
import threading
from tempfile import TemporaryFile

from boostviz.api import child
from boostviz.document import storage
from boostviz.document.work import Work
from boostviz.errors import InputError


def is_interactive() -> bool:
    """Only prompts and notebooks have `ps1`."""
    return hasattr(sys, "ps1") or bool(sys.flags.interactive)


def open_window(work: Work, block: bool) -> None:
    """The work is handed over in a file that has no name, so that no copy of the rows is left behind."""
    with TemporaryFile() as document, TemporaryFile() as complaints:
        storage.write(document, work)
        document.seek(0)
        window = child.start("boostviz.cli.handed_over", document, complaints)
        assert window.stdout
        with window.stdout as signal:
            is_open = bool(signal.readline())
        if not is_open:
            window.wait()
            raise InputError(child.last_words(complaints))
    if block:
        window.wait()
    else:  # Until someone waits for it, an ended process stays listed.
        threading.Thread(target=window.wait, daemon=True).start()
