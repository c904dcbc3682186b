"""The window of `run.show()`. It reads its document from standard input, and prints a line once open."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from boostviz._jit import ready
from boostviz.cli import streams
from boostviz.document import storage
from boostviz.errors import InputError

if TYPE_CHECKING:
    from boostviz.ui.shell.files import Files


def main() -> int:
    streams.use_utf8()
    try:
        work = storage.read(sys.stdin.buffer, Path("run"))
        ready.begin()
        from boostviz.ui.application import run_window

        def begin(files: "Files") -> None:
            files.take_work(work)
            streams.show("open")

        return run_window(begin)
    except InputError as error:
        streams.tell([str(error)])
        return 2


if __name__ == "__main__":
    raise SystemExit(main())
