"""The bytes of a table, from a text file, a workbook's sheet or the clipboard."""

import csv
import io
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from boostviz import limits
from boostviz.datasets.files import detect_encoding, read_bytes
from boostviz.datasets.tables.cells import possible_marks
from boostviz.errors import InputError
from boostviz.task import Task

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    data: bytes
    encoding: str
    sheets: tuple[str, ...] = ()  # of a workbook, whose chosen sheet `data` holds as CSV
    sheet: str | None = None
    decimal: str | None = None  # if known
    files: tuple[Path, ...] = ()  # none for the clipboard

    @classmethod
    def pasted(cls, text: str) -> "Source":
        return cls("Pasted table", text.encode(errors="replace"), "utf-8")


def open_source(
    path: Path, sheet: str | None = None, encoding: str | None = None, task: Task | None = None
) -> Source:
    data = read_bytes(path)
    if data.startswith((_ZIP, _OLD_EXCEL)):
        source = _workbook(path.name, data, sheet)
    else:
        source = Source(path.name, data, encoding or detect_encoding(path, data, task))
    return replace(source, files=(path.absolute(),))


def _workbook(name: str, data: bytes, wanted: str | None) -> Source:
    from python_calamine import CalamineWorkbook

    try:
        if data.startswith(_ZIP):
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
            limits.enforce(unpacked, limits.FILE_BYTES, f"unpacked bytes in “{name}”")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if wanted is not None and wanted not in book.sheet_names:
            raise InputError(f"“{name}” has no sheet “{wanted}”. It has {', '.join(book.sheet_names)}.")
        sheets = [
            book.get_sheet_by_name(title, load_merged_cells=False)
            for title in ([wanted] if wanted else book.sheet_names)
        ]
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        limits.enforce_shape(sheet.total_height, sheet.total_width)
        rows = sheet.to_python(skip_empty_area=False)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"“{name}” is a binary file but not a readable workbook ({error}).") from None
    # Real numbers are written with the mark that the sheet's numbers stored as text have.
    commas = any(
        isinstance(cell, str) and possible_marks(cell) == "," for row in rows[:200] for cell in row[:200]
    )
    decimal, text = "," if commas else ".", io.StringIO()

    def written(cell: object) -> str:
        # One line a row, so that line numbers in messages are the sheet's row numbers.
        return (
            repr(cell).replace(".", decimal) if isinstance(cell, float) else " ".join(str(cell).splitlines())
        )

    csv.writer(text).writerows(map(written, row) for row in rows)
    return Source(name, text.getvalue().encode(), "utf-8", tuple(book.sheet_names), sheet.name, decimal)
