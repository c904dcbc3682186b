"""The entry point of `boostviz`, `python app.py` and the bundled app."""

import sys

from boostviz._jit import ready
from boostviz.cli import streams
from boostviz.cli.arguments import COMMANDS, command_parser, window_parser
from boostviz.errors import InputError


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    streams.use_utf8()
    try:
        if arguments and arguments[0] in COMMANDS:
            from boostviz.cli import commands

            getattr(commands, arguments[0])(command_parser(arguments[0]).parse_args(arguments[1:]))
            return 0
        file = window_parser().parse_args(arguments).file
        ready.begin()
        from boostviz.ui.application import run_window

        return run_window(lambda files: files.begin(file))
    except InputError as error:
        streams.tell([f"boostviz: {error}"])
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        return 1
    except KeyboardInterrupt:
        return 130
