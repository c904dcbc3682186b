"""A pad for the user's own digit, and what the boosters make of it."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from boostviz.datasets.files import read_bytes
from boostviz.datasets.images.pictures import Picture, shades, stored_picture
from boostviz.datasets.images.style import is_measured, style_of
from boostviz.explain.frame import Frame
from boostviz.explain.verdict import Specimen, drawn_specimen, takes_strokes
from boostviz.ui import theme
from boostviz.ui.dialogs.messages import choose_file, show_problem
from boostviz.ui.intents import Intents
from boostviz.ui.panel import IMAGES, Group, Panel, PanelType
from boostviz.ui.plots.boosters import ImageVerdict
from boostviz.ui.plots.glyphs import draw_text, pen
from boostviz.ui.plots.pixels import draw_rgb, fit_box, grey_rgb
from boostviz.ui.widgets import button, column, row
from boostviz.ui.worker import Worker

_PEN_HINT = "Or drop or paste a picture."
_PICTURE_HINT = "Open, drop or paste a picture."


class Pad(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.strokes: list[list[tuple[float, float]]] = []
        self.picture: Picture | None = None
        self._has_pen = True
        self.setAccessibleName("Drawing pad")
        self.setMinimumSize(120, 120)
        self.setMaximumHeight(220)  # In a tall card it keeps the shape of a digit.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def offer_pen(self, has_pen: bool) -> None:
        self._has_pen = has_pen
        self.setCursor(Qt.CursorShape.CrossCursor if has_pen else Qt.CursorShape.ArrowCursor)
        self.setToolTip("" if has_pen else "The training images fill the frame, so no pen could draw one.")
        if not has_pen:
            self.strokes = []
        self.update()

    def set_picture(self, picture: Picture | None) -> None:
        self.strokes = []
        self.picture = picture
        self.update()
        self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            self.set_picture(None)
        elif self._has_pen:
            self.picture = None
            self.strokes.append([])
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.strokes:
            self.strokes[-1].append((event.position().x(), event.position().y()))
            self.update()
            self.changed.emit()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme.current()
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colours.line))
            painter.setBrush(QColor(colours.window))
            painter.drawRoundedRect(box, 6, 6)
            if self.picture is not None:
                draw_rgb(painter, fit_box(box, self.picture.values.shape), grey_rgb(shades(self.picture)))
            elif not self.strokes:
                draw_text(painter, box, "Draw here" if self._has_pen else "Pictures only", colours.muted)
            stroke = pen(colours.ink, 8)
            stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(stroke)
            for points in self.strokes:
                painter.drawPoint(QPointF(*points[0]))
                painter.drawPolyline(QPolygonF([QPointF(*point) for point in points]))


class DrawingVerdict(ImageVerdict):
    title = "The drawing as the boosters see it"

    def __init__(self, intents: Intents, pad: Pad) -> None:
        super().__init__(intents)
        self._pad = pad
        self.asked = False

    def specimen(self, frame: Frame) -> Specimen | None:
        return drawn_specimen(frame.dataset, self._pad.strokes, self._pad.picture)

    def focus(self, frame: Frame) -> int:
        """The class that was read, until the user asks about another."""
        if self.asked or self._verdict is None or len(frame.dataset.classes) == 2:
            return super().focus(frame)
        return self._verdict.winner

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.asked = True
        super().mousePressEvent(event)


class DrawingPanel(QWidget, Panel):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.pad = Pad()
        self._worker = Worker(self)
        self.verdict = DrawingVerdict(intents, self.pad)
        self.clear = button(
            "Clear", lambda: self.pad.set_picture(None), "A right click on the pad does the same"
        )
        self.open = button(
            "Open a picture…",
            lambda: choose_file(self, "Choose a picture", self.take),
            "Or drop or paste one",
        )
        self.pad.changed.connect(self._redrawn)
        layout = row(margin=2)
        layout.addLayout(column(self.pad, self.open, self.clear, None, grow=self.pad), 2)
        layout.addWidget(self.verdict, 3)
        self.setLayout(layout)

    def is_slow(self, frame: Frame) -> bool:
        """Not while the run grows, since the pad would be withheld until its end."""
        return bool(frame.run and frame.run.stopped) and not is_measured(frame.dataset)

    def prepare(self, frame: Frame) -> None:
        style_of(frame.dataset)

    def show_frame(self, frame: Frame) -> None:
        has_pen = takes_strokes(frame.dataset)
        self.pad.offer_pen(has_pen)
        self.verdict.hint = _PEN_HINT if has_pen else _PICTURE_HINT
        self.verdict.show_frame(frame)

    def _redrawn(self) -> None:
        self.verdict.asked = False
        if self.verdict.shown:
            self.show_frame(self.verdict.shown)

    def take(self, picture: Path | QImage) -> None:
        def read() -> Picture:
            if isinstance(picture, Path):
                return stored_picture(read_bytes(picture), picture.name)
            buffer = QBuffer()
            picture.save(buffer, "PNG", 100)  # type: ignore[call-overload]
            return stored_picture(bytes(buffer.data().data()), "the pasted picture")

        self._worker.start(
            "Reading", lambda *_: read(), self.pad.set_picture, lambda message: show_problem(self, message)
        )


DRAW = PanelType(
    name="draw",
    title="Draw",
    tooltip="Draw, drop or paste your own image",
    build=DrawingPanel,
    needs=IMAGES,
    group=Group.VOTE,
)
