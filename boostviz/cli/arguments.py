"""The commands and their options."""

import argparse
from pathlib import Path
from typing import NoReturn

from boostviz import limits
from boostviz.cli.streams import show
from boostviz.datasets.images.copies import COPYINGS, NO_COPIES
from boostviz.datasets.images.features import KINDS
from boostviz.datasets.label_kind import TASKS
from boostviz.document.catalogue import MADE_UP, NAMES, PRESETS
from boostviz.engine.learners import FAMILIES
from boostviz.engine.losses import LOSSES
from boostviz.engine.settings import PICKS, STARTS, algorithms
from boostviz.errors import InputError
from boostviz.version import __version__

COMMANDS = {
    "fit": "train, and print the rounds",
    "predict": "label the rows of a file with a saved model",
    "export": "write a plot, an animation, a web page, a table, a worksheet or the model",
    "install": "add boostviz to this user's applications and open .boostviz files with it",
}
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "spaces": " ", "comma": ",", "semicolon": ";"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See “{self.prog} --help”.")

    def _print_message(self, message: str, file: object = None) -> None:
        """Help and the version come through here, and argparse would ignore a failure to write them."""
        show(message.rstrip("\n"))


def _separator(text: str) -> str:
    if len(separator := _SEPARATORS.get(text, text)) != 1 or separator in '"\r\n':
        raise argparse.ArgumentTypeError("give one character, tab or spaces")
    return separator


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**31:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from 0")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    sides = text.lower().replace("×", "x").split("x")
    if len(sides) != 2 or not all(side.isdecimal() and int(side) in limits.EXPORT_SIDES for side in sides):
        raise argparse.ArgumentTypeError("give WIDTHxHEIGHT, each from 200 to 8000")
    return int(sides[0]), int(sides[1])


