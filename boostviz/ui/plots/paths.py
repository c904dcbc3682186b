"""Pieces of lines and circles as Qt's paths: to be stroked, or joined around the regions that they bound."""

from collections import defaultdict

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath

from boostviz.explain.arrangement import BEYOND, Pieces
from boostviz.explain.regions import Bounds

Curve = list[complex]  # its points as x + iy
_DIGITS = 4  # of a pixel, to which ends that meet agree


def in_pixels(curves: np.ndarray, window: Bounds, width: float, height: float) -> np.ndarray:
    """Pieces × points, as x + iy."""
    left, right, bottom, top = window
    return (curves[..., 0] - left) / (right - left) * width + 1j * (top - curves[..., 1]) / (
        top - bottom
    ) * height


def _extend(path: QPainterPath, curve: Curve) -> None:
    if len(curve) == 2:
        path.lineTo(curve[1].real, curve[1].imag)
    else:
        _, b, c, d = curve
        path.cubicTo(b.real, b.imag, c.real, c.imag, d.real, d.imag)


def stroked(curves: np.ndarray) -> QPainterPath:
    path = QPainterPath()
    end = complex(np.inf)
    for curve in curves.tolist():
        if abs(curve[0] - end) > 0.01:
            path.moveTo(curve[0].real, curve[0].imag)
        _extend(path, curve)
        end = curve[-1]
    return path


def bulge(curves: np.ndarray) -> np.ndarray:
    """About how far each piece strays from the straight way between its ends."""
    leaving = curves[:, 1] - curves[:, 0]
    chord = curves[:, -1] - curves[:, 0]
    return np.abs(leaving * np.sin(np.angle(leaving) - np.angle(chord)))


def leftwards(curves: np.ndarray, distance: float) -> np.ndarray:
    """The same pieces a few pixels to their left."""
    headings = np.column_stack([curves[:, 1] - curves[:, 0], curves[:, -1] - curves[:, -2]])
    normals = -1j * np.exp(1j * np.angle(headings))
    return curves + distance * normals.repeat(curves.shape[1] // 2, axis=1)


def filled(parts: list[Pieces], window: Bounds, width: float, height: float) -> dict[int, QPainterPath]:
    """The area of each kind."""
    starting: dict[int, dict[complex, list[tuple[Curve, complex]]]] = defaultdict(lambda: defaultdict(list))
    for pieces in parts:
        forwards = in_pixels(pieces.curves, window, width, height)
        for kinds, curves in ((pieces.left, forwards), (pieces.right, forwards[:, ::-1])):
            ends = curves[:, [0, -1]].round(_DIGITS).tolist()
            for kind, curve, (start, end) in zip(kinds.tolist(), curves.tolist(), ends, strict=True):
                starting[kind][start].append((curve, end))
    return {kind: _joined(own) for kind, own in starting.items() if kind != BEYOND}


def _joined(starting: dict[complex, list[tuple[Curve, complex]]]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for start, leaving in starting.items():
        while leaving:
            path.moveTo(start.real, start.imag)
            at = start
            while starting.get(at):
                curve, at = starting[at].pop()
                _extend(path, curve)
            if at != start:
                # Rounding broke this loop. Its parts still fill it if each is closed through one same point.
                path.lineTo(QPointF())
            path.closeSubpath()
    return path
