"""Sheets as plain text, CSV, Markdown, LaTeX and HTML. Users' text stays text in each."""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from boostviz.document.spreadsheets import spreadsheet_cell
from boostviz.explain.sheets import Sheet
from boostviz.task import Task

_MARKDOWN_SIGN = re.compile(r"([\\`*_\[\]<>|&~$@:])")
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "|": r"\textbar{}",
        "<": "$<$",
        ">": "$>$",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "-": "{-}",
        "`": r"\textasciigrave{}",
        "≤": r"$\le$",
        "−": "$-$",
        "×": r"$\times$",
        "✗": r"$\times$",
        "✎": "(own)",
        "∏": r"$\prod$",
        "ε": r"$\varepsilon$",
        "α": r"$\alpha$",
        "·": r"$\cdot$",
    }
)


def _rows(sheet: Sheet, task: Task | None = None) -> Iterator[list[str]]:
    yield [field.title for field in sheet.fields]
    for row in range(sheet.count):
        if task and row % 1000 == 0:
            task.report(row / sheet.count)
        yield sheet.cells(row)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "�", text)


def as_text(sheet: Sheet) -> str:
    rows = list(_rows(sheet))
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(text: str, c: int) -> str:
        gap = " " * (widths[c] - _width(text))
        return gap + text if sheet.fields[c].numeric else text + gap

    return "\n".join("  ".join(padded(text, c) for c, text in enumerate(row)).rstrip() for row in rows)


def as_csv(sheet: Sheet, task: Task | None = None, separator: str = ",") -> str:
    """Numbers are plain decimals in full, since a spreadsheet would read 3/14 as a date."""
    text = io.StringIO()
    writer, rows = csv.writer(text, delimiter=separator), _rows(sheet, task)
    writer.writerow(map(spreadsheet_cell, next(rows)))
    for r, cells in enumerate(rows):
        writer.writerow(
            repr(field.values[r].item())
            if field.numeric and cell
            else spreadsheet_cell(cell.replace("−", "-"))
            for field, cell in zip(sheet.fields, cells, strict=True)
        )
    return text.getvalue()


def as_markdown(sheet: Sheet, task: Task | None = None) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    head, *body = (line(_MARKDOWN_SIGN.sub(r"\\\1", cell) for cell in row) for row in _rows(sheet, task))
    return "".join([head, line("--:" if field.numeric else ":--" for field in sheet.fields), *body])


def latex_text(text: str) -> str:
    return printable(text).translate(_LATEX)


def as_latex(sheet: Sheet, task: Task | None = None) -> str:
    head, *body = (" & ".join(map(latex_text, row)) + r" \\" for row in _rows(sheet, task))
    columns = "".join("r" if field.numeric else "l" for field in sheet.fields)
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{columns}}}",
            r"\hline",
            head,
            r"\hline",
            *body,
            r"\hline",
            r"\end{tabular}",
            "",
        ]
    )


def as_html(sheet: Sheet) -> str:
    rows = [
        "".join(
            f'<{tag} align="center" style="border: 1px solid #999">{html.escape(cell) or "&nbsp;"}</{tag}>'
            for cell in row
        )
        for r, row in enumerate(_rows(sheet))
        for tag in ["td" if r else "th"]
    ]
    style = 'cellpadding="3" width="100%" style="border-collapse: collapse"'
    return f"<table {style}>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


TABLE_FORMATS = {".csv": as_csv, ".md": as_markdown, ".tex": as_latex}