def _add_reading(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    add = (group := parser.add_argument_group("tables (each is guessed unless given)")).add_argument
    add("--encoding", metavar="NAME")
    add("--separator", type=_separator, metavar="CHARACTER")
    add("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma")
    add("--header", action=argparse.BooleanOptionalAction)
    add("--skip", type=_count, metavar="LINES", help="lines above the table")
    add(
        "--sheet",
        "--part",
        metavar="NAME",
        help="a workbook's sheet, a zip's member, or arrays as DATA+LABELS",
    )
    add("--missing", nargs="+", metavar="WORD", help="the words for missing, in place of NA, ? and the like")
    add("--strays-missing", action="store_true", help="count words in a column of numbers as missing")
    add("--match-case", action="store_true", help="Aa and aa are different classes or categories")
    return group


def _add_threshold(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="P",
        help="predict the positive class above this probability; default: a document's own, or 0.5",
    )


def _add_training(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help=f"a table, images, a document, or one of: {', '.join(NAMES)}, {MADE_UP}",
    )
    parser.add_argument("--label", metavar="COLUMN", help="a name, or a position from 1")
    parser.add_argument("--labels", type=Path, metavar="FILE", help="default: the label file beside SOURCE")
    parser.add_argument("--positive", metavar="CLASS", help="the +1 class of two; default: the second")
    _add_threshold(parser)
    parser.add_argument("--task", choices=TASKS, help="what the label holds; default: guessed")
    parser.add_argument(
        "--weights", metavar="COLUMN", help="starting weights; default: a column sample_weight"
    )
    parser.add_argument("--names", metavar="COLUMN", help="the rows' names; default: guessed")
    test = parser.add_mutually_exclusive_group()
    test.add_argument("--test", type=Path, metavar="FILE", help="test rows, with columns matched by name")
    test.add_argument("--test-part", metavar="NAME", help="test on this member or these arrays of the file")
    test.add_argument("--holdout", type=float, metavar="FRACTION", help="test on this share of each class")
    test.add_argument("--split", metavar="COLUMN", help="test on the rows that a train/test flag marks")
    parser.add_argument("--test-labels", type=Path, metavar="FILE", help="default: the one beside --test")
    parser.add_argument(
        "--seed", type=_count, metavar="N", help="of the hold-out, generated data and the draws"
    )
    parser.add_argument("--points", type=_count, metavar="N", help=f"of the source “{MADE_UP}”; default: 8")

    add = parser.add_argument_group("training").add_argument
    add("--rounds", type=int, metavar="N", help=f"default: 50, or 3 for “{MADE_UP}”")
    add("--thresholds", metavar="SET", help="midpoints (default), steps:K or grid:START:STOP:STEP")
    add("--stop-at-zero", action=argparse.BooleanOptionalAction, help="stop at zero training error")
    add("--algorithm", choices=algorithms(), help="default: discrete for classes, gradient for numbers")
    add("--loss", choices=LOSSES, help="of gradient and newton; default: squared, or logistic for classes")
    add("--start", choices=STARTS, help="their first score: the best constant (default), or 0")
    add("--l2", type=float, metavar="λ", help="newton's penalty on the leaves; default: 1")
    add("--criterion", choices=["error", "gini"])
    add("--learner", choices=dict.fromkeys(family.learner for family in FAMILIES))
    add("--pick", choices=PICKS, help="from a pool of classifiers: the least ε, or the ε furthest from ½")
    add("--depth", type=int, metavar="N", help="1 (stumps) to 4")
    add("--learning-rate", type=float, metavar="R")
    add("--multiclass", choices=["ovr", "samme"])
    add("--bootstrap", action=argparse.BooleanOptionalAction, help="fit each learner to rows drawn by weight")
    add(
        "--balance", action=argparse.BooleanOptionalAction, help="start each class with the same total weight"
    )
    add("--trim", type=float, metavar="SHARE", help="search without rows below this share of their start")

    add = _add_reading(parser).add_argument
    for role, meaning in (
        ("number", "read as numbers"),
        ("category", "read as categories"),
        ("ignore", "leave out"),
    ):
        add(f"--{role}", action="append", default=[], metavar="COLUMN", help=f"{meaning}; may be repeated")

    add = parser.add_argument_group("images").add_argument
    add("--preset", choices=PRESETS)
    add("--features", choices=KINDS)
    for flag, copying in (("--shifts", "shifts"), ("--warps", "warps"), ("--no-shifts", NO_COPIES)):
        add(flag, dest="copying", action="store_const", const=copying, help=COPYINGS[copying].about.lower())
    add("--resample", action="store_true", help="to 13×13")
    add("--image-width", type=_count, metavar="N", help="of images that are not square")
    add("--pixel-order", choices=["rows", "columns"], help="if the images lie on their side")


def command_parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"boostviz {command}", description=f"{COMMANDS[command].capitalize()}.")
    add = parser.add_argument
    if command == "fit":
        _add_training(parser)
        add("--folds", type=_count, metavar="K", help="also cross-validate on the training rows")
        add("--json", action="store_true", help="print JSON instead of a table")
        add("--save", type=Path, metavar="FILE", help="also write a .boostviz document")
    elif command == "predict":
        add("model", type=Path, metavar="DOCUMENT")
        add("rows", type=Path, metavar="FILE")
        add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
        add("--round", type=_count, metavar="N", help="default: the last")
        _add_threshold(parser)
        add("--tab", choices=["points", "digits"], help="default: the one that was in front")
        _add_reading(parser)
    elif command == "export":
        _add_training(parser)
        add("-o", "--output", type=Path, metavar="FILE", required=True, help="its extension sets the format")
        add(
            "--what",
            metavar="NAME",
            help="a plot, sheet, animation, page, rounds, weights, worksheet or model",
        )
        add("--round", type=_count, nargs="+", metavar="N", help="several for a sheet; default: the last")
        add("--size", type=_size, metavar="WxH", help="in pixels; default: the picture's natural shape")
        add("--folds", type=_count, metavar="K", help="cross-validate, and draw that in the errors")
        add(
            "--plane",
            nargs="*",
            metavar="FEATURE",
            help="draw two features in place of the scores; default: the two most important",
        )
        add("--dark", action="store_true")
        add("--title", metavar="TEXT", help="of a worksheet and its key")
        add("--variants", type=_count, metavar="N", help=f"write N worksheets of the source “{MADE_UP}”")
    return parser


def window_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  boostviz {name:9}{about}" for name, about in COMMANDS.items())
    parser = _Parser(
        prog="boostviz",
        description="See AdaBoost at work. With no command, the window opens.",
        epilog=f"commands (each has --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a table, images or a document to open"
    )
    parser.add_argument("--version", action="version", version=f"boostviz {__version__}")
    return parser
