"""The controls that say how a table is written, for every dialog that reads one."""

import csv
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit

from boostviz.datasets.files import ENCODINGS
from boostviz.datasets.tables.cells import USUAL_MISSING, tidy
from boostviz.datasets.tables.layout import Layout, Overrides, guess_layout
from boostviz.datasets.tables.records import SEPARATORS
from boostviz.datasets.tables.source import Source, open_source
from boostviz.datasets.tables.values import Reading
from boostviz.ui.widgets import Combo, Spin, check, form, name_control


class _WordsField(QLineEdit):
    def __init__(self, changed: Callable[[tuple[str, ...]], None]) -> None:
        super().__init__()
        self._changed = changed
        name_control(
            self,
            "Words for missing",
            "With spaces between them, and quotes around a phrase. An empty cell is always missing",
        )
        self.setPlaceholderText("only empty cells")
        self.show_words(None)
        self.textEdited.connect(self._take)

    def show_words(self, words: tuple[str, ...] | None) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=" ").writerow(filter(None, USUAL_MISSING if words is None else words))
        self.setText(text.getvalue().strip())
        self.setCursorPosition(0)

    def _take(self, text: str) -> None:
        self._changed(tuple(filter(None, next(csv.reader([tidy(text)], delimiter=" ")))))


class TextOptions:
    def __init__(
        self, source: Source, read_again: Callable[[], None], assemble_again: Callable[[], None]
    ) -> None:
        """A change of `overrides` or `sheet` needs the file read again; one of `reading` does not."""
        self._read_again = read_again
        self._assemble_again = assemble_again
        self.overrides = Overrides()
        self.reading = Reading()
        self.sheet = source.part or source.sheet
        encodings = {name: name for name in (source.encoding, *ENCODINGS)}
        encoding = Combo("Encoding", encodings, partial(self._override, "encoding"))
        self._separator = Combo("Separator", SEPARATORS, partial(self._override, "separator"))
        self._decimal = Combo(
            "Decimal mark", {".": "point", ",": "comma"}, partial(self._override, "decimal")
        )
        sheet = Combo("Sheet", {name: name for name in source.sheets}, self._set_sheet)
        part = Combo("Part", {name: name for name in source.parts}, self._set_sheet, letters=13)
        self._skip = Spin("Lines to skip", (0, 1000), partial(self._override, "skip"))
        self._header = check("First row names the columns", partial(self._override, "header"))
        strays = check(
            "Stray words count as missing",
            partial(self._set_reading, "strays_missing"),
            "For words in a column of numbers",
        )
        self._missing = _WordsField(partial(self._override, "missing"))
        self.writing = form(encoding, self._separator, self._decimal, sheet, part)
        self.rows = form(self._skip, self._header, self._missing, strays)
        for field in (encoding, self._separator, sheet):
            self.writing.setRowVisible(field, bool(source.sheets) == (field is sheet))
        self.writing.setRowVisible(part, len(source.parts) > 1)
        if source.declared:  # The file leaves nothing to choose about these.
            self.writing.setRowVisible(self._separator, False)
            self.rows.setRowVisible(self._skip, False)
            self.rows.setRowVisible(self._header, False)
            for field in (encoding, self._decimal):
                self.writing.setRowVisible(field, bool(source.data))
        part.select(source.part)
        encoding.select(source.encoding)
        sheet.select(source.sheet)
        for box in (self._separator, self._decimal):
            box.select(None)

    def offer_case(self) -> None:
        self.rows.addRow(
            check(
                "Upper and lower case differ",
                partial(self._set_reading, "match_case"),
                "Keep Aa and aa apart",
            )
        )

    def layout_finder(self, source: Source, path: Path | None) -> Callable[[], tuple[Source, Layout]]:
        """For a worker: it gives the chosen sheet and its layout, under the options as they are now."""
        sheet = self.sheet
        overrides = self.overrides

        def find() -> tuple[Source, Layout]:
            is_other = sheet != (source.part or source.sheet) or (source.declared and overrides.encoding)
            chosen = open_source(path, sheet, overrides.encoding) if path and is_other else source
            return chosen, guess_layout(chosen, overrides)

        return find

    def show_layout(self, layout: Layout) -> None:
        self._separator.select(layout.separator)
        self._decimal.select(layout.decimal)
        self._skip.select(layout.skip)
        self._header.setChecked(layout.header)

    def show_missing(self, words: tuple[str, ...] | None) -> None:
        self._missing.show_words(words)

    def _override(self, name: str, value: Any) -> None:
        self.overrides = replace(self.overrides, **{name: value})
        self._read_again()

    def _set_sheet(self, sheet: str) -> None:
        self.sheet = sheet
        self.overrides = Overrides(missing=self.overrides.missing)
        self._read_again()

    def _set_reading(self, name: str, value: Any) -> None:
        self.reading = replace(self.reading, **{name: value})
        self._assemble_again()
