"""One sheet of a workbook, as CSV."""

import csv
import io
import zipfile
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from boostviz import limits
from boostviz.datasets.tables.cells import number_text, possible_marks
from boostviz.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_Rows = list[list[Any]]
_Place = tuple[int, int]  # row and column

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
        entries = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(ZIP) else []
        unpacked = sum(entry.file_size for entry in entries)
        limits.enforce(unpacked, limits.FILE_BYTES, f"unpacked bytes in “{name}”")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        # calamine cannot tell which cells of an OpenDocument sheet are merged.
        knows_merges = not any(entry.filename == "content.xml" for entry in entries)
        titles = _candidates(name, book, wanted)
        sheets = (book.get_sheet_by_name(title, load_merged_cells=knows_merges) for title in titles)
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        limits.enforce_shape(sheet.total_height, sheet.total_width)
        rows: _Rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        if knows_merges:
            _fill_down(rows, sheet.merged_cell_ranges)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"“{name}” is a binary file but not a readable workbook ({error}).") from None
    decimal = _decimal_mark(rows)
    return Sheet(_as_csv(rows, decimal), tuple(book.sheet_names), sheet.name, decimal)


def _candidates(name: str, book: "CalamineWorkbook", wanted: str | None) -> list[str]:
    """A hidden sheet is read only on request."""
    from python_calamine import SheetVisibleEnum

    if wanted is None:
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return shown or book.sheet_names
    if wanted not in book.sheet_names:
        raise InputError(f"“{name}” has no sheet “{wanted}”. It has {', '.join(book.sheet_names)}.")
    return [wanted]


def _fill_down(rows: _Rows, merged: list[tuple[_Place, _Place]]) -> None:
    """Give a merged cell's value to each of its rows. A tall title or header must not come twice, so rows
    with nothing of their own stay empty, and nothing is spread sideways.
    """
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(cell != "" for cell in row):
                row[left] = rows[top][left]


def _decimal_mark(rows: _Rows) -> str:
    """Real numbers are written with the mark that the sheet's numbers stored as text have."""
    texts = (cell for row in rows[:200] for cell in row[:200] if isinstance(cell, str))
    return "," if any(possible_marks(text) == "," for text in texts) else "."


def _as_csv(rows: _Rows, decimal: str) -> bytes:
    from python_calamine import CellError

    def written(cell: object) -> str:
        if isinstance(cell, float):
            return number_text(cell).replace(".", decimal)
        if isinstance(cell, CellError):
            return cell.value
        # One line a row, so that line numbers in messages are the sheet's row numbers.
        return " ".join(str(cell).splitlines())

    text = io.StringIO()
    csv.writer(text).writerows(map(written, row) for row in rows)
    return text.getvalue().encode()
