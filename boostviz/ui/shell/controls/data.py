"""Choose the points: a built-in set with its size, noise and seed, or a file with its hold-out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from boostviz.datasets.examples import example
from boostviz.datasets.generators import SHAPES, Generator
from boostviz.document.catalogue import POINT_SETS
from boostviz.document.document import Document
from boostviz.explain.wording import data_summary
from boostviz.ui import theme
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.widgets import Choice, Spin, button, column, form, label, plain_tip, scaled_font, tool

_TILE = 40
_WORDS = {"spheres": "10-D", "iris": "Iris", "wine": "Wine", "breast-cancer": "Cancer", "empty": "Draw"}


def _tile(name: str, widget: QWidget) -> QIcon:
    pixmap = QPixmap(2 * _TILE, 2 * _TILE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if name in _WORDS:
            font = widget.font()
            font.setPixelSize(22)
            painter.setFont(font)
            draw_text(painter, QRectF(pixmap.rect()), _WORDS[name], "#7b8498")
            return QIcon(pixmap.copy())
        rows = Generator(name, 220).dataset().train if name in SHAPES else example(name).train
        x, y = (
            (part - (part.min() + part.max()) / 2) / ((part.max() - part.min()) or 1)
            for part in (rows.columns[0], rows.columns[-1])
        )
        radius = 2.4 if name in SHAPES else 4.5
        painter.setPen(Qt.PenStyle.NoPen)
        for across, up, k in zip(
            x.tolist(), (y * (len(rows.columns) > 1)).tolist(), rows.labels.tolist(), strict=True
        ):
            painter.setBrush(theme.LIGHT.colour(k))
            painter.drawEllipse(QPointF(_TILE + 68 * across, _TILE - 68 * up), radius, radius)
    return QIcon(pixmap)


class DataSummary(QWidget):
    """The data's name and size, with the reader's notes as a tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.name = label(wrap=True)
        self.size_text = label(kind="muted", wrap=True)
        self.name.setFont(scaled_font(self.font(), bold=True))
        self.setLayout(column(self.name, self.size_text, spacing=1))

    def show_document(self, document: Document) -> None:
        name = document.dataset.name
        self.name.setText(f"{name}, edited" if document.edited else name)
        self.size_text.setText(data_summary(document.dataset))
        self.setToolTip(plain_tip(" ".join(document.dataset.notes)))


class DataPanel(QWidget):
    def __init__(
        self,
        pick: Callable[[str], None],
        regenerate: Callable[[Generator, str], None],
        split: Callable[[float, int], None],
        open_file: Callable[[], None],
    ) -> None:
        super().__init__()
        self._regenerate = regenerate
        self._split = split
        self._document: Document | None = None
        tiles = {name: tool(title, tip=title) for name, title in POINT_SETS.items()}
        for name, tile in tiles.items():
            tile.setObjectName("tile")
            tile.setIcon(_tile(name, self))
            tile.setIconSize(QSize(_TILE, _TILE))
        self.tiles = Choice(tiles, pick, columns=4)
        self.summary = DataSummary()
        self.size_box = Spin("Points", (4, 1_000_000), lambda size: self._generate(size=size), 100)
        self.noise = Spin(
            "Noise",
            (0, 50),
            lambda share: self._generate(noise=share / 100),
            suffix="%",
            tip="The share of training labels that are made wrong",
        )
        self.holdout = Spin(
            "Test share",
            (0, 90),
            lambda share: self._divide(share / 100, None),
            5,
            "%",
            "The share of each class held out for testing",
        )
        self.seed = Spin("Seed", (0, 2**31 - 1), self._reseed)
        self._form = form(self.size_box, self.noise, self.holdout, self.seed)
        self.open_button = button("Open a table…", open_file, "CSV, TSV, text or Excel")
        self.setLayout(
            column(label("Data", "heading"), self.tiles, self.open_button, self.summary, self._form)
        )

    def _generate(self, **change: Any) -> None:
        if self._document and self._document.generator:
            self._regenerate(replace(self._document.generator, **change), next(iter(change)))

    def _divide(self, fraction: float | None, seed: int | None) -> None:
        if document := self._document:
            self._split(
                document.dataset.holdout if fraction is None else fraction,
                document.seed if seed is None else seed,
            )

    def _reseed(self, seed: int) -> None:
        if self._document and self._document.generator:
            self._generate(seed=seed)
        else:
            self._divide(None, seed)

    def show_document(self, document: Document) -> None:
        self._document = document
        generator = document.generator
        dataset = document.dataset
        self.tiles.select(document.origin)
        self.summary.show_document(document)
        splits = not generator and (dataset.holdout > 0 or (dataset.test is None and len(dataset.train) > 20))
        for field, shown in (
            (self.size_box, generator),
            (self.noise, generator),
            (self.holdout, splits),
            (self.seed, generator or dataset.holdout),
        ):
            self._form.setRowVisible(field, bool(shown))
        self.holdout.select(round(100 * dataset.holdout))
        self.seed.select(generator.seed if generator else document.seed)
        if generator:
            self.size_box.select(generator.size)
            self.noise.select(round(100 * generator.noise))
