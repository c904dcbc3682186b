"""Export a chart by its documented name, and record what is painted."""

import html
import importlib
import pkgutil
import sys
from dataclasses import dataclass, field, replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from boostviz.cli.main import main
from boostviz.document import storage
from boostviz.document.work import Page, Work
from boostviz.ui import plots
from boostviz.ui.export import shapes
from boostviz.ui.plots import glyphs
from boostviz.ui.plots.surface import Surface

SOLID = Qt.PenStyle.SolidLine


@dataclass
class Mark:
    """Something drawn in a plot's own coordinates."""

    kind: str
    x: np.ndarray | None
    y: np.ndarray | None
    colour: str
    style: Qt.PenStyle = SOLID


@dataclass
class Patch:
    """Something drawn in pixels: a text, a filled box, a line or a ring."""

    box: QRectF
    colour: str
    text: str = ""
    style: Qt.PenStyle = SOLID


@dataclass
class Marker:
    at: QPointF
    radius: float
    kind: int
    style: int


@dataclass
class Painted:
    marks: list[Mark] = field(default_factory=list)
    texts: list[Patch] = field(default_factory=list)
    boxes: list[Patch] = field(default_factory=list)
    rounded: list[QRectF] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    paths: list[tuple[QPointF, QPointF, Qt.PenStyle]] = field(default_factory=list)
    keys: dict[str, Patch | Marker] = field(default_factory=dict)  # what was drawn just before each text
    titles: dict[str, str] = field(default_factory=dict)  # by the axis's side
    surface: Surface | None = None
    last: Patch | Marker | None = None

    def all(self, kind):
        return [mark for mark in self.marks if mark.kind == kind]

    @property
    def chips(self):
        """The texts that stand in a rounded box."""
        return [text for text in self.texts if any(text.box.center() == box.center() for box in self.rounded)]

    def entry(self, start):
        """The one text that starts so."""
        (text,) = {each.text for each in self.texts if each.text.startswith(start)}
        return text

    def named(self, start, kind="curve"):
        """The marks that look like the key of a legend entry."""
        key = self.keys[self.entry(start)]
        return [mark for mark in self.all(kind) if (mark.colour, mark.style) == (key.colour, key.style)]

    def in_sight(self, x, y):
        (left, right), (bottom, top) = (
            sorted(self.surface.x(np.array([min(x), max(x)]))),
            sorted(self.surface.y(np.array([min(y), max(y)]))),
        )
        return left >= 0 and right <= self.surface.width and bottom >= 0 and top <= self.surface.height


def _name(colour):
    return QColor(colour).name()


def _listen(patch, owner, name, listener):
    original = getattr(owner, name)

    def both(*arguments, **options):
        result = original(*arguments, **options)
        listener(*arguments, **options)
        return result

    patch.setattr(owner, name, both)
    return original, both


def _record_surface(patch, seen):
    def mark(surface, kind, x, y, colour, style=SOLID):
        seen.surface = surface
        seen.marks.append(Mark(kind, np.array(x), np.array(y), _name(colour), style))

    def curve(surface, x, y, colour, width=2, style=SOLID):
        mark(surface, "curve", x, y, colour, style)

    def dot(surface, x, y, colour, radius=0, hollow=False):
        mark(surface, "ring" if hollow else "dot", x, y, colour)

    def dots(surface, x, y, colour, radius=0):
        mark(surface, "dots", x, y, colour)

    def bars(surface, edges, heights, colour):
        mark(surface, "bars", edges, heights, colour)

    def rule(surface, at, upright, colour, width=1, style=SOLID):
        mark(surface, "upright" if upright else "level", at, at, colour, style)

    def place(surface, _values):
        seen.surface = surface

    listeners = {"curve": curve, "dot": dot, "dots": dots, "bars": bars, "rule": rule, "x": place}
    for name, listener in listeners.items():
        _listen(patch, Surface, name, listener)


def _record_painter(patch, seen):
    def text(painter, box, *rest):
        seen.texts.append(Patch(QRectF(box), _name(painter.pen().color()), rest[-1]))
        seen.keys[rest[-1]] = seen.last

    def fill(painter, box, colour):
        seen.last = Patch(QRectF(box), _name(colour))
        seen.boxes.append(seen.last)

    def stroke(painter, *_):
        seen.last = Patch(QRectF(), _name(painter.pen().color()), style=painter.pen().style())

    def path(painter, path, pen):
        seen.paths.append((path.pointAtPercent(0), path.currentPosition(), pen.style()))

    def marker(painter, x, y, radius, kind, style=0, palette=()):
        seen.last = Marker(QPointF(x, y), radius, kind, style)
        seen.markers.append(seen.last)

    def title(axis, text=None, *_, **__):
        if text:
            seen.titles[axis.orientation] = html.unescape(text)

    listeners = {
        "drawText": text,
        "fillRect": fill,
        "drawLine": stroke,
        "drawEllipse": stroke,
        "strokePath": path,
    }
    for name, listener in listeners.items():
        _listen(patch, QPainter, name, listener)
    _listen(patch, QPainter, "drawRoundedRect", lambda _, box, *radii: seen.rounded.append(QRectF(box)))
    _listen(patch, pg.AxisItem, "setLabel", title)
    # Modules that import the function by name must be loaded first, or they would keep the recorder.
    for module in pkgutil.walk_packages(plots.__path__, f"{plots.__name__}."):
        importlib.import_module(module.name)
    original, both = _listen(patch, glyphs, "draw_marker", marker)
    for name, module in list(sys.modules.items()):
        if name.startswith("boostviz.") and getattr(module, "draw_marker", None) is original:
            patch.setattr(module, "draw_marker", both)


def painted(what, frame, folder):
    page = Page.finished(frame.document, frame.run)
    page = replace(page, view=frame.view, round=frame.round, phase=frame.phase)
    saved = folder / "shown.boostviz"
    storage.save(saved, Work.of(page))
    command = ["export", str(saved), "--what", what, "--size", "300x200", "-o", str(folder / "shown.png")]
    seen = Painted()
    with pytest.MonkeyPatch.context() as patch:
        _record_surface(patch, seen)
        _record_painter(patch, seen)
        # A canvas is painted once beforehand, to find its margins.
        _listen(patch, shapes, "_inked", lambda *_: vars(seen).update(vars(Painted())))
        assert main(command) == 0
    return seen
