"""The user's pictures with the labels that the model gives them."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from boostviz.datasets.images.pixels import as_images
from boostviz.document.predictions import NewRows
from boostviz.engine.decision import decide
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import caption
from boostviz.explain.predictions import threshold_notes
from boostviz.explain.wording import count_of
from boostviz.ui import theme
from boostviz.ui.dialogs.reading import ReadingDialog
from boostviz.ui.plots.captions import draw_caption
from boostviz.ui.plots.glyphs import draw_text
from boostviz.ui.plots.pixels import draw_rgb, fit_box, grey_rgb
from boostviz.ui.widgets import column, plain_tip, scaled_font
from boostviz.ui.worker import Worker

_MOST_SHOWN = 300
_Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True, eq=False)
class LabelledPicture:
    image: np.ndarray  # as the model sees it
    name: str
    caption: str
    is_wrong: bool


def labelled_pictures(frame: Frame, rows: NewRows, rounds: int, most: int) -> list[LabelledPicture]:
    document = frame.document
    shape = frame.dataset.image_shape
    assert shape
    columns = rows.columns[:, :most]
    model = frame.model.window(0, rounds)
    decided = decide(model.method, model.scores(document.columns(columns)), document.threshold)
    expected = decided
    if rows.labels is not None:  # A picture of no known class cannot be wrong.
        expected = np.where(np.isnan(rows.labels[:most]), decided, rows.labels[:most]).astype(int)
    return [
        LabelledPicture(image, name, " ".join(caption(frame, said, true)), said != true)
        for image, (name,), said, true in zip(
            as_images(columns, shape), rows.cells, decided.tolist(), expected.tolist(), strict=False
        )
    ]


class _Thumbnails(QStyledItemDelegate):
    def __init__(self, parent: QWidget, pictures: list[LabelledPicture]) -> None:
        super().__init__(parent)
        self._pictures = pictures

    def sizeHint(self, option: QStyleOptionViewItem, _index: _Index) -> QSize:
        line = option.fontMetrics.height()
        return QSize(7 * line, 7 * line)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        colours = theme.current()
        picture = self._pictures[index.row()]
        line = option.fontMetrics.height()
        cell = QRectF(option.rect).adjusted(3, 6, -3, 0)
        square = QRectF(cell.left(), cell.top(), cell.width(), 4 * line)
        words = QRectF(cell.left(), square.bottom() + 2, cell.width(), 1.2 * line)
        painter.save()
        draw_rgb(painter, fit_box(square, picture.image.shape), grey_rgb(picture.image))
        ink = colours.alarm if picture.is_wrong else colours.ink
        draw_caption(painter, words, picture.caption, ink, 1.1, bold=True)
        painter.setFont(scaled_font(option.font, 0.88))
        # Files mostly differ at the end of their names.
        name = painter.fontMetrics().elidedText(picture.name, Qt.TextElideMode.ElideLeft, int(cell.width()))
        draw_text(painter, words.translated(0, words.height()), name, colours.muted)
        painter.restore()


class LabelledPicturesDialog(ReadingDialog):
    def __init__(self, parent: QWidget, worker: Worker, frame: Frame, rows: NewRows, rounds: int) -> None:
        super().__init__(parent, worker, "Labelled pictures")
        self.wall = QListWidget()
        self.wall.setAccessibleName("Pictures and their labels")
        self.wall.setViewMode(QListWidget.ViewMode.IconMode)
        self.wall.setMovement(QListWidget.Movement.Static)
        self.wall.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.ok.setText("Save…")
        self.setLayout(column(self.wall, self.footer, grow=self.wall, margin=12, spacing=8))
        self.resize(790, 500)
        self._summary = f"{count_of(rows.count, 'picture')} labelled with {count_of(rounds, 'round')}."
        if rows.count > _MOST_SHOWN:
            self._summary += f" These are the first {_MOST_SHOWN}; Save writes all."
        self._notes = [
            "Each is shown as the model sees it.",
            *threshold_notes(frame.dataset, frame.document.threshold),
            *rows.notes,
        ]
        self.run(lambda *_: labelled_pictures(frame, rows, rounds, _MOST_SHOWN), self._show)

    def _show(self, pictures: list[LabelledPicture]) -> None:
        self.wall.setItemDelegate(_Thumbnails(self.wall, pictures))
        for picture in pictures:
            item = QListWidgetItem(f"{picture.name}: {picture.caption}", self.wall)
            item.setToolTip(plain_tip(item.text()))
        key = " Red: predicted ≠ true." if any(picture.is_wrong for picture in pictures) else ""
        self.finish(self._summary + key, self._notes)
