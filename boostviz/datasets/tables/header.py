"""Find where a table starts under its titles, and whether its first row names the columns."""

import re
from collections import Counter

from boostviz.datasets.tables.cells import is_missing, looks_numeric
from boostviz.datasets.tables.units import is_unit

_MOST_TITLE_ROWS = 30
_NAMES = ("label", "class", "target", "id")
_YEAR = re.compile(r"(19|20)\d\d")


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


class _Body:
    """What rows are like further down, where no title reaches."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = [[cell.strip() for cell in cells] for cells in rows]
        later = self.rows[min(len(rows) // 2, _MOST_TITLE_ROWS) :][:60]
        self.width = Counter(len(cells) for cells in later).most_common(1)[0][0]
        columns = [
            [cells[c] for cells in later if c < len(cells) and not is_missing(cells[c], True)][:9]
            for c in range(self.width)
        ]
        self.numeric = [
            c for c, cells in enumerate(columns) if 2 * sum(map(looks_numeric, cells)) > len(cells)
        ]
        self.worded = sorted({c for c, cells in enumerate(columns) if cells} - set(self.numeric))
        self.used = len(self.numeric) + len(self.worded)

    def over_numbers(self, r: int) -> tuple[list[str], int]:
        """Of a row's cells in numeric columns: the words, and how many are numbers."""
        cells = [""] * (len(self.rows[r]) == self.width - 1) + self.rows[
            r
        ]  # R names no column for row names.
        seen = [cells[c] for c in self.numeric if c < len(cells) and not is_missing(cells[c], True)]
        words = [cell for cell in seen if not looks_numeric(cell)]
        return words, len(seen) - len(words)

    def repeats(self, r: int, columns: list[int]) -> int:
        """How many of a row's cells come again below. Names do not; classes and categories do."""
        row, rest = self.rows[r], self.rows[r + 1 :]
        return sum(
            any(cells[c : c + 1] == [row[c]] for cells in rest) for c in columns if c < len(row) and row[c]
        )

    def is_data(self, r: int) -> bool:
        words, numbers = self.over_numbers(r)
        if len(self.rows[r]) < self.used or _filled(self.rows[r]) <= self.used / 2 or not numbers:
            return False
        # Beside numbers, a word is a name as in "2019, 2020, passed", unless it looks like a slip.
        names = [word for word in words if not re.search(r"\d", word)]
        return self.repeats(r, self.worded) > 0 or (numbers >= len(words) and not names)

    def is_title(self, r: int) -> bool:
        cells = self.rows[r]
        return _filled(cells) <= self.used / 2 and (len(cells) < self.used or not self.over_numbers(r)[1])

    def is_units(self, r: int) -> bool:
        """Whether the row could be no example, and reads as units. It must stand under a header."""
        cells = self.rows[r]
        words = [cell for cell in cells if not is_missing(cell, True)]
        below = {cell for row in self.rows[r + 1 :] for cell in row}
        if not self.numeric or not below or any(looks_numeric(word) or word in below for word in words):
            return False
        if len(cells) < self.width:  # Spaces cannot show which columns have no unit.
            return bool(words) and all(map(is_unit, words))
        units = self.over_numbers(r)[0]
        # Units that we do not know still give themselves away by leaving the label's cell empty.
        has_gap = is_missing(cells[self.width - 1], True) and len(words) == len(units)
        return bool(units) and (has_gap or 2 * sum(map(is_unit, units)) >= len(units))

    def names_years(self, r: int) -> bool:
        """Whether the row has a year above each column of numbers, and none of them holds years."""

        def years(cells: list[str]) -> list[bool]:
            return [bool(_YEAR.fullmatch(cells[c])) for c in self.numeric if c < len(cells)]

        first = years(self.rows[r])
        below = any(any(years(cells)) for cells in self.rows[r + 1 : r + 4])
        return len(first) > 1 and all(first) and not below and not self.repeats(r, self.worded)

    def counts_columns(self, r: int) -> bool:
        """Whether the row is 0, 1, 2 …, as pandas names columns."""
        cells, last = self.rows[r], len(self.rows[r]) - 1
        counted = [cell for cell in cells if cell] == [str(c) for c in range(_filled(cells))]
        return counted and (
            not cells[0] or ((last > 1 or last in self.worded) and not self.repeats(r, [last]))
        )


def has_units(rows: list[list[str]]) -> bool:
    """Whether the first of the rows under a header holds units."""
    return _Body(rows).is_units(0)


def find_top(rows: list[list[str]], search: bool) -> tuple[int, bool]:
    """The table's first row, and whether it is a header. Without `search`, it starts at once."""
    body = _Body(rows)
    head = range(min(len(rows), _MOST_TITLE_ROWS if search else 1))
    before_data = head[: next((r for r in head if body.is_data(r)), len(head))]
    if named := [
        r for r in before_data if body.over_numbers(r)[0] and _filled(body.rows[r]) >= (body.used + 1) / 2
    ]:
        named = [r for r in named if not (r - 1 in named and body.is_units(r))]
        # Of a row of group names and a row of column names, the latter has more different words.
        return max(named, key=lambda r: (len(set(body.rows[r]) - {""}), -r)), True

    top = next((r for r in head if not body.is_title(r)), 0)
    if body.numeric:
        has_name = any(cell.lower() in _NAMES for cell in body.rows[top])
        return top, has_name or body.counts_columns(top) or body.names_years(top)
    # A title can split into as many cells as the table has. Then two rows in turn hold nothing that comes
    # again.
    if (
        search
        and len(rows) > top + 4
        and not body.repeats(top, body.worded)
        and not body.repeats(top + 1, body.worded)
    ):
        top += body.repeats(top + 2, body.worded) == body.used
    return top, 2 * body.repeats(top, body.worded) < body.used
