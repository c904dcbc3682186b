"""One sheet of a workbook, as CSV."""

import csv
import io
import zipfile
from dataclasses import dataclass

from boostviz import limits
from boostviz.datasets.tables.cells import possible_marks
from boostviz.errors import InputError

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, eq=False)
class Sheet:
    data: bytes  # UTF-8
    titles: tuple[str, ...]  # of all the workbook's sheets
    title: str
    decimal: str


def read_workbook(name: str, data: bytes, wanted: str | None) -> Sheet:
    from python_calamine import CalamineWorkbook

    try:
        if data.startswith(ZIP):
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
    return Sheet(text.getvalue().encode(), tuple(book.sheet_names), sheet.name, decimal)
