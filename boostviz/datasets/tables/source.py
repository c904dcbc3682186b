"""The bytes of a table, from a text file, a workbook's sheet or the clipboard."""

from dataclasses import dataclass, replace
from pathlib import Path

from boostviz.datasets.files import detect_encoding, read_bytes
from boostviz.datasets.tables.workbook import OLD_EXCEL, ZIP, read_workbook
from boostviz.task import Task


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
    if data.startswith((ZIP, OLD_EXCEL)):
        found = read_workbook(path.name, data, sheet)
        source = Source(path.name, found.data, "utf-8", found.titles, found.title, found.decimal)
    else:
        source = Source(path.name, data, encoding or detect_encoding(path, data, task))
    return replace(source, files=(path.absolute(),))
