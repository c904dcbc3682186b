"""One image as lines of 0 and 1, where 1 is ink."""

from pathlib import Path

import numpy as np

from boostviz import limits
from boostviz.datasets.files import detect_encoding, text_stream
from boostviz.errors import InputError

_SEPARATORS = str.maketrans("", "", " \t,;\n\ufeff")


def read_bitmap(data: bytes, name: str) -> np.ndarray:
    limits.enforce(len(data), limits.BITMAP_BYTES, f"bytes for a text bitmap in “{name}”")
    try:
        lines = text_stream(data, detect_encoding(Path(name), data)).readlines() if data else []
    except UnicodeError:
        raise InputError(f"“{name}” is not readable text.") from None
    rows = {number: row for number, line in enumerate(lines, 1) if (row := line.translate(_SEPARATORS))}
    if not rows:
        raise InputError(f"“{name}” is empty.")
    width = len(rows[min(rows)])
    for number, row in rows.items():
        if stray := row.strip("01"):
            raise InputError(f"Line {number} of “{name}” has “{stray[0]}”, but a bitmap has only 0 and 1.")
        if len(row) != width:
            raise InputError(
                f"Line {number} of “{name}” has {len(row):,} pixels but the first has {width:,}."
            )
    digits = np.frombuffer("".join(rows.values()).encode(), np.uint8)
    return (digits == ord("1")).reshape(-1, width).astype(float)
