"""A strip: images side by side, where each line of the file is one row of pixels of all of them."""

from itertools import accumulate
from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.files import read_text
from boostviz.datasets.images.formats.axes import is_square
from boostviz.datasets.images.formats.stack import Stack
from boostviz.datasets.images.pixels import SIDE
from boostviz.datasets.tables.cells import parse_number
from boostviz.errors import InputError
from boostviz.task import Task

_LARGEST_STRIP = 300_000_000


def is_strip(path: Path, has_label_file: bool) -> bool:
    """A few long lines, mostly of grey values. A fault in one is for the strip reader to name."""
    with path.open("rb") as file:
        line_ends = accumulate(
            block.count(b"\n") + block.count(b"\r") for block in iter(lambda: file.read(1 << 20), b"")
        )
        if path.stat().st_size > _LARGEST_STRIP or any(count > 4 * limits.IMAGE_SIDE for count in line_ends):
            return False
    try:
        lines = _lines(path)
    except InputError:  # It is no text, so it may be a workbook.
        return False
    cells = _cells(lines[0][1])
    greys = [(value := parse_number(cell, ".")) is not None and -1 <= value <= 255 for cell in cells[:200]]
    long = (
        len(lines) >= 8
        and len(cells) >= 10 * len(lines)
        and (len(cells) % len(lines) == 0 or (len(lines) == SIDE and not is_square(len(cells) - 1)))
    )
    labelled = has_label_file and len(cells) > len(lines)  # A small table may have a label file too.
    return len(lines) <= limits.IMAGE_SIDE and sum(greys) > 0.9 * len(greys) and (long or labelled)


def _cells(line: str) -> list[str]:
    line = line.replace('"', "").strip(" \r\n").rstrip(" \t,;")
    if ";" in line or "\t" in line:
        line = line.replace(",", ".").replace(";", ",").replace("\t", ",")
    return line.split("," if "," in line else None)


def _lines(path: Path) -> list[tuple[int, str]]:
    """The numbered lines of pixels. Short lines that start with no number are titles or remarks."""
    lines = [
        (number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip(" \t,;")
    ]
    longest = max((len(line) for _, line in lines), default=0)
    lines = [
        (number, line)
        for number, line in lines
        if 4 * len(line.strip(" \t,;")) > longest or line.lstrip(' "')[:1].isdigit()
    ]
    if not lines:
        raise InputError(f"“{path.name}” is empty.")
    return lines


def read_strip(path: Path, width: int | None, task: Task) -> Stack:
    lines = _lines(path)
    limits.enforce(len(lines), limits.IMAGE_SIDE, f"lines for a strip in “{path.name}”")
    rows: list[np.ndarray] = []
    for number, line in lines:
        task.report(len(rows) / len(lines))
        cells = _cells(line)
        try:
            rows.append(np.asarray_chkfinite(np.array(cells, float)))
        except ValueError:
            c = next((c for c, cell in enumerate(cells) if parse_number(cell, ".") is None), 0)
            raise InputError(f"Line {number}, value {c + 1}: “{cells[c][:40]}” is not a number.") from None
        if len(rows[-1]) != len(rows[0]):
            raise InputError(
                f"Line {number} has {len(rows[-1]):,} values but line {lines[0][0]} has {len(rows[0]):,}."
            )
    width = width or len(rows)
    if len(rows[0]) % width:
        raise InputError(
            f"The strip is {len(rows[0]):,} values wide, which is no multiple of the image width {width}."
        )
    return Stack(np.array(rows).reshape(len(rows), -1, width).transpose(1, 0, 2))
