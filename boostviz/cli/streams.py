"""Standard output and standard error, either of which may be full or closed."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from boostviz.errors import InputError
from boostviz.explain.markup import printable

_READER_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A windowed build has neither.
            stream.reconfigure(encoding="utf-8", errors="replace")


@contextmanager
def results() -> Iterator[TextIO]:
    """Standard output. Failing to write is an `InputError`, unless the reader has merely left."""
    if sys.stdout is None:
        raise InputError("Cannot write to standard output: it is closed.")
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError as error:
        _give_up(sys.stdout)
        if error.errno in _READER_LEFT:
            raise BrokenPipeError from None
        raise InputError(f"Cannot write to standard output: {error.strerror}.") from None


def show(text: str) -> None:
    with results() as output:
        print(text, file=output)


def tell(notes: Iterable[str]) -> None:
    """Notes that cannot be written are no reason to stop."""
    if sys.stderr is None:  # `print` would mix them into the results.
        return
    try:
        for note in notes:
            print(printable(note), file=sys.stderr, flush=True)
    except OSError:
        _give_up(sys.stderr)


def _give_up(stream: TextIO) -> None:
    """Python would try the buffered text again at exit, and complain."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
