"""The entry point of `boostviz`, `python app.py` and the bundled app."""

import io
import os
import sys

from boostviz.cli.arguments import COMMANDS, command_parser, window_parser
from boostviz.engine import head_start
from boostviz.errors import InputError
from boostviz.explain.markup import printable


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A windowed build has neither.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if arguments and arguments[0] in COMMANDS:
            from boostviz.cli import commands

            getattr(commands, arguments[0])(command_parser(arguments[0]).parse_args(arguments[1:]))
            return 0
        file = window_parser().parse_args(arguments).file
        head_start.begin()
        from boostviz.ui.application import run_window

        return run_window(file)
    except InputError as error:
        print(printable(f"boostviz: {error}"), file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
