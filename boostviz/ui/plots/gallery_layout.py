"""The gallery's grid: cells that hold every caption whole, in columns that keep lanes apart."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from PySide6.QtGui import QFont, QFontMetrics

from boostviz.ui.plots.captions import WORD, wrapped
from boostviz.ui.widgets import scaled_font

GAP = 4  # around a picture, and beside a caption
_SMALLEST_TYPE = 0.8
_NARROWEST, _WIDEST = 0.7, 2  # cells, against the usual width
_LARGEST_PICTURE = 1.25  # against the usual side


@dataclass(frozen=True)
class Grid:
    lanes: int  # 1 if those asked for do not fit side by side
    per_lane: int  # columns
    width: float  # of a cell
    side: int  # of the largest picture
    font: QFont  # of captions
    caption_lines: int

    @property
    def across(self) -> int:
        return self.lanes * self.per_lane

    @cached_property
    def line(self) -> int:
        return QFontMetrics(self.font).height()

    @cached_property
    def height(self) -> int:
        return self.side + self.caption_lines * self.line + 2 * GAP

    def lines(self, caption: tuple[str, ...]) -> list[str]:
        metrics = QFontMetrics(self.font)
        if metrics.horizontalAdvance(whole := " ".join(caption)) <= self.width - GAP:
            return [whole]
        return [line for part in caption for line in wrapped(part, metrics, self.width - GAP)]


def _widest(texts: list[str], font: QFont) -> int:
    return max(map(QFontMetrics(font).horizontalAdvance, texts)) + GAP


@lru_cache(maxsize=8)
def grid_for(room: int, side: int, font: QFont, names: tuple[str, ...], lanes: int, extra_lines: int) -> Grid:
    """`side` is the usual one of a picture. Every mistake fits, so the grid is the same in every round."""
    fonts = [scaled_font(font, bold=True), font, scaled_font(font, 0.9), scaled_font(font, _SMALLEST_TYPE)]
    truths = [f"≠ {name}" for name in names]
    usual = side + 2 * GAP
    wanted = min(max(usual, _widest(truths, fonts[-2])), _WIDEST * usual)
    words = [word.rstrip() for truth in truths for word in WORD.findall(truth)]
    least = max(_NARROWEST * usual, min(_widest(words, fonts[-1]), wanted))
    if lanes * least > room:
        lanes = 1
    per_lane = max(min(round(room / lanes / wanted), int(room / lanes / least)), 1)
    width = room / (lanes * per_lane)
    font = next((each for each in fonts if _widest(truths, each) <= width), fonts[-1])

    metrics = QFontMetrics(font)
    longest = max(names, key=metrics.horizontalAdvance)
    lines = 1
    if _widest([f"{longest} ≠ {longest}"], font) > width:
        lines = sum(
            max(len(wrapped(text, metrics, width - GAP)) for text in part) for part in (names, truths)
        )
    side = int(min(_LARGEST_PICTURE * side, width - 2 * GAP))
    return Grid(lanes, per_lane, width, side, font, lines + extra_lines)
