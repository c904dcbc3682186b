"""A sheet as a table that can be sorted, selected, hovered and copied."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from boostviz.explain.columns import Claim, pages, widths
from boostviz.explain.markup import as_csv
from boostviz.explain.sheets import Field, Sheet
from boostviz.ui import theme
from boostviz.ui.sheet_model import LEAST_CUT_SHORT, SheetModel, alignment
from boostviz.ui.widgets import column, label, scaled_font, tool
from boostviz.ui.worker import Worker

_AT_END = Qt.TextElideMode.ElideRight
_TYPE = 0.92
_MOST_COLUMNS = 60
_MOST_COPIED_ROWS = 20_000
_PADDING = 3  # pixels on either side of a cell's text
_WIDEST = 48  # digits, of a column of words
_SHORT_RULE = 24  # digits; other columns step aside before so short a text wraps


def _sections(header: QHeaderView, low: int, high: int) -> list[tuple[int, int, int]]:
    """The rows or columns between two pixels, as (number, first pixel, size)."""
    first = header.logicalIndexAt(low)
    last = header.logicalIndexAt(high)
    numbers = range(first, last + 1 if last >= 0 else header.count()) if first >= 0 else []
    shown = (k for k in numbers if not header.isSectionHidden(k))
    return [(k, header.sectionViewportPosition(k), header.sectionSize(k)) for k in shown]


def _two_lines(text: str, metrics: QFontMetrics, width: int) -> str:
    """The second line gives up its middle, since a rule ends in its threshold."""
    if metrics.horizontalAdvance(text) <= width:
        return text
    words = text.split(" ")
    count = 1
    while count < len(words) and metrics.horizontalAdvance(" ".join(words[: count + 1])) <= width:
        count += 1
    lines = (" ".join(part) for part in (words[:count], words[count:]) if part)
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, width) for line in lines)


class SheetView(QTableView):
    picked = Signal(int)  # rows of the sheet, whatever the order on screen
    opened = Signal(int)
    hovered = Signal(int)  # −1 when the mouse leaves
    reordered = Signal()

    scrolls_sideways = False  # else the columns that do not fit are on further pages

    def __init__(self, name: str, model: type[SheetModel] = SheetModel, hint: str = "") -> None:
        """The hint stands in the table while it has no rows."""
        super().__init__()
        self.rows = model(self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setFont(scaled_font(self.font(), _TYPE))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setMinimumHeight(70)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(1)
        header.setFont(self.font())
        header.setTextElideMode(_AT_END)
        self.setSortingEnabled(True)
        header.setSortIndicatorShown(False)
        header.sortIndicatorChanged.connect(self._sorted)
        self.hint = label(hint, "muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.viewport().setLayout(column(self.hint, margin=12))
        self.pager = tool(
            "Other columns", self._turn_page, tip="Copying or exporting the table gives all columns"
        )
        self.pager.setParent(self)
        self.pager.hide()
        self._page = 0
        self._measured = self.rows.sheet  # with the rows that are still hidden
        self._claims: list[Claim] = []
        self._wrapped: set[int] = set()
        self._fitted: object = None
        self._to_come: int | None = None  # the first of the rows that are faint
        self._titles: list[str] = []
        self._marked: int | None = None
        self._quiet = False
        self._copier = Worker(self)
        self.rows.arranged.connect(self._follow_order)
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.activated.connect(lambda index: self.opened.emit(self.rows.source_row(index.row())))
        self.entered.connect(lambda index: self.hovered.emit(self.rows.source_row(index.row())))

    def set_type(self, around: QFont) -> None:
        """Follow the font of the text around the table."""
        font = scaled_font(around, _TYPE)
        if font.pointSizeF() != self.font().pointSizeF():
            self.setFont(font)
            self.horizontalHeader().setFont(font)
            self._claims = self._claims_of(self._measured)
            self._fit_columns()

    def _selection_changed(self) -> None:
        index = self.currentIndex()
        if self.selectionModel().isSelected(index) and not self._quiet and self.hasFocus():
            self.picked.emit(self.rows.source_row(index.row()))

    def _sorted(self) -> None:
        self._claims = self._claims_of(self._measured)
        self._fitted = None
        self._fit_columns()
        self.scrollToTop()
        self.reordered.emit()

    def _follow_order(self) -> None:
        """The highlight belongs to a row, and not to a position."""
        if self.selectionModel().hasSelection():
            self.mark(self._marked)
        self.viewport().update()

    def unsort(self) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def set_sheet(self, sheet: Sheet) -> None:
        titles = [field.title for field in sheet.fields]
        resized = sheet.count != self.rows.sheet.count
        self.rows.set_sheet(sheet)
        self._measured = sheet
        claims = self._claims_of(sheet)
        # Widths only grow while the table stays the same one, so that columns hold still between rounds.
        if titles == self._titles and not resized:
            claims = [Claim(*map(max, new, old)) for new, old in zip(claims, self._claims, strict=True)]
        self._claims = claims
        if titles != self._titles:
            self._titles = titles
            self._page = 0
            self.horizontalHeader().viewport().update()
        if resized:
            self._fitted = None
        self._fit_columns()
        self.hint.setVisible(not sheet.count)
        self.viewport().update()

    def reveal(self, sheet: Sheet, count: int, future: bool) -> None:
        """Of the sheet that was set, rows past the first `count` are faint, or hidden without `future`."""
        self._to_come = count
        shown = sheet.count if future else min(count, sheet.count)
        if shown != self.rows.sheet.count:
            self.rows.set_sheet(replace(sheet, count=shown))
            self.hint.setVisible(not shown)
            self._fitted = None
            self._fit_columns()
        self.viewport().update()

    def _claims_of(self, sheet: Sheet) -> list[Claim]:
        fields = enumerate(sheet.fields[:_MOST_COLUMNS])
        return [self._claim(field, sheet.count, self.rows.arrow(c)) for c, field in fields]

    def _claim(self, field: Field, count: int, arrow: str) -> Claim:
        width = self.fontMetrics().horizontalAdvance
        digit = width("0")
        sample = {*range(min(count, 10)), count - 1} - {-1}
        cells = max(map(width, (field.rare_text, *map(field.text, sample))))
        if not field.numeric and len(sample) < count:
            cells += digit  # for a longer text in a row that is not measured
        wanted = min(max(cells, width(arrow + field.title)), _WIDEST * digit)
        least = min(wanted, LEAST_CUT_SHORT * digit + width(arrow))
        if field.numeric:  # Only its title may be cut short.
            least = max(least, cells)
        fair = least
        if field.wraps:  # Lines break between words, so two need more than half the width of one.
            fair = min(wanted, max(wanted // 2 + 4 * digit, _SHORT_RULE * digit))
        gap = 2 * _PADDING + digit // 2
        return Claim(least + gap, fair + gap, max(wanted, least) + gap, field.priority)

    def _turn_page(self) -> None:
        self._page += 1
        self._fit_columns()

    def _fit_columns(self) -> None:
        claims, fields = self._claims, self.rows.sheet.fields
        room = self.viewport().width()
        if self.scrolls_sideways:
            room = max(room, sum(claim.wanted for claim in claims))
        state = claims, self._titles, room, self._page
        if state == self._fitted or len(claims) > len(fields):
            return
        self._fitted = state
        every = pages(claims, room)
        page = every[self._page % len(every)]
        given = dict(zip(page, widths([claims[c] for c in page], room), strict=True))
        for c in range(len(claims)):
            self.setColumnHidden(c, c not in given)
        for c, width in given.items():
            self.setColumnWidth(c, width)
        self._wrapped = {c for c in page if fields[c].wraps and given[c] < claims[c].wanted}
        lines = 2 if self._wrapped else 1
        height = lines * self.fontMetrics().height() + 5
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
            self._keep_mark_in_sight()
        self._offer(every[(self._page + 1) % len(every)][1:] if len(every) > 1 else [])

    def _keep_mark_in_sight(self) -> None:
        """For when another number of rows fits."""
        self.updateGeometries()  # Qt would leave the scroll bar its old range until the next event.
        if self.selectionModel().hasSelection():
            across = self.horizontalScrollBar().value()
            self.scrollTo(self.currentIndex())
            self.horizontalScrollBar().setValue(across)

    def _offer(self, columns: list[int]) -> None:
        """Name the next page's columns on a button below the rows."""
        titles = ", ".join(self._titles[c] for c in columns)
        text = self.pager.fontMetrics().elidedText(titles, _AT_END, self.width() * 2 // 3)
        self.pager.setText(f"Show {text.replace('&', '&&')} ›")
        self.pager.adjustSize()
        self._place_pager()
        if self.pager.isHidden() == bool(columns):
            self.pager.setVisible(bool(columns))
            self.setStyleSheet(f"QTableView {{ padding-bottom: {self.pager.height()}px }}" if columns else "")

    def _place_pager(self) -> None:
        self.pager.move(self.width() - self.pager.width(), self.height() - self.pager.height())

    def mark(self, row: int | None, follow: bool = False) -> None:
        """Highlight a row. The table scrolls to it if it is a new one, or with `follow`."""
        self._quiet = True
        if row is None or not 0 <= row < self.rows.sheet.count:
            self.selectionModel().clear()
        else:
            across, down = self.horizontalScrollBar().value(), self.verticalScrollBar().value()
            self.setCurrentIndex(self.rows.index(self.rows.position_of(row), 0))
            self.horizontalScrollBar().setValue(across)
            if row == self._marked and not follow:
                self.verticalScrollBar().setValue(down)
        self._marked = row
        self._quiet = False

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own asks the model for seven roles a cell, which for a full table is a third of a step."""
        colours = theme.current()
        ink, faint = QColor(colours.ink), colours.tint(colours.ink, 0.4)
        area = event.rect()
        model = self.rows
        down = _sections(self.verticalHeader(), area.top(), area.bottom())
        with QPainter(self.viewport()) as painter:
            painter.setClipRegion(self.visualRegionForSelection(self.selectionModel().selection()))
            painter.fillRect(area, QColor(colours.soft))
            painter.setClipping(False)
            metrics = painter.fontMetrics()
            for c, x, width in _sections(self.horizontalHeader(), area.left(), area.right()):
                field = model.sheet.fields[c]
                flags = alignment(field)
                inner = width - 2 * _PADDING
                for r, y, height in down:
                    row = model.source_row(r)
                    painter.setPen(faint if self._to_come is not None and row >= self._to_come else ink)
                    if c in self._wrapped:
                        text = _two_lines(field.text(row), metrics, inner)
                    else:
                        text = metrics.elidedText(field.text(row), _AT_END, inner)
                    painter.drawText(x + _PADDING, y, inner, height, flags, text)
                painter.setPen(QColor(colours.line))
                for _, y, height in down if self.showGrid() else []:
                    painter.drawRect(x - 1, y - 1, width, height)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QColor(colours.accent))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_pager()
        self._fit_columns()
        if event.size().height() < event.oldSize().height():
            self._keep_mark_in_sight()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.hovered.emit(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self.rows.sheet.count <= _MOST_COPIED_ROWS:
            sheet = self.rows.sheet
            self._copier.start(
                "Copying",
                lambda task, _: as_csv(sheet, task, separator="\t"),
                QGuiApplication.clipboard().setText,
                lambda _: None,
            )
        else:
            super().keyPressEvent(event)
